"""What the search remembers: a transposition table, and shelves of hands known to lose.

Both hold whole positions rather than hashes, so a hit is never false. Each entry bears the epoch of
the lease that wrote it, and to any other lease it is an empty slot.
"""

import numpy as np

from doudizhu_engine.cards import ONES
from doudizhu_engine.search.bits import holds, size_of
from doudizhu_engine.search.jit import Record, inner
from doudizhu_engine.search.solver.dominance import dominates, fixed_part
from doudizhu_engine.search.solver.lanes import prefetch
from doudizhu_engine.search.solver.node import (
    DOWN,
    LANDLORD,
    SEATS,
    STATE_BITS,
    UP,
    mark_won,
    next_seat,
    side_of,
    teammate_hand,
)

WORK_BITS = 22
MAX_WORK = (1 << WORK_BITS) - 1
EPOCHS = 1 << 63 - STATE_BITS - WORK_BITS
TABLE_SIZE = 1 << 20
SHELF_COUNT = 1 << 17
_WAYS = 4  # a position may sit in any of this many neighbouring entries
_SHELF_SIZE = 13
_MAX_COST = (1 << 31) - 1
_MIXES = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85)

ENTRY = np.dtype(
    [
        ("low", np.int64),  # these two words hold the three hands
        ("high", np.int64),
        ("tag", np.int64),  # from the top: epoch, state, work
        ("cost", np.int32, 2),
    ],
    align=True,
)
# The hands of one size with which a seat lost, all else in the position being the same.
SHELF = np.dtype(
    [
        ("next_hand", np.int64),
        ("previous_hand", np.int64),
        ("tag", np.int64),  # from the top: epoch, state, seat, size
        ("hands", np.int64, _SHELF_SIZE),  # the latest first, ending at a zero
    ],
    align=True,
)


@inner
def _hash(one: int, other: int, tag: int) -> int:
    mixed = one * _MIXES[0] + (other ^ other >> 29) * _MIXES[1] + tag * _MIXES[2]
    return (mixed ^ mixed >> 32) * _MIXES[0] >> 32


@inner
def _key(node: Record) -> tuple[int, int]:
    """Three hands in two words. The last fills the spare bits, and its fours show as 7s."""
    up = node.hands[UP]
    low = node.hands[LANDLORD] | (up & ONES) << 3 | 7 * (up >> 2 & ONES)
    return low, node.hands[DOWN] | (up & 2 * ONES) << 2


@inner
def _stamp(scratch: Record, node: Record) -> int:
    return int(scratch.epoch << STATE_BITS | node.state)


@inner
def _shelf_key(node: Record, seat: int) -> tuple[int, int, int]:
    following = next_seat(seat)
    label = size_of(node.hands[seat]) << 2 | seat
    return node.hands[following], node.hands[next_seat(following)], label


@inner
def locate(scratch: Record, node: Record) -> None:
    """Work out where `node` is kept, and start to fetch those places."""
    low, high = _key(node)
    node.slot = _hash(low, high, node.state) & TABLE_SIZE - _WAYS
    prefetch(scratch.table[node.slot])
    prefetch(scratch.table[node.slot + _WAYS // 2])
    for seat in range(SEATS if node.hands[UP] else UP):
        one, other, label = _shelf_key(node, seat)
        node.shelves[seat] = _hash(one, other, label << STATE_BITS | node.state) & SHELF_COUNT - 1
        prefetch(scratch.shelves[node.shelves[seat]])


@inner
def _is_outdone(scratch: Record, node: Record, seat: int) -> bool:
    """Whether `seat` has already lost here with a hand at least as good."""
    shelf = scratch.shelves[node.shelves[seat]]
    one, other, label = _shelf_key(node, seat)
    tag = _stamp(scratch, node) << WORK_BITS | label
    if shelf.tag != tag or shelf.next_hand != one or shelf.previous_hand != other:
        return False
    hand, teammate = node.hands[seat], teammate_hand(node, seat)
    fixed = fixed_part(hand)
    for index in range(_SHELF_SIZE):
        lost = shelf.hands[index]
        if lost == 0:
            break
        if holds(lost, fixed) and dominates(lost, hand, teammate, scratch.forbidden):
            return True
    return False


@inner
def _shelve(scratch: Record, node: Record, seat: int) -> None:
    shelf = scratch.shelves[node.shelves[seat]]
    one, other, label = _shelf_key(node, seat)
    tag = _stamp(scratch, node) << WORK_BITS | label
    if shelf.tag != tag or shelf.next_hand != one or shelf.previous_hand != other:
        shelf.tag, shelf.next_hand, shelf.previous_hand, shelf.hands[0] = tag, one, other, 0
    carried = node.hands[seat]
    for index in range(_SHELF_SIZE):
        shelf.hands[index], carried = carried, shelf.hands[index]
        if shelf.hands[index] == 0:
            break


@inner
def recall(scratch: Record, node: Record) -> bool:
    """Give `node` the costs that are remembered for it, and say whether there were any."""
    (low, high), stamp, found = _key(node), _stamp(scratch, node), False
    for slot in range(node.slot, node.slot + _WAYS):
        entry = scratch.table[slot]
        if entry.tag >> WORK_BITS == stamp and entry.low == low and entry.high == high:
            found, node.work = True, entry.tag & MAX_WORK
            for side in range(2):
                node.cost[side] = entry.cost[side]
                if entry.cost[side] == 0:
                    mark_won(node, side)
                    return True
    for seat in range(SEATS if node.hands[UP] else UP):
        if _is_outdone(scratch, node, seat):
            mark_won(node, 1 - side_of(seat))
            return True
    return found


@inner
def remember(scratch: Record, node: Record) -> None:
    """Keep `node`, in place of the neighbour that took the least work."""
    (low, high), stamp = _key(node), _stamp(scratch, node)
    chosen, least = node.slot, MAX_WORK + 1
    for slot in range(node.slot, node.slot + _WAYS):
        entry = scratch.table[slot]
        stale = entry.tag >> WORK_BITS + STATE_BITS != scratch.epoch
        if stale or (entry.tag >> WORK_BITS == stamp and entry.low == low and entry.high == high):
            chosen = slot  # entries fill in order, so none of this epoch lies past a stale one
            break
        if entry.tag & MAX_WORK < least:
            chosen, least = slot, entry.tag & MAX_WORK
    entry = scratch.table[chosen]
    entry.low, entry.high, entry.tag = low, high, stamp << WORK_BITS | min(node.work, MAX_WORK)
    for side in range(2):
        entry.cost[side] = min(node.cost[side], _MAX_COST)
    for seat in range(SEATS if node.hands[UP] else UP):
        if node.cost[1 - side_of(seat)] == 0:
            _shelve(scratch, node, seat)
