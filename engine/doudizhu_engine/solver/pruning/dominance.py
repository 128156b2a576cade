"""When one hand is at least as good as another of the same size.

Raise some *loose* singles and pairs of a hand: those that belong to no chain, trio or rocket. The
raised hand can copy any strategy of the old one, card for card. Its plays have the same types and
ranks no lower, so they beat all that the old ones did, and allow no new answer. Two things could
spoil the copy, and both are ruled out: a raised kicker that makes its play illegal, and a raised
card that a teammate can no longer top.

The copy keeps the size of the hand, its bombs and the number of plays, so it serves under a
handicap and for any goal. With wilds no card is loose, so a side that holds any is searched in
full.
"""

from doudizhu_engine.game.cards import GUARDS, ONES
from doudizhu_engine.game.catalog import PASS_SHAPE, REPEATED_KICKERS
from doudizhu_engine.kernels.bits import at_least, holds, size_of
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.lanes import wrapping_product
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import (
    PASS_MOVE,
    add_great_bombs,
    add_moves,
    body_tops,
    move_cards,
    move_rank,
    move_shape,
    reading,
)
from doudizhu_engine.kernels.shapes import ROCKET_SHAPE
from doudizhu_engine.solver.hands import chained_ranks, has_plane, rocket_in
from doudizhu_engine.solver.node import next_seat, rank_of, shape_of, teammate_hand, turn_of
from doudizhu_engine.solver.wild_moves import MAX_LISTED, add_every_move

_MAX_RAISED = 7  # the most that a running total in four bits can compare


@inner
def _fixed_part(hand: int) -> int:
    """The cards of `hand` that are not loose."""
    return hand & 7 * (chained_ranks(hand) | at_least(hand, 3) | rocket_in(hand))


@inner
def _rises(lost: int, gained: int, teammate: int) -> bool:
    """Whether `lost` turns into `gained` by moves upward that reach no rank of `teammate`."""
    # Running totals, from the 3s up.
    lost_so_far, gained_so_far = wrapping_product(lost, ONES), wrapping_product(gained, ONES)
    crossing = (lost_so_far - gained_so_far << 4) & 7 * at_least(teammate, 1)
    return holds(lost_so_far, gained_so_far) and not crossing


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
def _dominates(better: int, hand: int, teammate: int, forbidden: int) -> bool:
    """Whether `better` is `hand` with loose cards raised. It must hold `_fixed_part(hand)`."""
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


@inner
def _drop_dominated(
    scratch: Record, hand: int, teammate: int, one: int, other: int, count: int
) -> int:
    """Thin out `scratch.listed[:count]`, and return how many plays are kept.

    Plays of one shape that allow the same answers differ only in the hand that they leave. Among
    those, a play is dropped if an earlier one leaves a hand that dominates.
    """
    moves, listed = scratch.moves, scratch.listed
    kept = alike = answers = 0  # listed[alike:kept] allow the same answers as the play in hand
    shape, tops = PASS_SHAPE, 0
    for index in range(count):
        move = listed[index]
        if move_shape(move) != shape:
            shape, alike = move_shape(move), kept
            tops = body_tops(moves, one, shape) | body_tops(moves, other, shape)
            tops = ONES if (one | other) & scratch.wild else tops  # wilds may answer at any rank
        if tops & -16 << 4 * move_rank(move) != answers:
            answers, alike = tops & -16 << 4 * move_rank(move), kept
        left = hand - move_cards(move)
        fixed = _fixed_part(left)
        for earlier in range(alike, kept):
            better = hand - move_cards(listed[earlier])
            if holds(better, fixed) and _dominates(better, left, teammate, scratch.forbidden):
                break
        else:
            listed[kept] = move
            kept += 1
    return kept


@subroutine
def list_candidates(scratch: Record, node: Record) -> int:
    """Fill `scratch.listed` with the moves worth trying, and return how many there are.

    `MAX_LISTED` or more means that there are too many.
    """
    moves, listed, state = scratch.moves, scratch.listed, node.state
    seat, last = turn_of(state), reading(shape_of(state), rank_of(state))
    hand, teammate = node.hands[seat], teammate_hand(node, seat)
    one, other = node.hands[next_seat(seat)], node.hands[next_seat(next_seat(seat))]
    if hand & scratch.wild or shape_of(state) > ROCKET_SHAPE:
        count = add_every_move(scratch, hand, shape_of(state), rank_of(state))
    else:
        count = add_moves(moves, hand, last, scratch.forbidden, listed, 0)
    if count == MAX_LISTED:
        return count
    if not (hand | teammate) & scratch.wild:
        count = _drop_dominated(scratch, hand, teammate, one, other, count)
    if scratch.chain_bombs:
        count = add_great_bombs(moves, hand & ~scratch.wild, last, listed, count)
    listed[count] = PASS_MOVE
    return count if last == PASS_MOVE else count + 1
