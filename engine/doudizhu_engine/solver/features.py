"""A position as the ordering network sees it: each seat's split, ranked against the other hands."""

from itertools import accumulate

from doudizhu_engine.game.catalog import PASS_SHAPE
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.machine import popcount, trailing_zeros
from doudizhu_engine.kernels.moves import PASS_MOVE, body_tops, move_rank, move_shape
from doudizhu_engine.solver.hands import rocket_in
from doudizhu_engine.solver.node import (
    SEATS,
    UP,
    next_seat,
    owner_of,
    rank_of,
    shape_of,
    turn_of,
)
from doudizhu_engine.solver.splits import FIRST_CHAIN_SHAPE

INPUT_VERSION = 1
# Each seat has a block of features, made of these sections.
LAYOUT = (4 * 4 * 6 * 6, 4 * 3 * 8 * 8, 21 * 2, 8 * 8 * 2, 3 * 3 * 4, 7 * 6 * 4)
_ABOVE, _BELOW, _SIZE, _CONTROL, _CHAIN, _TRICK, _BLOCK = accumulate(LAYOUT, initial=0)
FEATURE_COUNT = SEATS * _BLOCK
MAX_FEATURES = SEATS * (2 * 15 + 5)
HEAD_COUNT = 2 * SEATS * SEATS


@inner
def head_of(node: Record) -> int:
    """Which upper layers judge `node`: by the number of hands, the turn and the trick's owner."""
    group = 0 if node.hands[UP] else SEATS
    return (group + turn_of(node.state)) * SEATS + owner_of(node.state)


@inner
def _standing(hand: int, rest: int, width: int, shift: int) -> tuple[int, int]:
    """How another hand's plays lie above a group, (0 to 5), and below or level with it (0 to 7)."""
    rivals = at_least(hand, width) >> shift
    above = popcount(rivals >> 4) + popcount(at_least(hand, 2 * width) >> shift + 4)
    below = popcount((at_least(rest, width) ^ at_least(rest, width + 1)) & (1 << shift) - 1)
    return min(above, 5), 2 * min(below, 3) + (rivals & 1)


@inner
def _chain_feature(moves: Record, chain: int, one: int, other: int) -> int:
    shape, shift = move_shape(chain), 4 * move_rank(chain)
    beaten = 2 * (body_tops(moves, one, shape) >> shift > 1)
    beaten += body_tops(moves, other, shape) >> shift > 1
    length = min(max(moves.body_length[shape] - 4, 0), 2)
    return int(_CHAIN + ((moves.body_width[shape] - 1) * 3 + length) * 4 + beaten)


@inner
def _trick_feature(moves: Record, hand: int, rest: int, state: int) -> int:
    """How many answers a hand has to the play on the table, and how many of them break nothing."""
    shape, shift = shape_of(state), 4 * rank_of(state) + 4
    answers = body_tops(moves, hand, shape) >> shift
    whole = at_least(rest, moves.body_width[shape]) ^ at_least(rest, moves.body_width[shape] + 1)
    kind = min(shape, FIRST_CHAIN_SHAPE)
    clean = popcount(answers & whole >> shift)
    return _TRICK + (kind * 6 + min(popcount(answers), 5)) * 4 + min(clean, 3)


@inner
def list_features(scratch: Record, node: Record) -> int:
    """Fill `scratch.features` from `node.splits`, and return how many there are."""
    out, count = scratch.features, 0
    for seat in range(SEATS if node.hands[UP] else UP):
        hand, split, block = node.hands[seat], node.splits[seat], seat * _BLOCK
        after, before = next_seat(seat), next_seat(next_seat(seat))
        one, other = node.hands[after], node.hands[before]
        one_rest = node.splits[after].rest if one else 0
        other_rest = node.splits[before].rest if other else 0
        groups = at_least(split.rest, 1)
        while groups:
            shift = trailing_zeros(groups)
            groups &= groups - 1
            width = split.rest >> shift & 7
            one_above, one_below = _standing(one, one_rest, width, shift)
            other_above, other_below = _standing(other, other_rest, width, shift)
            own_above, own_below = _standing(split.rest, split.rest, width, shift)
            place = (width - 1) * 4 + min(own_above, 3)
            out[count] = block + _ABOVE + (place * 6 + one_above) * 6 + other_above
            place = (width - 1) * 3 + min(own_below >> 1, 2)
            out[count + 1] = block + _BELOW + (place * 8 + one_below) * 8 + other_below
            count += 2
        control = min(split.exposed, 7) * 8 + min(max(split.uncovered + 2, 0), 7)
        out[count] = block + _SIZE + 2 * size_of(hand) + (rocket_in(hand) != 0)
        out[count + 1] = block + _CONTROL + 2 * control + split.runs_out
        count += 2
        for chain in (split.chain, split.second_chain):
            if chain != PASS_MOVE:
                out[count] = block + _chain_feature(scratch.moves, chain, one, other)
                count += 1
        if shape_of(node.state) != PASS_SHAPE:
            out[count] = block + _trick_feature(scratch.moves, hand, split.rest, node.state)
            count += 1
    return count
