"""When one hand is at least as good as another of the same size.

Raise some *loose* singles and pairs of a hand: those that belong to no chain, trio or rocket. The
raised hand can copy any strategy of the old one, card for card. Its plays have the same types and
ranks no lower, so they beat all that the old ones did, and allow no new answer. Two things could
spoil the copy, and both are ruled out: a raised kicker that makes its play illegal, and a raised
card that a teammate can no longer top.
"""

from doudizhu_engine.cards import GUARDS, ONES
from doudizhu_engine.catalog import REPEATED_KICKERS
from doudizhu_engine.search.bits import at_least, holds, size_of
from doudizhu_engine.search.jit import inner
from doudizhu_engine.search.machine import popcount
from doudizhu_engine.search.solver.hands import chained_ranks, has_plane, rocket_in

_MAX_RAISED = 7  # the most that a running total in four bits can compare


@inner
def fixed_part(hand: int) -> int:
    """The cards of `hand` that are not loose."""
    return hand & 7 * (chained_ranks(hand) | at_least(hand, 3) | rocket_in(hand))


@inner
def _rises(lost: int, gained: int, teammate: int) -> bool:
    """Whether `lost` turns into `gained` by moves upward that reach no rank of `teammate`."""
    lost_so_far, gained_so_far = lost * ONES, gained * ONES  # running totals, from the 3s up
    moving = lost_so_far - gained_so_far << 4
    return holds(lost_so_far, gained_so_far) and moving & 7 * at_least(teammate, 1) == 0


@inner
def _kickers_survive(better: int, hand: int, gained: int, forbidden: int) -> bool:
    """Whether every play with kickers stays legal once its kickers are raised."""
    crowd = 4  # a lone kicker must only miss the rank of its trio
    if at_least(hand, 4) or has_plane(hand):
        crowd = 2 if forbidden & REPEATED_KICKERS else 3
        if rocket_in(better) != rocket_in(hand):
            return False
    return at_least(better, crowd) & at_least(gained, 1) == 0


@inner
def dominates(better: int, hand: int, teammate: int, forbidden: int) -> bool:
    """Whether `better` is `hand` with loose cards raised. It must hold `fixed_part(hand)`."""
    difference = (better | GUARDS) - hand
    gained = difference & 7 * (difference >> 3 & ONES)
    lost = hand + gained - better
    if at_least(lost, 1) & at_least(better, 1) or size_of(lost) > _MAX_RAISED:
        return False  # a pair moves whole or not at all
    lost_pairs = at_least(lost, 2)
    gained_pairs = at_least(gained, 2) if lost_pairs else 0
    return (
        popcount(lost_pairs) == popcount(gained_pairs)
        and _rises(lost - 2 * lost_pairs, gained - 2 * gained_pairs, teammate)
        and _rises(lost_pairs, gained_pairs, teammate)
        and _kickers_survive(better, hand, gained, forbidden)
    )
