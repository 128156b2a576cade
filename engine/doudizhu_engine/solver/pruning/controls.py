"""Counting a hand's controls: whether it can go out from a lead, whatever the opponents do.

A play is *exposed* if an opponent can beat it without a bomb. A *cover* takes the lead back after
one: it is a bomb, or a play of the same type above all of the opponents'. The hand leads its
exposed plays and covers each, then leads what cannot be beaten, and last one exposed play, which
needs no cover. Each opposing bomb takes a higher bomb to answer.
"""

from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import PASS_MOVE, body_tops, move_cards, move_rank, move_shape
from doudizhu_engine.solver.hands import (
    above_top,
    below_top,
    bombs_in,
    lowest_card,
    rocket_in,
)
from doudizhu_engine.solver.splits import plane_length

_MANY = MAX_HAND  # more plays than any hand can cover
_PAIR = 1 << TYPE_INDEX[PlayType.PAIR]
_TRIO = 1 << TYPE_INDEX[PlayType.TRIO]
TRIO_SINGLE = 1 << TYPE_INDEX[PlayType.TRIO_SINGLE]
_TRIO_PAIR = 1 << TYPE_INDEX[PlayType.TRIO_PAIR]
_PLANE_SINGLES = 1 << TYPE_INDEX[PlayType.PLANE_SINGLES]
_PLANE_PAIRS = 1 << TYPE_INDEX[PlayType.PLANE_PAIRS]
_BOMB = 1 << TYPE_INDEX[PlayType.BOMB]
_ROCKET = 1 << TYPE_INDEX[PlayType.ROCKET]


@inner
def _types_used(rest: int) -> int:
    """The permissions needed to play `rest` rank by rank."""
    groups = _PAIR * (at_least(rest, 2) != 0) | _TRIO * (at_least(rest, 3) != 0)
    return groups | _BOMB * (at_least(rest, 4) != 0) | _ROCKET * (rocket_in(rest) != 0)


@inner
def _bomb_ranks(hand: int) -> int:
    """The ranks of the bombs in `hand`, with the rocket at the big joker's."""
    return at_least(hand, 4) | rocket_in(hand) & rocket_in(hand) << 4


@inner
def _outlasts(enemy: int, excused: int, hand: int, answers: int, other_cards: int) -> bool:
    """Whether `enemy` cannot win by answering `answers` singles or pairs, and `other_cards`."""
    if other_cards or enemy == 0:
        return enemy == 0 or size_of(enemy) > 2 * answers + other_cards + excused
    # Each answer clears one rank at most, and none can use a card as low as our lowest.
    unusable = size_of(enemy & 16 * lowest_card(hand) - 1)
    return max(popcount(at_least(enemy, 1)) - answers, unusable) > excused


@subroutine
def count_controls(
    scratch: Record, hand: int, one: int, other: int, excused: int, split: Record
) -> None:
    """Fill in how `hand`, split as in `split`, fares from a lead against `one` and `other`.

    They win on coming down to `excused` cards.
    """
    moves, forbidden, rest = scratch.moves, scratch.forbidden, split.rest
    their_singles = at_least(one, 1) | at_least(other, 1)
    their_pairs = at_least(one, 2) | at_least(other, 2)
    trios = at_least(rest, 3) ^ at_least(rest, 4)
    pairs = at_least(rest, 2) ^ at_least(rest, 3)
    singles = at_least(rest, 1) ^ at_least(rest, 2) ^ rocket_in(rest)
    low_singles = popcount(singles & below_top(their_singles))
    low_pairs = popcount(pairs & below_top(their_pairs))
    long_plays = popcount(trios & below_top(at_least(one, 3) | at_least(other, 3)))
    long_cards = 5 * long_plays
    other_plays = popcount(at_least(rest, 1)) - (rocket_in(rest) != 0) - low_singles - low_pairs
    for chain in (split.chain, split.second_chain):
        if chain != PASS_MOVE:
            other_plays += 1
            shape, wings = move_shape(chain), plane_length(moves, chain)
            tops = body_tops(moves, one, shape) | body_tops(moves, other, shape)
            if tops >> 4 * move_rank(chain) > 1:
                long_plays += 1
                long_cards += size_of(move_cards(chain)) + 2 * wings
            if low_singles >= wings and not forbidden & _PLANE_SINGLES:
                low_singles -= wings
            elif low_pairs >= wings and not forbidden & _PLANE_PAIRS:
                low_pairs -= wings

    # A top pair that no low pair needs covers two singles instead.
    pair_covers = popcount(pairs & above_top(their_pairs))
    spare = min(popcount(pairs & above_top(their_singles)), max(pair_covers - low_pairs, 0))
    single_covers = popcount(singles & above_top(their_singles)) + 2 * spare
    for _ in range(popcount(trios)):
        takes_pair = low_pairs != 0 and not forbidden & _TRIO_PAIR
        takes_single = low_singles != 0 and not forbidden & TRIO_SINGLE
        if takes_single and (low_singles > single_covers or not takes_pair):
            low_singles -= 1
        elif takes_pair:
            low_pairs -= 1
    if forbidden & _types_used(rest):
        long_plays = _MANY

    their_bombs = bombs_in(one) + bombs_in(other)
    bare = max(low_singles - single_covers, 0) + max(low_pairs - pair_covers, 0)
    split.exposed, split.long_exposed = low_singles + low_pairs + long_plays, long_plays
    split.uncovered = bare + long_plays + their_bombs - bombs_in(rest)
    split.plays, split.runs_out = low_singles + low_pairs + other_plays + spare, False
    if split.uncovered <= 1:
        # The play kept for last draws no answer. It is a long one, if there is one.
        answers = low_singles + low_pairs - (long_plays == 0 and split.exposed != 0)
        other_cards = (long_cards if long_plays > 1 else 0) + 4 * their_bombs
        higher = _bomb_ranks(rest) & above_top(_bomb_ranks(one) | _bomb_ranks(other))
        split.runs_out = (
            popcount(higher) >= their_bombs
            and _outlasts(one, excused, hand, answers, other_cards)
            and _outlasts(other, excused, hand, answers, other_cards)
        )
