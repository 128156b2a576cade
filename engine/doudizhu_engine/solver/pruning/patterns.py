"""Results that carry over to every position of the same pattern.

Ranks matter only for what beats what, and for what forms a chain. So a position comes down to a
*pattern*, which is the farmers' hands with unused ranks closed up and the landlord's groups with no
ranks at all, and a *standing*, which places each of those groups among the farmers' ranks.

Within a pattern, a landlord whose groups all stand at least as high can copy any strategy group for
group: its plays beat all that they did, and allow no new answer. So a win holds for every higher
standing, and a loss for every lower one. The copy keeps the size of each hand, the kind of each
bomb and the number of plays, so it serves under a handicap and for any goal. Wilds would join ranks
that a pattern keeps apart, so a position has a pattern only once they are gone.
"""

import numpy as np

from doudizhu_engine.game.cards import CHAIN_RANKS
from doudizhu_engine.kernels.bits import at_least
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.lanes import prefetch
from doudizhu_engine.kernels.machine import popcount, trailing_zeros
from doudizhu_engine.kernels.moves import body_tops
from doudizhu_engine.kernels.shapes import ROCKET_SHAPE
from doudizhu_engine.solver.goals import PLAYS, STATE_BITS
from doudizhu_engine.solver.hands import chained_ranks, rocket_in
from doudizhu_engine.solver.hashing import mix
from doudizhu_engine.solver.node import (
    DOWN,
    FARMERS,
    LANDLORD,
    PATTERN_FIELDS,
    RANK,
    UP,
    mark_won,
    next_seat,
    owner_of,
    rank_of,
    shape_of,
    turn_of,
)

BUCKET_COUNT = 1 << 19
_BUCKET_SIZE = 5  # which fills a cache line
_NO_BUCKET = -1
_TRICK_BITS = _LINK_BITS = 16
_FIELD_BITS = 6  # a standing has a field for each group, whose top bit shows a borrow
_MAX_GROUPS = 10
_GUARDS = sum(1 << _FIELD_BITS * (field + 1) - 1 for field in range(_MAX_GROUPS))
_USED, _WON = 1 << 60, 1 << 61

BUCKET = np.dtype(
    [
        *PATTERN_FIELDS,
        ("standings", np.int64, _BUCKET_SIZE),  # the latest first, ending at a zero
    ],
    align=True,
)


@inner
def _links(hand: int) -> int:
    """The ranks that some chain in `hand` may join to the rank above."""
    chained, trios = chained_ranks(hand), at_least(hand, 3) & CHAIN_RANKS
    return chained & chained >> 4 | trios & trios >> 4


@inner
def _farmers_pattern(down: int, up: int) -> tuple[int, int]:
    """A code for how each rank is shared, and a bit for whether it links to the next."""
    shares = down + 5 * up - at_least(up, 2) - 2 * at_least(up, 3) - 3 * at_least(up, 4)
    ranks, linked = at_least(down + up, 1), _links(down) | _links(up)
    codes = links = 0
    while ranks:
        shift = trailing_zeros(ranks)
        ranks &= ranks - 1
        codes = codes << 4 | shares >> shift & 15
        links = links << 1 | linked >> shift & 1
    return codes, links << 1 | (rocket_in(down) | rocket_in(up) != 0)


@inner
def _add_standings(standing: int, groups: int, rivals: int) -> int:
    while groups:
        under = (groups & -groups) - 1
        groups &= groups - 1
        place = popcount(rivals & under) + popcount(rivals & 2 * under + 1)
        standing = standing << _FIELD_BITS | place
    return standing


@inner
def _landlord_pattern(hand: int, singles: int, pairs: int, ordered: int) -> int:
    """Loose singles and pairs never meet each other, so only their number counts, not order."""
    linked, pattern = _links(hand), 1
    while ordered:
        shift = trailing_zeros(ordered)
        ordered &= ordered - 1
        pattern = pattern << 3 | (hand >> shift & 3) << 1 | linked >> shift & 1
    pattern = (pattern << 4 | popcount(pairs)) << 4 | popcount(singles)
    return pattern << 1 | (rocket_in(hand) != 0)


