"""The catalog of plays as kernel data, and the move generator. A move is a row of the catalog."""

from functools import cache

import numpy as np

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.catalog import BOMB_SHAPE, PASS_ROW, ROCKET_SHAPE, SHAPES, catalog
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel, new_record

SHAPE_COUNT = len(SHAPES)
MAX_ROWS = 34_000
# Room for the moves of any hand of 20 cards, which has well under 1,000 under any rules.
MAX_MOVES = 1024

CATALOG = np.dtype(
    [
        ("cards", np.int64, MAX_ROWS),
        ("needs", np.int32, MAX_ROWS),
        ("shape_of", np.int8, MAX_ROWS),
        ("rank", np.int8, MAX_ROWS),
        ("body_width", np.int64, SHAPE_COUNT),
        ("body_length", np.int64, SHAPE_COUNT),
        ("tops", np.int64, SHAPE_COUNT),  # the set of ranks that can top a body
        ("first_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
        ("end_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
    ],
    align=True,
)


@cache
def compiled_catalog() -> Record:
    source, record = catalog(), new_record(CATALOG)
    record["cards"][: len(source.cards)] = source.cards
    record["needs"][: len(source.needs)] = source.needs
    for index, shape in enumerate(SHAPES):
        record["body_width"][index], record["body_length"][index] = shape.width, shape.length
        for body in source.bodies[index]:
            first, end = body.rows.start, body.rows.stop
            record["shape_of"][first:end], record["rank"][first:end] = index, body.rank
            record["first_row"][index, body.rank], record["end_row"][index, body.rank] = (
                first,
                end,
            )
            record["tops"][index] |= 1 << 4 * body.rank
    return record


@inner
def body_tops(catalog: Record, hand: int, shape: int) -> int:
    """The set of ranks that top a body of `shape` in `hand`."""
    run = at_least(hand, catalog.body_width[shape])
    for _ in range(catalog.body_length[shape] - 1):
        run &= run << 4
    tops: int = run & catalog.tops[shape]
    return tops


@inner
def is_bomb(catalog: Record, move: int) -> bool:
    return bool(catalog.shape_of[move] >= BOMB_SHAPE)


@inner
def add_moves(catalog: Record, hand: int, last: int, forbidden: int, out: Array, count: int) -> int:
    """Append to `out[:count]` the plays that beat `last`, or all leads after `PASS_ROW`."""
    leading = last == PASS_ROW
    shape = 1 if leading else int(catalog.shape_of[last])
    wanted = -1 if leading else -1 << 4 * (catalog.rank[last] + 1)
    while shape <= ROCKET_SHAPE:
        tops = body_tops(catalog, hand, shape) & wanted
        while tops:
            rank = lowest_rank(tops)
            tops &= tops - 1
            for row in range(catalog.first_row[shape, rank], catalog.end_row[shape, rank]):
                out[count] = row
                count += holds(hand, catalog.cards[row]) & (catalog.needs[row] & forbidden == 0)
        shape = shape + 1 if leading else max(shape + 1, BOMB_SHAPE)
        wanted = -1
    return count


@kernel
def list_moves(catalog: Record, hand: int, last: int, forbidden: int, out: Array) -> int:
    """Fill `out` with the plays that beat `last`, and return how many there are."""
    return add_moves(catalog, hand, last, forbidden, out, 0)
