"""From what a search found of one decision, a play or a call, to its verdict."""

from dataclasses import dataclass
from typing import Generic, TypeVar

from doudizhu_engine.advice.results import StoppedBy, Verdict
from doudizhu_engine.text import Reason

_Move = TypeVar("_Move")

# The least that a decision must give up for each verdict, as a share of the gap between a win and
# a loss, after NOISE_MARGIN standard errors are taken off. One that reaches INACCURACY only before
# they are taken off is unclear.
INACCURACY, MISTAKE, BLUNDER = 0.03, 0.1, 0.25
NOISE_MARGIN = 2.0
FAULTS: tuple[Verdict, ...] = ("inaccuracy", "mistake", "blunder")


@dataclass(frozen=True, slots=True)
class Finding(Generic[_Move]):
    """One search of a decision. `least` and `most` bound `share`."""

    best: _Move
    chose_best: bool
    forced: bool
    loss: float  # in the objective's unit
    share: float  # the loss, as a share of the gap between a win and a loss
    least: float
    most: float  # against any move, since the search may have ranked them wrongly
    chance: float
    reasons: tuple[Reason, ...]
    why_worse: tuple[Reason, ...]
    worlds: int
    nodes: int
    stopped_by: StoppedBy
    missed_sure_win: bool = False
    skill_likelihoods: tuple[float, ...] = ()  # of a play, by whole skill

    @property
    def verdict(self) -> Verdict:
        if self.chose_best:
            return "forced" if self.forced else "best"
        if reached := sum(self.least >= least for least in (INACCURACY, MISTAKE, BLUNDER)):
            return FAULTS[reached - 1]
        return "good" if self.share < INACCURACY else "unclear"

    @property
    def is_suspect(self) -> bool:
        """Whether sampling noise may have made a fault, or hidden one that matters."""
        may_be_fault = self.share >= INACCURACY or self.most >= MISTAKE
        return may_be_fault and self.least < min(self.most, BLUNDER)

    @property
    def accuracy(self) -> float:
        """From 1 if it cannot be shown to give up anything, down to 0 for a blunder."""
        return 1 - min(max(self.least / BLUNDER, 0), 1)
