"""Network layers as vector instructions. These cannot be called from Python.

Widths are read from the records' types at compile time, so each layer's sums stay in registers.
LLVM maps the wide vectors onto whatever the processor has (AVX2, AVX-512, NEON). The layers wait on
the cache more than on arithmetic, so `packing` puts two weights in each lane.
"""

from functools import reduce
from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from doudizhu_engine.kernels.machine import define
from doudizhu_engine.kernels.packing import BYTE_OFFSET, LANES

_FLOAT, _SHORT, _INDEX, _WORD = ir.FloatType(), ir.IntType(16), ir.IntType(32), ir.IntType(64)
# How many lanes of an embedding row, lanes of a dense row, and inputs one loop covers.
_EMBED_LANES, _DENSE_LANES, _MASK_LANES = 64, 32, 64
_HEAD_SUMS = 4  # chains of additions that run side by side


def _word(value: int) -> Any:
    return ir.Constant(_WORD, value)


def _splat(value: float, lanes: int, item: Any = _FLOAT) -> Any:
    return ir.Constant(ir.VectorType(item, lanes), [value] * lanes)


def _spread(builder: Any, value: Any, lanes: int) -> Any:
    single = builder.insert_element(_splat(0, lanes, value.type), value, ir.Constant(_INDEX, 0))
    return builder.shuffle_vector(single, single, _splat(0, lanes, _INDEX))


def _add_product(builder: Any, total: Any, one: Any, other: Any) -> Any:
    return builder.fadd(total, builder.fmul(one, other, flags=["contract"]), flags=["contract"])


def _chunks(width: int, lanes: int) -> list[tuple[int, int]]:
    return [(start, min(lanes, width - start)) for start in range(0, width, lanes)]


def _data(context: Any, builder: Any, signature: Any, args: Any) -> list[Any]:
    """The arguments, with each array replaced by the address of its first item."""
    return [
        context.make_array(kind)(context, builder, value).data
        if isinstance(kind, types.Array)
        else value
        for kind, value in zip(signature.args, args, strict=True)
    ]


def _vector_at(builder: Any, data: Any, offset: Any, item: Any, lanes: int) -> Any:
    return builder.bitcast(builder.gep(data, [offset]), ir.VectorType(item, lanes).as_pointer())


def _load(builder: Any, data: Any, offset: Any, lanes: int, item: Any = _FLOAT) -> Any:
    return builder.load(_vector_at(builder, data, offset, item, lanes), align=2)


def _store(builder: Any, value: Any, data: Any, start: int) -> None:
    builder.store(value, _vector_at(builder, data, _word(start), _FLOAT, value.type.count), align=4)


def _sum_bytes(builder: Any, table: Any, width: int, rows: Any, count: Any, lanes: int) -> Any:
    """The sums of the rows' high bytes and of their low bytes."""
    zero, byte = _splat(0, lanes, _SHORT), _splat(8, lanes, _SHORT)
    words, highs = (cgutils.alloca_once_value(builder, zero) for _ in range(2))
    with cgutils.for_range(builder, count) as loop:
        row = builder.sext(builder.load(builder.gep(rows, [loop.index])), _WORD)
        values = _load(builder, table, builder.mul(row, _word(width)), lanes, _SHORT)
        builder.store(builder.add(builder.load(words), values), words)
        builder.store(builder.add(builder.load(highs), builder.ashr(values, byte)), highs)
    high = builder.load(highs)
    offsets = builder.mul(builder.trunc(count, _SHORT), ir.Constant(_SHORT, BYTE_OFFSET))
    low = builder.sub(builder.load(words), builder.shl(high, byte))
    return high, builder.sub(low, _spread(builder, offsets, lanes))


