"""How often a review blames a sound move, and how often it catches a planted one.

`own` reviews games that the advisor played at level `deep`. `planted` swaps one move of a game for
a random one that the open-hand solver shows to turn a win into a loss.
"""

import argparse
import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import opening, play_game
from benchmarks.measuring import interval, new_parser, print_table, print_times, run_deals, timed
from doudizhu_engine import PRESETS, Cards, Position
from doudizhu_engine.advice import OpenHand, SearchOptions, review, solve, suggest
from doudizhu_engine.advice.replay import replay
from doudizhu_engine.advice.reviews import judge_turn
from doudizhu_engine.kernels.deadline import NO_DEADLINE

_BLAMED = ("mistake", "blunder")
_OWN = "the advisor's own unforced moves"
_SURE = "planted where the seat had a proved win"
_OPEN = "planted where only open hands show a win"
_SOLVABLE = 26  # cards left in all

Findings = list[tuple[str, bool]]


def _game(options: argparse.Namespace, number: int, level: str) -> tuple[list[Cards], Position]:
    game = opening(PRESETS["classic"], options.seed, number)
    return list(game.hands), play_game(game, [make_player(level, "score", number)] * 3).view()


def _own(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game, spent = _game(options, number, "deep"), list[float]()
    with timed(spent):
        turns = review(*game, SearchOptions(seed=1)).turns
    return [(_OWN, turn.verdict in _BLAMED) for turn in turns if turn.verdict != "forced"], spent


def _plant(options: argparse.Namespace, number: int) -> Iterator[tuple[str, bool]]:
    """At most one planted move of each kind."""
    source, kinds = random.Random(number), {_SURE, _OPEN}
    turns = replay(*_game(options, number, "instant"))
    for turn in source.sample(turns, len(turns)):
        if sum(turn.position.cards_left) > _SOLVABLE:
            continue
        moves = solve(
            [*filter(None, turn.hands)], turn.position, SearchOptions(time_ms=200), every_move=True
        )
        losing = [move.play for move in moves.moves or () if move.result == "loss"]
        if moves.result != "win" or not losing:
            continue
        kind = _SURE if suggest(turn.position).suggestions[0].proof == "win" else _OPEN
        if kind in kinds:
            kinds.remove(kind)
            planted = turn._replace(play=source.choice(losing))
            judged, _ = judge_turn(planted, OpenHand("win", "loss"), SearchOptions(), NO_DEADLINE)
            yield kind, judged.verdict in _BLAMED


def _planted(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    return list(_plant(options, number)), []


def main() -> None:
    parser = new_parser(__doc__, deals=20)
    parser.add_argument("moves", choices=("own", "planted"))
    options = parser.parse_args()
    games = run_deals(partial(_own if options.moves == "own" else _planted, options), options)
    rows = []
    for kind in (_OWN, _SURE, _OPEN):
        if blamed := [flag for findings, _ in games for name, flag in findings if name == kind]:
            rows.append((kind, len(blamed), interval(np.array(blamed))))
    print_table(("moves", "number", "called a mistake or worse"), rows)
    if times := [spent for _, spents in games for spent in spents]:
        print_times("a review", times)


if __name__ == "__main__":
    main()
