"""With two decks, a lower bound on the plays that use up some cards without a bomb.

Kickers are pairs, so only the body of a single, a trio, a straight or a plane changes which ranks
have an odd count. Each such body is one run of ranks, and so removes at most one run of odd counts.
A single card that no straight can take is a play of its own besides.
"""

from doudizhu_engine.game.cards import CHAIN_RANKS, ONES, Rank

_ACE, _TWO = 4 * Rank.ACE, 4 * Rank.TWO
_ACE_AND_TWO = 0x11


def fewest_odd_plays(low_chains: bool, cards: int) -> int:
    """`cards` are packed, and each set of ranks here has the lowest bit of each."""
    odd, several = cards & ONES, (cards >> 1 | cards >> 2 | cards >> 3) & ONES
    held = odd | several
    line = (held & CHAIN_RANKS) << 8 | held >> _ACE & _ACE_AND_TWO * low_chains  # A, 2, 3 … K, A
    starts = line & line >> 4 & line >> 8 & line >> 12 & line >> 16
    covered = starts | starts << 4 | starts << 8 | starts << 12 | starts << 16
    lone = odd & ~(several | covered >> 8 | (covered & _ACE_AND_TWO) << _ACE)
    odd -= lone
    follows = odd << 4 & CHAIN_RANKS
    if low_chains:
        follows |= odd << 4 & 1 << _TWO | odd >> _TWO & 1
    return (lone | odd & ~follows).bit_count()
