"""Ways in which the unseen cards may lie. A *world* is the packed hands, landlord first."""

import math
from itertools import accumulate

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import RANK_COUNT, Cards
from doudizhu_engine.game.dealing import repeat_chance
from doudizhu_engine.kernels.bits import count_of, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.kernels.vectors import head
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.threats import COPIES
from doudizhu_engine.model.weights import GUESS, GUESS_STEPS
from doudizhu_engine.model.workspace import below, uniform

_COUNTS = np.arange(COPIES + 1)
_WAYS = np.array([[math.comb(copies, taken) for taken in _COUNTS] for copies in _COUNTS])


@inner
def draw(work: Record, pool: int, count: int, repeat: float) -> int:
    """`count` cards of `pool`. Each has the last one's rank with the chance `repeat`, if it can."""
    cards = rank = 0
    for remaining in range(size_of(pool), size_of(pool) - count, -1):
        if not (repeat and cards and count_of(pool - cards, rank) and uniform(work) < repeat):
            place, rank = below(work, remaining), 0
            while place >= count_of(pool - cards, rank):
                place -= count_of(pool - cards, rank)
                rank += 1
        cards += 1 << 4 * rank
    return cards


@kernel
def draw_from_each(work: Record, pools: Array, count: int, repeat: float) -> None:
    """Replace each of `pools` with a `draw` from it."""
    for index in range(len(pools)):
        if size_of(pools[index]) > count:
            pools[index] = draw(work, pools[index], count, repeat)


@kernel
def guess_hands(
    net: Record, work: Record, pool: int, size: int, fresh: bool, hands: Array, log_ratios: Array
) -> None:
    """The network's guess at a hand of `size` in `pool`, from the top rank, after `read_clues`.

    If `fresh`, `hands` are drawn from it. `log_ratios` gets the log of how much likelier it finds
    each than a fair deal does.
    """
    odds = work.guess_head
    for index in range(len(hands)):
        hand, needed, size_left, ratio = 0, size, size_of(pool), 1.0
        for unit in range(GUESS):
            work.guessing[unit] = work.clues[unit]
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
            own = net.guess_step[rank * GUESS_STEPS + taken]
            others = net.guess_step[rank * GUESS_STEPS + COPIES + 1 + copies - taken]
            for unit in range(GUESS):
                work.guessing[unit] += own[unit] + others[unit]
            hand, needed, size_left = hand + (taken << 4 * rank), needed - taken, size_left - copies
            ratio *= odds[taken] / total
        hands[index], log_ratios[index] = hand, math.log(ratio)


def _as_worlds(view: View, guessed: Array, third: Array) -> Array:
    worlds = np.empty((len(guessed), SEATS), np.int64)
    worlds[:] = view.known
    worlds[:, view.others[0]] += guessed
    worlds[:, view.others[1]] += third
    return worlds


def sample_worlds(scratch: Scratch, view: View, count: int) -> tuple[Array, Array]:
    """`count` worlds as the network guesses them, with the `log_ratios` of `guess_hands`."""
    first, second = (view.hidden[seat] for seat in view.others)
    hands, log_ratios = np.zeros(count, np.int64), np.empty(count)
    guess_hands(scratch.net, scratch.work, view.pool, first, True, hands, log_ratios)
    rest = view.pool - hands
    draw_from_each(scratch.work, rest, second, repeat_chance(view.position.rules.bombs_per_deal))
    return _as_worlds(view, hands, rest), log_ratios


def log_ratios_of(scratch: Scratch, view: View, worlds: Array) -> Array:
    seat, log_ratios = view.others[0], np.empty(len(worlds))
    hands = worlds[:, seat] - view.known[seat]
    guess_hands(scratch.net, scratch.work, view.pool, view.hidden[seat], False, hands, log_ratios)
    return log_ratios


def all_worlds(view: View, limit: int) -> tuple[Array, Array] | None:
    """Every world with the log of its odds in a fair deal, or None if there are over `limit`."""
    first, second = (view.hidden[seat] for seat in view.others)
    if _count_hands(view.pool, first) > limit:
        return None
    _, hands, ways = _hands(np.array([view.pool]), first)
    pools = view.pool - hands
    if first + second == size_of(view.pool):
        return _as_worlds(view, hands, pools), np.log(ways)
    counts = accumulate(_count_hands(pool, second) for pool in pools.tolist())
    if any(count > limit for count in counts):
        return None
    owners, others, more = _hands(pools, second)
    return _as_worlds(view, hands[owners], others), np.log(ways[owners] * more)


def _count_hands(pool: int, size: int) -> int:
    """How many different hands of `size` lie in `pool`: a coefficient of a packed polynomial."""
    digit = 1 << 40
    factors = ((digit ** (copies + 1) - 1) // (digit - 1) for copies in Cards(pool).counts)
    return int(math.prod(factors) // digit**size % digit)


def _hands(pools: Array, size: int) -> tuple[Array, Array, Array]:
    """Each hand of `size` in each pool: the pool's place, the hand, and the ways to deal it."""
    owners, hands, ways = np.arange(len(pools)), np.zeros_like(pools), np.ones(len(pools))
    for shift in range(0, int(pools.max()).bit_length(), 4):
        copies, room = pools[owners, None] >> shift & 15, size_of(pools[owners, None] >> shift + 4)
        needed = size - size_of(hands[:, None]) - _COUNTS
        kept, taken = np.nonzero((copies >= _COUNTS) & (needed >= 0) & (needed <= room))
        ways = ways[kept] * _WAYS[copies[kept, 0], taken]
        owners, hands = owners[kept], hands[kept] + (taken << shift)
    return owners, hands, ways
