"""Deals that fit what a caller knows, and their worth under each landlord."""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.callers import Deals
from doudizhu_engine.beliefs.worlds import draw_from_each
from doudizhu_engine.game.cards import NO_CARDS, Cards, Rank
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD, SEATS
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.rollouts import NO_MOVE, roll_out


class Known(NamedTuple):
    """The cards that a seat can place before play. Those that it cannot are empty."""

    hands: tuple[Cards, ...]  # by seat, as held now
    bottom: Cards = NO_CARDS
    wild: Cards = NO_CARDS
    shown: frozenset[int] = frozenset()  # the seats whose hands are face up


def draw_deals(scratch: Scratch, rules: Rules, known: Known, count: int) -> Deals:
    """`count` fair deals. Wild ranks that are not known yet come up equally often."""
    shape, work = rules.shape, scratch.work
    taken = next((hand for hand in known.hands if len(hand) > shape.hand_size), None)
    placed = sum(known.hands, NO_CARDS if taken else known.bottom)
    rest = np.full(count, (shape.deck - placed).packed)
    hands, bottoms = np.empty((shape.seats, count), np.int64), np.full(count, known.bottom.packed)
    for drawn, hand in zip(hands, known.hands, strict=True):
        drawn[:] = (hand - known.bottom if hand is taken else hand).packed or rest
        draw_from_each(work, drawn, shape.hand_size)
        if hand is taken:
            bottoms = hand.packed - drawn
        elif not hand:
            rest -= drawn
    if not (taken or known.bottom):
        draw_from_each(work, bottoms := rest, shape.bottom_size)
    return Deals(scratch, rules, hands, bottoms, _draw_wilds(scratch, rules, known.wild, count))


def _draw_wilds(scratch: Scratch, rules: Rules, known: Cards, count: int) -> Array:
    if not rules.wilds:
        return np.zeros((2, count), np.int64)
    if missing := rules.wilds - len(known):
        free = sorted({rank for rank in rules.shape.deck if rank <= Rank.TWO} - set(known))
        last = 1 << 4 * np.random.default_rng(scratch.work["random"]).permutation(free)
        wild = known.packed + np.sum([np.roll(last, step) for step in range(missing)], axis=0)
    else:
        last, wild = 1 << 4 * np.array([*known]), np.full(len(known), known.packed)
    return np.array([wild - last, wild])[:, np.arange(count) % len(last)]


def value_deals(
    deals: Deals,
    landlord: int,
    handicap: int,
    decided: float,
    for_score: bool = True,
    shown: frozenset[int] = frozenset(),
) -> Array:
    """The landlord's prospect in each deal, from a rollout that ends once it is `decided`."""
    scratch, seats = deals.scratch, len(deals.hands)
    worlds, prospects = np.zeros((len(deals), SEATS), np.int64), np.empty((len(deals), 3))
    worlds[:, :seats] = np.roll(deals.hands, -landlord, axis=0).T
    worlds[:, LANDLORD] += deals.bottoms
    for game, places in deals.games(for_score, handicap, deals.wilds[1]):
        game["shown"] = sum(1 << (seat - landlord) % seats for seat in shown)
        scratch.work["choices"], found = 0, np.empty((len(places), 1, 3))
        memory = scratch.catalog, scratch.net, scratch.work, game
        roll_out(*memory, worlds[places], np.array([NO_MOVE]), decided, np.inf, found, NO_DEADLINE)
        prospects[places] = found[:, 0]
    return prospects
