"""How easily a seat's enemies can beat each of its plays, on a scale from 0 (not at all) to 7."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from doudizhu_engine.game.cards import ONES, RANK_COUNT
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import move_cards, move_rank, move_shape
from doudizhu_engine.kernels.sight import known_cards, unplaced_cards
from doudizhu_engine.kernels.state import LANDLORD, SEATS, bomb_ranks, enemies
from doudizhu_engine.model.outline import chain_tops

LEVELS = 8
COPIES = 4
ODDS_SHAPE = (55, MAX_HAND + 1, COPIES + 1, COPIES + 1)
# The expected numbers of higher enemy groups at which each level ends, in tenths.
_LEVEL_ENDS = (0, 3, 7, 12, 20, 32, 50)
_LEVEL_OF_TENTHS = np.searchsorted(_LEVEL_ENDS, range(_LEVEL_ENDS[-1] + 2)).astype(np.int8)


class Threats(NamedTuple):
    singles: int  # a level for each rank, packed like a hand
    pairs: int
    trios: int
    one: int  # the cards that each enemy holds, or may hold
    other: int
    longest: int  # the most cards in an enemy's hand


@cache
def draw_odds() -> Array:
    """`[pool, drawn, copies, k]`: the chance that a random hand has exactly k of those copies."""
    odds = np.zeros(ODDS_SHAPE, np.float32)
    for pool in range(ODDS_SHAPE[0]):
        for drawn in range(min(pool, MAX_HAND) + 1):
            for copies in range(min(pool, COPIES) + 1):
                for k in range(min(copies, drawn) + 1):
                    ways = math.comb(copies, k) * math.comb(pool - copies, drawn - k)
                    odds[pool, drawn, copies, k] = ways / math.comb(pool, drawn)
    return odds


@cache
def tail_odds() -> Array:
    """As `draw_odds`, for at least k."""
    return draw_odds()[..., ::-1].cumsum(axis=-1)[..., ::-1]


@inner
def _higher(ranks: int) -> int:
    """For each rank, how many in the set lie above it."""
    below = np.int64(np.uint64(ranks) * np.uint64(ONES) & np.uint64(15 * ONES))
    return int(popcount(ranks) * ONES - below)


@inner
def open_threats(game: Record, seat: int) -> Threats:
    """The threats to `seat` with every hand open."""
    one = game.hands[1 if seat == LANDLORD else LANDLORD]
    return threats_from(one, game.hands[2] if seat == LANDLORD else 0)


@inner
def threats_from(one: int, other: int) -> Threats:
    return Threats(
        _higher(at_least(one, 1) | at_least(other, 1)),
        _higher(at_least(one, 2) | at_least(other, 2)),
        _higher(at_least(one, 3) | at_least(other, 3)),
        one,
        other,
        MAX_HAND,
    )


@inner
def hidden_threats(tails: Array, game: Record) -> Threats:
    """The threats to the seat on turn, were the cards that it cannot place dealt at random."""
    pool, hand, leads = unplaced_cards(game), game.hands[game.turn], game.turn == LANDLORD
    if hand & game.wild:
        hand = 3  # wilds can make a group of any rank
    seat = 1 if leads else LANDLORD
    one, other = known_cards(game, seat), known_cards(game, SEATS - 1) if leads else 0
    sizes = game.left[seat], game.left[SEATS - 1] if leads else 0
    known, hidden = (one, other), (sizes[0] - size_of(one), sizes[1] - size_of(other))
    return Threats(
        _expected_levels(tails, hand, pool, known, hidden, 1),
        _expected_levels(tails, hand, pool, known, hidden, 2),
        _expected_levels(tails, hand, pool, known, hidden, 3),
        one + pool if hidden[0] else one,
        other + pool if hidden[1] else other,
        max(sizes[0], sizes[1]),
    )


@subroutine
def _expected_levels(
    tails: Array, hand: int, pool: int, known: tuple[int, int], hidden: tuple[int, int], width: int
) -> int:
    """Levels down to the lowest group of this width in `hand`. No lower one is ever read."""
    size, levels, expected = size_of(pool), 0, np.float32(0)
    for rank in range(RANK_COUNT - 1, lowest_rank(at_least(hand, width)), -1):
        for enemy in range(2):
            needed = max(width - count_of(known[enemy], rank), 0)
            expected += tails[size, hidden[enemy], count_of(pool, rank), needed]
        tenths = min(math.ceil(expected * np.float32(10)), len(_LEVEL_OF_TENTHS) - 1)
        levels |= int(_LEVEL_OF_TENTHS[tenths]) << 4 * (rank - 1)
    return levels


@inner
def group_level(threats: Threats, width: int, rank: int) -> int:
    if width == COPIES:
        higher = (bomb_ranks(threats.one) | bomb_ranks(threats.other)) >> 4 * (rank + 1)
        return min(popcount(higher), LEVELS - 1)
    levels = threats.singles if width == 1 else threats.pairs if width == 2 else threats.trios
    return min(count_of(levels, rank), LEVELS - 1)


@subroutine
def chain_level(threats: Threats, width: int, top: int, length: int) -> int:
    if threats.longest < width * length:
        return 0
    tops = chain_tops(threats.one, width, length) | chain_tops(threats.other, width, length)
    return min(popcount(tops >> 4 * (top + 1)), LEVELS - 1)


@inner
def move_level(catalog: Record, threats: Threats, move: int) -> int:
    shape, rank = move_shape(move), move_rank(move)
    width, length = catalog.body_width[shape], catalog.body_length[shape]
    if length == 0 or threats.longest < size_of(move_cards(move)):
        return 0
    if length == 1:
        return group_level(threats, width, rank)
    return chain_level(threats, width, rank, length)


@inner
def trick_relation(game: Record) -> int:
    """0 on a lead; then 1 or 2 against an enemy's or a teammate's play."""
    if game.last == 0:
        return 0
    return 1 if enemies(game.turn, game.last_seat) else 2
