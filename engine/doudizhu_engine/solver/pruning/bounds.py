"""Results that follow from counting, with no search.

Each is a strategy for one seat whose teammate, if any, passes whenever it may. Opponents are
credited throughout with every card they hold now, and with plays that the rules may ban, so they
can only do worse than is assumed. No bound applies against wilds.
"""

from doudizhu_engine.game.catalog import PASS_SHAPE
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.solver.goals import claimant_of, need_after_bombs, need_of, out_of_reach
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
    turn_of,
)
from doudizhu_engine.solver.pruning.controls import count_controls
from doudizhu_engine.solver.pruning.waiting import ambushes, wins_race
from doudizhu_engine.solver.splits import find_split

UNDECIDED = -1


@inner
def _runs_out(scratch: Record, node: Record) -> bool:
    """Whether the seat on turn has the lead, or takes it with a single or pair, and goes out."""
    seat, width = turn_of(node.state), shape_of(node.state)
    hand, split, (one, other) = node.hands[seat], node.splits[seat], opponents_of(node, seat)
    if width != PASS_SHAPE:
        if width > PAIR_SHAPE or (split.uncovered > 1 and size_of(hand) > width):
            return False
        rest = split.rest
        tops = at_least(rest, width) ^ at_least(rest, 3) ^ rocket_in(rest) * (width == 1)
        tops &= -16 << 4 * rank_of(node.state)
        if tops * width == hand and tops & tops - 1 == 0:
            return True
        tops &= ~below_top(at_least(one, width) | at_least(other, width))
        if tops == 0 or bombs_in(one) or bombs_in(other):
            return False
        play = width * lowest_card(tops & ~at_least(rest, width + 1) or tops)
        chain, second_chain, split = split.chain, split.second_chain, scratch.spare_split
        split.chain, split.second_chain, split.rest = chain, second_chain, rest - play
        count_controls(scratch, hand - play, one, other, excused(scratch, seat), split)
    return bool(split.runs_out)


@inner
def _set_aside(split: Record, count: int) -> None:
    """Take out of `split` the cards that a handicap excuses: its lowest singles, or else cards."""
    for _ in range(count):
        singles = at_least(split.rest, 1) ^ at_least(split.rest, 2) ^ rocket_in(split.rest)
        split.rest -= lowest_card(singles or split.rest)
        split.stranded &= split.stranded - 1  # whichever cards stay, each frees one at most


@inner
def _counts_hold(scratch: Record, node: Record, seat: int) -> bool:
    """Whether every card may be taken at face value. Four wilds alone could only be a bomb."""
    one, other = opponents_of(node, seat)
    return not (one | other) & scratch.wild and size_of(node.hands[seat] & scratch.wild) < BOMB_SIZE


@inner
def _need_owed(node: Record, seat: int) -> int:
    """The need that `seat` must meet with bombs on its way out, for that to be a success."""
    return need_of(node.state) if side_of(seat) == claimant_of(node.state) else 0


@inner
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
        if step == 0 and _runs_out(scratch, node) and _counts_hold(scratch, node, seat):
            bombs = split.rest & ~scratch.wild  # running out plays them all
            if need_after_bombs(scratch, _need_owed(node, seat), bombs) == 0:
                return side_of(seat)
    for seat in range(seats):
        waits = node.splits[seat].exposed <= 1 and ambushes(scratch, node, seat)
        waits = waits or wins_race(scratch, node, seat)
        if waits and _need_owed(node, seat) == 0 and _counts_hold(scratch, node, seat):
            return side_of(seat)
    return UNDECIDED
