"""Running the application under gunicorn."""

import gc
import os
import resource
import signal
import socket
import sys
import tempfile
from collections.abc import Callable
from time import monotonic
from typing import Any

from gunicorn.app.base import BaseApplication

from doudizhu_service import limits
from doudizhu_service.serving.connections import IDLE
from doudizhu_service.serving.gateway import HEADER_BYTES, Gateway
from doudizhu_service.settings import Settings, SettingsError, load_settings, misspelt

_OPEN_FILES = 8192
_FEWEST_FILES = 64  # for gunicorn and a few connections
_SWITCH_SECONDS = 0.0002  # how long a busy thread may keep the GIL from the loop and the probes
_GRACE_SECONDS = limits.TIME_MS // 1000 + 10


def serve(host: str | None = None, port: int | None = None, workers: int | None = None) -> None:
    """Serve until stopped. Raises `SettingsError` before any slow work if it cannot start."""
    started = monotonic()
    settings = load_settings(os.environ, host=host, port=port, workers=workers)
    for warning in misspelt(os.environ):
        _say(f"warning: {warning}")
    _check_address(settings)
    _check_files(settings)
    # Until gunicorn takes over. A container's first process would otherwise ignore the signal.
    signal.signal(signal.SIGTERM, lambda *_: sys.exit())
    Server(_prepare(settings), settings, started, _reserve_memory).run()


class Server(BaseApplication):  # type: ignore[misc]
    """gunicorn, set up for any WSGI application."""

    def __init__(
        self, app: object, settings: Settings, started: float, prepare: Callable[[Settings], None]
    ) -> None:
        """`prepare` runs in each new worker."""
        self._gateway = Gateway(app, settings.slots + settings.queue)
        self._settings, self._started, self._prepare = settings, started, prepare
        super().__init__()

    def load(self) -> object:
        return self._gateway

    def load_config(self) -> None:
        settings = self._settings
        host = f"[{settings.host}]" if ":" in settings.host else settings.host
        options = {
            "bind": f"{host}:{settings.port}",
            "workers": settings.workers,
            "worker_class": "asgi",
            "asgi_loop": "asyncio",  # uvloop would not accept through `Connections`
            "asgi_lifespan": "off",
            "keepalive": int(IDLE.seconds),
            "limit_request_field_size": HEADER_BYTES,
            "preload_app": True,
            "graceful_timeout": _GRACE_SECONDS,
            "control_socket_disable": True,
            "loglevel": "warning",
            "when_ready": lambda arbiter: self._when_ready(arbiter),
            "post_worker_init": lambda worker: self._start_worker(worker),
        }
        for name, value in options.items():
            self.cfg.set(name, value)

    def _start_worker(self, worker: Any) -> None:
        sys.setswitchinterval(_SWITCH_SECONDS)
        connections, [listener] = self._gateway.connections, worker.sockets
        listener.sock = connections.watch(listener.sock)
        self._sweeping = worker.loop.create_task(connections.sweep(lambda: worker.alive))
        self._prepare(self._settings)

    def _when_ready(self, arbiter: Any) -> None:
        [listener] = arbiter.LISTENERS
        _say(
            f"ready at {listener} after {monotonic() - self._started:.1f} s "
            f"(workers: {self._settings.workers}, search slots: {self._settings.slots})"
        )


def _prepare(settings: Settings) -> object:
    """Build everything once, so that the workers share it and a replaced one is ready at once."""
    _say("loading the engine")
    from doudizhu_engine import advice
    from doudizhu_service.app import create_app

    advice.warm_up(_say)
    app = create_app(settings)
    gc.freeze()  # the collector would otherwise touch, and so copy, every shared page
    return app


def _reserve_memory(settings: Settings) -> None:
    """In each worker, so that no request's time goes on mapping a solver's tables."""
    from doudizhu_engine.solver import driver

    driver.reserve(settings.slots_per_worker)


def _check_address(settings: Settings) -> None:
    family = socket.AF_INET6 if ":" in settings.host else socket.AF_INET
    try:
        socket.create_server((settings.host, settings.port), family=family).close()
    except (OSError, TypeError) as error:
        cause = str(getattr(error, "strerror", error)).partition(" (while")[0]
        place = f"{settings.host} port {settings.port}"
        raise SettingsError(f"cannot listen on {place}: {cause}") from None


def _check_files(settings: Settings) -> None:
    try:
        tempfile.TemporaryFile().close()
    except OSError:
        raise SettingsError("there is no writable temporary directory; set TMPDIR") from None
    # A pipe for each slot and place in the queue, and a heartbeat file for each worker.
    needed = 2 * (settings.slots + settings.queue) + settings.workers + _FEWEST_FILES
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    if soft < _OPEN_FILES:
        soft = _OPEN_FILES if hard == resource.RLIM_INFINITY else min(_OPEN_FILES, hard)
        resource.setrlimit(resource.RLIMIT_NOFILE, (soft, hard))
    if soft < needed:
        raise SettingsError(f"the limit on open files is under {needed}; raise it with ulimit -n")


def _say(message: str) -> None:
    print(f"doudizhu: {message}", file=sys.stderr, flush=True)
