"""Results that follow from counting, with no search.

Each is a strategy for one seat whose teammate, if any, passes whenever it may. Opponents are
credited throughout with every card they hold now, and with plays that the rules may ban, so they
can only do worse than is assumed here.
"""

from doudizhu_engine.catalog import PASS_ROW, PASS_SHAPE
from doudizhu_engine.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.search.bits import at_least, size_of
from doudizhu_engine.search.jit import Record, inner
from doudizhu_engine.search.machine import popcount
from doudizhu_engine.search.moves import body_tops
from doudizhu_engine.search.solver.hands import above_top, below_top, chained_ranks, rocket_in
from doudizhu_engine.search.solver.node import (
    DOWN,
    FARMERS,
    LANDLORD,
    SEATS,
    UP,
    bombs_in,
    claimant_of,
    may_spring,
    need_of,
    shape_of,
    side_of,
    turn_of,
)
from doudizhu_engine.search.solver.splits import find_split, plane_length

UNDECIDED = -1
_MANY = 20  # more plays than any hand can cover
_PAIR, _TRIO, _TRIO_SINGLE, _TRIO_PAIR, _PLANE_SINGLES, _PLANE_PAIRS, _BOMB, _ROCKET = (
    1 << TYPE_INDEX[PlayType(name)]
    for name in (
        *("pair", "trio", "trio_single", "trio_pair"),
        *("plane_singles", "plane_pairs", "bomb", "rocket"),
    )
)


@inner
def _types_used(rest: int) -> int:
    """The permissions needed to play `rest` rank by rank."""
    pairs, trios, fours = at_least(rest, 2), at_least(rest, 3), at_least(rest, 4)
    jokers = rocket_in(rest)
    return _PAIR * (pairs != 0) | _TRIO * (trios != 0) | _BOMB * (fours != 0) | _ROCKET * (jokers != 0)


@inner
def _bomb_ranks(hand: int) -> int:
    """The ranks of the bombs in `hand`, with the rocket as one rank above them all."""
    return at_least(hand, 4) | rocket_in(hand) & rocket_in(hand) << 4


@inner
def _cannot_finish(enemy: int, hand: int, answers: int, other_cards: int) -> bool:
    """Whether `enemy` outlasts `answers` singles or pairs over `hand`'s, and `other_cards` more."""
    if other_cards:
        return enemy == 0 or size_of(enemy) > 2 * answers + other_cards
    held, ours = at_least(enemy, 1), at_least(hand, 1)
    # Each answer clears one rank at most, and none can use a card as low as our lowest.
    return popcount(held) > answers or held & -held <= ours & -ours


@inner
def _count_controls(scratch: Record, hand: int, one: int, other: int, split: Record) -> None:
    """Fill in how `hand` fares from a lead against the hands `one` and `other`.

    It leads its exposed plays, and takes the lead back after each with a *cover*: a bomb, or a play
    of the same type above all of the opponents'. Then it leads what cannot be beaten, and last one
    exposed play, which needs no cover. Each opposing bomb takes a higher bomb to answer.
    """
    moves, forbidden, rest = scratch.moves, scratch.forbidden, split.rest
    their_singles = at_least(one, 1) | at_least(other, 1)
    their_pairs = at_least(one, 2) | at_least(other, 2)
    trios = at_least(rest, 3) ^ at_least(rest, 4)
    pairs = at_least(rest, 2) ^ at_least(rest, 3)
    singles = at_least(rest, 1) ^ at_least(rest, 2) ^ rocket_in(rest)
    low_singles = popcount(singles & below_top(their_singles))
    low_pairs = popcount(pairs & below_top(their_pairs))
    low_trios = popcount(trios & below_top(at_least(one, 3) | at_least(other, 3)))
    long_plays, long_cards = low_trios, 5 * low_trios
    for index in range(2):
        chain = split.chains[index]
        if chain != PASS_ROW:
            shape, wings = moves.shape_of[chain] + 0, plane_length(moves, chain)
            tops = body_tops(moves, one, shape) | body_tops(moves, other, shape)
            if tops >> 4 * moves.rank[chain] > 1:
                long_plays += 1
                long_cards += size_of(moves.cards[chain]) + 2 * wings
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
        takes_single = low_singles != 0 and not forbidden & _TRIO_SINGLE
        if takes_single and (low_singles > single_covers or not takes_pair):
            low_singles -= 1
        elif takes_pair:
            low_pairs -= 1

    their_bombs = bombs_in(one) + bombs_in(other)
    bare = max(low_singles - single_covers, 0) + max(low_pairs - pair_covers, 0)
    split.exposed = low_singles + low_pairs + long_plays
    split.uncovered = bare + long_plays + their_bombs - bombs_in(rest)
    split.runs_out = False
    if forbidden and forbidden & _types_used(rest):
        split.exposed = split.uncovered = _MANY
    if split.uncovered <= 1:
        higher = _bomb_ranks(rest) & above_top(_bomb_ranks(one) | _bomb_ranks(other))
        # The play kept for last draws no answer. It is a long one, if there is one.
        answers = low_singles + low_pairs - (long_plays == 0 and split.exposed != 0)
        other_cards = (long_cards if long_plays > 1 else 0) + 4 * their_bombs
        split.runs_out = (
            popcount(higher) >= their_bombs
            and _cannot_finish(one, hand, answers, other_cards)
            and _cannot_finish(other, hand, answers, other_cards)
        )


