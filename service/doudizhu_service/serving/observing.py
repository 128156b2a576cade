"""A request id, a log line and metrics for every request."""

import os
import random
import re
import sys
from contextlib import suppress
from datetime import UTC, datetime
from time import monotonic

import orjson
from flask import Flask, Response, g, request

from doudizhu_service.serving.caller import current_caller
from doudizhu_service.serving.metrics import Metrics

_REQUEST_ID = re.compile(r"[A-Za-z0-9._:/+=-]{1,128}")
_LONGEST_PATH = 200


def observe(app: Flask, metrics: Metrics, access_log: bool) -> None:
    """The log gets no header, query string or body, and so no key. It does get `g.failure`."""

    @app.before_request
    def start() -> None:
        g.arrived, g.failure = current_caller().arrived, {}

    @app.after_request
    def finish(response: Response) -> Response:
        seconds = monotonic() - g.arrived
        request_id = request.headers.get("X-Request-ID", "")
        if not _REQUEST_ID.fullmatch(request_id):
            request_id = f"{random.getrandbits(64):016x}"
        route = request.url_rule.rule if request.url_rule else None
        metrics.count(route, response.status_code, seconds)
        if access_log or "traceback" in g.failure:
            _log(request_id, response.status_code, seconds)
        response.headers["X-Request-ID"] = request_id
        response.headers["X-Content-Type-Options"] = "nosniff"
        return response


def _log(request_id: str, status: int, seconds: float) -> None:
    line = {
        "time": datetime.now(UTC),
        "request_id": request_id,
        "method": request.method,
        "path": request.path[:_LONGEST_PATH],
        "status": status,
        "duration_ms": round(seconds * 1000, 2),
        "client": request.remote_addr,
        "pid": os.getpid(),
        **g.failure,
    }
    # One unbuffered write keeps the workers' lines whole. A broken log must not fail a request.
    with suppress(OSError):
        os.write(sys.stdout.fileno(), orjson.dumps(line, option=orjson.OPT_APPEND_NEWLINE))
