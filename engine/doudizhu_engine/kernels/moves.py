"""Moves as kernels hold them, the catalog of plays as kernel data, and the move generator.

A move is one word: its packed cards, with its reading in bits that no cards use. The shape lies
above the big joker, and the rank around the small one.
"""

from functools import cache

import numpy as np

from doudizhu_engine.game.cards import CHAIN_RANKS, JOKERS, NO_CARDS, ONES, RANK_COUNT, Cards, Rank
from doudizhu_engine.game.catalog import BOMB_SHAPE, MAX_HAND, ROCKET_SHAPE, SHAPES, Shape, catalog
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.plays import PASS, Play, play_at, read_as, shape_of
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE, TIER_INDEX, Tier
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner, new_record

PASS_MOVE = 0
# The bombs that only wild cards make, by size and tier. Their shapes follow the catalog's.
_WILD_BOMBS = (
    (4, Tier.PURE),
    *((size, Tier.SOFT) for size in range(4, 13)),
    *((size, Tier.MIXED) for size in range(4, 9)),
)
_BOMB_SHAPES = {(4, Tier.HARD): BOMB_SHAPE} | {
    bomb: len(SHAPES) + index for index, bomb in enumerate(_WILD_BOMBS)
}
# Chained bombs come last, from the shortest. Like those, they have no rows in the catalog.
CHAIN_BOMB_SHAPE = len(SHAPES) + len(_WILD_BOMBS)
_CHAIN_BOMBS = tuple(
    Shape(PlayType.CHAIN_BOMB, BOMB_SIZE, length) for length in range(2, MAX_HAND // BOMB_SIZE + 1)
)
ALL_SHAPES = (*SHAPES, *[SHAPES[BOMB_SHAPE]] * len(_WILD_BOMBS), *_CHAIN_BOMBS)
SHAPE_COUNT = len(ALL_SHAPES)
# The names in `Multipliers` that apply in play. The first stands for any other move.
# In `factors_of`, one for each length of chained bomb follows them.
FACTORS = ("", "bomb", "rocket", "soft_bomb", "pure_bomb", "long_bomb", "spring", "anti_spring")
_TIER_FACTORS = {Tier.HARD: "bomb", Tier.SOFT: "soft_bomb"}
MAX_ROWS = 96_000
# Room for the moves of any hand of 20 cards, which has well under 1,000 without wild cards.
MAX_MOVES = 1024
_CARD_BITS = 7 * (ONES >> 8) | JOKERS

CATALOG = np.dtype(
    [
        ("cards", np.int64, MAX_ROWS),
        ("needs", np.int32, MAX_ROWS),
        ("body_width", np.int64, SHAPE_COUNT),
        ("body_length", np.int64, SHAPE_COUNT),
        ("size", np.int64, SHAPE_COUNT),
        ("tops", np.int64, SHAPE_COUNT),  # the set of ranks that can top a body
        ("permission", np.int64, SHAPE_COUNT),  # of its type
        ("tier", np.int64, SHAPE_COUNT),  # a bomb's place in `Tier`
        ("strength", np.int64, SHAPE_COUNT),  # in the order of bombs; 0 for any other shape
        ("factor", np.int64, SHAPE_COUNT),  # its place in `FACTORS`
        ("body", np.int64, (SHAPE_COUNT, RANK_COUNT)),
        ("first_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
        ("end_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
    ],
    align=True,
)


def factors_of(rules: Rules) -> tuple[int, ...]:
    """By a shape's `factor`, what it multiplies the stake by."""
    times = rules.multipliers
    named = (times.factor(name) if name else 1 for name in FACTORS)  # type: ignore[arg-type]
    return *named, *(times.factor("chain_bomb", shape.size) for shape in _CHAIN_BOMBS)


def catalog_for(rules: Rules) -> Record:
    return compiled_catalog(rules.any_wings, rules.chain_bombs == "above_rocket")


def compiled_catalog(any_wings: bool = False, chains_beat_rocket: bool = False) -> Record:
    return _compile_catalog(bool(any_wings), chains_beat_rocket)


@cache
def _compile_catalog(any_wings: bool, chains_beat_rocket: bool) -> Record:
    source, record = catalog.__wrapped__(True) if any_wings else catalog(), new_record(CATALOG)
    record["cards"][: len(source.cards)] = source.cards
    record["needs"][: len(source.needs)] = source.needs
    for index, shape in enumerate(ALL_SHAPES):
        record["body_width"][index], record["body_length"][index] = shape.width, shape.length
        record["size"][index], record["permission"][index] = shape.size, 1 << TYPE_INDEX[shape.type]
        for body in source.bodies[SHAPES.index(shape)] if shape in SHAPES else ():
            record["body"][index, body.rank] = body.cards
            record["first_row"][index, body.rank] = body.rows.start
            record["end_row"][index, body.rank] = body.rows.stop
            record["tops"][index] |= 1 << 4 * body.rank
    for (size, tier), index in _BOMB_SHAPES.items():
        factor = "long_bomb" if size > BOMB_SIZE else _TIER_FACTORS.get(tier, "pure_bomb")
        record["size"][index], record["tier"][index] = size, TIER_INDEX[tier]
        record["strength"][index] = size * len(Tier) + TIER_INDEX[tier]
        record["factor"][index] = FACTORS.index(factor)
    chains = list(range(CHAIN_BOMB_SHAPE, SHAPE_COUNT))
    for place, (index, shape) in enumerate(zip(chains, _CHAIN_BOMBS, strict=True)):
        for rank in range(shape.length - 1, Rank.TWO):
            run = ONES >> 4 * (RANK_COUNT - shape.length) << 4 * (rank - shape.length + 1)
            record["body"][index, rank] = BOMB_SIZE * run
            record["tops"][index] |= 1 << 4 * rank
        record["factor"][index] = len(FACTORS) + place
    for index in [ROCKET_SHAPE, *chains] if chains_beat_rocket else [*chains, ROCKET_SHAPE]:
        record["strength"][index] = record["strength"].max() + 1
    record["factor"][ROCKET_SHAPE] = FACTORS.index("rocket")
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


@inner
def factor_place(catalog: Record, move: int) -> int:
    """Where a move's factor stands in `factors_of`."""
    return int(catalog["factor"][move_shape(move)])


def encode(play: Play | None) -> int:
    """No play counts as a pass."""
    if play is None or play.rank is None:
        return PASS_MOVE
    if play.type is PlayType.CHAIN_BOMB:
        shape = CHAIN_BOMB_SHAPE + play.length - _CHAIN_BOMBS[0].length
    else:
        shape = _BOMB_SHAPES[len(play.cards), play.tier] if play.tier else shape_of(play)
    return reading(shape, play.rank) | play.cards.packed


def decode(move: int, rules: Rules, wild: Cards = NO_CARDS) -> Play:
    """The play of a move that is legal under `rules`."""
    if not (wild.packed or rules.any_wings or move_shape(move) >= CHAIN_BOMB_SHAPE):
        return play_at(catalog().row_of[move_cards(move)])  # the cards name their play
    kind = ALL_SHAPES[move_shape(move)].type
    return read_as(Cards(move_cards(move)), kind, move_rank(move), rules, wild) or PASS


@inner
def body_tops(catalog: Record, hand: int, shape: int) -> int:
    """The set of ranks that top a body of `shape` in `hand`."""
    run = at_least(hand, catalog.body_width[shape])
    for _ in range(catalog.body_length[shape] - 1):
        run &= run << 4
    tops: int = run & catalog.tops[shape]
    return tops


@inner
def beating_tops(catalog: Record, shape: int, last: int) -> int:
    """A mask of the ranks at which a bomb of `shape` beats `last`."""
    if shape == move_shape(last):
        return -16 << 4 * move_rank(last)
    return -1 if catalog.strength[shape] > catalog.strength[move_shape(last)] else 0


@inner
def has_chain_bomb(cards: int) -> bool:
    fours = at_least(cards, BOMB_SIZE) & CHAIN_RANKS
    return fours & fours << 4 != 0


@inner
def add_chain_bombs(catalog: Record, naturals: int, last: int, out: Array, count: int) -> int:
    """Append to `out[:count]` the chained bombs among cards that are not wild that beat `last`."""
    for shape in range(CHAIN_BOMB_SHAPE, SHAPE_COUNT if has_chain_bomb(naturals) else 0):
        tops = body_tops(catalog, naturals, shape) & beating_tops(catalog, shape, last)
        while tops:
            out[count] = reading(shape, lowest_rank(tops)) | catalog.body[shape, lowest_rank(tops)]
            count, tops = count + 1, tops & tops - 1
    return count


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
