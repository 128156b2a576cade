"""Fitting chances and points to the outcomes of play. `python -m training.calibration` does it."""

import json
from functools import cache
from pathlib import Path
from typing import Literal

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs

Source = Literal["network", "rollouts"]  # of an estimate
FITS_FILE = Path(__file__).with_name("calibration.json")
TERMS = ("all", "wilds", "two wilds", "two players", "clumped", "two decks", "told", "turns")
_TURNS_A_DECK = 30  # from which on the term for turns holds in full
ROWS = ("slope", "as landlord", "as farmer", "landlord's multiple", "farmers' multiple")


def terms(rules: Rules, told: int, turns: int) -> Array:
    """How far each of `TERMS` holds, with the skills of so many other seats `told`."""
    others = rules.players - 1
    kinds = rules.wilds > 0, rules.wilds > 1, others == 1, rules.bombs_per_deal is not None
    decks = rules.shape.decks
    return np.array([1, *kinds, decks > 1, told / others, min(turns / decks / _TURNS_A_DECK, 1)])


def terms_of(view: View) -> Array:
    return terms(view.position.rules, int(np.count_nonzero(view.game["told"])), len(view.history))


@cache
def fits() -> dict[str, Array]:
    """By source, `[row, term]` weights."""
    saved = json.loads(FITS_FILE.read_text(encoding="utf-8"))
    return {
        source: np.array([[rows[row][term] for term in TERMS] for row in ROWS])
        for source, rows in saved.items()
    }


def calibrated(prospects: Array, fit: Array, as_landlord: bool, plain: bool = True) -> Array:
    """Map a seat's log odds by a line, and raise its multiples to powers if they are `plain`.

    `fit` has an item for each of `ROWS`. The slope is needed because the network's values are those
    of a policy that explores. The line's height differs by side: two farmers who search gain more
    on the policy than one landlord does.
    """
    slope, landlord, farmer, *powers = fit
    logs = to_logs(prospects)
    logs[:, 0] = slope * logs[:, 0] + (landlord if as_landlord else farmer)
    if plain:
        logs[:, 1:] *= powers if as_landlord else powers[::-1]
    return from_logs(logs)


def calibrate(found: Assessment, source: Source) -> None:
    """Move each prospect, and its margin with it."""
    view, before = found.view, found.prospects[:, 0]
    fit = fits()[source] @ terms_of(view)
    found.prospects = calibrated(
        found.prospects, fit, view.seat == LANDLORD, not view.payoff.limited
    )
    after = found.prospects[:, 0]
    found.margins *= fit[0] * after * (1 - after) / (before * (1 - before))
