"""Processor instructions and the clock, for kernels. These cannot be called from Python."""

import time
from collections.abc import Callable
from typing import Any, cast

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import intrinsic

_WORD = ir.IntType(64)


def define(typer: Callable[..., Any]) -> Callable[..., Any]:
    """Register a function that returns a signature and the LLVM code for it."""
    return cast(Callable[..., Any], intrinsic(typer))


def _on_word(emit: Callable[[Any, Any], Any]) -> Callable[[int], int]:
    def typer(_: Any, word: Any) -> Any:
        return types.int64(types.int64), lambda _, builder, __, args: emit(builder, args[0])

    return define(typer)


_DEFINED_AT_ZERO = ir.Constant(ir.IntType(1), 0)
popcount = _on_word(lambda builder, word: builder.ctpop(word))
trailing_zeros = _on_word(lambda builder, word: builder.cttz(word, _DEFINED_AT_ZERO))
leading_zeros = _on_word(lambda builder, word: builder.ctlz(word, _DEFINED_AT_ZERO))


@define
def now_ns(_: Any) -> Any:
    """The same reading as `clock_ns`."""

    def emit(_: Any, builder: Any, __: Any, ___: Any) -> Any:
        timespec = cgutils.alloca_once(builder, ir.LiteralStructType([_WORD, _WORD]))
        signature = ir.FunctionType(ir.IntType(32), [ir.IntType(32), timespec.type])
        clock = cgutils.get_or_insert_function(builder.module, signature, "clock_gettime")
        builder.call(clock, [ir.Constant(ir.IntType(32), time.CLOCK_MONOTONIC), timespec])
        reading = builder.load(timespec)
        seconds = builder.mul(builder.extract_value(reading, 0), ir.Constant(_WORD, 10**9))
        return builder.add(seconds, builder.extract_value(reading, 1))

    return types.int64(), emit


def clock_ns() -> int:
    """The clock that deadlines are set on, read from Python."""
    return time.clock_gettime_ns(time.CLOCK_MONOTONIC)