@inner
def _stuck(hand: int, singles_caught: int, pairs_caught: int) -> int:
    """At least how many singles or pairs `hand` must play, however it splits, within two masks."""
    loose = at_least(hand, 1) & ~at_least(hand, 3) & ~chained_ranks(hand) & ~rocket_in(hand)
    caught = loose & singles_caught & (~at_least(hand, 2) | pairs_caught)
    return popcount(caught) - popcount(at_least(hand, 3)) - popcount(at_least(hand, 4))


@inner
def _ambushes(hand: int, split: Record, one: int, other: int) -> bool:
    """Whether `hand` wins by waiting, whoever is on turn. `one` plays just before it, if two do.

    It needs only the lead, since all its plays but one are unbeatable. Each opponent is stuck with
    two plays that it can capture, so none goes out before giving it that lead.
    """
    if split.exposed > 1:
        return False
    if size_of(hand) == 1:
        singles_caught, pairs_caught = hand - 1, 0
    elif bombs_in(one) or bombs_in(other):
        return False
    else:
        groups = at_least(split.rest, 1) ^ at_least(split.rest, 3) ^ rocket_in(split.rest)
        top_singles = groups & ~below_top(at_least(one, 1) | at_least(other, 1))
        top_pairs = groups & at_least(split.rest, 2)
        top_pairs &= ~below_top(at_least(one, 2) | at_least(other, 2))
        singles_caught, pairs_caught = below_top(top_singles), below_top(top_pairs)
    if _stuck(one, singles_caught, pairs_caught) < 2:
        return False
    # `one` can shield a play of `other` by topping it, which spends a high card or a bomb.
    high = ~(singles_caught & pairs_caught) if pairs_caught else ~singles_caught
    shields = size_of(one & high) + bombs_in(one)
    return other == 0 or _stuck(other, singles_caught, pairs_caught) - shields >= 2


@inner
def _out_of_reach(node: Record) -> bool:
    """Whether the claimant lacks the doublings. The other side need never add one of its own."""
    if claimant_of(node.state) == LANDLORD:
        bombs = bombs_in(node.hands[LANDLORD])
    else:
        bombs = bombs_in(node.hands[DOWN]) + bombs_in(node.hands[UP])
    return bombs + may_spring(node.state) < need_of(node.state)


@inner
def sure_winner(scratch: Record, node: Record) -> int:
    """The side that surely succeeds, or `UNDECIDED`, in which case `scratch.splits` is filled."""
    state, claimant = node.state, UNDECIDED
    if need_of(state):
        claimant = claimant_of(state)  # for whom a bare win is not enough
        if _out_of_reach(node):
            return FARMERS - claimant
    leader = turn_of(state) if shape_of(state) == PASS_SHAPE else UNDECIDED
    for seat in range(SEATS if node.hands[UP] else UP):
        hand, split = node.hands[seat], scratch.splits[seat]
        one, other = node.hands[LANDLORD], 0
        if seat == LANDLORD:
            one, other = node.hands[UP], node.hands[DOWN]
            if one == 0:
                one, other = other, 0
        find_split(scratch, hand, split)
        _count_controls(scratch, hand, one, other, split)
        sure = (seat == leader and split.runs_out) or _ambushes(hand, split, one, other)
        if sure and side_of(seat) != claimant:
            return side_of(seat)
    return UNDECIDED
