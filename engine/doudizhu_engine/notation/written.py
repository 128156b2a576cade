"""Cards with the caller's own order, suits and spelling."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from doudizhu_engine.errors import ImpossibleError, quote
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.text import Text

Token: TypeAlias = str | int
Source: TypeAlias = str | Sequence[Token]

SUITS = "♥♦♠♣"  # in Botzone's order
SUIT_LETTERS = "HDSC"
OWN_CARD = len(SUITS)  # a map of two whole decks tells every card of a rank apart, from this "suit"
_TWICE = "appears twice, but there is only one such card", "出现了两次，但这张牌只有一张"
_THRICE = "appears three times, but two decks have only two", "出现了三次，两副牌里只有两张"


class Card(NamedTuple):
    """One card as the caller wrote it. `token` reads back as this card when it is a list's item."""

    rank: Rank
    suit: int | None  # an index into `SUITS`, or from `OWN_CARD` up
    token: Token


@dataclass(frozen=True, slots=True)
class Written:
    each: tuple[Card, ...]
    cards: Cards
    # The reading, as far as a name or what its wilds stand for declares it.
    type: PlayType | None = None
    rank: Rank | None = None


def check_suits(
    cards: Iterable[Card], seen: dict[tuple[Rank, int], int], decks: int, pointer: str = ""
) -> None:
    """Count the suited `cards` into `seen`, refusing one more than the decks have."""
    for rank, suit, token in cards:
        if suit is not None:
            count = seen[rank, suit] = seen.get((rank, suit), 0) + 1
            if count > (decks if suit < OWN_CARD else 1):
                en, zh = _TWICE if count == 2 else _THRICE
                raise ImpossibleError(Text(f"{quote(token)} {en}", f"{quote(token)} {zh}"), pointer)
