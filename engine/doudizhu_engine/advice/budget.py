"""What one request for advice may ask, and its clock."""

from doudizhu_engine.advice.results import DEFAULT_TIME_MS, SearchOptions, SearchReport, StoppedBy
from doudizhu_engine.kernels.deadline import deadline_at
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.machine import clock_ns

DEFAULTS = SearchOptions()
_WRAP_UP_MS = 3  # kept back for what follows a search


class Clock:
    def __init__(self, options: SearchOptions, default_ms: float = DEFAULT_TIME_MS) -> None:
        self._start, self._stop = clock_ns(), options.stop
        allowed = default_ms if options.time_ms is None else options.time_ms
        self._end = self._start + int((allowed - min(_WRAP_UP_MS, allowed / 2)) * 1e6)
        self.deadline = self.part(1)

    def part(self, share: float) -> Array:
        """The deadline of a step that may take this share of the time that is left."""
        now = clock_ns()
        deadline = deadline_at(now + int((self._end - now) * share))
        if self._stop:
            self._stop._watch(deadline)
        return deadline

    def report(self, worlds: int, nodes: int, stopped_by: StoppedBy) -> SearchReport:
        return SearchReport(worlds, nodes, round((clock_ns() - self._start) / 1e6, 3), stopped_by)
