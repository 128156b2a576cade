"""One good way to split a hand: up to two chains, with the rest played rank by rank.

The bounds hold for any split, so this one only has to be quick. It depends on nothing but the hand
and the banned chains, which both go in its key, so the cache never needs clearing.
"""

import numpy as np

from doudizhu_engine.game.cards import CHAIN_RANKS, ONES
from doudizhu_engine.game.catalog import SHAPES
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.lanes import wrapping_product
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import PASS_MOVE, body_tops, move_cards, move_shape, reading
from doudizhu_engine.solver.hands import (
    chained_ranks,
    has_plane,
    rocket_in,
    straight_ranks,
)
from doudizhu_engine.solver.hashing import MIXES

_CHAIN_TYPES = (PlayType.STRAIGHT, PlayType.PAIR_CHAIN, PlayType.PLANE)
_CHAIN_SHAPES = [index for index, shape in enumerate(SHAPES) if shape.type in _CHAIN_TYPES]
FIRST_CHAIN_SHAPE, END_CHAIN_SHAPE = _CHAIN_SHAPES[0], _CHAIN_SHAPES[-1] + 1
_FIRST_CHAIN_BAN = TYPE_INDEX[PlayType.STRAIGHT]  # the other two follow it
_CACHE_BITS = 15
_PLAY_COST, _SINGLE_COST, _BOMB_WORTH = 4, 1, 6

MAX_CHAINS = 1 + 36 + 52 + 45  # no chain, straights, pair chains and planes
SPLIT_CACHE_SIZE = 1 << _CACHE_BITS
CACHED_SPLIT = np.dtype(
    [("key", np.int64), ("stranded", np.int64), ("chain", np.int64), ("second_chain", np.int64)],
    align=True,
)
SPLIT = np.dtype(
    [
        ("rest", np.int64),
        ("stranded", np.int64),  # ranks: any split has as many singles at or below each of them
        ("chain", np.int64),  # a move, or PASS_MOVE
        ("second_chain", np.int64),
        # Filled in by `controls`:
        ("exposed", np.int8),  # plays
        ("long_exposed", np.int8),  # those that are not singles or pairs
        ("uncovered", np.int8),  # those after which the hand cannot take the lead back
        ("plays", np.int8),  # the most that it makes if it runs out
        ("runs_out", np.bool_),  # whether it surely wins from a lead
    ],
    align=True,
)


@inner
def plane_length(moves: Record, chain: int) -> int:
    shape = move_shape(chain)
    return int(moves.body_length[shape]) if moves.body_width[shape] == 3 else 0


@inner
def _split_cost(moves: Record, rest: int, one: int, other: int) -> int:
    held, pairs = popcount(at_least(rest, 1) & CHAIN_RANKS), at_least(rest, 2) & CHAIN_RANKS
    trios, fours = popcount(at_least(rest, 3)), popcount(at_least(rest, 4))
    carriers = trios - fours + plane_length(moves, one) + plane_length(moves, other)
    plays = (one != PASS_MOVE) + (other != PASS_MOVE) + trios + max(held - trios - carriers, 0)
    singles = held - popcount(pairs)
    return _PLAY_COST * plays + _SINGLE_COST * singles - (_PLAY_COST + _BOMB_WORTH) * fours


@inner
def _lone_singles(rest: int) -> int:
    """The singles of `rest` that are left once its trios and fours have carried off the lowest."""
    singles = at_least(rest, 1) ^ at_least(rest, 2) ^ rocket_in(rest)
    for _ in range(popcount(at_least(rest, 3)) + popcount(at_least(rest, 4))):
        singles &= singles - 1
    return singles


@inner
def _higher_of(one: int, other: int) -> int:
    """The higher of two sets' lowest ranks, then of their second lowest, until one runs out."""
    higher = 0
    while one and other:
        higher |= max(one & -one, other & -other)
        one, other = one & one - 1, other & other - 1
    return higher


@subroutine
def _choose_chains(scratch: Record, hand: int, entry: Record) -> None:
    moves, count, exhausted = scratch.moves, 1, 0
    scratch.chains[0] = PASS_MOVE
    for shape in range(FIRST_CHAIN_SHAPE, END_CHAIN_SHAPE):
        if moves.body_width[shape] == exhausted:
            continue
        tops = body_tops(moves, hand, shape)
        exhausted = 0 if tops else moves.body_width[shape]  # no longer chain can follow
        while tops:
            row = moves.first_row[shape, lowest_rank(tops)]
            scratch.chains[count] = reading(shape, lowest_rank(tops)) | moves.cards[row]
            tops &= tops - 1
            count += moves.needs[row] & scratch.forbidden == 0
    least, entry.stranded = 1 << 30, ONES
    for index in range(count):
        for earlier in range(index + 1):
            one, other = scratch.chains[index], scratch.chains[earlier]
            if holds(hand - move_cards(one), move_cards(other)):
                rest = hand - move_cards(one) - move_cards(other)
                if other != PASS_MOVE and straight_ranks(rest):
                    entry.stranded = 0  # a third straight might do better
                entry.stranded = _higher_of(entry.stranded, _lone_singles(rest))
                cost = _split_cost(moves, rest, one, other)
                if cost < least:
                    least, entry.chain, entry.second_chain = cost, one, other


@inner
def find_split(scratch: Record, hand: int, split: Record) -> None:
    split.chain = split.second_chain = PASS_MOVE
    split.rest = hand
    if chained_ranks(hand) or has_plane(hand):
        key = hand << 3 | scratch.forbidden >> _FIRST_CHAIN_BAN & 7
        entry = scratch.split_cache[
            wrapping_product(key, MIXES[0]) >> 64 - _CACHE_BITS & SPLIT_CACHE_SIZE - 1
        ]
        if entry.key != key:
            entry.key = key
            _choose_chains(scratch, hand, entry)
        split.chain, split.second_chain = entry.chain, entry.second_chain
        split.rest -= move_cards(entry.chain) + move_cards(entry.second_chain)
        split.stranded = entry.stranded
    else:
        split.stranded = _lone_singles(hand)
