"""The moves that a search tries with wild cards: all legal, but not all that are legal.

A body takes only as many wilds as it lacks cards, and the kickers are taken at face value. Any
reading of the whole hand is listed too. `wild` is a mask: `hand & wild` are the hand's wild cards.
"""

from doudizhu_engine.game.cards import JOKERS, ONES
from doudizhu_engine.game.shape import TIER_INDEX, Tier
from doudizhu_engine.kernels.bits import at_least, count_of, holds, lowest_rank, size_of, without
from doudizhu_engine.kernels.jit import Array, Record, inner, spliced, subroutine
from doudizhu_engine.kernels.moves import (
    beating_tops,
    body_tops,
    is_bomb,
    move_rank,
    move_shape,
    reading,
    tops_above,
    with_cards,
)
from doudizhu_engine.kernels.shapes import BOMB_SHAPE, GREAT_SHAPE, ROCKET_SHAPE, SHAPE_COUNT

_SOFT, _MIXED, _PURE = (TIER_INDEX[tier] for tier in (Tier.SOFT, Tier.MIXED, Tier.PURE))
_MOST_SPENT = 3  # wilds in one body, other than a bomb
_MOST_KICKER_SETS = 4  # for a body that takes wilds
_MOST_PLAIN = 832  # moves, before the bombs and the readings of the whole hand


@inner
def _lowest_cards(cards: int, count: int) -> int:
    taken = 0
    for _ in range(count):
        taken += 1 << 4 * lowest_rank(cards - taken)
    return taken


@inner
def wild_tops(catalog: Record, hand: int, wild: int, shape: int) -> int:
    """The set of ranks that top a body of `shape`, if the wilds of `hand` fill what it lacks."""
    natural, spare = hand & ~wild, size_of(hand & wild)
    found, tops = 0, catalog.tops[shape] | catalog.low_tops[shape]
    while tops:
        lacking = without(catalog.body[shape, lowest_rank(tops)], natural)
        found |= (tops & -tops) * (size_of(lacking) <= spare and not lacking & JOKERS)
        tops &= tops - 1
    return found


@spliced
def _add_body(catalog: Record, game: Record, shape: int, rank: int, out: Array, count: int) -> int:
    hand, wild, body = game.hands[game.turn], game.wild, catalog.body[shape, rank]
    if catalog.body_length[shape] == 1 and not (game.wilds_alone or count_of(hand, rank)):
        return count
    lacking, rest = without(body, hand), without(hand, body)
    whole = catalog.size[shape] == size_of(hand)
    if not whole and (size_of(lacking) > _MOST_SPENT or count > _MOST_PLAIN):
        return count
    rest -= _lowest_cards(rest & wild, size_of(lacking))
    first = count
    for row in range(catalog.first_row[shape, rank], catalog.end_row[shape, rank]):
        kickers = catalog.cards[row] - body
        if whole:
            cards = hand
            fits = holds(body + kickers, hand & ~wild) and not (body + kickers ^ hand) & JOKERS
        else:
            cards = hand - rest + kickers
            fits = holds(rest, kickers)
            if lacking and count > first:  # after the cheapest, only kickers that split nothing
                fits = rest & ~wild & 7 * at_least(kickers, 1) == kickers
        only_a_bomb = not cards & ~wild and catalog.size[shape] >= 4
        if fits and not only_a_bomb and catalog.needs[row] & game.forbidden == 0:
            out[count] = reading(shape, rank) | cards
            count += 1
            if whole or count > _MOST_PLAIN or (lacking and count - first == _MOST_KICKER_SETS):
                break
    return count


@inner
def _bomb_cards(catalog: Record, hand: int, wild: int, shape: int, rank: int) -> int:
    """The cards of `hand` that make this bomb, or none."""
    size, tier, wilds = catalog.size[shape], catalog.tier[shape], hand & wild
    own, is_wild = hand & 15 << 4 * rank, count_of(wild, rank) > 0
    if shape == ROCKET_SHAPE:
        return int(catalog.body[shape, rank]) if holds(hand, catalog.body[shape, rank]) else 0
    if tier == _SOFT:
        lacking = size - size_of(own)
        fits = own and not is_wild and 0 < lacking <= size_of(wilds)
        return own + _lowest_cards(wilds, lacking) if fits else 0
    if tier == _MIXED:
        top = 1 << 4 * rank
        fits = own and is_wild and wilds & top - 1 and size <= size_of(wilds)
        return top + _lowest_cards(wilds - top, size - 1) if fits else 0
    return size << 4 * rank if size_of(own) >= size and is_wild == (tier == _PURE) else 0


@subroutine
def add_wild_moves(catalog: Record, game: Record, out: Array) -> int:
    """Fill `out` with plays for the seat on turn, bombs last, and return how many there are."""
    hand, target, count = game.hands[game.turn], move_shape(game.last), 0
    size, above = size_of(hand), -16 << 4 * move_rank(game.last)
    longest = max(catalog.size[target], 4) + is_bomb(game.last)
    for shape in range(1, GREAT_SHAPE):
        bomb, cards = shape >= BOMB_SHAPE, catalog.size[shape]
        if bomb:
            fits = catalog.strength[shape] >= catalog.strength[target]
            fits = fits and (
                cards <= 4 or (game.long_bombs and (cards <= longest or cards == size))
            )
        else:
            fits = target in (0, shape)
        if not fits or cards > size or catalog.permission[shape] & game.forbidden:
            continue
        if bomb:
            own = max(cards - size_of(hand & game.wild), 1) if shape != ROCKET_SHAPE else 1
            tops = catalog.tops[shape] & at_least(hand, min(own, 5))
        else:
            tops = wild_tops(catalog, hand, game.wild, shape)
        tops &= above if shape == target else -1
        while tops:
            rank = lowest_rank(tops)
            tops &= tops - 1
            if bomb:
                cards = _bomb_cards(catalog, hand, game.wild, shape, rank)
                out[count] = with_cards(reading(shape, rank), cards)
                count += cards != 0
            else:
                count = _add_body(catalog, game, shape, rank, out, count)
    return count


@inner
def may_bomb(hand: int, wild: int) -> bool:
    """Whether `hand` can make a bomb or the rocket."""
    lacking = max(4 - size_of(hand & wild), 0)
    return holds(hand, JOKERS) or at_least(hand & ~wild, lacking) & ONES >> 8 != 0


@subroutine
def may_beat(catalog: Record, game: Record, cards: int, most: int, last: int) -> bool:
    """False only if no play of at most `most` of `cards` beats `last`. Kickers are not checked."""
    target, above, wild = move_shape(last), tops_above(catalog, last), game.wild
    if (
        not is_bomb(last)
        and catalog.size[target] <= most
        and wild_tops(catalog, cards, wild, target) & above
    ):
        return True
    for shape in range(BOMB_SHAPE, GREAT_SHAPE):
        fits = catalog.size[shape] <= (most if game.long_bombs else min(most, 4))
        tops = catalog.tops[shape] & at_least(cards, 1) & beating_tops(catalog, shape, last)
        while tops and fits:
            if _bomb_cards(catalog, cards, wild, shape, lowest_rank(tops)):
                return True
            tops &= tops - 1
    for shape in range(GREAT_SHAPE, SHAPE_COUNT if game.great_bombs else 0):
        tops = body_tops(catalog, cards & ~wild, shape) & beating_tops(catalog, shape, last)
        if tops and catalog.size[shape] <= most:
            return True
    return False
