"""Decks in the order dealt, as `[deck, place]` ranks: fair, or clumped as rooms clump them."""

import numpy as np

from doudizhu_engine import Cards, Rules
from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.game.dealing import repeat_chance
from doudizhu_engine.game.rules import MAX_BOMBS_PER_DEAL
from doudizhu_engine.game.shape import BOMB_SIZE, THREE_PLAYERS
from doudizhu_engine.kernels.jit import Array

_MEASURED = 192  # decks, to count a method's bombs
_Generator = np.random.Generator


def fair_decks(deck: Cards, generator: _Generator, count: int) -> Array:
    return generator.permuted(np.tile(np.array([*deck], np.int64), (count, 1)), axis=1)


def clumped_decks(rules: Rules, generator: _Generator, count: int) -> tuple[Array, float]:
    """Decks by one of the methods, with roughly the rules' bombs; and how many they do have."""
    method = _METHODS[generator.integers(len(_METHODS))]
    ranks = np.tile(np.array([*rules.shape.deck], np.int64), (max(count, _MEASURED), 1))
    decks = method(ranks, rules.bombs_per_deal or 0, generator)
    size, seats = rules.shape.hand_size, rules.shape.seats
    hands = decks[:, : seats * size].reshape(-1, size, 1)
    fours = ((hands == np.arange(RANK_COUNT)).sum(1) == BOMB_SIZE).sum() / len(hands)
    return decks[:count], min(float(fours) * THREE_PLAYERS.seats, MAX_BOMBS_PER_DEAL)


def _ordered(decks: Array, keys: Array) -> Array:
    return np.take_along_axis(decks, keys.argsort(1, kind="stable"), 1)


def _cut(decks: Array, generator: _Generator) -> Array:
    count, size = decks.shape
    return _ordered(decks, (np.arange(size) + generator.integers(size, size=(count, 1))) % size)


def _swapped(decks: Array, swaps: float, generator: _Generator) -> Array:
    rows = np.arange(len(decks))
    for _ in range(round(swaps)):
        one, other = generator.integers(decks.shape[1], size=(2, len(decks)))
        decks[rows, one], decks[rows, other] = decks[rows, other], decks[rows, one]
    return decks


def _runs(ranks: Array, bombs: float, generator: _Generator) -> Array:
    """As the engine deals: a card stays behind the last of its rank by chance."""
    starts = generator.random(ranks.shape) >= repeat_chance(bombs)
    starts[:, 1:] |= ranks[:, 1:] != ranks[:, :-1]
    keys = np.take_along_axis(generator.random(ranks.shape), starts.cumsum(1) % ranks.shape[1], 1)
    return _cut(_ordered(ranks, keys), generator)


def _partly_shuffled(ranks: Array, bombs: float, generator: _Generator) -> Array:
    """The ranks in a random order, and then some swaps."""
    keys = np.take_along_axis(generator.random((len(ranks), RANK_COUNT)), ranks, 1)
    return _swapped(_ordered(ranks, keys), 9 * np.log(10 / bombs), generator)


def _sorted_blocks(ranks: Array, bombs: float, generator: _Generator) -> Array:
    """A sorted deck, cut in several places and swapped a little. Neighbouring ranks stay close."""
    piles = (generator.random(ranks.shape) < generator.uniform(0.05, 0.25)).cumsum(1)
    keys = np.take_along_axis(generator.random(ranks.shape), piles % ranks.shape[1], 1)
    return _swapped(_ordered(ranks, keys), 9 * np.log(7.5 / bombs), generator)


def _packets(ranks: Array, bombs: float, generator: _Generator) -> Array:
    """A sorted deck, cut and swapped a little, and dealt several cards at a time."""
    decks = _swapped(_cut(ranks, generator), 14 / bombs, generator)
    size = decks.shape[1]
    packet = generator.integers(4, 6) + round(max(bombs - 2, 0) * 1.5)
    seats = np.arange(size) // packet % THREE_PLAYERS.seats
    return _ordered(decks, np.tile(seats, (len(decks), 1)))


def _recycled(ranks: Array, bombs: float, generator: _Generator) -> Array:
    """Like a last game's plays, stacked: a few straights, and groups that rise in rank."""
    keys = np.take_along_axis(generator.normal(0, 4, (len(ranks), RANK_COUNT)), ranks, 1) + ranks
    for _ in range(round(max(5.5 - bombs, 1) / 2)):
        low = generator.integers(8, size=(len(ranks), 1))
        first = np.arange(ranks.shape[1]) % BOMB_SIZE == generator.integers(BOMB_SIZE)
        straight = first & (low <= ranks) & (ranks < low + generator.integers(5, 7))
        keys = np.where(straight, generator.uniform(0, RANK_COUNT, (len(ranks), 1)), keys)
    return _swapped(_cut(_ordered(ranks, keys), generator), 6 * np.log(7 / bombs), generator)


_METHODS = (_runs, _partly_shuffled, _sorted_blocks, _packets, _recycled)
