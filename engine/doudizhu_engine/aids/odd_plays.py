"""With two decks, what the odd counts among some packed cards say of how they can be split.

Kickers are pairs, so bombs aside, only the body of a single, a trio, a straight or a plane changes
which ranks have an odd count. Each set of ranks here has the lowest bit of each.
"""

from doudizhu_engine.game.cards import CHAIN_RANKS, ONES, Rank

_ACE, _TWO = 4 * Rank.ACE, 4 * Rank.TWO
_ACE_AND_TWO = 0x11


def lone_cards(cards: int, low_chains: bool) -> int:
    """The single cards that no straight can take, each of which is a play of its own."""
    several = (cards >> 1 | cards >> 2 | cards >> 3) & ONES
    held = cards & ONES | several
    line = (held & CHAIN_RANKS) << 8 | held >> _ACE & _ACE_AND_TWO * low_chains  # A, 2, 3 … K, A
    starts = line & line >> 4 & line >> 8 & line >> 12 & line >> 16
    covered = starts | starts << 4 | starts << 8 | starts << 12 | starts << 16
    return held & ~(several | covered >> 8 | (covered & _ACE_AND_TWO) << _ACE)


def odd_runs(cards: int, low_chains: bool) -> int:
    """How many runs the odd counts make. A body is one run of ranks, so it removes at most one."""
    odd = cards & ONES
    follows = odd << 4 & CHAIN_RANKS
    if low_chains:
        follows |= odd << 4 & 1 << _TWO | odd >> _TWO & 1
    return (odd & ~follows).bit_count()
