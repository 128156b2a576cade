"""Every natural play of one deck, as one fixed table, and the test of kickers that builds it.

Each row carries the permissions that it needs, and a set of rules is just a mask of the ones it
withholds. So there is no table to build or cache per request, for Python or for the kernels.
"""

from dataclasses import dataclass
from functools import cache
from itertools import combinations_with_replacement
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, GUARDS, JOKERS, ONES, RANK_COUNT, Rank
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import THREE_PLAYERS

MAX_HAND = THREE_PLAYERS.landlord_size

# The low bits of a permission mask are the play types; these follow them.
REPEATED_ON_PLANE, ROCKET_KICKERS, BOMB_KICKERS, REPEATED_ON_FOUR, ANY_WINGS = (
    1 << len(PlayType) + place for place in range(5)
)
# With two decks: a low ace or 2 in the body, and a plane's pairs that are a low run or no run.
LOW_CHAIN, LOW_WINGS, SCATTERED_WINGS = (ANY_WINGS << place for place in (1, 2, 3))
REPEATED_KICKERS = REPEATED_ON_PLANE | REPEATED_ON_FOUR
_REPEATED = {PlayType.PLANE_SINGLES: REPEATED_ON_PLANE, PlayType.FOUR_SINGLES: REPEATED_ON_FOUR}
_FULL_DECK = DECK.packed | GUARDS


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


class Body(NamedTuple):
    """The plays of one shape and rank, which differ only in their kickers."""

    shape: int
    rank: int
    cards: int
    rows: range


@dataclass(frozen=True)
class Catalog:
    """Columns by row. Rows run by shape, then rank, then kickers from the highest down."""

    shapes: tuple[Shape, ...]  # a pass first, and the bombs and the rocket last
    cards: list[int]
    needs: list[int]
    body: list[Body]
    bodies: list[list[Body]]  # by shape
    row_of: dict[int, int]  # by packed cards

    def add_body(self, body: Body) -> None:
        """File a body, whose rows are the last of `cards`."""
        self.bodies[body.shape].append(body)
        self.body.extend([body] * len(body.rows))
        self.row_of.update(zip(self.cards[body.rows.start :], body.rows, strict=True))


def forbidden(rules: Rules) -> int:
    """The permissions that `rules` withholds. A row is legal if it needs none of them."""
    withheld = (
        (0 if rules.rocket_as_kickers else ROCKET_KICKERS)
        | (0 if rules.bomb_as_kickers else BOMB_KICKERS)
        | (0 if rules.any_wings else ANY_WINGS)
    )
    for play_type in rules.banned:
        withheld |= 1 << TYPE_INDEX[play_type]
    if (repeating := rules.kickers_may_repeat) is not True:
        for play_type, bit in _REPEATED.items():
            listed = play_type in repeating if isinstance(repeating, frozenset) else repeating
            withheld |= 0 if listed else bit
    if rules.shape.decks > 1:
        withheld |= 0 if rules.low_chains else LOW_CHAIN
        if rules.consecutive_wings:
            withheld |= SCATTERED_WINGS | (0 if rules.low_chains else LOW_WINGS)
    return withheld


def allows(body: Body, kickers: int, withheld: int) -> bool:
    """Whether these packed kickers, all or some of a play's, may go with `body`."""
    if (_FULL_DECK - kickers) & GUARDS != GUARDS:
        return False
    shape = SHAPES[body.shape]
    clash = _clash(shape, body.rank, body.cards, kickers)
    return clash is not None and not (clash | _needs(shape, kickers)) & withheld


def top_ranks(shape: Shape) -> range:
    """The ranks that can top a body of this shape."""
    if shape.type is PlayType.PASS:
        return range(1)
    if shape.type is PlayType.ROCKET:
        return range(Rank.BIG_JOKER, RANK_COUNT)
    if shape.length > 1:
        return range(shape.length - 1, Rank.TWO)
    return range(RANK_COUNT if shape.width == 1 else Rank.SMALL_JOKER)


def _needs(shape: Shape, kickers: int) -> int:
    """The permissions that kickers need, whatever the body."""
    needs = _REPEATED.get(shape.type, 0) if kickers & ~ONES else 0
    needs |= ROCKET_KICKERS if kickers & JOKERS == JOKERS else 0
    return needs | (BOMB_KICKERS if kickers & 4 * ONES else 0)


def _clash(shape: Shape, rank: int, body: int, kickers: int) -> int | None:
    """The permission that kickers need to go with this body, or None if they never may."""
    odd = kickers & body // shape.width * 15  # of the body's own ranks
    if shape.type is PlayType.PLANE_SINGLES:
        below, above = rank - shape.length, rank + 1
        extends = (below >= 0 and kickers >> 4 * below & 15 == 3) or (
            above <= Rank.ACE and kickers >> 4 * above & 15 == 3
        )
        return None if odd & ~ONES else ANY_WINGS if odd or extends else 0
    if odd or (shape.width == 4 and kickers & 4 * ONES and kickers >> 4 * rank):
        return None  # two fours of a kind read as the higher one
    return 0


def _kicker_sets(shape: Shape) -> list[tuple[int, int]]:
    """Each set of kickers that a deck holds, with the permissions it needs, cheapest first."""
    units = [shape.kicker_width << 4 * rank for rank in range(RANK_COUNT)]
    sets = sorted(map(sum, combinations_with_replacement(units, shape.kickers)))
    return [(each, _needs(shape, each)) for each in sets if (_FULL_DECK - each) & GUARDS == GUARDS]


@cache
def catalog(any_wings: bool = False) -> Catalog:
    """The table, built on first use. With `any_wings`, some cards have several rows."""
    table = Catalog(SHAPES, [], [], [], [[] for _ in SHAPES], {})
    for index, shape in enumerate(SHAPES):
        sets = _kicker_sets(shape)
        type_bit = 1 << TYPE_INDEX[shape.type]
        for rank in top_ranks(shape):
            ranks = sum(1 << 4 * (rank - step) for step in range(shape.length))
            cards, first = shape.width * ranks, len(table.cards)
            ruled_out = 0 if any_wings else 15 * ranks  # a shortcut: `_clash` would say the same
            for kickers, needs in sets:
                if not kickers & ruled_out:
                    clash = _clash(shape, rank, cards, kickers) if kickers else 0
                    if clash == 0 or (clash and any_wings):
                        table.cards.append(cards + kickers)
                        table.needs.append(type_bit | needs | clash)
            table.add_body(Body(index, rank, cards, range(first, len(table.cards))))
    return table
