"""Vectors held in registers, and two other instructions. These cannot be called from Python.

They are plain LLVM vector operations, so they compile for any processor and round alike on all.
"""

from collections.abc import Iterable
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import models, register_model

from doudizhu_engine.kernels.machine import define

_INDEX = ir.IntType(32)


class _Lanes(types.Type):  # type: ignore[misc]
    def __init__(self, item: Any, count: int) -> None:
        self.item, self.count = item, count
        super().__init__(f"Lanes({item}, {count})")


class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, lanes: _Lanes) -> None:
        item = manager.lookup(lanes.item).get_value_type()
        super().__init__(manager, lanes, ir.VectorType(item, lanes.count))


register_model(_Lanes)(_LanesModel)


@define
def load(_: Any, row: Any) -> Any:
    """A record whose only field is `lanes`, an array of bytes, as a vector of 16-bit integers."""
    count = row.typeof("lanes").shape[0]
    lanes = _Lanes(types.int16, count)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        pointer = builder.bitcast(args[0], ir.VectorType(ir.IntType(8), count).as_pointer())
        return builder.sext(builder.load(pointer, align=1), context.get_value_type(lanes))

    return lanes(row), emit


@define
def add(_: Any, one: Any, other: Any) -> Any:
    """The sum of two vectors of integers."""
    return one(one, other), lambda _, builder, __, args: builder.add(*args)


def _pick(builder: Any, vector: Any, places: Iterable[int]) -> Any:
    chosen = list(places)
    mask = ir.Constant(ir.VectorType(_INDEX, len(chosen)), chosen)
    return builder.shuffle_vector(vector, vector, mask)


@define
def rectify(_: Any, vector: Any) -> Any:
    """A vector of integers, with zero in place of each negative lane."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> Any:
        zero = ir.Constant(args[0].type, None)
        return builder.select(builder.icmp_signed(">", args[0], zero), args[0], zero)

    return vector(vector), emit


@define
def transform_pairs(_: Any, vector: Any, layer: Any) -> Any:
    """As `transform`, in integers. The weights run by pair of inputs, then output, then input."""
    count = layer.typeof("bias").shape[0]
    result, wide = _Lanes(types.int32, count), ir.VectorType(_INDEX, 2 * count)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        shorts, pairs = ir.VectorType(ir.IntType(16), 2 * count), vector.count // 2
        rows = builder.bitcast(args[1], shorts.as_pointer())
        inputs = builder.bitcast(args[0], ir.VectorType(_INDEX, pairs))
        bias = builder.load(builder.gep(rows, [_INDEX(pairs)]), align=1)
        total = builder.bitcast(bias, context.get_value_type(result))
        for pair in range(pairs):  # in the form that becomes one multiply-and-add instruction
            spread = builder.bitcast(_pick(builder, inputs, [pair] * count), shorts)
            row = builder.load(builder.gep(rows, [_INDEX(pair)]), align=1)
            products = builder.mul(builder.sext(spread, wide), builder.sext(row, wide))
            halves = (_pick(builder, products, range(odd, 2 * count, 2)) for odd in (0, 1))
            total = builder.add(total, builder.add(*halves))
        return total

    return result(vector, layer), emit


@define
def transform(_: Any, vector: Any, layer: Any) -> Any:
    """`vector @ layer.weights + layer.bias`, for a record with just those fields in that order."""
    result = _Lanes(types.float32, layer.typeof("bias").shape[0])

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        rows = builder.bitcast(args[1], context.get_value_type(result).as_pointer())
        inputs = builder.sitofp(args[0], ir.VectorType(ir.FloatType(), vector.count))

        def row(index: int) -> Any:
            return builder.load(builder.gep(rows, [_INDEX(index)]), align=1)

        def term(index: int) -> Any:
            return builder.fmul(_pick(builder, inputs, [index] * result.count), row(index))

        sums = [row(vector.count), term(0)]  # two chains of additions run side by side
        for index in range(1, vector.count):
            sums[index % 2] = builder.fadd(sums[index % 2], term(index))
        return builder.fadd(*sums)

    return result(vector, layer), emit


@define
def lane(_: Any, vector: Any, index: Any) -> Any:
    return vector.item(vector, index), lambda _, builder, __, args: builder.extract_element(*args)


@define
def wrapping_product(_: Any, one: Any, other: Any) -> Any:
    """The low 64 bits of a product. With `*`, the compiler assumes that nothing overflows."""
    word = types.int64
    return word(word, word), lambda _, builder, __, args: builder.mul(*args)


@define
def prefetch(_: Any, record: Any) -> Any:
    """Start to bring the beginning of a record into the cache."""

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        signature = ir.FunctionType(ir.VoidType(), [cgutils.voidptr_t, _INDEX, _INDEX, _INDEX])
        hint = cgutils.get_or_insert_function(builder.module, signature, "llvm.prefetch.p0")
        read, keep, data = _INDEX(0), _INDEX(3), _INDEX(1)
        builder.call(hint, [builder.bitcast(args[0], cgutils.voidptr_t), read, keep, data])
        return context.get_dummy_value()

    return types.none(record), emit
