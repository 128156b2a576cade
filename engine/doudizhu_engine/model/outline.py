"""A quick, good way to play a hand out: chains, then what is loose, with kickers attached.

This feeds the network and is not exact (wings may mix singles and pairs). Nothing that the service
calls proved rests on it. Wild cards fill gaps in chains, and are otherwise only counted.
"""

import numpy as np

from doudizhu_engine.game.cards import CHAIN_RANKS, GUARDS, ONES
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.kernels.bits import at_least, count_of, holds, lowest_rank, size_of, without
from doudizhu_engine.kernels.jit import Array, Record, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.state import HASH, allowance, has_two_decks

# No padding: NumPy would spell out each entry's whenever a workspace is passed to a kernel.
OUTLINE = np.dtype(
    [
        ("hand", np.int64),  # without its wild cards
        ("chains", np.int64),  # up to four, each CHAIN_BITS wide
        ("loose", np.int64),  # the groups played on their own, bombs included, the rocket not
        ("forbidden", np.int32),  # of the types, and a bit for two decks
        ("cost", np.int32),
        ("plays", np.int16),
        ("rocket", np.int8),
        ("fewest", np.int8),  # the fewest plays of any outline, which may not be the cheapest
        ("allowance", np.int8),  # cards that need never be played
        ("quota", np.int8),  # of bombs, up to MOST_QUOTA
        ("wilds", np.int8),
        ("spare", np.int8),  # the wilds that no chain takes
    ],
    align=True,
)
_CACHE_BITS = 14  # a larger cache hits little more, and pushes the network out of the processor's
_STACK_SIZE = 4 * 160  # there are under 160 chains, and an outline has at most four
OUTLINER = np.dtype(
    [("cache", OUTLINE, 1 << _CACHE_BITS), ("stack", np.int64, (_STACK_SIZE, 3))], align=True
)

CHAIN_BITS = 12  # width, top rank and length, four bits each from the top
_EACH_CHAIN = 0x001001001001
NO_SINGLE_KICKER = 1 << TYPE_INDEX[PlayType.TRIO_SINGLE]
NO_PAIR_KICKER = 1 << TYPE_INDEX[PlayType.TRIO_PAIR]
_NO_STRAIGHT = 1 << TYPE_INDEX[PlayType.STRAIGHT]  # the two wider chains follow it
_SHORTEST_CHAIN = (0, 5, 3, 2)  # by width
_TYPES, _TWO_DECKS = (1 << len(PlayType)) - 1, 1 << len(PlayType)
MOST_QUOTA = 3  # bombs; so many are as good as no limit

# What a play costs to get rid of. A group's cost falls by one for each rank above the 3s.
_GROUP_COST, _TRIO_COST, _CHAIN_COST, _BOMB_COST, _WILD_COST = 21, 18, 13, -8, -10
_LONGER_COST = -8  # more, for a bomb's fifth card and for its sixth
_UNPLAYABLE_COST = 40  # more, for a bomb beyond the quota
_PROMISE = 10  # with two decks, no chain is added to a set that costs so much more than the best
_USUAL_CARRIERS = 3  # trios, whose kickers are taken with no branch
_MOST_GAPS = 2  # chains that each take one wild card


@inner
def chain_parts(chains: int) -> tuple[int, int, int]:
    """The width, top rank and length of the first chain in `chains`."""
    return chains >> 8 & 15, chains >> 4 & 15, chains & 15


@inner
def chain_tops(hand: int, width: int, length: int) -> int:
    run = at_least(hand, width) & CHAIN_RANKS
    for _ in range(length - 1):
        run &= run << 4
    return run


@subroutine
def outline_of(outliner: Record, game: Record, seat: int, hand: int) -> Record:
    """The cheapest outline of `hand`, were it held by `seat`. Valid until the next call."""
    natural, wilds, spared = hand & ~game.wild, size_of(hand & game.wild), allowance(game, seat)
    quota = min(max(game.bombs_left[seat], 0), MOST_QUOTA)
    key = np.uint64(natural + (wilds << 3) + (spared << 7) + (quota << 11)) * HASH
    entry = outliner.cache[key >> np.uint64(64 - _CACHE_BITS)]
    forbidden = game.forbidden & _TYPES | (_TWO_DECKS | NO_SINGLE_KICKER) * has_two_decks(game)
    same_hand = entry.hand == natural and entry.wilds == wilds and entry.quota == quota
    if not (same_hand and entry.forbidden == forbidden and entry.allowance == spared):
        entry.hand, entry.wilds, entry.quota = natural, wilds, quota
        entry.forbidden, entry.allowance = forbidden, spared
        _search(outliner, entry, game.rocket)
    return entry


