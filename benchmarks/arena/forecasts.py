"""The advisor's chances and points, set against the outcomes."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from benchmarks.measuring import interval, print_calibration, print_table

_SIDES = {"both sides": (True, False), "the landlord": (True,), "the farmers": (False,)}


class Forecast(NamedTuple):
    as_landlord: bool
    chance: float
    points: float  # expected, and then scored; both in stakes at the time
    scored: float


def print_forecasts(games: Sequence[Sequence[Forecast]]) -> None:
    """Each side has its own tables, since their errors can cancel."""
    rows = []
    for name, sides in _SIDES.items():
        chosen = [[one for one in game if one.as_landlord in sides] for game in games]
        print(f"{name}\n")
        print_calibration([[(one.chance, one.scored > 0) for one in game] for game in chosen])
        for likely in (True, False):
            parts = ([one for one in game if (one.points > 0) == likely] for game in chosen)
            sums = np.array([np.sum(part, axis=0) if part else np.zeros(4) for part in parts])
            _, _, said, scored = sums.T
            if said.any():
                label = f"{name}, expecting to {'gain' if likely else 'lose'}"
                rows.append((label, interval((scored - said) / said.mean() + 1, 2)))
    print_table(("forecasts of", "points scored for each one expected"), rows)
