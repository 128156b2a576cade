"""Moves as kernels hold them, and the move generator.

A move is one word: its packed cards, with its reading in bits that the cards of one deck leave
free. The shape lies above the big joker, and the rank around the small one. A pair of jokers, or
eight of a rank, would need those bits, so it is halved, and one more bit says so.
"""

from doudizhu_engine.game.cards import CHAIN_RANKS, JOKERS, NO_CARDS, ONES, Cards, Rank
from doudizhu_engine.game.catalog import catalog
from doudizhu_engine.game.plays import PASS, Play, classify, play_at, read_as
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, holds, lowest_rank
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.shapes import (
    ALL_SHAPES,
    BOMB_NUMBERS,
    BOMB_SHAPE,
    GREAT_SHAPE,
    NUMBERS,
    ROCKET_SHAPE,
    SHAPE_COUNT,
)

PASS_MOVE = 0
# Room for the moves of any hand. Without wild cards, 20 cards have under 1,000.
MAX_MOVES = 2560
_CARD_BITS = 7 * (ONES >> 8) | JOKERS
_HALVES = BOMB_SIZE * (ONES >> 8) | JOKERS
_HALVED = 47  # the bit
_LOW_TWO = 1 << 4 * Rank.TWO


@inner
def reading(shape: int, rank: int) -> int:
    """A move with no cards yet. That is all that the next seat needs to know of it."""
    return shape << 57 | (rank & 7) << 53 | (rank & 8) << 48


@inner
def with_cards(read: int, cards: int) -> int:
    halves = cards >> 1 & _HALVES
    return read | cards - halves | (halves != 0) << _HALVED


@inner
def move_cards(move: int) -> int:
    return (move & _CARD_BITS) + (move & _HALVES & -(move >> _HALVED & 1))


@inner
def move_reading(move: int) -> int:
    return move & ~(_CARD_BITS | 1 << _HALVED)


@inner
def move_shape(move: int) -> int:
    return move >> 57


@inner
def move_rank(move: int) -> int:
    return move >> 53 & 7 | move >> 48 & 8


@inner
def is_bomb(move: int) -> bool:
    return move >> 57 >= BOMB_SHAPE


@inner
def factor_place(catalog: Record, move: int) -> int:
    """Where a move's factor stands in `factors_of`."""
    return int(catalog["factor"][move_shape(move)])


def encode(play: Play | None) -> int:
    """No play counts as a pass."""
    if play is None or play.rank is None:
        return PASS_MOVE
    cards = play.cards
    shape = BOMB_NUMBERS[len(cards), play.tier] if play.tier else NUMBERS[play.type, play.length]
    return with_cards(reading(shape, play.rank), cards.packed)


def decode(move: int, rules: Rules, wild: Cards = NO_CARDS) -> Play:
    """The play of a move that is legal under `rules`."""
    cards = move_cards(move)
    if rules.shape.decks > 1:
        return classify(Cards(cards), rules) or PASS
    if not (wild.packed or rules.any_wings or move_shape(move) >= GREAT_SHAPE):
        return play_at(catalog().row_of[cards])  # the cards name their play
    kind = ALL_SHAPES[move_shape(move)].type
    return read_as(Cards(cards), kind, move_rank(move), rules, wild) or PASS


@inner
def body_tops(catalog: Record, hand: int, shape: int) -> int:
    """The set of ranks that top a body of `shape` in `hand`, with no low ace or 2."""
    run = at_least(hand, catalog.body_width[shape])
    for _ in range(catalog.body_length[shape] - 1):
        run &= run << 4
    tops: int = run & catalog.tops[shape]
    return tops


@inner
def any_tops(catalog: Record, hand: int, shape: int) -> int:
    """`body_tops`, with those of the low chains."""
    tops, low = body_tops(catalog, hand, shape), catalog.low_tops[shape] + 0
    while low:
        tops |= (low & -low) * holds(hand, catalog.body[shape, lowest_rank(low)])
        low &= low - 1
    return tops


@inner
def tops_above(catalog: Record, last: int) -> int:
    """A mask of the ranks at which the shape of `last` beats it."""
    under_three = catalog.low_tops[move_shape(last)] & _LOW_TWO
    lowest = under_three == 1 << 4 * move_rank(last)
    return int((-1 if lowest else -16 << 4 * move_rank(last)) & ~under_three)


@inner
def beating_tops(catalog: Record, shape: int, last: int) -> int:
    """A mask of the ranks at which a bomb of `shape` beats `last`."""
    if shape == move_shape(last):
        return -16 << 4 * move_rank(last)
    return -1 if catalog.strength[shape] > catalog.strength[move_shape(last)] else 0


@inner
def has_chain_bomb(cards: int) -> bool:
    fours = at_least(cards, BOMB_SIZE) & CHAIN_RANKS
    return fours & fours << 4 != 0


@inner
def may_have_great_bomb(cards: int) -> bool:
    return has_chain_bomb(cards) or at_least(cards, BOMB_SIZE + 1) != 0


@inner
def add_great_bombs(catalog: Record, naturals: int, last: int, out: Array, count: int) -> int:
    """Append to `out[:count]` the great bombs among cards that are not wild that beat `last`."""
    for shape in range(GREAT_SHAPE, SHAPE_COUNT if may_have_great_bomb(naturals) else 0):
        tops = body_tops(catalog, naturals, shape) & beating_tops(catalog, shape, last)
        while tops:
            rank = lowest_rank(tops)
            out[count] = with_cards(reading(shape, rank), catalog.body[shape, rank])
            count, tops = count + 1, tops & tops - 1
    return count


@inner
def add_moves(catalog: Record, hand: int, last: int, forbidden: int, out: Array, count: int) -> int:
    """Append to `out[:count]` the plays that beat `last`, or all leads after `PASS_MOVE`."""
    leading = last == PASS_MOVE
    shape = 1 if leading else move_shape(last)
    wanted = -1 if leading else tops_above(catalog, last)
    while shape <= ROCKET_SHAPE:
        tops = any_tops(catalog, hand, shape) & wanted
        while tops:
            rank = lowest_rank(tops)
            tops &= tops - 1
            read = reading(shape, rank)
            for row in range(catalog.first_row[shape, rank], catalog.end_row[shape, rank]):
                out[count] = with_cards(read, catalog.cards[row])
                count += holds(hand, catalog.cards[row]) & (catalog.needs[row] & forbidden == 0)
        shape = shape + 1 if leading else max(shape + 1, BOMB_SHAPE)
        wanted = -1
    return count