@subroutine
def _search(outliner: Record, entry: Record, jokers: int) -> None:
    """Try every set of chains, each set once by taking them in falling order of their codes.

    This is the hottest loop of a search, so it avoids branches that are hard to predict.
    """
    rocket, eights = int(holds(entry.hand, jokers)), entry.hand & GUARDS
    stack, forbidden, room = outliner.stack, entry.forbidden + 0, entry.allowance + 0
    stack[0, 0], stack[0, 1], stack[0, 2] = entry.hand - rocket * jokers - eights, 0, entry.wilds
    reserved = max(entry.wilds - _MOST_GAPS, 0)
    depth, fewest, best = 1, 127, (1 << 14, 0, 0, 0, 0)
    while depth:
        depth -= 1
        rest, chains, spare = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        cost, plays, loose = _price(rest + eights, chains, forbidden, room)
        cost, plays = cost + _WILD_COST * spare, max(plays + rocket, min(spare, 1))
        if forbidden & _TWO_DECKS:
            cost += _price_of_bombs(rest + eights, rocket, entry.quota)
        fewest = min(fewest, plays)
        best = (cost, plays, spare, chains, loose) if cost < best[0] else best
        if forbidden & _TWO_DECKS and (cost > best[0] + _PROMISE or chains >> 3 * CHAIN_BITS):
            continue
        depth = _add_chains(stack, depth, 1, rest, chains, spare, spare > reserved, forbidden)
        depth = _add_chains(stack, depth, 2, rest, chains, spare, spare > reserved, forbidden)
        depth = _add_chains(stack, depth, 3, rest, chains, spare, spare > reserved, forbidden)
    cost, entry.plays, entry.spare, entry.chains, entry.loose = best
    entry.cost, entry.fewest, entry.rocket = cost + _BOMB_COST * rocket, fewest, rocket


@inner
def _add_chains(
    stack: Array, depth: int, width: int, rest: int, chains: int, spare: int, gap: bool, banned: int
) -> int:
    """Push `chains` with each further chain of `width` in `rest`, and return the new depth."""
    full, near = at_least(rest, width) & CHAIN_RANKS, at_least(rest, width - gap) & CHAIN_RANKS
    last_width, last_top, last_length = chain_parts(chains if chains else -1)
    if width > last_width or banned & _NO_STRAIGHT << width - 1:
        return depth
    below = (1 << 4 * last_top) - 1 if width == last_width else -1
    whole, run, length = full, near, _SHORTEST_CHAIN[width]  # `run` may lack one card
    for _ in range(length - 1):
        run, whole = run << 4 & full | whole << 4 & near, whole << 4 & full
    while True:
        tops = run & below << 4 * (length <= last_length)
        if not tops:
            return depth
        body = width * (ONES >> 4 * (15 - length))
        while tops:
            top = lowest_rank(tops)
            tops &= tops - 1
            stack[depth, 0] = without(rest, body << 4 * (top - length + 1))
            stack[depth, 1] = chains << CHAIN_BITS | width << 8 | top << 4 | length
            stack[depth, 2] = spare - 1 + count_of(whole, top)
            depth += 1
        run, whole = run << 4 & full | whole << 4 & near, whole << 4 & full
        length += 1


@inner
def _price(rest: int, chains: int, forbidden: int, room: int) -> tuple[int, int, int]:
    """The cost of `chains` and the cards beside them, their number of plays, and what is loose."""
    bombs = at_least(rest, 4)
    trios = at_least(rest, 3) ^ bombs
    pairs = at_least(rest, 2) ^ trios ^ bombs
    singles = at_least(rest, 1) ^ pairs ^ trios ^ bombs
    chain_count = popcount((chains >> 8 | chains >> 9) & _EACH_CHAIN)
    wings = chains & 15 * (chains >> 8 & chains >> 9 & _EACH_CHAIN)
    carriers = popcount(trios) + wings % ((1 << CHAIN_BITS) - 1)  # the sum of its digits
    kickers = 0 if forbidden & NO_SINGLE_KICKER else singles
    kickers |= 0 if forbidden & NO_PAIR_KICKER else pairs
    spare = kickers
    for place in range(_USUAL_CARRIERS):
        spare &= spare - (place < carriers)
    while carriers > _USUAL_CARRIERS:
        spare, carriers = spare & spare - 1, carriers - 1
    groups = (singles | pairs) ^ kickers ^ spare
    pending = groups if room else 0
    while pending and room:  # the lowest groups that fit in the allowance stay in the hand
        lowest = pending & -pending
        pending ^= lowest
        width = 2 if pairs & lowest else 1
        if width <= room:
            groups, room = groups ^ lowest, room - width
    cost = _CHAIN_COST * chain_count + _GROUP_COST * popcount(groups) + _TRIO_COST * popcount(trios)
    cost += _BOMB_COST * popcount(bombs) - _rank_sum(groups | trios)
    played = groups | trios | bombs
    return cost, chain_count + popcount(played), rest & 15 * played


@inner
def _price_of_bombs(cards: int, rocket: int, quota: int) -> int:
    """What `_price` leaves out with two decks."""
    longer = popcount(at_least(cards, 5)) + popcount(at_least(cards, 6))
    unplayable = max(popcount(at_least(cards, 4)) + rocket - quota, 0) * (quota < MOST_QUOTA)
    return _LONGER_COST * longer + _UNPLAYABLE_COST * unplayable


@inner
def _rank_sum(ranks: int) -> int:
    numbers = 15 * ranks & 0xEDCBA9876543210
    low = popcount(numbers & ONES) + 2 * popcount(numbers & 2 * ONES)
    return low + 4 * popcount(numbers & 4 * ONES) + 8 * popcount(numbers & 8 * ONES)
