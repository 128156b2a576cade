"""A quick, good way to play a hand out: chains, then what is loose, with kickers attached.

This feeds the network and is not exact (wings may mix singles and pairs). Nothing that the service
calls proved rests on it. Wild cards fill gaps in chains, and are otherwise only counted.
"""

import numpy as np

from doudizhu_engine.game.cards import CHAIN_RANKS, JOKERS, ONES
from doudizhu_engine.game.play_types import TYPE_INDEX, PlayType
from doudizhu_engine.kernels.bits import at_least, count_of, lowest_rank, size_of, without
from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.state import HASH, allowance

OUTLINE = np.dtype(
    [
        ("hand", np.int64),  # without its wild cards
        ("chains", np.int64),  # up to four, each CHAIN_BITS wide
        ("loose", np.int64),  # the groups played on their own, bombs included, the rocket not
        ("forbidden", np.int16),  # of the types
        ("wilds", np.int8),
        ("spare", np.int8),  # the wilds that no chain takes
        ("allowance", np.int8),  # cards that need never be played
        ("cost", np.int16),
        ("plays", np.int8),
        ("fewest", np.int8),  # the fewest plays of any outline, which may not be the cheapest
    ],
    align=True,
)
_CACHE_BITS = 11  # a larger cache hits little more, and pushes the network out of the processor's
_STACK_SIZE = 4 * 133  # there are 133 chains, and a hand holds at most four at once
OUTLINER = np.dtype(
    [("cache", OUTLINE, 1 << _CACHE_BITS), ("stack", np.int64, (_STACK_SIZE, 3))], align=True
)

CHAIN_BITS = 12  # width, top rank and length, four bits each from the top
NO_SINGLE_KICKER = 1 << TYPE_INDEX[PlayType.TRIO_SINGLE]
NO_PAIR_KICKER = 1 << TYPE_INDEX[PlayType.TRIO_PAIR]
_NO_STRAIGHT = 1 << TYPE_INDEX[PlayType.STRAIGHT]  # the two wider chains follow it
_SHORTEST_CHAIN = (0, 5, 3, 2)  # by width
_TYPES = (1 << len(PlayType)) - 1

# What a play costs to get rid of. A group's cost falls by one for each rank above the 3s.
_GROUP_COST, _TRIO_COST, _CHAIN_COST, _BOMB_COST, _WILD_COST = 21, 18, 13, -8, -10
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
    key = np.uint64(natural + (wilds << 3) + (spared << 7)) * HASH
    entry, forbidden = outliner.cache[key >> np.uint64(64 - _CACHE_BITS)], game.forbidden & _TYPES
    same_hand = entry.hand == natural and entry.wilds == wilds
    if not (same_hand and entry.forbidden == forbidden and entry.allowance == spared):
        entry.hand, entry.wilds, entry.forbidden, entry.allowance = (
            natural,
            wilds,
            forbidden,
            spared,
        )
        _search(outliner, entry)
    return entry


@subroutine
def _search(outliner: Record, entry: Record) -> None:
    """Try every set of chains, each set once by taking them in falling order of their codes."""
    rocket = int(entry.hand & JOKERS == JOKERS)
    entry.cost = 1 << 14
    entry.fewest = 127
    stack = outliner.stack
    stack[0, 0], stack[0, 1], stack[0, 2] = entry.hand - rocket * JOKERS, 0, entry.wilds
    depth = 1
    while depth:
        depth -= 1
        rest, chains, spare = stack[depth, 0], stack[depth, 1], stack[depth, 2]
        _consider(entry, rest, chains, rocket, spare)
        ceiling = chains & (1 << CHAIN_BITS) - 1 if chains else 1 << CHAIN_BITS
        gap = spare > max(entry.wilds - _MOST_GAPS, 0)
        for width in range(1, 4):
            full = at_least(rest, width) & CHAIN_RANKS
            near = at_least(rest, width - gap) & CHAIN_RANKS
            whole, length = full, 1  # `run` also has the chains that lack one card
            run = 0 if entry.forbidden & _NO_STRAIGHT << width - 1 else near
            while run:
                tops = run if length >= _SHORTEST_CHAIN[width] else 0
                while tops:
                    top = lowest_rank(tops)
                    tops &= tops - 1
                    code = width << 8 | top << 4 | length
                    if code <= ceiling:
                        cards = width * (ONES >> 4 * (15 - length)) << 4 * (top - length + 1)
                        stack[depth, 0] = without(rest, cards)
                        stack[depth, 1] = chains << CHAIN_BITS | code
                        stack[depth, 2] = spare - 1 + count_of(whole, top)
                        depth += 1
                run, whole = run << 4 & full | whole << 4 & near, whole << 4 & full
                length += 1


@inner
def _consider(entry: Record, rest: int, chains: int, rocket: int, wilds: int) -> None:
    """Keep this set of chains if it is the cheapest so far."""
    bombs = at_least(rest, 4)
    trios = at_least(rest, 3) ^ bombs
    pairs = at_least(rest, 2) ^ trios ^ bombs
    singles = at_least(rest, 1) ^ pairs ^ trios ^ bombs
    carriers = popcount(trios)
    chain_count = 0
    pending = chains
    while pending:
        width, _, length = chain_parts(pending)
        carriers += length if width == 3 else 0
        chain_count += 1
        pending >>= CHAIN_BITS
    kickers = 0 if entry.forbidden & NO_SINGLE_KICKER else singles
    kickers |= 0 if entry.forbidden & NO_PAIR_KICKER else pairs
    spare = kickers
    for _ in range(carriers):
        spare &= spare - 1
    groups, room = (singles | pairs) ^ kickers ^ spare, entry.allowance + 0
    pending = groups if room else 0
    while pending:  # the lowest groups that fit in the allowance stay in the hand
        lowest = pending & -pending
        pending ^= lowest
        width = 2 if pairs & lowest else 1
        if width <= room:
            groups, room = groups ^ lowest, room - width
    plays = max(chain_count + popcount(groups | trios | bombs) + rocket, min(wilds, 1))
    cost = _CHAIN_COST * chain_count + _GROUP_COST * popcount(groups) + _TRIO_COST * popcount(trios)
    cost += _BOMB_COST * (popcount(bombs) + rocket) + _WILD_COST * wilds - _rank_sum(groups | trios)
    entry.fewest = min(entry.fewest, plays)
    if cost < entry.cost:
        entry.cost = cost
        entry.plays = plays
        entry.spare = wilds
        entry.chains = chains
        entry.loose = rest & 15 * (groups | trios | bombs)


@inner
def _rank_sum(ranks: int) -> int:
    numbers = 15 * ranks & 0xEDCBA9876543210
    low = popcount(numbers & ONES) + 2 * popcount(numbers & 2 * ONES)
    return low + 4 * popcount(numbers & 4 * ONES) + 8 * popcount(numbers & 8 * ONES)
