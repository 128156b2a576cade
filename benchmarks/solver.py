"""Time the open-hand solver beside plain minimax, on one core and with a cold table each time.

    python -m benchmarks.solver [puzzles.json]

The first columns time the proof of the result. "With length" is a whole `solve`: the result, the
quickest win and its line.

A puzzle file is a list of {"hands": [...], "result": "win" or "loss"}, each with optional
"winning_leads" and "rules": {"banned": [...]}. The first hand leads.
"""

import json
import random
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.measuring import new_parser, print_table, timed
from benchmarks.solver_deals import OpenGame, deal, open_game
from benchmarks.solver_minimax import Minimax
from doudizhu_engine.advice import SearchOptions, solve
from doudizhu_engine.game.cards import RANKS, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.rules import PRESETS, Rules
from doudizhu_engine.kernels.deadline import deadline_at
from doudizhu_engine.kernels.machine import clock_ns
from doudizhu_engine.solver.driver import lease

_EXAMPLE = ("448999TJJQQAR", "336688TAA22B")
_PUZZLE_MS = 10_000
_DEALS = (  # the preset, the sizes, and the time allowed
    ("classic", (13, 12, 12), 1000),
    ("classic", (20, 17, 17), 2000),
    ("two_player", (20, 17), 1000),
    ("wild", (10, 9, 9), 1000),
    ("two_wilds", (8, 7, 7), 1000),
)
_HEADER = (
    *("positions", "solved", "median ms", "total ms", "nodes", "with length", "its median ms"),
    *("minimax solved", "minimax ms", "minimax nodes", "time ratio"),
)


def _prove(game: OpenGame, time_ms: int, spent: list[float]) -> tuple[bool | None, int]:
    """Whether the landlord wins from its lead, with no line and no length, and the nodes."""
    at = game.position
    with lease(at.rules, at.landlord, at.wild, at.handicap) as solver, timed(spent):
        answer = solver.ask(
            game.packed, at.seat, deadline=deadline_at(clock_ns() + time_ms * 10**6)
        )
    return answer.landlord_wins, answer.nodes


def _row(
    name: str, games: Sequence[OpenGame], time_ms: int, minimax: Minimax, budget: int
) -> tuple[object, ...]:
    """The ratio covers what the solver finished, and is a floor if minimax gave up on any."""
    ours, whole, theirs = list[float](), list[float](), list[float]()
    results, nodes = zip(*[_prove(game, time_ms, ours) for game in games], strict=True)
    endings, baseline_nodes, lengths = [], 0, 0
    for game, landlord_wins in zip(games, results, strict=True):
        with timed(whole):
            lengths += solve(*game, SearchOptions(time_ms=time_ms)).search.stopped_by == "proof"
        minimax.start(game.position, budget=budget)
        with timed(theirs):
            endings.append(ending := minimax.ending(game.packed, game.position))
        baseline_nodes += minimax.nodes
        if ending and landlord_wins == (not ending.landlord_wins):
            raise SystemExit(f"the solver and minimax disagree on {game.hands}")
    solved = [index for index, result in enumerate(results) if result is not None]
    ratio = sum(theirs[index] for index in solved) / (sum(ours[index] for index in solved) or 1)
    floor = "" if all(endings[index] for index in solved) else "≥ "
    return (
        *(name, f"{len(solved)} of {len(games)}", f"{statistics.median(ours):.1f}"),
        *(f"{sum(ours):,.1f}", f"{sum(nodes):,}", lengths, f"{statistics.median(whole):.1f}"),
        *(len(games) - endings.count(None), f"{sum(theirs):,.0f}", f"{baseline_nodes:,}"),
        f"{floor}{ratio:,.0f}",
    )


def _checked_puzzle(puzzle: dict[str, Any]) -> OpenGame:
    """The puzzle's position, once the solver has been seen to give the published answers."""
    banned = frozenset(map(PlayType, puzzle.get("rules", {}).get("banned", ())))
    game, leads = open_game(puzzle["hands"], Rules(banned=banned)), puzzle.get("winning_leads")
    solution = solve(*game, SearchOptions(time_ms=_PUZZLE_MS), every_move=leads is not None)
    winning = {move.play.cards for move in solution.moves or () if move.result != "loss"}
    if solution.result != puzzle["result"] or winning != set(map(Cards.of, leads or ())):
        raise SystemExit(f"wrong answer to {puzzle['hands']}: {solution.result}, by {winning}")
    return game


def _random_game(rng: random.Random, rules: Rules, sizes: Sequence[int]) -> OpenGame:
    """A first lead. With two players, there has been one rob."""
    hands = deal(rng, sizes, rules.shape.deck)
    wild = Cards.of(rng.sample(RANKS[: Rank.SMALL_JOKER], rules.wilds))
    return open_game(hands, rules, 0, wild, rules.handicap(1))


def main() -> None:
    parser = new_parser(__doc__, deals=100, jobs=False)
    parser.add_argument("puzzles", type=Path, nargs="?", help="a puzzle file")
    about = "where minimax gives up on a deal; a puzzle gets ten times this"
    parser.add_argument("--minimax-nodes", type=int, default=2_000_000, help=about)
    args = parser.parse_args()

    minimax, budget = Minimax(), args.minimax_nodes
    puzzles = {f"`{_EXAMPLE[0]}` against `{_EXAMPLE[1]}`": [open_game(_EXAMPLE)]}
    if args.puzzles:
        published = json.loads(args.puzzles.read_text("utf-8"))
        puzzles["published puzzles"] = [_checked_puzzle(each) for each in published]
    # The first use loads both, and maps their memory.
    _row("", [open_game(_EXAMPLE)], _PUZZLE_MS, minimax, budget)
    rows = [_row(name, games, _PUZZLE_MS, minimax, 10 * budget) for name, games in puzzles.items()]
    for preset, sizes, time_ms in _DEALS if args.deals else ():
        rng = random.Random(f"benchmark {args.seed} {sizes}")
        games = [_random_game(rng, PRESETS[preset], sizes) for _ in range(args.deals)]
        name = f"{preset} deals of {'/'.join(map(str, sizes))}, {time_ms / 1000:g} s each"
        rows.append(_row(name, games, time_ms, minimax, budget))
    print_table(_HEADER, rows)


if __name__ == "__main__":
    main()
