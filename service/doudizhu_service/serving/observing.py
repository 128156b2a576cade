"""A request id, a log line and metrics for every request."""

import os
import random
import re
import sys
import time
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime
from typing import Any
from wsgiref.types import StartResponse, WSGIApplication, WSGIEnvironment

import orjson

from doudizhu_service.serving.metrics import Metrics

ROUTE = "doudizhu.route"  # keys that the application sets in the WSGI environment
ERROR_CODE = "doudizhu.code"
TRACEBACK = "doudizhu.traceback"

_REQUEST_ID = re.compile(r"[A-Za-z0-9._:/+=-]{1,128}")
_LONGEST_PATH = 200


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
            self._metrics.count(environ.get(ROUTE), status, seconds)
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
