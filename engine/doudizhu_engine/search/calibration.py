"""Fitting chances and points to the outcomes of play. `python -m training.calibration` does it."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from doudizhu_engine.beliefs.evidence import TURNS_READ
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs

Source = Literal["network", "rollouts"]  # of an estimate
FITS_FILE = Path(__file__).with_name("calibration.json")
TERMS = ("all", "wilds", "two wilds", "two players", "clumped", "told", "turns")
ROWS = ("slope", "as landlord", "as farmer", "landlord's multiple", "farmers' multiple")


def terms(view: View) -> Array:
    """How far each of `TERMS` holds."""
    rules, others = view.position.rules, len(view.seats) - 1
    told = np.count_nonzero(view.game["told"]) / others
    turns = min(len(view.history), TURNS_READ) / TURNS_READ
    kinds = rules.wilds > 0, rules.wilds > 1, others == 1, rules.bombs_per_deal is not None
    return np.array([1, *kinds, told, turns])


@cache
def fits() -> dict[str, Array]:
    """By source, `[row, term]` weights."""
    saved = json.loads(FITS_FILE.read_text(encoding="utf-8"))
    return {
        source: np.array([[rows[row][term] for term in TERMS] for row in ROWS])
        for source, rows in saved.items()
    }


def calibrate(found: Assessment, source: Source) -> None:
    """Map the log odds by a line, and raise the multiples of a win and of a loss to powers.

    The slope is needed because the network's values are those of a policy that explores. The line's
    height differs by side: two farmers who search gain more on the policy than one landlord does.
    """
    view = found.view
    slope, as_landlord, as_farmer, *powers = fits()[source] @ terms(view)
    before, logs = found.prospects[:, 0], to_logs(found.prospects)
    logs[:, 0] = slope * logs[:, 0] + (as_landlord if view.seat == LANDLORD else as_farmer)
    if not view.payoff.limited:
        logs[:, 1:] *= powers if view.seat == LANDLORD else powers[::-1]
    found.prospects = from_logs(logs)
    after = found.prospects[:, 0]
    found.margins *= slope * after * (1 - after) / (before * (1 - before))
