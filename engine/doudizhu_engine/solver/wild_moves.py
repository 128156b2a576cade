"""Every move with wild cards: each distinct set of cards, in each of its readings.

None may be left out. Even a wild that takes the place of a card in hand can be right, since the
card that stays may be the higher single, or make a hard bomb. So each row of the catalog is paid
for in every way, and the repeats, from wilds that stand for different kickers, are dropped.
"""

import numpy as np

from doudizhu_engine.game.cards import JOKERS
from doudizhu_engine.game.catalog import PASS_SHAPE
from doudizhu_engine.game.shape import BOMB_SIZE, TIER_INDEX, Tier
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of, without
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.moves import reading
from doudizhu_engine.kernels.shapes import BOMB_SHAPE, GREAT_SHAPE, ROCKET_SHAPE
from doudizhu_engine.solver.hands import lowest_card
from doudizhu_engine.solver.hashing import mix

MAX_LISTED = 1 << 13  # this many moves stand for "too many"
_MAX_TRIES = 1 << 19  # and so do this many tries, which take some milliseconds
_SOFT, _HARD, _MIXED, _PURE = (
    TIER_INDEX[tier] for tier in (Tier.SOFT, Tier.HARD, Tier.MIXED, Tier.PURE)
)
_SLOTS = 2 * MAX_LISTED

# A hash set of the listed moves. A slot is in use only if the two point at each other, so it never
# needs clearing.
LISTED_SET = np.dtype([("place", np.int16, _SLOTS), ("slot", np.int16, MAX_LISTED)])


@inner
def _add_if_new(scratch: Record, move: int, count: int) -> int:
    known, slot = scratch.listed_set, mix(move, move, move) & _SLOTS - 1
    while known.place[slot] < count and known.slot[known.place[slot]] == slot:
        if scratch.listed[known.place[slot]] == move:
            return count
        slot = slot + 1 & _SLOTS - 1
    scratch.listed[count], known.place[slot], known.slot[count] = move, count, slot
    return count + 1


@inner
def _next_part(part: int, whole: int, most: int) -> int:
    """The part of `whole` that follows `part`, of those with at most `most` cards. 0 at the end."""
    room = at_least(whole - part, 1)
    while room:
        card = room & -room
        if size_of(part & -card) < most:
            return (part & -card) + card
        room -= card
    return 0


@inner
def _may_read(scratch: Record, cards: int, shape: int, rank: int) -> bool:
    """Whether `cards`, whose natural ones fit a row of this shape and rank, have that reading."""
    moves, natural = scratch.moves, cards & ~scratch.wild
    if shape < BOMB_SHAPE or shape == ROCKET_SHAPE:
        named = moves.body_length[shape] > 1 or scratch.wilds_alone or count_of(cards, rank) != 0
        return bool(named and (natural != 0 or moves.size[shape] < BOMB_SIZE))
    if natural:
        return bool(moves.tier[shape] == (_HARD if natural == cards else _SOFT))
    top = cards >> 4 * rank
    tier = _PURE if top == moves.size[shape] else _MIXED
    return bool(0 < top <= BOMB_SIZE and moves.tier[shape] == tier)


@subroutine
def add_every_move(scratch: Record, hand: int, target: int, above: int) -> int:
    """List the plays that beat the shape `target` at the rank `above`, and return how many.

    Chained bombs hold no wilds, and are left to the caller.
    """
    moves, natural, wilds = scratch.moves, hand & ~scratch.wild, hand & scratch.wild
    low = lowest_card(wilds)
    high = lowest_card(wilds & ~(7 * low))
    spare, lows, count, tries = size_of(wilds), size_of(wilds & 7 * low), 0, 0
    for shape in range(PASS_SHAPE + 1, GREAT_SHAPE):
        size = moves.size[shape]
        if shape >= BOMB_SHAPE:
            fits = moves.strength[shape] >= moves.strength[target]
            fits = fits and (size <= BOMB_SIZE or scratch.long_bombs)
        else:
            fits = target in (PASS_SHAPE, shape)
        tops = moves.tops[shape] if fits and size <= size_of(hand) else 0
        tops &= -16 << 4 * above if shape == target else -1
        while tops:
            rank = lowest_rank(tops)
            tops &= tops - 1
            if size_of(without(moves.body[shape, rank], natural)) > spare:
                continue
            for row in range(moves.first_row[shape, rank], moves.end_row[shape, rank]):
                lacking = without(moves.cards[row], natural)
                held = moves.cards[row] - lacking
                most = spare - size + size_of(held)  # of the held cards that wilds can replace
                if most < 0 or lacking & JOKERS or moves.needs[row] & scratch.forbidden:
                    continue
                kept = 0
                while True:
                    spent = size - size_of(held - kept)
                    for taken in range(max(spent - spare + lows, 0), min(spent, lows) + 1):
                        cards = held - kept + taken * low + (spent - taken) * high
                        if _may_read(scratch, cards, shape, rank):
                            count = _add_if_new(scratch, reading(shape, rank) | cards, count)
                        tries += 1
                        if count == MAX_LISTED - 1 or tries == _MAX_TRIES:
                            return MAX_LISTED
                    kept = _next_part(kept, held & ~JOKERS, most)
                    if kept == 0:
                        break
    return count
