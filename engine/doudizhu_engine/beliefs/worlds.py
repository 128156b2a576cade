"""Ways in which the unseen cards may lie. A *world* is the packed hands, landlord first."""

import math
from collections.abc import Iterator
from itertools import islice

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import RANK_COUNT, Cards
from doudizhu_engine.kernels.bits import count_of, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.kernels.vectors import head
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.threats import COPIES
from doudizhu_engine.model.weights import GUESS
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


@kernel
def guess_hands(
    net: Record, work: Record, pool: int, size: int, fresh: bool, hands: Array, tilts: Array
) -> None:
    """The network's guess at a hand of `size` in `pool`, rank by rank from the top, after `look`.

    If `fresh`, `hands` are drawn from it. `tilts` gets the log of how much likelier it finds each
    than a fair deal does.
    """
    odds = work.guess_head
    for index in range(len(hands)):
        hand, needed, size_left, tilt = 0, size, size_of(pool), 1.0
        for unit in range(GUESS):
            work.guessing[unit] = work.guess[unit]
        for rank in range(RANK_COUNT - 1, -1, -1):
            copies, total = count_of(pool, rank), 0.0
            if copies == 0:
                continue
            head(net.guess_head[rank].weights, net.guess_head[rank].bias, work.guessing, odds)
            fair = work.odds[size_left, needed, copies]
            for count in range(copies + 1):
                odds[count] = math.exp(odds[count])
                total += fair[count] * odds[count]
            taken, mark = count_of(hands[index], rank), uniform(work) * total
            for count in range(copies + 1 if fresh else 0):
                if fair[count] > 0 and mark >= 0:
                    taken, mark = count, mark - fair[count] * odds[count]
            for unit in range(GUESS):
                work.guessing[unit] += net.guess_step[rank * (COPIES + 1) + taken, unit]
            hand, needed, size_left = hand + (taken << 4 * rank), needed - taken, size_left - copies
            tilt *= odds[taken] / total
        hands[index], tilts[index] = hand, math.log(tilt)


def _as_worlds(view: View, hands: Array) -> Array:
    worlds = np.empty((len(hands), SEATS), np.int64)
    worlds[:] = view.known
    worlds[:, view.others] += hands
    return worlds


def sample_worlds(scratch: Scratch, view: View, count: int) -> tuple[Array, Array]:
    """`count` worlds as the network guesses them, with their tilts."""
    first, second = (view.hidden[seat] for seat in view.others)
    hands, tilts = np.zeros(count, np.int64), np.empty(count)
    guess_hands(scratch.net, scratch.work, view.pool, first, True, hands, tilts)
    rest = view.pool - hands
    draw_from_each(scratch.work, rest, second)
    return _as_worlds(view, np.column_stack([hands, rest])), tilts


def tilts_of(scratch: Scratch, view: View, worlds: Array) -> Array:
    seat, tilts = view.others[0], np.empty(len(worlds))
    hands = worlds[:, seat] - view.known[seat]
    guess_hands(scratch.net, scratch.work, view.pool, view.hidden[seat], False, hands, tilts)
    return tilts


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
