"""One search's scratch memory, random numbers and clock."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass

import numpy as np

from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.model.weights import network_for
from doudizhu_engine.model.workspace import new_workspace

_workspaces = Pool(new_workspace)


@dataclass(frozen=True)
class Scratch:
    catalog: Record
    net: Record
    work: Record
    deadline: Array

    def expired(self) -> bool:
        return expired(self.deadline)

    def generator(self) -> np.random.Generator:
        """Random numbers for Python, which follow from those of the kernels."""
        generator = np.random.default_rng(self.work["random"])
        self.work["random"] = generator.integers(1 << 63)
        return generator


@contextmanager
def lease(rules: Rules, seed: int, deadline: Array, net: Record | None = None) -> Iterator[Scratch]:
    """`net` stands in for the shipped weights."""
    net = network_for(rules) if net is None else net
    with _workspaces.lease() as work:
        work["random"], work["nodes"], work["choices"] = np.uint64(seed % 2**64), 0, 0
        yield Scratch(catalog_for(rules), net, work, deadline)
