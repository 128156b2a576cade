"""Every play that any rules allow, as one fixed table: the only statement of what a play is.

Each row carries the permissions that it needs, and a set of rules is just a mask of the ones it
withholds. So there is no table to build or cache per request, for Python or for the kernels.
"""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, GUARDS, ONES, RANK_COUNT, ROCKET, Rank
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import THREE_PLAYERS

MAX_HAND = THREE_PLAYERS.landlord_size

# The low bits of a permission mask are the play types; these follow them.
REPEATED_KICKERS = 1 << len(PlayType)
ROCKET_KICKERS = REPEATED_KICKERS << 1
BOMB_KICKERS = REPEATED_KICKERS << 2


class Shape(NamedTuple):
    """A type at one length. Bombs aside, a play beats only plays of its own shape."""

    type: PlayType
    width: int  # cards of each rank in the body
    length: int  # ranks in the body
    kickers: int = 0
    kicker_width: int = 0

    @property
    def size(self) -> int:
        return self.width * self.length + self.kickers * self.kicker_width


SHAPES = (
    Shape(PlayType.PASS, 0, 0),
    Shape(PlayType.SINGLE, 1, 1),
    Shape(PlayType.PAIR, 2, 1),
    Shape(PlayType.TRIO, 3, 1),
    Shape(PlayType.TRIO_SINGLE, 3, 1, 1, 1),
    Shape(PlayType.TRIO_PAIR, 3, 1, 1, 2),
    *(Shape(PlayType.STRAIGHT, 1, length) for length in range(5, 13)),
    *(Shape(PlayType.PAIR_CHAIN, 2, length) for length in range(3, 11)),
    *(Shape(PlayType.PLANE, 3, length) for length in range(2, 7)),
    *(Shape(PlayType.PLANE_SINGLES, 3, length, length, 1) for length in range(2, 6)),
    *(Shape(PlayType.PLANE_PAIRS, 3, length, length, 2) for length in range(2, 5)),
    Shape(PlayType.FOUR_SINGLES, 4, 1, 2, 1),
    Shape(PlayType.FOUR_PAIRS, 4, 1, 2, 2),
    Shape(PlayType.BOMB, 4, 1),
    Shape(PlayType.ROCKET, 1, 2),
)
PASS_ROW = 0
PASS_SHAPE = 0
BOMB_SHAPE = len(SHAPES) - 2
ROCKET_SHAPE = len(SHAPES) - 1


class Body(NamedTuple):
    """The plays of one shape and rank, which differ only in their kickers."""

    shape: int
    rank: int
    cards: int
    rows: range


@dataclass(frozen=True)
class Catalog:
    """Columns by row. Rows run by shape, then rank, then kickers from the highest down."""

    cards: list[int]
    needs: list[int]
    body: list[Body]
    bodies: list[list[Body]]  # by shape
    row_of: dict[int, int]  # by packed cards


def forbidden(rules: Rules) -> int:
    """The permissions that `rules` withholds. A row is legal if it needs none of them."""
    return (
        sum(1 << TYPE_INDEX[play_type] for play_type in rules.banned)
        | (0 if rules.kickers_may_repeat else REPEATED_KICKERS)
        | (0 if rules.rocket_as_kickers else ROCKET_KICKERS)
        | (0 if rules.bomb_as_kickers else BOMB_KICKERS)
    )


def _ranks(shape: Shape) -> range:
    """The ranks that can top a body of this shape."""
    if shape.type is PlayType.PASS:
        return range(1)
    if shape.type is PlayType.ROCKET:
        return range(Rank.BIG_JOKER, RANK_COUNT)
    if shape.length > 1:
        return range(shape.length - 1, Rank.TWO)
    return range(RANK_COUNT if shape.width == 1 else Rank.SMALL_JOKER)


def _kicker_sets(shape: Shape) -> list[tuple[int, int]]:
    """Each set of kickers that a deck holds, with the permissions it needs, cheapest first."""
    units = [shape.kicker_width << 4 * rank for rank in range(RANK_COUNT)]
    sets = []
    for cards in sorted(map(sum, combinations_with_replacement(units, shape.kickers))):
        if ((DECK.packed | GUARDS) - cards) & GUARDS == GUARDS:
            needs = REPEATED_KICKERS if shape.kicker_width == 1 and cards & ~ONES else 0
            needs |= ROCKET_KICKERS if cards & ROCKET.packed == ROCKET.packed else 0
            needs |= BOMB_KICKERS if cards & 4 * ONES else 0
            sets.append((cards, needs))
    return sets


def _fitting(shape: Shape, rank: int, sets: list[tuple[int, int]]) -> Iterator[tuple[int, int]]:
    """The kicker sets that may go with the body topped by `rank`."""
    low = rank - shape.length + 1
    body_ranks = (1 << 4 * (rank + 1)) - (1 << 4 * low)
    ends = [4 * end for end in (low - 1, rank + 1) if 0 <= end <= Rank.ACE]
    for cards, needs in sets:
        if cards & body_ranks:
            continue
        if needs and any(cards >> end & 15 == 3 for end in ends):
            continue  # that trio would extend the chain
        if shape.width == 4 and needs & BOMB_KICKERS and cards >> 4 * rank:
            continue  # two fours of a kind read as the higher one
        yield cards, needs


@cache
def catalog() -> Catalog:
    """The table, built on first use."""
    table = Catalog([], [], [], [[] for _ in SHAPES], {})
    for index, shape in enumerate(SHAPES):
        sets = _kicker_sets(shape)
        type_bit = 1 << TYPE_INDEX[shape.type]
        for rank in _ranks(shape):
            cards = sum(shape.width << 4 * (rank - step) for step in range(shape.length))
            first = len(table.cards)
            for kickers, needs in _fitting(shape, rank, sets):
                table.cards.append(cards + kickers)
                table.needs.append(type_bit | needs)
            body = Body(index, rank, cards, range(first, len(table.cards)))
            table.bodies[index].append(body)
            table.body.extend([body] * len(body.rows))
    table.row_of.update((cards, row) for row, cards in enumerate(table.cards))
    return table
