"""Shuffling and dealing."""

import random
from dataclasses import dataclass

from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.position import FARMER_CARDS, SEATS
from doudizhu_engine.table.notation import Notation, Token, write_card


@dataclass(frozen=True, slots=True)
class Deal:
    """Cards from low to high, written in the notation that was asked for."""

    hands: tuple[tuple[Token, ...], ...]
    bottom: tuple[Token, ...]
    face_up: Token | None  # the card that chose the first bidder, in a first deal
    first_bidder: int


def deal(
    seed: int | None = None,
    previous_first_bidder: int | None = None,
    notation: Notation = "standard",
) -> Deal:
    """Deal one game. With no `seed`, the shuffle comes from the system's secure source."""
    source = random.SystemRandom() if seed is None else random.Random(f"deal {seed}")
    deck = source.sample(range(len(DECK)), len(DECK))
    *hands, bottom = (
        tuple(write_card(card, notation) for card in sorted(deck[start : start + FARMER_CARDS]))
        for start in range(0, len(deck), FARMER_CARDS)
    )
    if previous_first_bidder is not None:
        return Deal(tuple(hands), bottom, None, (previous_first_bidder + 1) % SEATS)
    shown = source.randrange(SEATS * FARMER_CARDS)
    return Deal(tuple(hands), bottom, write_card(deck[shown], notation), shown // FARMER_CARDS)
