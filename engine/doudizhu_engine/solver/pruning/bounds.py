"""Results that follow from counting, with no search.

Each is a strategy for one seat whose teammate, if any, passes whenever it may. Opponents are
credited throughout with every card they hold now, and with plays that the rules may ban, so they
can only do worse than is assumed. No bound applies against wilds or a chained bomb.

A strategy need not be the quickest, so it settles a goal's claim only if it is sure to be in time.
"""

from doudizhu_engine.game.catalog import PASS_SHAPE
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.moves import has_chain_bomb
from doudizhu_engine.solver.goals import (
    claimant_of,
    need_after_bombs,
    need_of,
    need_within,
    out_of_reach,
)
from doudizhu_engine.solver.hands import below_top, bombs_in, lowest_card, rocket_in
from doudizhu_engine.solver.node import (
    FARMERS,
    PAIR_SHAPE,
    SEATS,
    UP,
    allowance,
    excused,
    opponents_of,
    rank_of,
    shape_of,
    side_of,
    teammate_hand,
    turn_of,
)
from doudizhu_engine.solver.pruning.controls import count_controls
from doudizhu_engine.solver.pruning.waiting import ambushes, wins_race
from doudizhu_engine.solver.splits import find_split

UNDECIDED = -1


@inner
def _plays_to_run_out(scratch: Record, node: Record) -> int:
    """The most plays in which the seat on turn surely goes out, or 0 if it may not.

    It has the lead, or takes it with a single or pair.
    """
    seat, width = turn_of(node.state), shape_of(node.state)
    hand, split, (one, other) = node.hands[seat], node.splits[seat], opponents_of(node, seat)
    if width != PASS_SHAPE:
        if width > PAIR_SHAPE or (split.uncovered > 1 and size_of(hand) > width):
            return 0
        rest = split.rest
        tops = at_least(rest, width) ^ at_least(rest, 3) ^ rocket_in(rest) * (width == 1)
        tops &= -16 << 4 * rank_of(node.state)
        if tops * width == hand and tops & tops - 1 == 0:
            return 1
        tops &= ~below_top(at_least(one, width) | at_least(other, width))
        if tops == 0 or bombs_in(one) or bombs_in(other):
            return 0
        play = width * lowest_card(tops & ~at_least(rest, width + 1) or tops)
        chain, second_chain, split = split.chain, split.second_chain, scratch.spare_split
        split.chain, split.second_chain, split.rest = chain, second_chain, rest - play
        count_controls(scratch, hand - play, one, other, excused(scratch, seat), split)
    return int(split.plays + (width != PASS_SHAPE)) if split.runs_out else 0


@inner
def _set_aside(split: Record, count: int) -> None:
    """Take out of `split` the cards that a handicap excuses: its lowest singles, or else cards."""
    for _ in range(count):
        singles = at_least(split.rest, 1) ^ at_least(split.rest, 2) ^ rocket_in(split.rest)
        split.rest -= lowest_card(singles or split.rest)
        split.stranded &= split.stranded - 1  # whichever cards stay, each frees one at most


@inner
def _counts_hold(scratch: Record, node: Record, seat: int) -> bool:
    """Whether the counts know of every play. Four wilds alone could only be a bomb."""
    one, other = opponents_of(node, seat)
    if (one | other) & scratch.wild or (scratch.chain_bombs and has_chain_bomb(one | other)):
        return False
    return size_of(node.hands[seat] & scratch.wild) < BOMB_SIZE


@inner
def _need_owed(scratch: Record, node: Record, seat: int, plays: int) -> int:
    """The need that `seat` must meet with bombs, to succeed by going out within `plays`."""
    claims = need_of(node.state) and side_of(seat) == claimant_of(node.state)
    return need_within(scratch, node.state, plays) if claims else 0


@subroutine
def sure_winner(scratch: Record, node: Record) -> int:
    """The side that surely succeeds, or `UNDECIDED`, in which case `node.splits` is filled."""
    if need_of(node.state):
        one, other = opponents_of(node, FARMERS - claimant_of(node.state))
        if out_of_reach(scratch, node.state, one, other):
            return FARMERS - claimant_of(node.state)
    seats = SEATS if node.hands[UP] else UP
    for step in range(seats):
        seat = turn_of(node.state) + step
        seat -= seats * (seat >= seats)
        hand, split, (one, other) = node.hands[seat], node.splits[seat], opponents_of(node, seat)
        find_split(scratch, hand, split)
        _set_aside(split, allowance(scratch, seat))
        count_controls(scratch, hand, one, other, excused(scratch, seat), split)
        plays = _plays_to_run_out(scratch, node) if step == 0 else 0
        if plays and _counts_hold(scratch, node, seat):
            bombs = split.rest & ~scratch.wild  # running out plays them all
            if need_after_bombs(scratch, _need_owed(scratch, node, seat, plays), bombs) == 0:
                return side_of(seat)
    for seat in range(seats):
        waits = node.splits[seat].exposed <= 1 and ambushes(scratch, node, seat)
        waits = waits or wins_race(scratch, node, seat)
        if waits and _counts_hold(scratch, node, seat):
            plays = size_of(node.hands[seat]) + size_of(teammate_hand(node, seat))  # it may lead
            if _need_owed(scratch, node, seat, plays) == 0:
                return side_of(seat)
    return UNDECIDED
