"""Depth-first proof-number search, with the numbers of new nodes guessed by `ordering`.

A node has a cost for each side: the work still expected to prove that this side wins. The side on
turn needs one winning move, so its cost is the least among the children. The other side must
answer them all, so its cost is the sum. The search follows the mover's cheapest child, and stays
below it until another child, at any level above, looks much cheaper.

A result is a cost of zero, which no estimate has: it comes only from proofs, by least and by sum.

It keeps its own stack, in `scratch.nodes`, so it does not recurse.
"""

from doudizhu_engine.kernels.deadline import is_past
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel, spliced
from doudizhu_engine.solver.goals import final_winner
from doudizhu_engine.solver.node import (
    DOWN,
    FARMERS,
    LANDLORD,
    NEVER,
    UP,
    has_won,
    make_child,
    mark_won,
    side_of,
    turn_of,
)
from doudizhu_engine.solver.ordering import NODE_COST, estimate, learn
from doudizhu_engine.solver.pruning.bounds import UNDECIDED, sure_winner
from doudizhu_engine.solver.pruning.dominance import list_candidates
from doudizhu_engine.solver.pruning.patterns import describe, infer, store
from doudizhu_engine.solver.transpositions import locate, recall, remember
from doudizhu_engine.solver.wild_moves import MAX_LISTED

TOO_LARGE = -2  # a result: some position has more moves than there is room for
_UNCOSTED = -1
# A sum counts a position once for each path to it, so it can grow exponentially. It stops here,
# short of `NEVER`, which a float32 in the table cannot round it up to.
_MAX_SUM = NEVER // 2
_CLOCK_INTERVAL = 32  # nodes, unless wilds may make each one slow
_PATIENCE = 7  # a child is left when it costs this many times as much as the next best
_HOPELESS = 16  # a side whose win costs this many times its defeat is expected to lose
_SMALL = 64 * NODE_COST


@spliced
def _expand(scratch: Record, node: Record, first: int) -> bool:
    """Make and cost the children of `node`. If one is seen to win, it is the only one kept.

    Three passes put the dearer steps later, and let memory be fetched in the meantime. Returns
    whether there was room for them.
    """
    seat = turn_of(node.state)
    side = side_of(seat)
    scratch.listed_count = list_candidates(scratch, node)
    node.first, node.end = first, first + scratch.listed_count
    if scratch.listed_count >= MAX_LISTED or node.end > len(scratch.nodes):
        return False
    for index in range(first, node.end):
        child = scratch.nodes[index]
        make_child(scratch, node, scratch.listed[index - first], child)
        if has_won(scratch, child, seat):
            winner = final_winner(scratch, child.state, side)
        else:
            winner = sure_winner(scratch, child)
        if winner == UNDECIDED:
            child.cost[LANDLORD] = child.cost[FARMERS] = _UNCOSTED
            locate(scratch, child)
            describe(scratch, child)
        else:
            mark_won(child, winner)
            if winner == side:
                node.first, node.end = index, index + 1
                return True
    fresh = 0
    for index in range(first, node.end):
        child = scratch.nodes[index]
        if child.cost[side] == _UNCOSTED:
            recall(scratch, child)
            infer(scratch, child)
            fresh += child.cost[side] == _UNCOSTED
            if child.cost[side] == 0:
                node.first, node.end = index, index + 1
                return True
    # Where the order of the children hardly matters, they share the costs of the node.
    own, other = node.cost[side], node.cost[1 - side]
    shares = first > 1 and (fresh == 1 or other < min(own // _HOPELESS, _SMALL))
    for index in range(first, node.end):
        child = scratch.nodes[index]
        if child.cost[side] == _UNCOSTED:
            if shares:
                child.cost[side], child.cost[1 - side] = own, max(other // fresh, NODE_COST)
            else:
                estimate(scratch, child)
    return True


@spliced
def _choose_child(scratch: Record, node: Record) -> int:
    """Update the costs of `node`, and return the child to search, with that child's limits set."""
    side = side_of(turn_of(node.state))
    best = first_open = node.first
    least, second, total = NEVER, NEVER, 0
    for index in range(node.first, node.end):
        child = scratch.nodes[index]
        first_open = first_open if total else index
        total = min(total + child.cost[1 - side], _MAX_SUM)
        second = min(second, max(least, child.cost[side]))
        if child.cost[side] < least:
            best, least = index, child.cost[side]
    node.cost[side], node.cost[1 - side] = least, total if least else NEVER
    limit = min(node.limit[side], _PATIENCE * second)
    if 0 < total < least // _HOPELESS:
        # Every move will need refuting. The lowest come first, since they leave the best hands,
        # whose refutations carry over to the rest.
        best, limit = first_open, NEVER
    child = scratch.nodes[best]
    child.limit[side] = limit
    child.limit[1 - side] = node.limit[1 - side] - total + child.cost[1 - side]
    return int(best)


@inner
def _prepare_root(scratch: Record, root: Record) -> None:
    root.limit[LANDLORD] = root.limit[FARMERS] = NEVER
    root.work, root.judged = 0, False
    locate(scratch, root)
    describe(scratch, root)
    recall(scratch, root)


@inner
def _is_still_open(scratch: Record, node: Record) -> bool:
    """Whether `node` needs searching: work done since it was made may have settled it."""
    infer(scratch, node)
    return bool(node.cost[LANDLORD] != 0 and node.cost[FARMERS] != 0)


@kernel
def prove(
    memory: Array, landlord: int, down: int, up: int, state: int, budget: int, deadline: Array
) -> tuple[int, int, int]:
    """Search until a result, `budget` nodes or the deadline.

    Returns the side that succeeds, `UNDECIDED` or `TOO_LARGE`; the most promising move; and the
    nodes expanded. The root stays in `scratch.nodes[0]`, with its children.
    """
    scratch = memory[0]  # Python passes an array far more quickly than a record
    node = scratch.nodes[0]
    node.hands[LANDLORD], node.hands[DOWN], node.hands[UP], node.state = landlord, down, up, state
    _prepare_root(scratch, node)
    at, free, count, entering = 0, 1, 0, True
    while True:
        node = scratch.nodes[at]
        if entering:
            node.work -= count  # and the count is added back on leaving
            count += 1
            if not _expand(scratch, node, free):
                return TOO_LARGE, 0, count
            if (count % _CLOCK_INTERVAL == 0 or scratch.wild) and is_past(deadline):
                budget = 0
        best = _choose_child(scratch, node)
        child = scratch.nodes[best]
        within = node.cost[LANDLORD] < node.limit[LANDLORD]
        if within and node.cost[FARMERS] < node.limit[FARMERS] and count < budget:
            entering = _is_still_open(scratch, child)
            if entering:
                child.parent, at, free = at, best, node.end
            continue
        node.work += count
        remember(scratch, node)
        winner = FARMERS if node.cost[FARMERS] == 0 else UNDECIDED
        winner = LANDLORD if node.cost[LANDLORD] == 0 else winner
        if winner != UNDECIDED:
            store(scratch, node)
            if node.judged:
                learn(scratch, node, winner)
        if at == 0:
            return winner, child.move, count
        at, entering = node.parent, False
