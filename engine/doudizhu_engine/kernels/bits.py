"""Packed hands in kernels: four bits a rank, as in `Cards.packed`.

A *rank set* uses the same layout, with only each rank's lowest bit.
"""

from doudizhu_engine.game.cards import GUARDS, ONES
from doudizhu_engine.kernels.jit import inner
from doudizhu_engine.kernels.machine import trailing_zeros

_LOW_NIBBLES = 0x0F0F0F0F0F0F0F0F


@inner
def holds(hand: int, cards: int) -> bool:
    return ((hand | GUARDS) - cards) & GUARDS == GUARDS


@inner
def without(cards: int, gone: int) -> int:
    """`cards` less `gone`, stopping at none of a rank."""
    difference = (cards | GUARDS) - gone
    return difference & (difference >> 3 & ONES) * 7


@inner
def count_of(hand: int, rank: int) -> int:
    return hand >> 4 * rank & 15


@inner
def size_of(hand: int) -> int:
    # Folded with shifts: summing the bytes by a product overflows, which kernels leave undefined.
    sums = (hand & _LOW_NIBBLES) + (hand >> 4 & _LOW_NIBBLES)
    sums += sums >> 32
    sums += sums >> 16
    return sums + (sums >> 8) & 127


@inner
def at_least(hand: int, copies: int) -> int:
    """The set of ranks held `copies` times or more."""
    return (hand + (8 - copies) * ONES) >> 3 & ONES


@inner
def lowest_rank(cards: int) -> int:
    return trailing_zeros(cards) >> 2
