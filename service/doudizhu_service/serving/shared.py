"""Memory and a lock that the workers of one server share. Both are made before they fork."""

import fcntl
import mmap
import os
import tempfile
import threading

import numpy as np
from numpy.typing import NDArray


def shared_integers(*shape: int) -> NDArray[np.int64]:
    """Zeros in anonymous memory, which neither a full disk nor a cleared folder can touch."""
    memory = mmap.mmap(-1, 8 * int(np.prod(shape)))
    return np.frombuffer(memory, np.int64).reshape(shape)


def is_alive(pid: int) -> bool:
    try:
        os.kill(pid, 0)
    except (ProcessLookupError, PermissionError):
        return False
    return True


class SharedLock:
    """Excludes threads and processes. Unlike a semaphore, it comes free if its holder is killed."""

    def __init__(self) -> None:
        self._file = tempfile.TemporaryFile()  # noqa: SIM115 (it lives as long as the server)
        self._among_threads = threading.Lock()

    def __enter__(self) -> None:
        self._among_threads.acquire()
        try:
            fcntl.lockf(self._file, fcntl.LOCK_EX)
        except BaseException:
            self._among_threads.release()
            raise

    def __exit__(self, *_: object) -> None:
        fcntl.lockf(self._file, fcntl.LOCK_UN)
        self._among_threads.release()
