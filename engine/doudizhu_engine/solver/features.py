"""A position as the ordering network sees it: each seat's split, ranked against the other hands."""

from itertools import accumulate

import numpy as np

from doudizhu_engine.game.cards import ONES, RANK_COUNT
from doudizhu_engine.game.catalog import MAX_HAND, PASS_SHAPE
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner
from doudizhu_engine.kernels.lanes import wrapping_product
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

INPUT_VERSION = 2
# Each seat has a block of features, made of these sections.
LAYOUT = (4 * 4 * 6 * 6, 4 * 3 * 8 * 8, (MAX_HAND + 1) * 2, 8 * 8 * 2, 3 * 3 * 4, 7 * 6 * 4)
_ABOVE, _BELOW, _SIZE, _CONTROL, _CHAIN, _TRICK, _BLOCK = accumulate(LAYOUT, initial=0)
FEATURE_COUNT = SEATS * _BLOCK
MAX_FEATURES = SEATS * (2 * RANK_COUNT + 5)
HEAD_COUNT = 2 * SEATS * SEATS
_WIDTHS = 4
# How a hand stands to a group of each width and rank, as words with four bits a rank.
PROFILE = np.dtype(
    [
        ("hand", np.int64),
        ("rest", np.int64),  # of its split
        ("above", np.int64, _WIDTHS),  # its plays that beat the group, up to 5
        ("below", np.int64, _WIDTHS),  # twice its lower groups, up to 3, and 1 for a level play
        # For a group of its own: the width, joined with like counts from `rest`.
        ("own_above", np.int64, _WIDTHS),
        ("own_below", np.int64, _WIDTHS),
    ]
)


@inner
def head_of(node: Record) -> int:
    """Which upper layers judge `node`: by the number of hands, the turn and the trick's owner."""
    group = 0 if node.hands[UP] else SEATS
    return (group + turn_of(node.state)) * SEATS + owner_of(node.state)


@inner
def _count_above(ranks: int) -> int:
    """By rank, in four bits each, how many of a set of ranks lie above it."""
    return int(popcount(ranks) * ONES - wrapping_product(ranks, ONES) & 15 * ONES)


@inner
def _capped(counts: int, most: int) -> int:
    """Counts of four bits, each cut down to `most`, which is under 8."""
    over = (counts | (counts & 7 * ONES) + (7 - most) * ONES) >> 3 & ONES
    return counts & ~(15 * over) | most * over


@inner
def _set_profile(profile: Record, hand: int, rest: int) -> None:
    profile.hand, profile.rest = hand, rest
    for index in range(_WIDTHS):
        width = index + 1
        rivals, own = at_least(hand, width), at_least(rest, width)
        above = _capped(_count_above(rivals), 5) + _count_above(at_least(hand, 2 * width))
        own_above = _capped(_count_above(own), 3) + _count_above(at_least(rest, 2 * width))
        below = _capped(wrapping_product(own ^ at_least(rest, width + 1), ONES << 4), 3)
        profile.above[index], profile.below[index] = _capped(above, 5), 2 * below + rivals
        profile.own_above[index] = 4 * index * ONES + _capped(own_above, 3)
        profile.own_below[index] = 3 * index * ONES + _capped(below, 2)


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
    out, profiles, count = scratch.features, scratch.profiles, 0
    for seat in range(SEATS):
        hand = node.hands[seat]
        rest = node.splits[seat].rest if hand else 0
        if profiles[seat].hand != hand or profiles[seat].rest != rest:  # a move changes only one
            _set_profile(profiles[seat], hand, rest)
    for seat in range(SEATS if node.hands[UP] else UP):
        hand, split, block = node.hands[seat], node.splits[seat], seat * _BLOCK
        after, before = next_seat(seat), next_seat(next_seat(seat))
        one, other = node.hands[after], node.hands[before]
        own, theirs, others = profiles[seat], profiles[after], profiles[before]
        groups = at_least(split.rest, 1)
        while groups:
            shift = trailing_zeros(groups)
            groups &= groups - 1
            index = (split.rest >> shift) - 1 & _WIDTHS - 1
            place = (own.own_above[index] >> shift & 15) * 6 + (theirs.above[index] >> shift & 15)
            out[count] = block + _ABOVE + place * 6 + (others.above[index] >> shift & 15)
            place = (own.own_below[index] >> shift & 15) * 8 + (theirs.below[index] >> shift & 15)
            out[count + 1] = block + _BELOW + place * 8 + (others.below[index] >> shift & 15)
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
