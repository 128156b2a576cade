"""Network layers as vector instructions. These cannot be called from Python.

Widths are read from the records' types at compile time, so each layer's sums stay in registers.
LLVM maps the wide vectors onto whatever the processor has (AVX2, AVX-512, NEON).
"""

from typing import Any

from llvmlite import ir
from numba import types
from numba.core import cgutils

from doudizhu_engine.search.machine import define

# Embedding rows are 16-bit fixed point, which halves their cache footprint.
EMBEDDING_SCALE = 512

_FLOAT, _SHORT, _INDEX, _WORD = ir.FloatType(), ir.IntType(16), ir.IntType(32), ir.IntType(64)
_LANES = 8  # floats in one running sum
# How many embedding columns, outputs and inputs one loop covers.
_SHORT_LANES, _FLOAT_LANES, _MASK_LANES = 128, 64, 64


def _word(value: int) -> Any:
    return ir.Constant(_WORD, value)


def _splat(value: float, lanes: int) -> Any:
    return ir.Constant(ir.VectorType(_FLOAT, lanes), [value] * lanes)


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


@define
def embed(_: Any, table: Any, rows: Any, count: Any, base: Any, out: Any) -> Any:
    """`out = base + sum(table[rows[:count]])`, for a fixed-point `table`."""
    width = table.shape[1]

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        table, rows, count, base, out = _data(context, builder, signature, args)
        for start, lanes in _chunks(width, _SHORT_LANES):
            zero = ir.Constant(ir.VectorType(_SHORT, lanes), None)
            total = cgutils.alloca_once_value(builder, zero)
            with cgutils.for_range(builder, count) as loop:
                row = builder.sext(builder.load(builder.gep(rows, [loop.index])), _WORD)
                offset = builder.add(builder.mul(row, _word(width)), _word(start))
                values = _load(builder, table, offset, lanes, _SHORT)
                builder.store(builder.add(builder.load(total), values), total)
            floats = builder.sitofp(builder.load(total), ir.VectorType(_FLOAT, lanes))
            scaled = builder.fmul(floats, _splat(1 / EMBEDDING_SCALE, lanes))
            result = builder.fadd(scaled, _load(builder, base, _word(start), lanes))
            _store(builder, result, out, start)

    return types.void(table, rows, types.int64, base, out), emit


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
    value = builder.load(builder.gep(inputs, [row]))
    single = builder.insert_element(_splat(0, _LANES), value, ir.Constant(_INDEX, 0))
    spread = builder.shuffle_vector(
        single, single, ir.Constant(ir.VectorType(_INDEX, _LANES), None)
    )
    weight_row = builder.gep(weights, [builder.mul(row, _word(width))])
    for index, total in enumerate(totals):
        part = _load(builder, weight_row, _word(index * _LANES), _LANES)
        product = builder.fmul(spread, part, flags=["contract"])
        builder.store(builder.fadd(builder.load(total), product, flags=["contract"]), total)
    mask = builder.and_(mask, builder.sub(mask, _word(1)))
    builder.store(mask, pending)
    builder.cbranch(builder.icmp_unsigned("!=", mask, _word(0)), body, done)
    builder.position_at_end(done)


@define
def dense(_: Any, weights: Any, bias: Any, inputs: Any, out: Any) -> Any:
    """`out = bias + relu(inputs) @ weights`, skipping the inputs that the ReLU zeroes."""
    height, width = weights.shape

    def emit(context: Any, builder: Any, signature: Any, args: Any) -> None:
        weights, bias, inputs, out = _data(context, builder, signature, args)
        for start, lanes in _chunks(width, _FLOAT_LANES):
            places = range(start, start + lanes, _LANES)
            biases = [_load(builder, bias, _word(place), _LANES) for place in places]
            totals = [cgutils.alloca_once_value(builder, value) for value in biases]
            columns = builder.gep(weights, [_word(start)])
            for first, span in _chunks(height, _MASK_LANES):
                _add_active_rows(builder, totals, columns, width, inputs, first, span)
            for place, total in zip(places, totals, strict=True):
                _store(builder, builder.load(total), out, place)

    return types.void(weights, bias, inputs, out), emit


@define
def copy_record(_: Any, target: Any, source: Any) -> Any:
    """Overwrite one record with another of the same type."""

    def emit(_: Any, builder: Any, __: Any, args: Any) -> None:
        cgutils.raw_memcpy(builder, args[0], args[1], _word(target.size), 1)

    return types.void(target, target), emit
