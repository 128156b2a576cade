"""The clock of one request."""

from doudizhu_engine.advice.results import SearchOptions, SearchReport, StoppedBy
from doudizhu_engine.kernels.machine import clock_ns

DEFAULTS = SearchOptions()
DEFAULT_TIME_MS = 2000
_WRAP_UP_MS = 3  # kept back for what follows a search


class Clock:
    def __init__(self, options: SearchOptions, default_ms: float = DEFAULT_TIME_MS) -> None:
        self._start = clock_ns()
        allowed = default_ms if options.time_ms is None else options.time_ms
        self.deadline = self._start + int((allowed - min(_WRAP_UP_MS, allowed / 2)) * 1e6)

    def report(self, worlds: int, nodes: int, stopped_by: StoppedBy) -> SearchReport:
        return SearchReport(worlds, nodes, round((clock_ns() - self._start) / 1e6, 3), stopped_by)
