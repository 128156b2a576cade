"""A gunicorn worker whose threads see only whole requests, so that no slow client can hold one."""

import asyncio
import os
import resource
import socket
from concurrent.futures import ThreadPoolExecutor
from time import monotonic
from typing import Any

from gunicorn.workers import base

from doudizhu_service.serving.connection import Connection
from doudizhu_service.serving.pacing import Pacer

_UNSENT_BYTES = 64 * 1024 * 1024  # of replies, over all of a worker's connections
_STALLED_SECONDS = 1  # a client that has been waited for this long may lose its place to another
_FULL_SECONDS = 0.01  # between attempts to accept while there is no room
_SPARE_FILES = 8  # for imports and logs
_HEARTBEAT_SECONDS = 0.1


def allow_open_files(wanted: int) -> int:
    """Raise the soft limit on open files to let `wanted` more open. Returns how many may."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    used = len(os.listdir("/dev/fd")) + _SPARE_FILES
    limit = used + wanted if hard == resource.RLIM_INFINITY else min(used + wanted, hard)
    if soft != resource.RLIM_INFINITY and soft < limit:
        resource.setrlimit(resource.RLIMIT_NOFILE, (limit, hard))
    return limit - used


class Worker(base.Worker):  # type: ignore[misc]
    _quitting = False

    def run(self) -> None:
        self.threads = ThreadPoolExecutor(self.cfg.threads)
        self._connections: dict[Connection, asyncio.Task[None]] = {}
        self.refusals = Pacer()
        asyncio.run(self._serve())

    def handle_quit(self, *_: object) -> None:
        """SIGINT and SIGQUIT stop it without waiting for requests."""
        self.alive, self._quitting = False, True

    @property
    def keeps_connections(self) -> bool:
        """When it is full, connections take turns."""
        return bool(self.alive) and len(self._connections) < self._capacity

    def can_hold_replies(self) -> bool:
        return sum(connection.unsent for connection in self._connections) <= _UNSENT_BYTES

    async def _serve(self) -> None:
        self._loop = asyncio.get_running_loop()
        [self._listener] = self.sockets
        # A thread may have a file of the pages open, beside its connection.
        threads = self.cfg.threads
        files = allow_open_files(self.cfg.worker_connections + threads)
        self._capacity = max(files - threads, files // 2, 1)
        self._listen()
        while self.alive and self.ppid == os.getppid():
            self.notify()
            await asyncio.sleep(_HEARTBEAT_SECONDS)
        self._stop()
        deadline = monotonic() + self.cfg.graceful_timeout
        while self._connections and not self._quitting and monotonic() < deadline:
            await asyncio.sleep(_HEARTBEAT_SECONDS)

    def _stop(self) -> None:
        self.alive = False
        while self._accept():  # closing would reset those that the system has already accepted
            pass
        self._loop.remove_reader(self._listener.fileno())
        self._listener.close()
        for connection in self._connections:
            connection.hurry()

    def _listen(self) -> None:
        if self.alive:
            self._loop.add_reader(self._listener.fileno(), self._accept)

    def _accept(self) -> bool:
        if len(self._connections) < self._capacity:
            try:
                self._open(*self._listener.accept())
            except (BlockingIOError, ConnectionAbortedError):
                return False
            except OSError:  # out of files or memory after all
                pass
            else:
                return True
        self._make_room()
        self._loop.remove_reader(self._listener.fileno())
        self._loop.call_later(_FULL_SECONDS, self._listen)
        return False

    def _open(self, sock: socket.socket, client: Any) -> None:
        connection = Connection(self)
        task = self._connections[connection] = self._loop.create_task(
            connection.serve(sock, client)
        )
        task.add_done_callback(lambda _: self._connections.pop(connection))

    def _make_room(self) -> None:
        """Drop the clients that have kept us waiting longest, up to a tenth of all."""
        stalled = self._loop.time() - _STALLED_SECONDS
        since = {one: one.waiting_since for one in self._connections if one.waiting_since}
        for connection in sorted(since, key=since.__getitem__)[: self._capacity // 10 + 1]:
            if since[connection] < stalled:
                connection.drop()
