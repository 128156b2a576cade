"""Deadlines. Each is a one-item array on the clock of `clock_ns`, so another thread can move it."""

import numpy as np

from doudizhu_engine.kernels.jit import Array, inner
from doudizhu_engine.kernels.machine import clock_ns, now_ns


def deadline_at(nanoseconds: int) -> Array:
    return np.array([nanoseconds], np.int64)


NO_DEADLINE = deadline_at(1 << 62)


def expired(deadline: Array) -> bool:
    return bool(clock_ns() >= deadline[0])


@inner
def is_past(deadline: Array) -> bool:
    """`expired`, for kernels."""
    return bool(now_ns() >= deadline[0])
