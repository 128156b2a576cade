"""One search's scratch memory, random numbers and clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from doudizhu_engine.kernels.jit import Record, new_record
from doudizhu_engine.kernels.machine import clock_ns
from doudizhu_engine.kernels.moves import compiled_catalog
from doudizhu_engine.model.workspace import new_workspace
from doudizhu_engine.search.sure_wins import PROVER

NO_DEADLINE = 1 << 62

_spare: list[tuple[Record, Record]] = []  # as many as ever ran at once; append and pop are atomic


@dataclass(frozen=True)
class Scratch:
    catalog: Record
    net: Record
    work: Record
    prover: Record
    deadline: int

    def expired(self) -> bool:
        return clock_ns() > self.deadline


@contextmanager
def lease(net: Record, seed: int, deadline: int) -> Iterator[Scratch]:
    try:
        work, prover = _spare.pop()
    except IndexError:
        work, prover = new_workspace(), new_record(PROVER)
    work["random"], work["nodes"] = np.uint64(seed % 2**64), 0
    try:
        yield Scratch(compiled_catalog(), net, work, prover, deadline)
    finally:
        _spare.append((work, prover))
