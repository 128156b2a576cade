"""Depth-first proof-number search, with the numbers of new nodes guessed by `ordering`.

A node has a cost for each side: the work still expected to prove that this side wins. The side on
turn needs one winning move, so its cost is the least among the children. The other side must
answer them all, so its cost is the sum. The search follows the mover's cheapest child, and stays
below it until another child, at any level above, looks much cheaper.
"""

from doudizhu_engine.catalog import PASS_ROW, PASS_SHAPE
from doudizhu_engine.search.bits import holds
from doudizhu_engine.search.jit import Record, inner, kernel
from doudizhu_engine.search.machine import now_ns
from doudizhu_engine.search.moves import add_moves, body_tops
from doudizhu_engine.search.solver.bounds import UNDECIDED, sure_winner
from doudizhu_engine.search.solver.dominance import dominates, fixed_part
from doudizhu_engine.search.solver.node import (
    DOWN,
    FARMERS,
    LANDLORD,
    NEVER,
    SPRING,
    UP,
    claimant_of,
    make_child,
    mark_won,
    need_of,
    next_seat,
    rank_of,
    shape_of,
    side_of,
    teammate_hand,
    turn_of,
)
from doudizhu_engine.search.solver.ordering import estimate
from doudizhu_engine.search.solver.table import locate, recall, remember

_CLOCK_INTERVAL = 32  # nodes


@inner
def _list_moves(scratch: Record, node: Record) -> int:
    """Fill `scratch.listed` with the moves worth trying, and return how many there are.

    Plays of one shape that allow the same answers differ only in the hand that they leave. Among
    those, a play is dropped if an earlier one leaves a hand that dominates.
    """
    moves, listed, state = scratch.moves, scratch.listed, node.state
    seat, last = turn_of(state), moves.first_row[shape_of(state), rank_of(state)]
    hand, teammate = node.hands[seat], teammate_hand(node, seat)
    one, other = node.hands[next_seat(seat)], node.hands[next_seat(next_seat(seat))]
    kept = alike = answers = 0  # listed[alike:kept] allow the same answers as the play in hand
    shape, tops = PASS_SHAPE, 0
    for index in range(add_moves(moves, hand, last, scratch.forbidden, listed, 0)):
        move = listed[index]
        if moves.shape_of[move] != shape:
            shape, alike = moves.shape_of[move] + 0, kept
            tops = body_tops(moves, one, shape) | body_tops(moves, other, shape)
        if tops & -16 << 4 * moves.rank[move] != answers:
            answers, alike = tops & -16 << 4 * moves.rank[move], kept
        left = hand - moves.cards[move]
        fixed = fixed_part(left)
        for earlier in range(alike, kept):
            better = hand - moves.cards[listed[earlier]]
            if holds(better, fixed) and dominates(better, left, teammate, scratch.forbidden):
                break
        else:
            listed[kept] = move
            kept += 1
    listed[kept] = PASS_ROW
    return kept + (last != PASS_ROW)


@inner
def _final_winner(state: int, finisher: int) -> int:
    """Who succeeds when the side `finisher` has just gone out."""
    if need_of(state) > (state >> SPRING == 1):
        return FARMERS - claimant_of(state)
    return finisher


@inner
def _expand(scratch: Record, node: Record, first: int) -> None:
    """Make and cost the children of `node`. If one is seen to win, it is the only one kept."""
    seat = turn_of(node.state)
    side = side_of(seat)
    node.first, node.end = first, first + _list_moves(scratch, node)
    for index in range(first, node.end):
        child = scratch.nodes[index]
        make_child(scratch.moves, node, scratch.listed[index - first], child)
        if child.hands[seat]:
            child.cost[side] = UNDECIDED
            locate(scratch, child)
        else:
            mark_won(child, _final_winner(child.state, side))
            if child.cost[side] == 0:
                node.first, node.end = index, index + 1
                return
    for index in range(first, node.end):
        child = scratch.nodes[index]
        if child.cost[side] == UNDECIDED:
            winner = sure_winner(scratch, child)
            if winner != UNDECIDED:
                mark_won(child, winner)
            elif not recall(scratch, child):
                estimate(scratch, child)
        if child.cost[side] == 0:
            node.first, node.end = index, index + 1
            return


@inner
def _choose_child(scratch: Record, node: Record) -> int:
    """Update the costs of `node`, and return its cheapest child, with that child's limits set."""
    side = side_of(turn_of(node.state))
    best, least, second, total = node.first, NEVER, NEVER, 0
    for index in range(node.first, node.end):
        child = scratch.nodes[index]
        total = min(total + child.cost[1 - side], NEVER)
        second = min(second, max(least, child.cost[side]))
        if child.cost[side] < least:
            best, least = index, child.cost[side]
    node.cost[side], node.cost[1 - side] = least, total
    child = scratch.nodes[best]
    child.limit[side] = min(node.limit[side], second + (min(second, 1 << 50) * scratch.tune[0] >> 4) + scratch.tune[1] + 1)
    child.limit[1 - side] = node.limit[1 - side] - total + child.cost[1 - side]
    return best


@kernel
def prove(
    scratch: Record, landlord: int, down: int, up: int, state: int, budget: int, deadline: int
) -> tuple[int, int, int]:
    """Search until a result, `budget` nodes or the deadline.

    Returns the side that succeeds or `UNDECIDED`, the most promising move, and the nodes expanded.
    The root stays in `scratch.nodes[0]`, with its children.
    """
    root = scratch.nodes[0]
    root.hands[LANDLORD], root.hands[DOWN], root.hands[UP], root.state = landlord, down, up, state
    root.limit[LANDLORD] = root.limit[FARMERS] = NEVER
    root.work = 0
    locate(scratch, root)
    recall(scratch, root)
    at, free, count, entering = 0, 1, 0, True
    while True:
        node = scratch.nodes[at]
        if entering:
            node.work -= count  # and the count is added back on leaving
            _expand(scratch, node, free)
            count += 1
            if count % _CLOCK_INTERVAL == 0 and now_ns() >= deadline:
                budget = 0
        best = _choose_child(scratch, node)
        child = scratch.nodes[best]
        within = node.cost[LANDLORD] < node.limit[LANDLORD]
        if within and node.cost[FARMERS] < node.limit[FARMERS] and count < budget:
            recall(scratch, child)  # the search may have settled it since it was made
            entering = child.cost[LANDLORD] != 0 and child.cost[FARMERS] != 0
            if entering:
                child.parent, at, free = at, best, node.end
            continue
        node.work += count
        remember(scratch, node)
        if at == 0:
            winner = FARMERS if node.cost[FARMERS] == 0 else UNDECIDED
            return LANDLORD if node.cost[LANDLORD] == 0 else winner, child.move, count
        at, entering = node.parent, False