@inner
def _trick_pattern(moves: Record, node: Record, singles: int, pairs: int) -> int:
    """The play on the table matters only for which plays of the seats yet to speak can beat it."""
    answers, seat = 0, turn_of(node.state)
    while seat != owner_of(node.state):
        tops = body_tops(moves, node.hands[seat], shape_of(node.state))
        tops &= -16 << 4 * rank_of(node.state)
        answers = answers << 4 | popcount(tops)
        if seat == LANDLORD:
            answers = (answers << 4 | popcount(tops & singles)) << 4 | popcount(tops & pairs)
        seat = next_seat(seat)
    return answers


@subroutine
def describe(scratch: Record, node: Record) -> None:
    """Work out the pattern and standing of `node`, and start to fetch its bucket."""
    hand, down, up = node.hands[LANDLORD], node.hands[DOWN], node.hands[UP]
    held = at_least(hand, 1) ^ rocket_in(hand)
    node.bucket = _NO_BUCKET
    wild = (hand | down | up) & scratch.wild or shape_of(node.state) > ROCKET_SHAPE
    if wild or popcount(held) > _MAX_GROUPS:
        return
    ordered = chained_ranks(hand) | at_least(hand, 3)
    pairs = at_least(hand, 2) & ~ordered
    singles = held ^ pairs ^ ordered
    codes, links = _farmers_pattern(down, up)
    groups = _landlord_pattern(hand, singles, pairs, ordered) << _TRICK_BITS
    groups |= _trick_pattern(scratch.moves, node, singles, pairs) | node.state & -1 << PLAYS
    state = links << STATE_BITS | node.state & (1 << STATE_BITS) - 1 & ~(15 << RANK)
    node.bucket = mix(codes, groups, state) & BUCKET_COUNT - 1
    prefetch(scratch.buckets[node.bucket])
    node.codes, node.groups = codes, groups
    node.stamp = scratch.epoch << _LINK_BITS + STATE_BITS | state
    rivals = at_least(down + up, 1)
    standing = _add_standings(_add_standings(0, singles, rivals), pairs, rivals)
    node.standing = _add_standings(standing, ordered, rivals)


@inner
def _holds_pattern(bucket: Record, node: Record) -> bool:
    same_hands = bucket.codes == node.codes and bucket.groups == node.groups
    return bool(same_hands and bucket.stamp == node.stamp)


@inner
def _implies(known: int, standing: int) -> bool:
    """Whether the result kept as `known` also holds at `standing`."""
    higher, lower = (standing, known) if known & _WON else (known, standing)
    return (higher | _GUARDS) - lower & _GUARDS == _GUARDS


@subroutine
def infer(scratch: Record, node: Record) -> None:
    """Settle `node` from a result of the same pattern, if there is one that carries over."""
    if node.bucket == _NO_BUCKET or not _holds_pattern(scratch.buckets[node.bucket], node):
        return
    for index in range(_BUCKET_SIZE):
        known = scratch.buckets[node.bucket].standings[index]
        if known == 0:
            break
        if _implies(known, node.standing):
            mark_won(node, LANDLORD if known & _WON else FARMERS)
            break


@inner
def store(scratch: Record, node: Record) -> None:
    """Keep a settled node, in place of a result that it implies or else the oldest."""
    if node.bucket == _NO_BUCKET:
        return
    bucket = scratch.buckets[node.bucket]
    if not _holds_pattern(bucket, node):
        bucket.codes, bucket.groups, bucket.stamp = node.codes, node.groups, node.stamp
        for index in range(_BUCKET_SIZE):
            bucket.standings[index] = 0
    result = carried = node.standing | _USED | (_WON if node.cost[LANDLORD] == 0 else 0)
    for index in range(_BUCKET_SIZE):
        bucket.standings[index], carried = carried, bucket.standings[index]
        if carried == 0 or _implies(result, carried):
            break
