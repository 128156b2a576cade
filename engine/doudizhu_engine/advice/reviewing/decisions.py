"""Sharing a review's time among its decisions."""

from collections.abc import Callable, Sequence
from typing import Any, Generic, TypeVar

from doudizhu_engine.advice.budget import Clock
from doudizhu_engine.advice.reviewing.verdicts import Finding
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array

_Move = TypeVar("_Move")
_EVEN_SHARES = 4  # a decision may take this many, since most need far less than one


class Decision(Generic[_Move]):
    """A turn or a call, with the searches that it may get and the best finding so far."""

    def __init__(
        self,
        searches: Sequence[Callable[[Array], Finding[_Move]]],
    ) -> None:
        self.searches = list(searches)
        self.finding: Finding[_Move] | None = None
        self.worlds, self.nodes, self.late = 0, 0, False

    def search(self, deadline: Array) -> None:
        """Run the next search. One that is cut short counts only if it got further."""
        known, found = self.finding, self.searches.pop(0)(deadline)
        self.worlds, self.nodes = self.worlds + found.worlds, self.nodes + found.nodes
        self.late = found.stopped_by == "time"
        if known is None or not self.late or found.worlds > known.worlds:
            self.finding = found


def glance_at_all(decisions: Sequence[Decision[Any]], clock: Clock) -> None:
    """Run each decision's first search, a quick one, for as long as the time lasts."""
    for decision in (one for one in decisions if one.searches):
        if expired(clock.deadline):
            decision.late = True
        else:
            decision.search(clock.deadline)


def search_all(decisions: Sequence[Decision[Any]], clock: Clock) -> None:
    """Search each decision, and then the suspect ones again, the likely worst first."""
    _search_each([one for one in decisions if one.searches], clock)
    suspects = [
        (one.finding.most, one)
        for one in decisions
        if one.searches and one.finding and one.finding.is_suspect and not one.late
    ]
    _search_each([one for _, one in sorted(suspects, key=lambda pair: -pair[0])], clock)


def _search_each(decisions: list[Decision[Any]], clock: Clock) -> None:
    for done, decision in enumerate(decisions):
        if expired(clock.deadline):
            decision.late = True
        else:
            decision.search(clock.part(_EVEN_SHARES / (len(decisions) - done + _EVEN_SHARES - 1)))
