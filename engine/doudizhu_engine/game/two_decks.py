"""The catalog for two decks: chains are longer, kickers are pairs, and bombs have five sizes.

No set of cards is in two rows.
"""

from functools import cache
from itertools import combinations

from doudizhu_engine.game.cards import LOW_ACE, RANK_COUNT, Rank, in_chain
from doudizhu_engine.game.catalog import (
    LOW_CHAIN,
    LOW_WINGS,
    SCATTERED_WINGS,
    Body,
    Catalog,
    Shape,
    top_ranks,
)
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.shape import BOMB_SIZE, FOUR_PLAYERS

_CHAIN_RANKS = Rank.TWO + 1  # with the 2, which may be low


def _chains(play_type: PlayType, width: int, shortest: int, pairs: int = 0) -> list[Shape]:
    """A type at every length that a hand can hold. Each rank of the body carries `pairs`."""
    longest = min(_CHAIN_RANKS, FOUR_PLAYERS.landlord_size // (width + 2 * pairs))
    lengths = range(shortest, longest + 1)
    return [Shape(play_type, width, length, pairs * length, 2 * pairs) for length in lengths]


TWO_DECK_SHAPES = (
    Shape(PlayType.PASS, 0, 0),
    Shape(PlayType.SINGLE, 1, 1),
    Shape(PlayType.PAIR, 2, 1),
    Shape(PlayType.TRIO, 3, 1),
    Shape(PlayType.TRIO_PAIR, 3, 1, 1, 2),
    *_chains(PlayType.STRAIGHT, 1, 5),
    *_chains(PlayType.PAIR_CHAIN, 2, 3),
    *_chains(PlayType.PLANE, 3, 2),
    *_chains(PlayType.PLANE_PAIRS, 3, 2, pairs=1),
    *(Shape(PlayType.BOMB, size, 1) for size in range(BOMB_SIZE, 2 * BOMB_SIZE + 1)),
    Shape(PlayType.ROCKET, 2, 2),
)


def _runs(length: int) -> dict[int, int]:
    """One card of each of `length` ranks in a row, by the top rank, from the lowest run up."""
    # A run of all the ranks reads as the higher of the two that it could be.
    lowest = LOW_ACE + length - 1 + (length == _CHAIN_RANKS)
    return {
        top: sum(1 << 4 * in_chain(top - step) for step in range(length))
        for top in range(lowest, Rank.TWO)
    }


def _bodies(shape: Shape) -> list[tuple[int, int, int]]:
    """Each body's top rank, one card of each of its ranks, and the permission that it needs."""
    length = shape.length
    if length > 1 and shape.type is not PlayType.ROCKET:
        return [(top, run, LOW_CHAIN * (top + 1 < length)) for top, run in _runs(length).items()]
    tops = range(RANK_COUNT) if shape.type is PlayType.PAIR else top_ranks(shape)
    return [(top, sum(1 << 4 * (top - step) for step in range(length)), 0) for top in tops]


def _pair_sets(count: int) -> list[tuple[int, int]]:
    """One card of each of `count` ranks, with the permission that they need, cheapest first."""
    sets = sorted(map(sum, combinations([1 << 4 * rank for rank in range(RANK_COUNT)], count)))
    if count < 2:
        return [(each, 0) for each in sets]
    runs = {run: LOW_WINGS * (top + 1 < count) for top, run in _runs(count).items()}
    return [(each, runs.get(each, SCATTERED_WINGS)) for each in sets]


@cache
def two_deck_catalog() -> Catalog:
    """The table, built on first use. A body's `rank` is `LOW_TWO` in `AAA222`."""
    table = Catalog(TWO_DECK_SHAPES, [], [], [], [[] for _ in TWO_DECK_SHAPES], {})
    for index, shape in enumerate(TWO_DECK_SHAPES):
        sets, type_bit = _pair_sets(shape.kickers), 1 << TYPE_INDEX[shape.type]
        for rank, ranks, body_needs in _bodies(shape):
            cards, first = shape.width * ranks, len(table.cards)
            for pairs, needs in sets:
                if not pairs & ranks:
                    table.cards.append(cards + 2 * pairs)
                    table.needs.append(type_bit | body_needs | needs)
            table.add_body(Body(index, rank, cards, range(first, len(table.cards))))
    return table
