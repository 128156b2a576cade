"""A deal, written in the caller's notation."""

from dataclasses import dataclass
from functools import cache

from doudizhu_engine.game.cards import Rank
from doudizhu_engine.game.dealing import shuffle
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.notation.reading import Notation, write_deck
from doudizhu_engine.notation.written import Token

_named_deck = cache(write_deck)


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards from low to high, written in the notation that was asked for."""

    hands: tuple[tuple[Token, ...], ...]
    bottom: tuple[Token, ...]
    face_up: Token | None  # the card that chose the first bidder, in a first deal
    first_bidder: int
    wild: tuple[Rank, ...]  # in the order revealed; the last, once the landlord is fixed


def deal(
    seed: int | None = None,
    previous_first_bidder: int | None = None,
    notation: Notation = "standard",
    rules: Rules = CLASSIC,
) -> Deal:
    """Deal one game. With no `seed`, the shuffle comes from the system's secure source."""
    piles, spare, face_up, first, wild = shuffle(rules, seed)
    write = _named_deck if isinstance(notation, str) else write_deck
    deck = write(rules.shape.deck, notation, rules.shape.decks)
    *hands, bottom = (tuple(deck[n] for n in pile) for pile in (*piles, spare))
    if previous_first_bidder is not None:
        return Deal(tuple(hands), bottom, None, (previous_first_bidder + 1) % len(hands), wild)
    return Deal(tuple(hands), bottom, deck[face_up], first, wild)
