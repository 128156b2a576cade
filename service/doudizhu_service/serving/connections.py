"""Hanging up on clients who keep a worker waiting.

gunicorn's ASGI worker waits without end for a first request, and on a stop it waits out its whole
grace period for idle connections. It also has no limit on their number.
"""

import asyncio
import resource
import socket
from collections.abc import Callable
from contextlib import suppress
from time import monotonic
from typing import Any, NamedTuple

_MOST_CONNECTIONS = 1000  # of a worker; beyond it the stalled ones are dropped
_STALLED_SECONDS = 1
_SWEEP_SECONDS = 0.1


class Patience(NamedTuple):
    seconds: float
    when_stopping: float


FIRST_HEADERS = Patience(10, 2)
TRANSFER = Patience(60, 2)  # of a body or a reply
IDLE = Patience(75, 0.25)  # longer than a balancer's idle timeout, so that it hangs up first


class Connections:
    """One worker's, by the client's address."""

    def __init__(self) -> None:
        self._sockets: dict[Any, socket.socket] = {}
        self._waits: dict[Any, tuple[float, Patience]] = {}  # since when, oldest first

    def watch(self, listener: socket.socket) -> socket.socket:
        """The socket to accept from in place of `listener`."""
        connections = self

        class Listener(socket.socket):
            def accept(self) -> tuple[socket.socket, Any]:
                accepted, address = super().accept()
                connections._sockets[address[:2]] = accepted
                connections.wait_for(address[:2], FIRST_HEADERS)
                return accepted, address

            def listen(self, backlog: int = 0, /) -> None:
                """It listens already, and asyncio would cut its backlog to 100."""

        return Listener(fileno=listener.detach())

    def wait_for(self, client: Any, patience: Patience | None) -> None:
        """Start the client's clock anew, or with `None` stop it while the client waits for us."""
        self._waits.pop(client, None)
        if patience and client in self._sockets:
            self._waits[client] = monotonic(), patience

    async def sweep(self, is_serving: Callable[[], bool]) -> None:
        room = min(_MOST_CONNECTIONS, resource.getrlimit(resource.RLIMIT_NOFILE)[0] // 2)
        stop = float("inf")
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            now = monotonic()
            stop = stop if is_serving() else min(stop, now)
            for client in [key for key, one in self._sockets.items() if one.fileno() < 0]:
                self._drop(client)
            for client, (since, patience) in list(self._waits.items()):
                allowed = _STALLED_SECONDS if len(self._sockets) > room else patience.seconds
                if now > min(since + allowed, max(since, stop) + patience.when_stopping):
                    self._drop(client)

    def _drop(self, client: Any) -> None:
        """gunicorn sees the stream end, and closes the socket."""
        self._waits.pop(client, None)
        with suppress(OSError):
            self._sockets.pop(client).shutdown(socket.SHUT_RDWR)
