"""How far the best play's chance moves from seed to seed, in open positions of self-play."""

import argparse
import random
from dataclasses import replace
from functools import partial

import numpy as np

from benchmarks.arena.players import LEVELS
from benchmarks.arena.referee import opening
from benchmarks.measuring import new_parser, print_table, print_times, run_deals, timed
from doudizhu_engine import PRESETS, Position, advice

_OPEN = (0.15, 0.85)
_INSTANT = advice.SearchOptions(level="instant", objective="win", top=2)


def open_position(preset: str, seed: int, number: int) -> Position | None:
    """One of a game's turns with a choice, at which the policy finds the game open."""
    game, found = opening(PRESETS[preset], seed, number), []
    while not game.finished:
        best, *others = advice.suggest(game.view(), _INSTANT).suggestions
        if others and _OPEN[0] < best.win_probability < _OPEN[1]:
            found.append(game.view())
        game = game.after(best.play)
    return random.Random(number).choice(found) if found else None


def _repeat(options: argparse.Namespace, number: int) -> list[tuple[float, float, float]]:
    """For each seed, the best play's chance, its margin and the time taken."""
    position, runs = open_position(options.rules, options.seed, number), []
    search = replace(_INSTANT, level=options.level, time_ms=10_000)
    for seed in range(options.repeats if position else 0):
        assert position is not None
        with timed(spent := list[float]()):
            best = advice.suggest(position, replace(search, seed=seed)).suggestions[0]
        runs.append((best.win_probability, best.margin or 0.0, spent[0]))
    return runs


def main() -> None:
    parser = new_parser(__doc__, deals=200)
    parser.add_argument("level", choices=LEVELS[1:])
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    parser.add_argument("--repeats", type=int, default=4, help="seeds for each position")
    options = parser.parse_args()
    runs = np.array([one for one in run_deals(partial(_repeat, options), options) if one])
    variances = runs[:, :, 0].var(axis=1, ddof=1)
    deviation = np.sqrt(variances.mean())
    error = 1.96 * variances.std() / np.sqrt(len(runs)) / (2 * deviation)
    claimed = np.sqrt(np.square(runs[:, :, 1] / 1.96).mean())
    row = len(runs), f"{100 * deviation:.2f} ± {100 * error:.2f}", f"{100 * claimed:.2f}"
    print_table(("positions", "standard deviation, points", "as the margins claim"), [row])
    print_times(options.level, runs[:, :, 2].ravel().tolist())


if __name__ == "__main__":
    main()
