"""A request's way to its search: a slot, and what is left of its time."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from time import monotonic

from doudizhu_engine.advice import SearchOptions, Stop
from doudizhu_engine.advice.results import DEFAULT_TIME_MS
from doudizhu_service import limits
from doudizhu_service.problems import Json
from doudizhu_service.serving.admission import Admission
from doudizhu_service.serving.caller import Caller, current_caller

_QUICK_LEVELS = ("random", "instant")


@dataclass(slots=True)
class Search:
    """A `heavy` search is one that can be long at any level."""

    given: Json  # the request's `search`
    admission: Admission | None = None
    prepare: Callable[[], object] | None = None  # run before a search that has no `admission`
    dear: bool = False  # this request needs a slot even at a quick level
    caller: Caller = field(default_factory=current_caller)

    def for_plays(self) -> "Search":
        """A robot below full skill makes no search, and so is as quick as `instant`."""
        if self.given.get("skill", limits.SKILL) == limits.SKILL or self._is_quick():
            return self
        return replace(self, given=self.given | {"level": "instant"})

    def refuse_if_busy(self, *, heavy: bool = False) -> None:
        """Refuse a search before its table is read, so that a flood of them costs little."""
        if self.admission is not None and self._needs_slot(heavy):
            self.admission.slots.refuse_if_full()

    def admit(self, default_ms: int = DEFAULT_TIME_MS, *, heavy: bool = False) -> float | None:
        """Take a slot for the rest of the request, if it needs one. Returns its `time_ms` now."""
        if self.admission is None:
            return self.given.get("time_ms")
        deadline: float = self.caller.arrived + self.given.get("time_ms", default_ms) / 1000
        if self._needs_slot(heavy):
            self.admission.take_slot(deadline)
        return max((deadline - monotonic()) * 1000, 1)

    @contextmanager
    def run(
        self, default_ms: int = DEFAULT_TIME_MS, *, heavy: bool = False
    ) -> Iterator[SearchOptions]:
        """Options that end a search at the deadline, or when the caller goes."""
        stop = Stop()
        options = SearchOptions(**self.given, stop=stop)
        self.caller.gone.add_done_callback(lambda _: stop.set())
        if self.prepare is not None:
            self.prepare()
        yield replace(options, time_ms=self.admit(default_ms, heavy=heavy))

    def _is_quick(self) -> bool:
        return self.given.get("level") in _QUICK_LEVELS

    def _needs_slot(self, heavy: bool) -> bool:
        return heavy or self.dear or not self._is_quick()
