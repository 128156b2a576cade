"""Ways in which the unseen cards may lie. A *world* is the three packed hands, landlord first."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import RANK_COUNT, Cards
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.kernels.bits import count_of, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.threats import COPIES
from doudizhu_engine.model.workspace import below, uniform


@inner
def draw(work: Record, pool: int, count: int) -> int:
    """`count` cards of `pool`, at random."""
    cards = 0
    for remaining in range(size_of(pool), size_of(pool) - count, -1):
        place, rank = below(work, remaining), 0
        while place >= count_of(pool - cards, rank):
            place -= count_of(pool - cards, rank)
            rank += 1
        cards += 1 << 4 * rank
    return cards


@kernel
def draw_from_each(work: Record, hands: Array, count: int) -> None:
    """Cut each of `hands` down to `count` cards, at random."""
    for index in range(len(hands)):
        hands[index] -= draw(work, hands[index], size_of(hands[index]) - count)


@inner
def _fill_ways(pool: int, tilts: Array, odds: Array, ways: Array) -> None:
    """`odds[rank, k]` weighs taking k of a rank; `ways[rank, n]`, taking n from the ranks below."""
    ways[0, 0] = 1.0
    for rank in range(RANK_COUNT):
        copies, choices = count_of(pool, rank), 1.0
        for k in range(copies + 1):
            odds[rank, k] = choices * math.exp(tilts[k * RANK_COUNT + rank])
            choices *= (copies - k) / (k + 1)
            for size in range(k, MAX_HAND + 1):
                ways[rank + 1, size] += odds[rank, k] * ways[rank, size - k]


@kernel
def _deal(
    work: Record,
    pool: int,
    sizes: tuple[int, int],
    tilts: Array,
    odds: Array,
    ways: Array,
    hands: Array,
    log_weights: Array,
) -> None:
    _fill_ways(pool, tilts, odds, ways)
    for world in range(len(hands)):
        hand, needed = 0, sizes[0]
        for rank in range(RANK_COUNT - 1, -1, -1):
            mark, taken = uniform(work) * ways[rank + 1, needed], 0
            for k in range(min(needed, COPIES) + 1):
                share = odds[rank, k] * ways[rank, needed - k]
                if share > 0 and mark >= 0:
                    taken = k
                    mark -= share
            hand += taken << 4 * rank
            needed -= taken
            log_weights[world] -= tilts[taken * RANK_COUNT + rank]
        rest = pool - hand
        hands[world, 0] = hand
        hands[world, 1] = rest if size_of(rest) == sizes[1] else draw(work, rest, sizes[1])


def deal_hands(
    work: Record, pool: int, sizes: tuple[int, int], count: int, tilts: Array | None = None
) -> tuple[Array, Array]:
    """`count` pairs of hands from `pool`, and log weights that make them a fair sample.

    `tilts[k * 15 + rank]` is added to the log odds that the first hand has k of a rank.
    """
    hands, log_weights = np.empty((count, 2), np.int64), np.zeros(count)
    odds, ways = np.zeros((RANK_COUNT, COPIES + 1)), np.zeros((RANK_COUNT + 1, MAX_HAND + 1))
    tilts = np.zeros(odds.size) if tilts is None else tilts
    _deal(work, pool, sizes, tilts, odds, ways, hands, log_weights)
    return hands, log_weights


def _as_worlds(view: View, hands: Array) -> Array:
    worlds = np.empty((len(hands), SEATS), np.int64)
    worlds[:] = view.known
    worlds[:, view.others] += hands
    return worlds


def sample_worlds(work: Record, view: View, count: int, tilts: Array | None) -> tuple[Array, Array]:
    first, second = (view.hidden[seat] for seat in view.others)
    hands, log_weights = deal_hands(work, view.pool, (first, second), count, tilts)
    return _as_worlds(view, hands), log_weights


def all_worlds(view: View, limit: int) -> tuple[Array, Array] | None:
    """Every world with the log of its odds in a fair deal, or None if there are over `limit`."""
    first, second = (view.hidden[seat] for seat in view.others)
    if _count_hands(view.pool, first) > limit:
        return None
    layouts = (
        (hand, other, ways * more)
        for hand, ways in _hands(view.pool, len(Cards(view.pool)), first)
        for other, more in _hands(view.pool - hand, len(Cards(view.pool - hand)), second)
    )
    found = np.array(list(islice(layouts, limit + 1)), np.int64)
    return None if len(found) > limit else (_as_worlds(view, found[:, :2]), np.log(found[:, 2]))


def _count_hands(pool: int, size: int) -> int:
    """How many different hands of `size` lie in `pool`: a coefficient of a packed polynomial."""
    digit = 1 << 40
    factors = ((digit ** (copies + 1) - 1) // (digit - 1) for copies in Cards(pool).counts)
    return int(math.prod(factors) // digit**size % digit)


def _hands(pool: int, pool_size: int, size: int) -> Iterator[tuple[int, int]]:
    """Each hand of `size` in `pool`, with the number of ways to deal it."""
    if size in (0, pool_size):
        yield (pool if size else 0), 1
        return
    shift = (pool.bit_length() - 1) // 4 * 4
    copies = pool >> shift
    for taken in range(max(size - pool_size + copies, 0), min(copies, size) + 1):
        for hand, ways in _hands(pool - (copies << shift), pool_size - copies, size - taken):
            yield hand + (taken << shift), ways * math.comb(copies, taken)
