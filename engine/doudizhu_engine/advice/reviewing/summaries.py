"""How one seat played, over a whole game."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

import numpy as np

from doudizhu_engine.advice.results import SeatSummary, TurnReview
from doudizhu_engine.advice.reviewing.verdicts import FAULTS, Finding
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.search.assessment import DIGITS

_TAILS = (0.025, 0.975)
# The likelihoods are soft on purpose, for reading hands. At this power the interval covers a
# robot's skill about as often as it says: see `python -m benchmarks.reviews skills`.
_POWER = 1.5


def summarise(
    seat: int, findings: Sequence[Finding[Any]], turns: Sequence[TurnReview]
) -> SeatSummary:
    """`findings` are those of the seat's calls and turns, and `turns` are the whole game's."""
    chosen = [found for found in findings if not found.forced]
    verdicts = [found.verdict for found in chosen]
    faults = {
        index: turn.loss or 0
        for index, turn in enumerate(turns)
        if turn.seat == seat and turn.verdict in FAULTS
    }
    turns_read = [found.skill_likelihoods for found in chosen if found.skill_likelihoods]
    skill, interval = estimate_skill(turns_read) if turns_read else (None, None)
    return SeatSummary(
        seat=seat,
        decisions=len(chosen),
        total_loss=round(sum((found.loss for found in chosen), 0.0), DIGITS),
        inaccuracies=verdicts.count("inaccuracy"),
        mistakes=verdicts.count("mistake"),
        blunders=verdicts.count("blunder"),
        accuracy=round(fmean(found.accuracy for found in chosen), DIGITS) if chosen else None,
        costliest_turn=max(faults, key=faults.__getitem__, default=None),
        skill=skill,
        skill_interval=interval,
    )


def estimate_skill(likelihoods: Sequence[Sequence[float]]) -> tuple[float, tuple[float, float]]:
    """The posterior mean and a 95% interval, from each turn's likelihoods and a flat prior."""
    logs = _POWER * np.log(likelihoods).sum(axis=0)
    posterior = np.exp(logs - logs.max())
    posterior /= posterior.sum()
    skills = np.arange(len(posterior))
    edges = np.append(skills, len(skills)) - 0.5  # a whole skill stands for those that round to it
    tails = np.interp(_TAILS, np.append(0, posterior.cumsum()), edges).clip(0, FULL_SKILL)
    lowest, highest = tails.round(1).tolist()
    return round(float(posterior @ skills), 1), (lowest, highest)
