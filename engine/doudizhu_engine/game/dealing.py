"""The shuffle and the deal."""

import random

from doudizhu_engine.game.shape import GameShape


def shuffle(shape: GameShape, seed: int | None) -> tuple[list[list[int]], int, int]:
    """The hands and then the bottom, as places in a sorted deck; a face-up card; and its seat."""
    source = random.SystemRandom() if seed is None else random.Random(f"deal {seed}")
    deck, size = source.sample(range(len(shape.deck)), len(shape.deck)), shape.hand_size
    shown = source.randrange(shape.seats * size)
    piles = [sorted(deck[start : start + size]) for start in range(0, len(deck), size)]
    return piles, deck[shown], shown // size
