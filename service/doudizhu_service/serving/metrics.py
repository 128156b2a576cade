"""Prometheus metrics, summed over the workers.

The counts live in shared memory, a row for each worker. prometheus_client's multiprocess mode
keeps them in a temporary folder, which a long-lived host clears.
"""

import os
import threading
from bisect import bisect_left
from collections.abc import Iterable, Iterator
from contextlib import suppress
from http import HTTPStatus

from prometheus_client import CollectorRegistry, Metric, generate_latest
from prometheus_client.core import CounterMetricFamily, GaugeMetricFamily, HistogramMetricFamily
from prometheus_client.registry import Collector
from prometheus_client.utils import floatToGoString

from doudizhu_service.serving.shared import SharedLock, is_alive, shared_integers
from doudizhu_service.serving.slots import Slots

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10, float("inf"))
# A route's columns: one for each status, one for each bucket of seconds, then the total time.
_STATUSES = {status.value: column for column, status in enumerate(HTTPStatus)}
_BUCKETS = len(_STATUSES)
_MICROSECONDS = _BUCKETS + len(_SECONDS)
_OTHER = "other"


class Metrics(Collector):
    """Labels come from the table of routes and the status, never from the caller."""

    def __init__(self, routes: Iterable[str], slots: Slots, workers: int) -> None:
        self._slots = slots
        self._routes = {route: index for index, route in enumerate(sorted({*routes, _OTHER}))}
        rows = 2 * workers + 1  # old and new workers overlap after SIGHUP
        self._owners = shared_integers(rows)
        self._counts = shared_integers(rows, len(self._routes), _MICROSECONDS + 1)
        self._claiming, self._counting = SharedLock(), threading.Lock()
        self._pid, self._row = 0, self._counts[0].data
        self._registry = CollectorRegistry()
        self._registry.register(self)

    def count(self, route: str | None, status: int, seconds: float) -> None:
        index = self._routes.get(route or _OTHER, self._routes[_OTHER])
        with self._counting:
            if self._pid != os.getpid():
                self._claim_row()
            if status in _STATUSES:
                self._row[index, _STATUSES[status]] += 1
            self._row[index, _BUCKETS + bisect_left(_SECONDS, seconds)] += 1
            self._row[index, _MICROSECONDS] += round(seconds * 1e6)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)

    def collect(self) -> Iterator[Metric]:
        running, waiting = self._slots.load()
        slots = self._slots.slots
        yield GaugeMetricFamily("doudizhu_search_slots", "Searches that may run.", slots)
        yield GaugeMetricFamily("doudizhu_searches_running", "Searches in a slot.", running)
        yield GaugeMetricFamily("doudizhu_searches_waiting", "Searches in the queue.", waiting)
        answers = CounterMetricFamily(
            "doudizhu_requests", "Requests answered.", labels=["route", "status"]
        )
        times = HistogramMetricFamily(
            "doudizhu_request_seconds", "Time to answer.", labels=["route"]
        )
        for route, counts in zip(self._routes, self._counts.sum(axis=0), strict=True):
            for status, column in _STATUSES.items():
                if counts[column]:
                    answers.add_metric([route, str(status)], counts[column])
            if counts.any():
                within = counts[_BUCKETS:_MICROSECONDS].cumsum()
                buckets = list(zip(map(floatToGoString, _SECONDS), within, strict=True))
                times.add_metric([route], buckets, counts[_MICROSECONDS] / 1e6)
        yield from (answers, times)

    def _claim_row(self) -> None:
        """Go on from a dead worker's counts, so that no total falls. With none free, share one."""
        with suppress(OSError), self._claiming:
            owners = enumerate(self._owners.tolist())
            row = next((row for row, pid in owners if not (pid and is_alive(pid))), -1)
            self._pid = self._owners[row] = os.getpid()
            self._row = self._counts[row].data
