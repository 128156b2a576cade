"""The shuffle and the deal."""

import random
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, Rank
from doudizhu_engine.game.rules import Rules

SORTED_DECK = tuple(DECK)  # the rank of each numbered card


class Shuffled(NamedTuple):
    """A deal. Each card is a place in `SORTED_DECK`, which also gives it a suit."""

    hands: list[list[int]]
    bottom: list[int]
    face_up: int  # it chooses the first bidder
    first_bidder: int
    wild: tuple[Rank, ...]  # in the order revealed; the last, once the landlord is fixed


def shuffle(rules: Rules, seed: int | None) -> Shuffled:
    """With no `seed`, the shuffle comes from the system's secure source."""
    source = random.SystemRandom() if seed is None else random.Random(f"deal {seed}")
    shape = rules.shape
    cards = [number for number, rank in enumerate(SORTED_DECK) if shape.deck.count(rank)]
    deck, size = source.sample(cards, len(cards)), shape.hand_size
    dealt = shape.seats * size
    hands = [sorted(deck[start : start + size]) for start in range(0, dealt, size)]
    bottom, shown = sorted(deck[dealt : dealt + shape.bottom_size]), source.randrange(dealt)
    wild = source.sample(sorted({rank for rank in shape.deck if rank <= Rank.TWO}), rules.wilds)
    return Shuffled(hands, bottom, deck[shown], shown // size, tuple(wild))
