"""A catalog of plays as kernel data."""

from functools import cache

import numpy as np

from doudizhu_engine.game.cards import ONES, RANK_COUNT, Rank, in_chain
from doudizhu_engine.game.catalog import Body, Catalog, Shape, catalog
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE, TIER_INDEX, Tier
from doudizhu_engine.game.two_decks import two_deck_catalog
from doudizhu_engine.kernels.jit import Record, new_record
from doudizhu_engine.kernels.shapes import (
    BOMB_NUMBERS,
    CHAINED_BOMBS,
    FACTORS,
    GREAT_SHAPE,
    NUMBERS,
    ROCKET_SHAPE,
    SHAPE_COUNT,
)

MAX_ROWS = 96_000
_TIER_FACTORS = {Tier.HARD: "bomb", Tier.SOFT: "soft_bomb"}

# A shape that the game lacks has no tops.
CATALOG = np.dtype(
    [
        ("cards", np.int64, MAX_ROWS),
        ("needs", np.int32, MAX_ROWS),
        ("body_width", np.int64, SHAPE_COUNT),
        ("body_length", np.int64, SHAPE_COUNT),
        ("size", np.int64, SHAPE_COUNT),
        ("tops", np.int64, SHAPE_COUNT),  # the set of ranks that can top a body
        ("low_tops", np.int64, SHAPE_COUNT),  # and one with a low ace or 2
        ("permission", np.int64, SHAPE_COUNT),  # of its type
        ("tier", np.int64, SHAPE_COUNT),  # a bomb's place in `Tier`
        ("strength", np.int64, SHAPE_COUNT),  # in the order of bombs; 0 for any other shape
        ("factor", np.int64, SHAPE_COUNT),  # its place in `factors_of`
        ("body", np.int64, (SHAPE_COUNT, RANK_COUNT)),
        ("first_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
        ("end_row", np.int32, (SHAPE_COUNT, RANK_COUNT)),
    ],
    align=True,
)


def catalog_for(rules: Rules) -> Record:
    if rules.shape.decks > 1:
        return _for_two_decks()
    return compiled_catalog(rules.any_wings, rules.chain_bombs == "above_rocket")


def compiled_catalog(any_wings: bool = False, chains_beat_rocket: bool = False) -> Record:
    """For one deck."""
    return _for_one_deck(bool(any_wings), chains_beat_rocket)


@cache
def _for_one_deck(any_wings: bool, chains_beat_rocket: bool) -> Record:
    source = catalog.__wrapped__(True) if any_wings else catalog()
    record = _compile(source)
    for (size, tier), number in BOMB_NUMBERS.items():
        if tier is not Tier.HARD:
            _add_shape(record, number, source.shapes[-2], source.bodies[-2])
            _rate_bomb(record, size, tier)
    for number, shape in enumerate(CHAINED_BOMBS, GREAT_SHAPE):
        run = BOMB_SIZE * (ONES >> 4 * (RANK_COUNT - shape.length))
        tops = enumerate(range(shape.length - 1, Rank.TWO))
        bodies = [Body(number, top, run << 4 * lowest, range(0)) for lowest, top in tops]
        _add_shape(record, number, shape, bodies)
    _rank_last(record, chains_beat_rocket)
    return record


@cache
def _for_two_decks() -> Record:
    record = _compile(two_deck_catalog())
    _rank_last(record, great_beat_rocket=False)
    return record


def _compile(source: Catalog) -> Record:
    record = new_record(CATALOG)
    record["cards"][: len(source.cards)] = source.cards
    record["needs"][: len(source.needs)] = source.needs
    for shape, bodies in zip(source.shapes, source.bodies, strict=True):
        bomb = shape.type is PlayType.BOMB
        number = BOMB_NUMBERS[shape.size, Tier.HARD] if bomb else NUMBERS[shape.type, shape.length]
        _add_shape(record, number, shape, bodies)
    _rate_bomb(record, BOMB_SIZE, Tier.HARD)
    return record


def _add_shape(record: Record, number: int, shape: Shape, bodies: list[Body]) -> None:
    record["body_width"][number], record["body_length"][number] = shape.width, shape.length
    record["size"][number], record["permission"][number] = shape.size, 1 << TYPE_INDEX[shape.type]
    for body in bodies:
        at = number, in_chain(body.rank)
        record["body"][at] = body.cards
        record["first_row"][at], record["end_row"][at] = body.rows.start, body.rows.stop
        record["low_tops" if body.rank + 1 < shape.length else "tops"][number] |= 1 << 4 * at[1]


def _rate_bomb(record: Record, size: int, tier: Tier) -> None:
    number = BOMB_NUMBERS[size, tier]
    factor = "long_bomb" if size > BOMB_SIZE else _TIER_FACTORS.get(tier, "pure_bomb")
    record["size"][number], record["tier"][number] = size, TIER_INDEX[tier]
    record["strength"][number] = size * len(Tier) + TIER_INDEX[tier]
    record["factor"][number] = FACTORS.index(factor)


def _rank_last(record: Record, great_beat_rocket: bool) -> None:
    """Rate the rocket and the great bombs, which beat all the others."""
    great = range(GREAT_SHAPE, SHAPE_COUNT)
    for number in [ROCKET_SHAPE, *great] if great_beat_rocket else [*great, ROCKET_SHAPE]:
        record["strength"][number] = record["strength"].max() + 1
    record["factor"][ROCKET_SHAPE] = FACTORS.index("rocket")
    record["factor"][GREAT_SHAPE:] = len(FACTORS) + np.arange(len(great))
