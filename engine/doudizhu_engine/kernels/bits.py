"""Packed hands in kernels: four bits a rank, as in `Cards.packed`.

A *rank set* uses the same layout, with only each rank's lowest bit.
"""

from doudizhu_engine.game import cards as packed
from doudizhu_engine.game.cards import BORROWS, ONES
from doudizhu_engine.kernels.jit import inner
from doudizhu_engine.kernels.machine import trailing_zeros

size_of, without = inner(packed.size_of), inner(packed.without)


@inner
def holds(hand: int, cards: int) -> bool:
    return (hand - cards ^ hand ^ cards) & BORROWS == 0


@inner
def count_of(hand: int, rank: int) -> int:
    return hand >> 4 * rank & 15


@inner
def at_least(hand: int, copies: int) -> int:
    """The set of ranks held `copies` times or more."""
    return (hand + (8 - copies) * ONES) >> 3 & ONES


@inner
def lowest_rank(cards: int) -> int:
    return trailing_zeros(cards) >> 2
