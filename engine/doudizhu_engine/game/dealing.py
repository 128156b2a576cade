"""The shuffle and the deal."""

import random
from bisect import bisect
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, Cards, Rank
from doudizhu_engine.game.rules import FAIR_BOMBS, Rules

SORTED_DECK = tuple(DECK)  # the rank of each numbered card
# By simulation, the fours that three hands get at a `repeat_chance` of 0, 0.1, 0.2 and so on.
_BOMBS_BY_REPEAT = (FAIR_BOMBS, 0.55, 0.93, 1.46, 2.12, 2.95, 3.97, 5.2, 6.65)


class Shuffled(NamedTuple):
    """A deal. Each card is a place in the sorted decks, which also gives it a suit."""

    hands: list[list[int]]
    bottom: list[int]
    face_up: int  # it chooses the first bidder
    first_bidder: int
    wild: tuple[Rank, ...]  # in the order revealed; the last, once the landlord is fixed


def cards_at(places: list[int], decks: int) -> Cards:
    """With two decks, the two copies of each card of `SORTED_DECK` are side by side."""
    return Cards.of([SORTED_DECK[place // decks] for place in places])


def repeat_chance(bombs_per_deal: float | None) -> float:
    """In a deck that is not shuffled, the chance that a card is followed by another of its rank."""
    bombs = max(bombs_per_deal or 0, FAIR_BOMBS)
    step = bisect(_BOMBS_BY_REPEAT, bombs) - 1
    low, high = _BOMBS_BY_REPEAT[step : step + 2]
    return (step + (bombs - low) / (high - low)) / 10


def _clumped(shuffled: list[int], chance: float, source: random.Random) -> list[int]:
    """The deck with cards drawn up behind others of their rank, and then cut."""
    deck = [shuffled.pop()]
    while shuffled:
        alike = [card for card in shuffled if SORTED_DECK[card] == SORTED_DECK[deck[-1]]]
        deck.append(source.choice(alike if alike and source.random() < chance else shuffled))
        shuffled.remove(deck[-1])
    cut = source.randrange(len(deck))
    return deck[cut:] + deck[:cut]


def shuffle(rules: Rules, seed: int | None) -> Shuffled:
    """With no `seed`, the shuffle comes from the system's secure source."""
    source = random.SystemRandom() if seed is None else random.Random(f"deal {seed}")
    shape = rules.shape
    places = range(shape.decks * len(SORTED_DECK))
    cards = [place for place in places if shape.deck.count(SORTED_DECK[place // shape.decks])]
    deck, size = source.sample(cards, len(cards)), shape.hand_size
    if rules.bombs_per_deal:
        deck = _clumped(deck, repeat_chance(rules.bombs_per_deal), source)
    dealt = shape.seats * size
    hands = [sorted(deck[start : start + size]) for start in range(0, dealt, size)]
    bottom, shown = sorted(deck[dealt : dealt + shape.bottom_size]), source.randrange(dealt)
    wild = source.sample(sorted({rank for rank in shape.deck if rank <= Rank.TWO}), rules.wilds)
    return Shuffled(hands, bottom, deck[shown], shown // size, tuple(wild))
