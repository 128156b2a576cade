"""A request id, a log line and metrics for every request."""

import os
import random
import re
import sys
import time
from collections.abc import Iterable, Iterator
from contextlib import suppress
from datetime import UTC, datetime
from functools import cache
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson
from prometheus_client import CollectorRegistry, Counter, Histogram, generate_latest, multiprocess
from prometheus_client.core import GaugeMetricFamily
from prometheus_client.registry import Collector

from doudizhu_service.serving.admission import Admission

ROUTE = "doudizhu.route"  # keys that the application sets in the WSGI environment
ERROR_CODE = "doudizhu.code"
TRACEBACK = "doudizhu.traceback"

_REQUEST_ID = re.compile(r"[A-Za-z0-9._:/+=-]{1,128}")
_LONGEST_PATH = 200
_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5, 10)


class Metrics(Collector):
    """Labels come from the table of routes and the status, never from the caller."""

    def __init__(self, admission: Admission, slots: int) -> None:
        self._admission, self._slots = admission, slots
        self._registry = CollectorRegistry()
        self._registry.register(self)
        shared = "PROMETHEUS_MULTIPROC_DIR" in os.environ
        if shared:
            multiprocess.MultiProcessCollector(self._registry)  # type: ignore[no-untyped-call]
        own = None if shared else self._registry
        requests = Counter(
            "doudizhu_requests", "Requests answered.", ["route", "status"], registry=own
        )
        seconds = Histogram(
            "doudizhu_request_seconds", "Time to answer.", ["route"], registry=own, buckets=_SECONDS
        )
        self._requests, self._seconds = cache(requests.labels), cache(seconds.labels)

    def count(self, route: str, status: int, seconds: float) -> None:
        self._requests(route, status).inc()
        self._seconds(route).observe(seconds)

    def collect(self) -> Iterator[GaugeMetricFamily]:
        running, waiting = self._admission.load()
        yield GaugeMetricFamily("doudizhu_search_slots", "Searches that may run.", self._slots)
        yield GaugeMetricFamily("doudizhu_searches_running", "Searches in a slot.", running)
        yield GaugeMetricFamily("doudizhu_searches_waiting", "Searches in the queue.", waiting)

    def exposition(self) -> bytes:
        return generate_latest(self._registry)


class Observer:
    """WSGI middleware. The log gets no header, query string or body, and so no key."""

    def __init__(self, app: WSGIApplication, metrics: Metrics, access_log: bool) -> None:
        self._app, self._metrics, self._access_log = app, metrics, access_log

    def __call__(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        started = time.perf_counter()
        request_id = environ.get("HTTP_X_REQUEST_ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"

        def start(line: str, headers: list[tuple[str, str]], *error: Any) -> Any:
            status, seconds = int(line[:3]), time.perf_counter() - started
            self._metrics.count(environ.get(ROUTE, "other"), status, seconds)
            if self._access_log or TRACEBACK in environ:
                _log(environ, request_id, status, seconds)
            headers += [("X-Request-ID", request_id), ("X-Content-Type-Options", "nosniff")]
            return start_response(line, headers, *error)

        return self._app(environ, start)


def _log(environ: WSGIEnvironment, request_id: str, status: int, seconds: float) -> None:
    line = {
        "time": datetime.now(UTC),
        "request_id": request_id,
        "method": environ["REQUEST_METHOD"],
        "path": environ.get("PATH_INFO", "")[:_LONGEST_PATH],
        "status": status,
        "duration_ms": round(seconds * 1000, 2),
        "client": environ.get("REMOTE_ADDR"),
        "pid": os.getpid(),
    }
    if ERROR_CODE in environ:
        line["code"] = environ[ERROR_CODE]
    if TRACEBACK in environ:
        line["traceback"] = environ[TRACEBACK].encode(errors="replace").decode()
    # One unbuffered write keeps the workers' lines whole. A broken log must not fail a request.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
