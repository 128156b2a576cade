"""Time the open-hand solver beside plain minimax, on one core and with a cold table each time.

    python -m benchmarks.solver [puzzles.json] [--against RELEASE]

The first columns time the proof of the result. "With length" is a whole `solve`: the result, the
quickest win and its line.

A puzzle file is a list of {"hands": [...], "result": "win" or "loss"}, each with optional
"winning_leads" and "rules": {"banned": [...]}. The first hand leads.
"""

import argparse
import json
import random
import statistics
from collections.abc import Sequence
from pathlib import Path
from typing import Any

from benchmarks.measuring import print_table, timed
from benchmarks.solver_deals import OpenGame, deal, open_game
from benchmarks.solver_minimax import Minimax
from benchmarks.solver_releases import Set, compare
from benchmarks.solver_worker import prove
from doudizhu_engine.advice import SearchOptions, solve
from doudizhu_engine.game.cards import RANKS, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.rules import PRESETS, Rules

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


def _row(
    name: str, games: Sequence[OpenGame], time_ms: int, minimax: Minimax, budget: int
) -> tuple[object, ...]:
    """The ratio covers what the solver finished, and is a floor if minimax gave up on any."""
    proofs = [prove(game, time_ms) for game in games]
    whole: list[float] = []
    theirs: list[float] = []
    endings, baseline_nodes, lengths = [], 0, 0
    for game, proof in zip(games, proofs, strict=True):
        with timed(whole):
            lengths += solve(*game, SearchOptions(time_ms=time_ms)).search.stopped_by == "proof"
        minimax.start(game.position, budget=budget)
        with timed(theirs):
            endings.append(ending := minimax.ending(game.packed, game.position))
        baseline_nodes += minimax.nodes
        if ending and proof.landlord_wins == (not ending.landlord_wins):
            raise SystemExit(f"the solver and minimax disagree on {game.hands}")
    results, ours, nodes = zip(*proofs, strict=True)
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
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter
    )
    parser.add_argument("puzzles", type=Path, nargs="?", help="a puzzle file")
    parser.add_argument("--deals", type=int, default=100, help="of each size (default 100)")
    parser.add_argument("--seed", type=int, default=0, help="which deals")
    parser.add_argument(
        "--minimax-nodes",
        type=int,
        default=2_000_000,
        help="where minimax gives up on a deal (default 2,000,000); a puzzle gets ten times this",
    )
    parser.add_argument(
        "--against",
        metavar="RELEASE",
        help="the last release, by its git revision or its folder, to run in place of minimax",
    )
    args = parser.parse_args()

    name = f"`{_EXAMPLE[0]}` against `{_EXAMPLE[1]}`"
    sets: list[Set] = [(name, [open_game(_EXAMPLE)], _PUZZLE_MS)]
    if args.puzzles:
        games = [_checked_puzzle(each) for each in json.loads(args.puzzles.read_text("utf-8"))]
        sets.append(("published puzzles", games, _PUZZLE_MS))
    for preset, sizes, time_ms in _DEALS if args.deals else ():
        if preset == "classic" or not args.against:
            rng = random.Random(f"benchmark {args.seed} {sizes}")
            games = [_random_game(rng, PRESETS[preset], sizes) for _ in range(args.deals)]
            name = f"{preset} deals of {'/'.join(map(str, sizes))}, {time_ms / 1000:g} s each"
            sets.append((name, games, time_ms))
    if args.against:
        compare(args.against, sets)
        return
    minimax, budget = Minimax(), args.minimax_nodes
    _row(*sets[0], minimax, budget)  # loads both, and maps their memory
    budgets = [budget * (10 if time_ms == _PUZZLE_MS else 1) for _, _, time_ms in sets]
    print_table(
        _HEADER, [_row(*each, minimax, most) for each, most in zip(sets, budgets, strict=True)]
    )


if __name__ == "__main__":
    main()
