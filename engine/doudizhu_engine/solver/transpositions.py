"""The transposition table: the costs of positions that the search has been through.

An entry holds its whole position rather than a hash, so a hit is never false. It bears the epoch of
the lease that wrote it, and to any other lease it is an empty slot.
"""

import numpy as np

from doudizhu_engine.game.cards import ONES
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.lanes import prefetch
from doudizhu_engine.solver.goals import PLAYS, STATE_BITS
from doudizhu_engine.solver.hashing import mix
from doudizhu_engine.solver.node import DOWN, LANDLORD, UP

_WORK_BITS = 18
_MAX_WORK = (1 << _WORK_BITS) - 1
_WAYS = 2  # a position may sit in either entry of a cache line

EPOCHS = 1 << 63 - STATE_BITS - _WORK_BITS
TABLE_SIZE = 1 << 19
ENTRY = np.dtype(
    [
        ("low", np.int64),  # these two words hold the three hands, and a goal's plays
        ("high", np.int64),
        ("tag", np.int64),  # from the top: epoch, state, work
        ("cost", np.float32, 2),
    ],
    align=True,
)


@inner
def _key(scratch: Record, node: Record) -> tuple[int, int, int]:
    """The last hand fills the spare bits of the other two, where its fours show as 7s."""
    up = node.hands[UP]
    low = node.hands[LANDLORD] | (up & ONES) << 3 | 7 * (up >> 2 & ONES)
    high = node.hands[DOWN] | (up & 2 * ONES) << 2 | node.state & -1 << PLAYS
    return low, high, scratch.epoch << STATE_BITS | node.state & (1 << STATE_BITS) - 1


@inner
def locate(scratch: Record, node: Record) -> None:
    """Work out where `node` is kept, and start to fetch that place."""
    low, high, _ = _key(scratch, node)
    node.slot = mix(low, high, node.state) & TABLE_SIZE - _WAYS
    prefetch(scratch.table[node.slot])


@inner
def recall(scratch: Record, node: Record) -> None:
    """Give `node` the costs that are remembered for it, if any."""
    low, high, stamp = _key(scratch, node)
    for way in range(_WAYS):
        entry = scratch.table[node.slot + way]
        if entry.tag >> _WORK_BITS == stamp and entry.low == low and entry.high == high:
            node.cost[0], node.cost[1] = entry.cost[0], entry.cost[1]
            node.work = entry.tag & _MAX_WORK


@inner
def remember(scratch: Record, node: Record) -> None:
    """Keep `node`, in place of the neighbour that took the least work."""
    low, high, stamp = _key(scratch, node)
    chosen, least = node.slot, _MAX_WORK + 1
    for way in range(_WAYS):
        entry = scratch.table[node.slot + way]
        stale = entry.tag >> _WORK_BITS + STATE_BITS != scratch.epoch
        if stale or (entry.tag >> _WORK_BITS == stamp and entry.low == low and entry.high == high):
            chosen = node.slot + way  # entries fill in order, so `node` is not past a stale one
            break
        if entry.tag & _MAX_WORK < least:
            chosen, least = node.slot + way, entry.tag & _MAX_WORK
    entry = scratch.table[chosen]
    entry.low, entry.high, entry.tag = low, high, stamp << _WORK_BITS | min(node.work, _MAX_WORK)
    entry.cost[0], entry.cost[1] = node.cost[0], node.cost[1]
