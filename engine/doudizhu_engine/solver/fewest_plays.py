"""The fewest plays in which each part of a hand can go out, if nobody interferes.

No win is quicker than that. A part's place in the table is a number with one digit for each rank
of the hand. While the table is built, a set of parts is an integer with a bit for each place, so
one shift adds a play to all of them.
"""

from collections.abc import Iterable
from functools import reduce
from operator import and_, or_

import numpy as np

from doudizhu_engine.game.cards import RANK_COUNT, size_of
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.bits import count_of
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array, Record, subroutine

_PAIRS = MAX_HAND - RANK_COUNT
_MAX_PARTS = 3**_PAIRS * 2 ** (RANK_COUNT - _PAIRS)  # of a hand with every rank
FEWEST_PLAYS = np.dtype(
    [("strides", np.int64, RANK_COUNT), ("plays", np.uint8, _MAX_PARTS)], align=True
)


@subroutine
def fewest_plays(table: Record, part: int) -> int:
    place = 0
    for rank in range(RANK_COUNT):
        place += count_of(part, rank) * table.strides[rank]
    return int(np.int64(table.plays[place]))


def fill_table(
    table: Record, hand: int, leads: Iterable[int] | None, allowance: int, deadline: Array
) -> int:
    """Returns the entry of the whole hand, which is out once it is down to `allowance` cards.

    `leads` are packed cards. With none, or no time to go through them, any cards count as one play.
    """
    held = [count_of(hand, rank) for rank in range(RANK_COUNT)]
    *strides, size = np.cumprod([1, *(count + 1 for count in held)]).tolist()
    units = [1 << 4 * rank for rank, count in enumerate(held) if count]
    # By some cards of one rank: the parts that have room for them, and how far they move a part.
    groups: dict[int, tuple[int, int]] = {}
    for rank, (count, stride) in enumerate(zip(held, strides, strict=True)):
        for added in range(1, count + 1):
            room, width = (1 << (count + 1 - added) * stride) - 1, (count + 1) * stride
            while width < size:
                room, width = room | room << width, 2 * width
            groups[added << 4 * rank] = room, added * stride

    out, every_part = 1, (1 << size) - 1
    for _ in range(allowance):
        out = reduce(or_, ((out & groups[unit][0]) << groups[unit][1] for unit in units), out)
    within = [out] * (size_of(hand) if leads else 1)  # by a number of plays, the parts that go out
    for cards in sorted(leads or (), key=size_of):
        if expired(deadline):
            within = [out]
            break
        rooms, shifts = zip(*(groups[cards & 7 * u] for u in units if cards & 7 * u), strict=True)
        room, shift = reduce(and_, rooms), sum(shifts)
        for plays in range(1, len(within)):
            within[plays] |= (within[plays - 1] & room) << shift
        while within[-1] == every_part:
            within.pop()
    left = b"".join((every_part ^ parts).to_bytes(size // 8 + 1, "little") for parts in within)
    rows = np.frombuffer(left, np.uint8).reshape(len(within), -1)
    table["strides"] = strides
    table["plays"][:size] = np.unpackbits(rows, 1, size, "little").sum(0, np.uint8)
    return int(table["plays"][size - 1])
