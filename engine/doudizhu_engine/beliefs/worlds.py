"""Ways in which the unseen cards may lie. A *world* is the packed hands, landlord first."""

import math
from itertools import accumulate

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import RANK_COUNT, Cards
from doudizhu_engine.game.dealing import repeat_chance
from doudizhu_engine.kernels.bits import count_of, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.vectors import head
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.threats import MOST_COPIES
from doudizhu_engine.model.weights import GUESS, HEAD
from doudizhu_engine.model.workspace import below, uniform

_FRESH = -1  # in place of a hand that is yet to be drawn
_COUNTS = np.arange(MOST_COPIES + 1)
_WAYS = np.array([[math.comb(copies, taken) for taken in _COUNTS] for copies in _COUNTS])
_BITS = 48  # of a coefficient
_FACTORS = list(accumulate(1 << _BITS * taken for taken in range(MOST_COPIES + 1)))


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


@inner
def _guess_hand(
    net: Record, work: Record, place: int, pool: int, size: int, given: int
) -> tuple[int, float]:
    """A hand of `size` in `pool`, from the top rank down, and its odds against a fair deal's.

    It is drawn, unless it is `given`.
    """
    odds, hand, needed, size_left, ratio = work.guess_head, 0, size, size_of(pool), 1.0
    for rank in range(RANK_COUNT - 1, -1, -1):
        copies, total, layer = count_of(pool, rank), 0.0, net.guess_head[place, rank]
        if copies == 0:
            continue
        head(layer.weights, layer.bias, work.guessing, odds)
        fair = work.odds[size_left, needed, copies]
        for count in range(min(copies + 1, HEAD)):
            odds[count] = math.exp(odds[count])
        for count in range(copies + 1):
            total += fair[count] * odds[min(count, HEAD - 1)]
        taken, mark = count_of(given, rank), uniform(work) * total
        for count in range(copies + 1 if given == _FRESH else 0):
            if fair[count] > 0 and mark >= 0:
                taken, mark = count, mark - fair[count] * odds[min(count, HEAD - 1)]
        steps = net.guess_step[place, rank]
        for unit in range(GUESS):
            work.guessing[unit] += steps[0, taken, unit] + steps[1, copies - taken, unit]
        hand, needed, size_left = hand + (taken << 4 * rank), needed - taken, size_left - copies
        ratio *= odds[min(taken, HEAD - 1)] / total
    return hand, ratio


@kernel
def guess_hands(
    net: Record, work: Record, pool: int, sizes: Array, hands: Array, log_ratios: Array
) -> None:
    """The network's guess at some hands in `pool`, one after the other, after `read_clues`.

    Those of `hands[world, place]` that are `_FRESH` are drawn from it. `log_ratios` gets the log of
    how much likelier it finds each world than a fair deal does.
    """
    for world in range(len(hands)):
        rest, total = pool, 1.0
        for unit in range(GUESS):
            work.guessing[unit] = work.clues[unit]
        for place in range(len(sizes)):
            hand, ratio = _guess_hand(net, work, place, rest, sizes[place], hands[world, place])
            hands[world, place], rest, total = hand, rest - hand, total * ratio
        log_ratios[world] = math.log(total)


def _guess(scratch: Scratch, view: View, hands: Array) -> Array:
    sizes, log_ratios = np.take(view.hidden, view.guessed), np.empty(len(hands))
    guess_hands(scratch.net, scratch.work, view.pool, sizes, hands, log_ratios)
    return log_ratios


def sample_worlds(scratch: Scratch, view: View, count: int) -> tuple[Array, Array]:
    """`count` worlds as the network guesses them, with the `log_ratios` of `guess_hands`."""
    hands = np.full((count, len(view.guessed)), _FRESH)
    log_ratios, worlds = _guess(scratch, view, hands), np.tile(view.known, (count, 1))
    worlds[:, view.guessed] += hands
    for seat in view.face_down[len(view.guessed) :]:
        rest, repeat = view.pool - hands.sum(axis=1), view.position.rules.bombs_per_deal
        draw_from_each(scratch.work, rest, view.hidden[seat], repeat_chance(repeat))
        worlds[:, seat] += rest
    return worlds, log_ratios


def log_ratios_of(scratch: Scratch, view: View, worlds: Array) -> Array:
    return _guess(scratch, view, np.ascontiguousarray((worlds - view.known)[:, view.guessed]))


def all_worlds(view: View, limit: int) -> tuple[Array, Array] | None:
    """Every world with the log of its odds in a fair deal, or None if there are over `limit`."""
    worlds, pools, ways = np.array([view.known]), np.array([view.pool]), np.ones(1)
    for seat in view.face_down:
        hands, size = pools, view.hidden[seat]
        if size < size_of(int(pools[0])):
            counts = accumulate(_count_hands(pool, size) for pool in pools.tolist())
            if any(count > limit for count in counts):
                return None
            owners, hands, more = _hands(pools, size)
            worlds, pools, ways = worlds[owners], pools[owners], ways[owners] * more
        worlds[:, seat] += hands
        pools = pools - hands
    return worlds, np.log(ways)


def _count_hands(pool: int, size: int) -> int:
    """How many different hands of `size` lie in `pool`: a coefficient of a packed polynomial."""
    product = math.prod(_FACTORS[copies] for copies in Cards(pool).counts)
    return (product >> _BITS * size) % (1 << _BITS)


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
