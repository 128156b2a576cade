"""Plays: naming them, comparing them, and listing the legal ones."""

from dataclasses import dataclass, field
from functools import cache

from doudizhu_engine.game.cards import GUARDS, RANKS, Cards, Rank
from doudizhu_engine.game.catalog import (
    BOMB_SHAPE,
    PASS_ROW,
    PASS_SHAPE,
    ROCKET_SHAPE,
    SHAPES,
    Body,
    catalog,
    forbidden,
)
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.shape import TIER_INDEX, Tier


@dataclass(frozen=True, slots=True)
class Play:
    """Cards and how they are read. Get one from `classify` or `legal_plays`, or use `PASS`."""

    type: PlayType
    rank: Rank | None  # the highest rank of the body; None for a pass
    length: int  # ranks in the body
    cards: Cards
    body: Cards = field(repr=False)

    @property
    def tier(self) -> Tier | None:
        return Tier.HARD if self.type is PlayType.BOMB else None

    @property
    def kickers(self) -> Cards:
        return self.cards - self.body

    @property
    def is_pass(self) -> bool:
        return self.type is PlayType.PASS

    @property
    def is_bomb(self) -> bool:
        """True of a bomb or the rocket: the plays that double the multiplier."""
        return self.type is PlayType.BOMB or self.type is PlayType.ROCKET

    def beats(self, other: "Play") -> bool:
        if self.rank is None or other.rank is None:
            return other.is_pass and not self.is_pass
        if self.tier and other.tier:
            mine = len(self.cards), TIER_INDEX[self.tier], self.rank
            return mine > (len(other.cards), TIER_INDEX[other.tier], other.rank)
        if self.type is other.type:
            return self.length == other.length and self.rank > other.rank
        return self.is_bomb and other.type is not PlayType.ROCKET

    def __str__(self) -> str:
        return str(self.cards) or "pass"


PASS = Play(PlayType.PASS, None, 0, Cards(), Cards())


@cache
def play_at(row: int) -> Play:
    """The play in a row of the catalog."""
    if row == PASS_ROW:
        return PASS
    table = catalog()
    body = table.body[row]
    shape = SHAPES[body.shape]
    cards = Cards(table.cards[row])
    return Play(shape.type, RANKS[body.rank], shape.length, cards, Cards(body.cards))


def row_of(play: Play | None) -> int:
    """A play's row in the catalog. No play counts as a pass."""
    return PASS_ROW if play is None else catalog().row_of[play.cards.packed]


def classify(cards: Cards, rules: Rules = CLASSIC) -> Play | None:
    """The play that `cards` form under `rules`, or None. No cards form no play."""
    table = catalog()
    row = table.row_of.get(cards.packed, PASS_ROW)
    return None if row == PASS_ROW or table.needs[row] & forbidden(rules) else play_at(row)


def legal_plays(hand: Cards, last: Play | None = None, rules: Rules = CLASSIC) -> list[Play]:
    """Every play from `hand` that beats `last`, or every lead. A pass is not listed."""
    return [play_at(row) for row in legal_rows(hand, last, rules)]


def legal_rows(hand: Cards, last: Play | None, rules: Rules) -> list[int]:
    """The catalog rows of `legal_plays`, in order."""
    table = catalog()
    target = table.body[row_of(last)]
    if target.shape == PASS_SHAPE:
        bodies = [body for group in table.bodies[PASS_SHAPE + 1 :] for body in group]
    else:
        bodies = [body for body in table.bodies[target.shape] if body.rank > target.rank]
        for shape in range(max(target.shape + 1, BOMB_SHAPE), ROCKET_SHAPE + 1):
            bodies += table.bodies[shape]
    return _held_rows(hand, bodies, rules)


def bombs_in(cards: Cards, rules: Rules = CLASSIC) -> list[Play]:
    """The bombs that `cards` hold, from the lowest up, then the rocket."""
    bodies = catalog().bodies
    rows = _held_rows(cards, bodies[BOMB_SHAPE] + bodies[ROCKET_SHAPE], rules)
    return [play_at(row) for row in rows]


def _held_rows(hand: Cards, bodies: list[Body], rules: Rules) -> list[int]:
    held, withheld = hand.packed | GUARDS, forbidden(rules)
    cards, needs = catalog().cards, catalog().needs
    return [
        row
        for body in bodies
        if (held - body.cards) & GUARDS == GUARDS
        for row in body.rows
        if (held - cards[row]) & GUARDS == GUARDS and not needs[row] & withheld
    ]
