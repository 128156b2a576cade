"""How one seat played, over a whole game."""

from collections.abc import Sequence
from statistics import fmean
from typing import Any

from doudizhu_engine.advice.results import SeatSummary, TurnReview
from doudizhu_engine.advice.reviewing.verdicts import FAULTS, Finding
from doudizhu_engine.search.assessment import DIGITS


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
    return SeatSummary(
        seat=seat,
        decisions=len(chosen),
        total_loss=round(sum((found.loss for found in chosen), 0.0), DIGITS),
        inaccuracies=verdicts.count("inaccuracy"),
        mistakes=verdicts.count("mistake"),
        blunders=verdicts.count("blunder"),
        accuracy=round(fmean(found.accuracy for found in chosen), DIGITS) if chosen else None,
        costliest_turn=max(faults, key=faults.__getitem__, default=None),
    )
