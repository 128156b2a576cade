"""The advisor's chances in self-play, set against the outcomes."""

from collections.abc import Sequence

import numpy as np

from benchmarks.arena.players import Decision
from benchmarks.measuring import print_calibration
from doudizhu_engine.search.calibration import Line, terms

_NEWTON_STEPS = 20
_SIDES = {"both sides": (True, False), "the landlord": (True,), "the farmers": (False,)}
Forecast = tuple[Decision, bool]  # and whether its side won


def refit(line: Line, forecasts: Sequence[Forecast]) -> Line:
    """The line that would have fitted the outcomes best, from chances that `line` had mapped."""
    inputs = np.array(
        [(np.log(one.chance / (1 - one.chance)), *terms(one.position)) for one, _ in forecasts]
    )
    inputs[:, 0] = (inputs[:, 0] - inputs[:, 1:] @ line[1:]) / line.slope
    won, weights = np.array([won for _, won in forecasts]), np.zeros(len(line))
    for _ in range(_NEWTON_STEPS):
        fitted = 1 / (1 + np.exp(-inputs @ weights))
        curvature = inputs.T * (fitted * (1 - fitted)) @ inputs
        weights += np.linalg.lstsq(curvature, inputs.T @ (won - fitted))[0]
    return Line(*weights.round(3).tolist())


def print_forecasts(line: Line, games: Sequence[Sequence[Forecast]]) -> None:
    """Each side's calibration, since their errors can cancel, and the line that would fit."""
    for name, sides in _SIDES.items():
        print(f"{name}\n")
        print_calibration(
            [[(one.chance, won) for one, won in game if one.as_landlord in sides] for game in games]
        )
    if sampled := [(one, won) for game in games for one, won in game if one.margin]:
        print(f"the outcomes fit {refit(line, sampled)}\n")
