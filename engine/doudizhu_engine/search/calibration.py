"""Fitting chances and points to the outcomes of play. `python -m training.calibration` does it."""

import json
from collections.abc import Sequence
from functools import cache
from pathlib import Path

import numpy as np

from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.styles import slips_at
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs

FITS_FILE = Path(__file__).with_name("calibration.json")
_GAMES = ("all", "wilds", "two wilds", "two players", "clumped", "two decks")
# A plain player is one told to be below full skill, and so not to search.
_SIDES = ("plain opponents", "weak opponents", "plain teammates", "weak teammates")
PLAYER_TERMS = (*_SIDES, "turns against plain opponents", "weak opponents in classic")
# The networks read too little into the advisor's own calls, and `classic` cannot tell a take from a
# bid of 1. A search weighs the calls itself, and needs none of these.
CALL_TERMS = ("calls", "take in classic", "landlord declined to double")
# Wild cards put many bombs at stake. Playing for them changes both the chances and the multiples.
WILD_TERMS = ("wilds played to win", "turns with two wilds")
TERMS = (*_GAMES, "turns", *WILD_TERMS, *PLAYER_TERMS, *CALL_TERMS)
# A term holds in full from so many turns a deck, or for players told to slip so often.
_TURNS_A_DECK, _WEAK = 30, 0.5
ROWS = ("slope", "as landlord", "as farmer", "landlord's multiple", "farmers' multiple")


def terms(
    rules: Rules,
    skills: Sequence[float | None],
    seat: int,
    landlord: int,
    turns: int,
    for_score: bool,
    called: Stakes | None = None,
) -> Array:
    """How far each of `TERMS` holds for `seat`. `called` is from calls that no search weighed."""
    seats, decks = rules.players, rules.shape.decks
    clumped = rules.bombs_per_deal is not None
    variants = rules.wilds > 0, rules.wilds > 1, seats == 2, clumped, decks > 1
    classic = not any(variants)
    told = [FULL_SKILL if skill is None else skill for skill in skills or [None] * seats]
    farmers = [told[other] for other in range(seats) if other not in (seat, landlord)]
    opponents, teammates = (farmers, []) if seat == landlord else ([told[landlord]], farmers)
    stage = min(turns / decks / _TURNS_A_DECK, 1)
    wilds = rules.wilds > 0 and not for_score, stage * (rules.wilds > 1)
    plain, weak = _side(opponents)
    mixed = plain * stage, weak * classic
    took = classic and rules.bidding != "points"
    declined = bool(called and called.doubles and called.doubles[landlord] == 1)
    strict = max(1 - weak, 0) if called else 0  # weak players call loosely
    calls = strict, strict * took, strict * declined
    return np.array([1, *variants, stage, *wilds, plain, weak, *_side(teammates), *mixed, *calls])


def _side(skills: Sequence[float]) -> tuple[float, float]:
    """How plain and how weak a side's players are, on average."""
    count = max(len(skills), 1)
    plain = sum(min(FULL_SKILL - skill, 1) for skill in skills)
    return plain / count, sum(map(slips_at, skills)) / _WEAK / count


def terms_of(found: Assessment) -> Array:
    view, at = found.view, found.view.position
    called = at.stakes if at.calls and not found.worlds else None
    return terms(
        at.rules, at.skills, at.seat, at.landlord, len(view.history), view.for_score, called
    )


@cache
def fits() -> dict[str, Array]:
    """`[row, term]` weights, for the estimates of the `network` and for those of `rollouts`."""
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


def calibrate(found: Assessment) -> None:
    """Move each prospect, and its margin with it."""
    view, before = found.view, found.prospects[:, 0]
    fit = fits()["rollouts" if found.worlds else "network"] @ terms_of(found)
    found.prospects = calibrated(
        found.prospects, fit, view.seat == LANDLORD, not view.payoff.limited
    )
    after = found.prospects[:, 0]
    found.margins *= fit[0] * after * (1 - after) / (before * (1 - before))
