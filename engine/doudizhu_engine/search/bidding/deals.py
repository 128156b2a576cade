"""Deals that fit what a caller knows, and their worth under each landlord."""

from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.auction_tree import Contract
from doudizhu_engine.beliefs.callers import Deals
from doudizhu_engine.beliefs.skills import as_told, draw_alike, expected_kinds
from doudizhu_engine.beliefs.worlds import draw_from_each
from doudizhu_engine.game.cards import NO_CARDS, Cards, Rank
from doudizhu_engine.game.dealing import repeat_chance
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.position import RoomFactor
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.rollouts import NO_MOVE, Depth, roll_out


class Known(NamedTuple):
    """What a seat knows before play. The cards that it cannot place are empty."""

    hands: tuple[Cards, ...]  # by seat, as held now
    bottom: Cards = NO_CARDS
    wild: Cards = NO_CARDS
    shown: frozenset[int] = frozenset()  # the seats whose hands are face up
    skills: Sequence[float | None] = ()  # by seat, as a table tells them
    factors: tuple[RoomFactor, ...] = ()
    balances: tuple[int | None, ...] = ()


def draw_deals(scratch: Scratch, rules: Rules, known: Known, count: int) -> Deals:
    """`count` deals, as the room shuffles. Wild ranks not yet known come up equally often."""
    shape, work, repeat = rules.shape, scratch.work, repeat_chance(rules.bombs_per_deal)
    taken = next((hand for hand in known.hands if len(hand) > shape.hand_size), None)
    placed = sum(known.hands, NO_CARDS if taken else known.bottom)
    rest = np.full(count, (shape.deck - placed).packed)
    hands, bottoms = np.empty((shape.seats, count), np.int64), np.full(count, known.bottom.packed)
    for drawn, hand in zip(hands, known.hands, strict=True):
        drawn[:] = (hand - known.bottom if hand is taken else hand).packed or rest
        draw_from_each(work, drawn, shape.hand_size, repeat)
        if hand is taken:
            bottoms = hand.packed - drawn
        elif not hand:
            rest -= drawn
    if not (taken or known.bottom):
        draw_from_each(work, bottoms := rest, shape.bottom_size, repeat)
    wilds = _draw_wilds(scratch, rules, known.wild, count)
    return Deals(scratch, rules, hands, bottoms, wilds, known.skills)


def _draw_wilds(scratch: Scratch, rules: Rules, known: Cards, count: int) -> Array:
    if not rules.wilds:
        return np.zeros((2, count), np.int64)
    if missing := rules.wilds - len(known):
        free = sorted({rank for rank in rules.shape.deck if rank <= Rank.TWO} - set(known))
        last = 1 << 4 * scratch.generator().permutation(free)
        wild = known.packed + np.sum([np.roll(last, step) for step in range(missing)], axis=0)
    else:
        last, wild = 1 << 4 * np.array([*known]), np.full(len(known), known.packed)
    return np.array([wild - last, wild])[:, np.arange(count) % len(last)]


def value_deals(
    deals: Deals,
    contract: Contract,
    depth: Depth,
    for_score: bool = True,
    shown: frozenset[int] = frozenset(),
    advised: int | None = None,
) -> Array:
    """The landlord's prospect in each deal, from a rollout.

    The seats other than the one `advised` may slip. Without one, every seat has full skill.
    """
    scratch, count = replace(deals.scratch, deadline=NO_DEADLINE), len(deals.hands)
    seats = [(contract.landlord + step) % count for step in range(count)]
    worlds, prospects = deals.hands[seats].T.copy(), np.empty((len(deals), 3))
    worlds[:, LANDLORD] += deals.bottoms
    told, kinds = 0, expected_kinds((FULL_SKILL,) * count)
    if advised is not None:
        told, kinds = as_told(deals.skills, seats, advised)
    players, moves = draw_alike(scratch.work, kinds, len(deals)), np.array([NO_MOVE])
    for game, places in deals.games(for_score, contract.handicap, deals.wilds[1]):
        game["shown"] = sum(1 << seats.index(seat) for seat in shown)
        game["told"][:count], game["bombs_left"] = told, contract.bombs_left(seats)
        scratch.work["choices"] = 0  # those remembered belong to another game
        found = roll_out(scratch, game, worlds[places], players[places], moves, depth)
        prospects[places] = found[:, 0]
    return prospects
