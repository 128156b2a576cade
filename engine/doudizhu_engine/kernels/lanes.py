"""Vectors held in registers, and two other instructions. These cannot be called from Python.

They are plain LLVM vector operations, so they compile for any processor and round alike on all.
"""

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
    """A record whose only field is the array `lanes`, as a vector."""
    array = row.typeof("lanes")
    lanes = _Lanes(array.dtype, array.shape[0])

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        pointer = builder.bitcast(args[0], context.get_value_type(lanes).as_pointer())
        return builder.load(pointer, align=1)

    return lanes(row), emit


@define
def add(_: Any, one: Any, other: Any) -> Any:
    """The sum of two vectors of integers."""
    return one(one, other), lambda _, builder, __, args: builder.add(*args)


@define
def rectify(_: Any, vector: Any) -> Any:
    """The vector as floats, with zero in place of each negative lane."""
    result = _Lanes(types.float32, vector.count)

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        value, zero = args[0], ir.Constant(args[0].type, None)
        if vector == result:
            return builder.select(builder.fcmp_ordered(">", value, zero), value, zero)
        kept = builder.select(builder.icmp_signed(">", value, zero), value, zero)
        return builder.sitofp(kept, context.get_value_type(result))

    return result(vector), emit


@define
def transform(_: Any, vector: Any, layer: Any) -> Any:
    """`vector @ layer.weights + layer.bias`, for a record with just those fields in that order."""
    result = _Lanes(types.float32, layer.typeof("bias").shape[0])

    def emit(context: Any, builder: Any, _: Any, args: Any) -> Any:
        rows = builder.bitcast(args[1], context.get_value_type(result).as_pointer())

        def row(index: int) -> Any:
            return builder.load(builder.gep(rows, [_INDEX(index)]), align=1)

        def term(index: int) -> Any:
            lane = ir.Constant(ir.VectorType(_INDEX, result.count), [index] * result.count)
            return builder.fmul(builder.shuffle_vector(args[0], args[0], lane), row(index))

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
