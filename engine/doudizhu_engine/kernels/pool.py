"""Scratch memory that searches borrow and give back."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager

from doudizhu_engine.kernels.jit import Record


class Pool:
    """Keeps as many records as were ever in use at once."""

    def __init__(self, make: Callable[[], Record]) -> None:
        self._make, self._idle = make, list[Record]()  # a list's pop and append are atomic

    @contextmanager
    def lease(self) -> Iterator[Record]:
        try:
            record = self._idle.pop()
        except IndexError:
            record = self._make()
        try:
            yield record
        finally:
            self._idle.append(record)
