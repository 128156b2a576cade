"""A request's way to its search: a slot, and what is left of its time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import monotonic

from doudizhu_engine.advice import SearchOptions, Stop
from doudizhu_service import limits
from doudizhu_service.problems import Json
from doudizhu_service.serving.admission import Admission

_SEARCH_MS = 2000
_QUICK_LEVELS = ("random", "instant")  # they take no longer than a hint, so they need no slot


@dataclass(slots=True)
class Search:
    """A `heavy` search is one that can be long at any level."""

    given: Json  # the request's `search`
    admission: Admission | None = None
    prepare: Callable[[], object] | None = None  # run before a search that has no `admission`
    arrived: float = field(default_factory=monotonic)

    def for_plays(self) -> "Search":
        """A robot below full skill makes no search, and so is as quick as `instant`."""
        if self.given.get("skill", limits.SKILL) == limits.SKILL or not self._needs_slot(False):
            return self
        return replace(self, given=self.given | {"level": "instant"})

    def refuse_if_busy(self, *, heavy: bool = False) -> None:
        """Refuse a search before its cards are read, so that a flood of them costs little."""
        if self.admission is not None and self._needs_slot(heavy):
            self.admission.refuse_if_full()

    @contextmanager
    def run(self, default_ms: int = _SEARCH_MS, *, heavy: bool = False) -> Iterator[SearchOptions]:
        """Hold a search slot, and give options that end at the deadline or when the caller goes."""
        options = SearchOptions(**self.given)
        if self.admission is None or not self._needs_slot(heavy):
            if self.prepare is not None:
                self.prepare()
            yield options
            return
        deadline = self.arrived + (options.time_ms or default_ms) / 1000
        with self.admission.slot(deadline) as gone:
            stop = Stop()
            gone.add_done_callback(lambda _: stop.set())
            yield replace(options, time_ms=max((deadline - monotonic()) * 1000, 1), stop=stop)

    def _needs_slot(self, heavy: bool) -> bool:
        return heavy or self.given.get("level") not in _QUICK_LEVELS
