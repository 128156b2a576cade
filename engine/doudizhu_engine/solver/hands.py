"""Sets of ranks in one packed hand."""

from doudizhu_engine.game.cards import CHAIN_RANKS, JOKERS
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.jit import inner
from doudizhu_engine.kernels.machine import leading_zeros, popcount


@inner
def straight_ranks(hand: int) -> int:
    """The ranks that some straight in `hand` uses."""
    held = at_least(hand, 1) & CHAIN_RANKS
    low = held & held >> 4 & held >> 8 & held >> 12 & held >> 16
    return low | low << 4 | low << 8 | low << 12 | low << 16


@inner
def chained_ranks(hand: int) -> int:
    """The ranks that some straight or pair chain in `hand` uses."""
    pairs = at_least(hand, 2) & CHAIN_RANKS
    low = pairs & pairs >> 4 & pairs >> 8
    return straight_ranks(hand) | low | low << 4 | low << 8


@inner
def has_plane(hand: int) -> bool:
    trios = at_least(hand, 3) & CHAIN_RANKS
    return trios & trios >> 4 != 0


@inner
def rocket_in(hand: int) -> int:
    """Both jokers if `hand` holds both, else nothing."""
    return JOKERS if hand & JOKERS == JOKERS else 0


@inner
def bombs_in(hand: int) -> int:
    return popcount(at_least(hand, 4)) + (rocket_in(hand) != 0)


@inner
def lowest_card(hand: int) -> int:
    ranks = at_least(hand, 1)
    return ranks & -ranks


@inner
def below_top(ranks: int) -> int:
    """A mask of every bit under the highest rank in a set of ranks."""
    return (1 << 63 - leading_zeros(ranks | 1)) - 1


@inner
def above_top(ranks: int) -> int:
    """A mask of every bit over the highest rank in a set of ranks: all of them if it is empty."""
    return -1 << 64 - leading_zeros(ranks)
