"""Search slots and their queue, shared by all the workers of one server.

Connections spread unevenly over workers, so slots counted per worker would leave cores idle. A
search releases the GIL, which lets one worker fill several. The ledger is in shared memory.
Each entry names its process, so a killed worker's can be freed.
"""

import mmap
import os
import select
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import Future
from contextlib import contextmanager, suppress
from time import monotonic, monotonic_ns

from doudizhu_engine.text import Text
from doudizhu_service.problems import ProblemError
from doudizhu_service.serving.caller import current_caller
from doudizhu_service.serving.shared import SharedLock, is_alive, shared_integers

RETRY_SECONDS = 1

_RECHECK_SECONDS = 0.25  # how often the ledger is searched for dead workers while it matters
_RUNNING = 0  # in place of an arrival time

_FULL = Text("every search slot is taken; try again shortly", "搜索繁忙，请稍后重试")
_TIMED_OUT = Text(
    "no search slot came free within time_ms; try again shortly",
    "在 time_ms 之内没有等到空闲的搜索位，请稍后重试",
)


class Slots:
    """At most `slots` searches run and `queue` more wait, first come, first served."""

    def __init__(self, slots: int, queue: int, per_worker: int) -> None:
        self.slots, self._per_worker = slots, per_worker
        self._entries = range(slots + queue)
        self._owner = shared_integers(slots + queue).data  # a process id, or 0 for a free entry
        self._arrival = shared_integers(slots + queue).data
        self._wakeup_pipes = [os.pipe() for _ in self._entries]
        for pipe in self._wakeup_pipes:
            for end in pipe:
                os.set_blocking(end, False)
        self._lock = SharedLock()
        self._next_sweep = 0.0

    @contextmanager
    def slot(self, deadline: float, gone: Future[None]) -> Iterator[None]:
        """Hold a slot. Raises `busy` if the queue is full, or at the `monotonic` deadline.

        A wait also ends once `gone` is done.
        """
        entry = self._join()
        try:
            gone.add_done_callback(lambda _: self._wake(entry))
            self._wait(entry, deadline, gone)
            yield
        finally:
            with self._lock:
                self._owner[entry] = 0
                self._promote()

    def refuse_if_full(self) -> None:
        """A look without the lock. It lets a request by now and then, to find dead workers."""
        if all(self._owner) and monotonic() < self._next_sweep:
            raise _refusal(_FULL)

    def load(self) -> tuple[int, int]:
        """How many searches are running, and how many are waiting."""
        with self._lock:
            self._sweep()
            taken = self._taken()
            running = sum(self._arrival[entry] == _RUNNING for entry in taken)
        return running, len(taken) - running

    def _taken(self) -> list[int]:
        return [entry for entry in self._entries if self._owner[entry]]

    def _join(self) -> int:
        with self._lock:
            self._sweep()
            for entry in self._entries:
                if not self._owner[entry]:
                    self._arrival[entry], self._owner[entry] = monotonic_ns(), os.getpid()
                    self._promote(awake=entry)
                    return entry
        raise _refusal(_FULL)

    def _wait(self, entry: int, deadline: float, gone: Future[None]) -> None:
        wakeup = self._wakeup_pipes[entry][0]
        while self._arrival[entry] != _RUNNING:
            left = deadline - monotonic()
            if left <= 0:
                raise _refusal(_TIMED_OUT)
            if gone.done():
                raise _refusal(_FULL)
            poll = select.poll()
            poll.register(wakeup, select.POLLIN)
            if poll.poll(min(left, _RECHECK_SECONDS) * 1000):
                os.read(wakeup, mmap.PAGESIZE)
            else:
                with self._lock:
                    self._sweep()

    def _promote(self, awake: int | None = None) -> None:
        """Give the free slots to those who have waited longest."""
        running: Counter[int] = Counter()
        for entry in sorted(self._taken(), key=self._arrival.__getitem__):
            owner = self._owner[entry]
            if self._arrival[entry] != _RUNNING:
                if running.total() >= self.slots or running[owner] >= self._per_worker:
                    continue
                self._arrival[entry] = _RUNNING
                if entry != awake:
                    self._wake(entry)
            running[owner] += 1

    def _wake(self, entry: int) -> None:
        """Make its waiter look again. A needless call is harmless."""
        with suppress(BlockingIOError):
            os.write(self._wakeup_pipes[entry][1], b"!")

    def _sweep(self) -> None:
        """Free the entries of processes that have died."""
        if monotonic() < self._next_sweep:
            return
        self._next_sweep = monotonic() + _RECHECK_SECONDS
        for entry in self._taken():
            if not is_alive(self._owner[entry]):
                self._owner[entry] = 0
        self._promote()


def _refusal(text: Text) -> ProblemError:
    current_caller().refused = True
    return ProblemError("busy", text)
