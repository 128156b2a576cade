"""How often a review blames a sound move, catches a planted one, and agrees with itself.

`own` reviews games that the advisor played at level `deep`. `planted` swaps one move of a game for
a random one that the open-hand solver shows to turn a win into a loss. `seeds` reviews games
of imperfect players under three seeds, and compares the verdicts. `skills` reviews games of
robots, and counts how often the interval on a skill covers the true one.
"""

import argparse
import random
from collections.abc import Iterator
from functools import partial

import numpy as np

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import opening, play_game
from benchmarks.measuring import (
    ONE_DECK,
    interval,
    new_parser,
    print_table,
    print_times,
    run_deals,
    timed,
)
from doudizhu_engine import PRESETS, Cards, Position
from doudizhu_engine.advice import SearchOptions, review, solve, suggest
from doudizhu_engine.advice.budget import Clock
from doudizhu_engine.advice.replay import replay
from doudizhu_engine.advice.reviewing.decisions import glance_at_all, search_all
from doudizhu_engine.advice.reviewing.reviews import THROWN_AWAY, judge_turn, turn_decision
from doudizhu_engine.advice.reviewing.verdicts import FAULTS
from doudizhu_engine.game.players import FULL_SKILL

_BLAMED = ("mistake", "blunder")
_OWN = "the advisor's own unforced moves"
_SURE = "planted where the seat had a proved win"
_OPEN = "planted where only open hands show a win"
_STEADY = "mistakes and blunders, under any seed"
_MARKED = "inaccuracies or worse, under any seed"
_ROBOTS = "robots of every skill"
_SKILLS = [f"robots of skill {skill}" for skill in range(FULL_SKILL + 1)]
_SEEDS = (1, 2, 3)
_UNHURRIED_MS = 1e6  # so that a busy machine does not change a result
_SOLVABLE = 26  # cards left in all

Findings = list[tuple[str, bool]]


def _game(options: argparse.Namespace, number: int, level: str) -> tuple[list[Cards], Position]:
    game = opening(PRESETS[options.rules], options.seed, number)
    return list(game.hands), play_game(game, [make_player(level, "score", number)] * 3).view()


def _own(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game, spent = _game(options, number, "deep"), list[float]()
    with timed(spent):
        turns = review(*game, SearchOptions(seed=1, time_ms=_UNHURRIED_MS)).turns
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
            clock = Clock(SearchOptions(), _UNHURRIED_MS)
            decision = turn_decision(planted, SearchOptions())
            glance_at_all([decision], clock)
            search_all([decision], clock)
            yield kind, judge_turn(planted, decision, THROWN_AWAY).verdict in _BLAMED


def _planted(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    return list(_plant(options, number)), []


def _seeds(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game, spent, verdicts = _game(options, number, options.player), list[float](), []
    for seed in _SEEDS:
        with timed(spent):
            turns = review(*game, SearchOptions(seed=seed, time_ms=_UNHURRIED_MS)).turns
        verdicts.append([turn.verdict for turn in turns])
    return [
        (kind, set(of_turn) <= set(FAULTS))
        for of_turn in zip(*verdicts, strict=True)
        for kind, marks in ((_STEADY, _BLAMED), (_MARKED, FAULTS))
        if set(of_turn) & set(marks)
    ], spent


def _skills(options: argparse.Namespace, number: int) -> tuple[Findings, list[float]]:
    game = opening(PRESETS[options.rules], options.seed, number)
    skills = random.Random(number).choices(range(FULL_SKILL + 1), k=len(game.hands))
    names = {0: "random", FULL_SKILL: "normal"}
    robots = [make_player(names.get(one, f"skill:{one}"), "score", number) for one in skills]
    end = play_game(game, robots).view()
    summary = review(game.hands, end, SearchOptions(level="instant", time_ms=_UNHURRIED_MS)).summary
    return [
        (kind, seat.skill_interval[0] <= skill <= seat.skill_interval[1])
        for skill, seat in zip(skills, summary, strict=True)
        for kind in (_ROBOTS, _SKILLS[skill])
        if seat.skill_interval
    ], []


def main() -> None:
    runs = {"own": _own, "planted": _planted, "seeds": _seeds, "skills": _skills}
    parser = new_parser(__doc__, deals=20)
    parser.add_argument("moves", choices=runs)
    parser.add_argument("--rules", choices=ONE_DECK, default="classic")
    parser.add_argument("--player", default="skill:7", help="who plays, for `seeds`")
    options = parser.parse_args()
    games = run_deals(partial(runs[options.moves], options), options)
    rows = []
    for kind in (_OWN, _SURE, _OPEN, _STEADY, _MARKED, _ROBOTS, *_SKILLS):
        if flags := [flag for findings, _ in games for name, flag in findings if name == kind]:
            rows.append((kind, len(flags), interval(np.array(flags))))
    measures = {"seeds": "an inaccuracy or worse under every seed", "skills": "within the interval"}
    measure = measures.get(options.moves, "called a mistake or worse")
    if rows:
        print_table(("moves", "number", measure), rows)
    if times := [spent for _, spents in games for spent in spents]:
        print_times("a review", times)


if __name__ == "__main__":
    main()
