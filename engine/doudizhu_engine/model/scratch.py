"""One search's scratch memory, random numbers and clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from doudizhu_engine.kernels.jit import Record
from doudizhu_engine.kernels.machine import clock_ns
from doudizhu_engine.kernels.moves import compiled_catalog
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.model.workspace import new_workspace

NO_DEADLINE = 1 << 62

_workspaces = Pool(new_workspace)


@dataclass(frozen=True)
class Scratch:
    catalog: Record
    net: Record
    work: Record
    deadline: int

    def expired(self) -> bool:
        return clock_ns() > self.deadline


@contextmanager
def lease(net: Record, seed: int, deadline: int) -> Iterator[Scratch]:
    with _workspaces.lease() as work:
        work["random"], work["nodes"] = np.uint64(seed % 2**64), 0
        yield Scratch(compiled_catalog(), net, work, deadline)
