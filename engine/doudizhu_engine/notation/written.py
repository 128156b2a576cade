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


class Card(NamedTuple):
    """One card as the caller wrote it. `token` reads back as this card when it is a list's item."""

    rank: Rank
    suit: int | None  # an index into `SUITS`
    token: Token


@dataclass(frozen=True, slots=True)
class Written:
    each: tuple[Card, ...]
    cards: Cards
    # The reading, as far as a name or what its wilds stand for declares it.
    type: PlayType | None = None
    rank: Rank | None = None


def check_suits(cards: Iterable[Card], seen: set[tuple[Rank, int]], pointer: str = "") -> None:
    """Add the suited `cards` to `seen`, refusing one that is there already."""
    for rank, suit, token in cards:
        if suit is not None:
            if (rank, suit) in seen:
                text = Text(
                    f"{quote(token)} appears twice, but a deck has only one",
                    f"{quote(token)} 出现了两次，一副牌里只有一张",
                )
                raise ImpossibleError(text, pointer)
            seen.add((rank, suit))
