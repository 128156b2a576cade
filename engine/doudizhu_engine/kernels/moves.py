"""Moves as kernels hold them, the catalog of plays as kernel data, and the move generator.

A move is one word: its packed cards, with its reading in bits that no cards use. The shape lies
above the big joker, and the rank around the small one.
"""

from functools import cache

import numpy as np

from doudizhu_engine.game.cards import ONES, RANK_COUNT, ROCKET
from doudizhu_engine.game.catalog import BOMB_SHAPE, ROCKET_SHAPE, SHAPES, catalog
from doudizhu_engine.game.plays import Play, play_at, row_of
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner, new_record

PASS_MOVE = 0
SHAPE_COUNT = len(SHAPES)
MAX_ROWS = 34_000
# Room for the moves of any hand of 20 cards, which has well under 1,000 under any rules.
MAX_MOVES = 1024
_CARD_BITS = 7 * (ONES >> 8) | ROCKET.packed

CATALOG = np.dtype(
    [
        ("cards", np.int64, MAX_ROWS),
        ("needs", np.int32, MAX_ROWS),
        ("body_width", np.int64, SHAPE_COUNT),
        ("body_length", np.int64, SHAPE_COUNT),
        ("size", np.int64, SHAPE_COUNT),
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
        record["size"][index] = shape.size
        for body in source.bodies[index]:
            record["first_row"][index, body.rank] = body.rows.start
            record["end_row"][index, body.rank] = body.rows.stop
            record["tops"][index] |= 1 << 4 * body.rank
    return record


@inner
def reading(shape: int, rank: int) -> int:
    """A move with no cards yet. That is all that the next seat needs to know of it."""
    return shape << 57 | (rank & 7) << 53 | (rank & 8) << 48


@inner
def move_cards(move: int) -> int:
    return move & _CARD_BITS


@inner
def move_shape(move: int) -> int:
    return move >> 57


@inner
def move_rank(move: int) -> int:
    return move >> 53 & 7 | move >> 48 & 8


@inner
def is_bomb(move: int) -> bool:
    return move >> 57 >= BOMB_SHAPE


def encode(play: Play | None) -> int:
    """No play counts as a pass."""
    body = catalog().body[row_of(play)]
    return reading(body.shape, body.rank) | play.cards.packed if play else PASS_MOVE


def decode(move: int) -> Play:
    return play_at(catalog().row_of[move_cards(move)])


@inner
def body_tops(catalog: Record, hand: int, shape: int) -> int:
    """The set of ranks that top a body of `shape` in `hand`."""
    run = at_least(hand, catalog.body_width[shape])
    for _ in range(catalog.body_length[shape] - 1):
        run &= run << 4
    tops: int = run & catalog.tops[shape]
    return tops


@inner
def add_moves(catalog: Record, hand: int, last: int, forbidden: int, out: Array, count: int) -> int:
    """Append to `out[:count]` the plays that beat `last`, or all leads after `PASS_MOVE`."""
    leading = last == PASS_MOVE
    shape = 1 if leading else move_shape(last)
    wanted = -1 if leading else -16 << 4 * move_rank(last)
    while shape <= ROCKET_SHAPE:
        tops = body_tops(catalog, hand, shape) & wanted
        while tops:
            rank = lowest_rank(tops)
            tops &= tops - 1
            read = reading(shape, rank)
            for row in range(catalog.first_row[shape, rank], catalog.end_row[shape, rank]):
                out[count] = read | catalog.cards[row]
                count += holds(hand, catalog.cards[row]) & (catalog.needs[row] & forbidden == 0)
        shape = shape + 1 if leading else max(shape + 1, BOMB_SHAPE)
        wanted = -1
    return count
