"""How easily a seat's enemies can beat each of its plays, on a scale from 0 (not at all) to 7."""

import math
from functools import cache
from typing import NamedTuple

import numpy as np

from doudizhu_engine.game.cards import ONES, RANK_COUNT
from doudizhu_engine.game.shape import FOUR_PLAYERS
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of
from doudizhu_engine.kernels.jit import Array, Record, constant, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import move_cards, move_rank, move_shape
from doudizhu_engine.kernels.sight import known_cards, unplaced_cards
from doudizhu_engine.kernels.state import GROUP_WIDTHS, LANDLORD, bomb_ranks, enemies, has_two_decks
from doudizhu_engine.model.outline import chain_tops

LEVELS = 8
COPIES, MOST_COPIES = 4, 8  # of a rank, in one deck and in two
WIDTHS = 6  # of the groups that have levels. Next to nothing beats a wider one.
_MOST_CARDS = FOUR_PLAYERS.landlord_size
ODDS_SHAPE = (len(FOUR_PLAYERS.deck) + 1, _MOST_CARDS + 1, MOST_COPIES + 1, MOST_COPIES + 1)
# The expected numbers of higher enemy groups at which each level ends, in tenths.
_LEVEL_ENDS = (0, 3, 7, 12, 20, 32, 50)
_LEVEL_OF_TENTHS = np.searchsorted(_LEVEL_ENDS, range(_LEVEL_ENDS[-1] + 2)).astype(np.int8)
_Three = tuple[int, int, int]  # by enemy
NONE, _SINGLE, _PAIR, _TRIO, _FOUR, _FIVE, _SIX = map(constant, range(WIDTHS + 1))


class Threats(NamedTuple):
    singles: int  # a level for each rank, packed like a hand
    pairs: int
    trios: int
    fours: int
    fives: int
    sixes: int
    hands: _Three  # the cards that each enemy holds, or may hold
    longest: int  # the most cards in an enemy's hand


@cache
def draw_odds() -> Array:
    """`[pool, drawn, copies, k]`: the chance that a random hand has exactly k of those copies."""
    most = ODDS_SHAPE[0]
    ways = np.array([[math.comb(n, k) for k in range(_MOST_CARDS + 1)] for n in range(most)], float)
    pool, drawn, copies, k = np.indices(ODDS_SHAPE, sparse=True)
    possible = (copies <= pool) & (k <= drawn) & (drawn <= pool)
    odds = ways[copies, k] * ways[pool - copies, drawn - k] / np.maximum(ways[pool, drawn], 1)
    return (possible * odds).astype(np.float32)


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
def _higher_groups(hands: _Three, width: int) -> int:
    one, other, last = hands
    return _higher(at_least(one, width) | at_least(other, width) | at_least(last, width))


@inner
def _higher_bombs(game: Record, hands: _Three, size: int) -> int:
    bombs = longer = 0
    for hand in hands:
        bombs, longer = bombs | bomb_ranks(game, hand, size), longer | at_least(hand, size + 1)
    return _higher(bombs ^ longer) + popcount(longer) * ONES


@inner
def open_threats(game: Record, seat: int) -> Threats:
    """The threats to `seat` with every hand open."""
    if seat == LANDLORD:
        return threats_from(game, (game.hands[1], game.hands[2], game.hands[3]))
    return threats_from(game, (game.hands[LANDLORD], NONE, NONE))


@subroutine
def threats_from(game: Record, hands: _Three) -> Threats:
    return Threats(
        _higher_groups(hands, 1),
        _higher_groups(hands, 2),
        _higher_groups(hands, 3),
        _higher_bombs(game, hands, 4),
        _higher_bombs(game, hands, 5) if has_two_decks(game) else 0,
        _higher_bombs(game, hands, 6) if has_two_decks(game) else 0,
        hands,
        _MOST_CARDS,
    )


@inner
def _enemy(game: Record, place: int) -> tuple[int, int]:
    """The cards that an enemy of the seat on turn is known to hold, and how many more it has."""
    seat = place + 1 if game.turn == LANDLORD else LANDLORD
    if seat >= game.seats or (place and seat == LANDLORD):
        return 0, 0
    known = known_cards(game, seat)
    return known, game.left[seat] - size_of(known)


@subroutine
def hidden_threats(tails: Array, game: Record) -> Threats:
    """The threats to the seat on turn, were the cards that it cannot place dealt at random."""
    pool, hand = unplaced_cards(game), game.hands[game.turn]
    if hand & game.wild:
        hand = 3  # wilds can make a group of any rank
    (one, first), (other, second), (last, third) = _enemy(game, 0), _enemy(game, 1), _enemy(game, 2)
    known, hidden = (one, other, last), (first, second, third)
    hands = one + pool * (first > 0), other + pool * (second > 0), last + pool * (third > 0)
    enemy_count = game.seats - 1 if game.turn == LANDLORD else 1
    seen, long = (tails, pool, known, hidden, enemy_count), has_two_decks(game)
    return Threats(
        _expected_levels(*seen, _SINGLE, lowest_rank(at_least(hand, _SINGLE))),
        _expected_levels(*seen, _PAIR, lowest_rank(at_least(hand, _PAIR))),
        _expected_levels(*seen, _TRIO, lowest_rank(at_least(hand, _TRIO))),
        _expected_levels(*seen, _FOUR, NONE) if long else _higher_bombs(game, hands, 4),
        _expected_levels(*seen, _FIVE, NONE) if long else 0,
        _expected_levels(*seen, _SIX, NONE) if long else 0,
        hands,
        max(size_of(one) + first, size_of(other) + second, size_of(last) + third),
    )


@inner
def _expected_groups(
    tails: Array, pool: int, known: _Three, hidden: _Three, count: int, width: int, rank: int
) -> np.float32:
    """How many of `count` enemies are expected to hold so many of a rank."""
    expected = np.float32(0)
    for enemy in range(count):
        needed = max(width - count_of(known[enemy], rank), 0)
        expected += tails[size_of(pool), hidden[enemy], count_of(pool, rank), needed]
    return expected


@subroutine
def _expected_levels(
    tails: Array, pool: int, known: _Three, hidden: _Three, count: int, width: int, lowest: int
) -> int:
    """The levels of the groups of one width, down to the `lowest` rank that will be read."""
    seen, levels, expected = (tails, pool, known, hidden, count), 0, np.float32(0)
    bombs = width > GROUP_WIDTHS
    for rank in range(RANK_COUNT if bombs else 0):  # a longer bomb beats it at any rank
        expected += _expected_groups(*seen, width + 1, rank)
    for rank in range(RANK_COUNT - 1, lowest, -1):
        expected += _expected_groups(*seen, width, rank)
        if bombs:
            expected -= _expected_groups(*seen, width + 1, rank)
        tenths = min(math.ceil(expected * np.float32(10)), len(_LEVEL_OF_TENTHS) - 1)
        levels |= int(_LEVEL_OF_TENTHS[tenths]) << 4 * (rank - 1)
    return levels


@inner
def group_level(threats: Threats, width: int, rank: int) -> int:
    if width <= GROUP_WIDTHS:
        levels = threats.singles if width == 1 else threats.pairs if width == 2 else threats.trios
    else:
        levels = threats.fours if width == 4 else threats.fives if width == 5 else threats.sixes
    return min(count_of(levels, rank), LEVELS - 1) * (width <= WIDTHS)


@subroutine
def chain_level(threats: Threats, width: int, top: int, length: int) -> int:
    if threats.longest < width * length:
        return 0
    tops = 0
    for hand in threats.hands:
        tops |= chain_tops(hand, width, length) if hand else 0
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