@define
def embed(_: Any, table: Any, scale: Any, rows: Any, count: Any, base: Any, out: Any) -> Any:
    """`out = base + scale * sum(table[rows[:count]])`, for a table from `pack_embedding`."""
    width = table.shape[1]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, scale, rows, count, base, out = _data(context, builder, signature, args)
        for start, lanes in _chunks(width, _EMBED_LANES):
            columns = builder.gep(table, [_word(start)])
            sums = _sum_bytes(builder, columns, width, rows, count, lanes)
            for place, total in zip((start, width + start), sums, strict=True):
                floats = builder.sitofp(total, ir.VectorType(_FLOAT, lanes))
                bases, scales = (_load(builder, one, _word(place), lanes) for one in (base, scale))
                _store(builder, _add_product(builder, bases, floats, scales), out, place)

    return types.void(table, scale, rows, types.int64, base, out), emit


def _add_active_rows(
    builder: Any, totals: list[Any], weights: Any, width: int, inputs: Any, first: int, span: int
) -> None:
    """Add to `totals` the weight rows of the positive inputs among `span` from `first`."""
    positive = builder.fcmp_ordered(
        ">", _load(builder, inputs, _word(first), span), _splat(0, span)
    )
    mask = builder.zext(builder.bitcast(positive, ir.IntType(span)), _WORD)
    pending = cgutils.alloca_once_value(builder, mask)
    body, done = builder.append_basic_block(), builder.append_basic_block()
    builder.cbranch(builder.icmp_unsigned("!=", mask, _word(0)), body, done)
    builder.position_at_end(body)
    mask = builder.load(pending)
    row = builder.add(builder.cttz(mask, ir.Constant(ir.IntType(1), 1)), _word(first))
    value = _spread(builder, builder.load(builder.gep(inputs, [row])), LANES)
    weight_row = builder.gep(weights, [builder.mul(row, _word(width))])
    for index in range(len(totals) // 2):
        words = _load(builder, weight_row, _word(index * LANES), LANES, _INDEX)
        halves = words, builder.shl(words, _splat(16, LANES, _INDEX))
        for total, half in zip(totals[2 * index :], halves, strict=False):
            part = builder.bitcast(half, value.type)
            builder.store(_add_product(builder, builder.load(total), value, part), total)
    mask = builder.and_(mask, builder.sub(mask, _word(1)))
    builder.store(mask, pending)
    builder.cbranch(builder.icmp_unsigned("!=", mask, _word(0)), body, done)
    builder.position_at_end(done)


@define
def dense(_: Any, weights: Any, bias: Any, inputs: Any, out: Any) -> Any:
    """`out = bias + relu(inputs) @ weights`, from `pack_dense`, skipping the zeroed inputs."""
    height, width = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        weights, bias, inputs, out = _data(context, builder, signature, args)
        for start, lanes in _chunks(width, _DENSE_LANES):
            places = range(2 * start, 2 * (start + lanes), LANES)
            biases = [_load(builder, bias, _word(place), LANES) for place in places]
            totals = [cgutils.alloca_once_value(builder, value) for value in biases]
            columns = builder.gep(weights, [_word(start)])
            for first, span in _chunks(height, _MASK_LANES):
                _add_active_rows(builder, totals, columns, width, inputs, first, span)
            for place, total in zip(places, totals, strict=True):
                _store(builder, builder.load(total), out, place)

    return types.void(weights, bias, inputs, out), emit


@define
def head(_: Any, weights: Any, bias: Any, inputs: Any, out: Any) -> Any:
    """As `dense`, for plain weights so narrow that skipping costs more than it saves."""
    height, width = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        weights, bias, inputs, out = _data(context, builder, signature, args)
        values, zero = _load(builder, inputs, _word(0), height), _splat(0, height)
        values = builder.select(builder.fcmp_ordered(">", values, zero), values, zero)
        sums = [_load(builder, bias, _word(0), width)] + [_splat(0, width)] * (_HEAD_SUMS - 1)
        for row in range(height):
            value = builder.shuffle_vector(values, values, _splat(row, width, _INDEX))
            part = _load(builder, weights, _word(row * width), width)
            sums[row % _HEAD_SUMS] = _add_product(builder, sums[row % _HEAD_SUMS], value, part)
        _store(builder, reduce(builder.fadd, sums), out, 0)

    return types.void(weights, bias, inputs, out), emit


@define
def copy_record(_: Any, target: Any, source: Any) -> Any:
    """Overwrite one record with another of the same type."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], _word(target.size), 1)

    return types.void(target, target), emit
