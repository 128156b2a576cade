"""The games that self-play trains on: random deals, rules, objectives and lapses of memory."""

import random
from dataclasses import replace

import numpy as np

from doudizhu_engine import PRESETS, PlayType, Rules
from doudizhu_engine.beliefs.worlds import draw
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.moves import PASS_MOVE
from doudizhu_engine.kernels.state import (
    GAME,
    GROUP_WIDTHS,
    LANDLORD,
    NO_HISTORY,
    NO_PLAYED_CARDS,
    SEATS,
    new_game,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.outline import outline_of
from doudizhu_engine.model.threats import COPIES
from doudizhu_engine.model.workspace import below, uniform

# The share of games with each trait.
CHENGDU, RANDOM_BANS, LOOSE_KICKERS = 0.15, 0.03, 0.04
TWO_WILDS, WILDS_FOR_TWO = 0.45, 0.04  # among games with wild cards
OTHER_MULTIPLIERS = 0.06
HIDDEN_BOTTOM = 0.12
FOR_SCORE = 0.5
SPRINGS = 0.7
SHOWN_HANDS = 0.16
BEST_HAND_IS_LANDLORD = 0.25

_ROOMS = 2000
_HANDICAPS = (0, 1, 1, 1, 1, 2, 2, 2, 3, 3, 4, 4, 5)
_SHOWN_SEATS = (0b001, 0b001, 0b001, 0b010, 0b010, 0b100, 0b100, 0b011, 0b101, 0b110, 0b111)
_TWOS_AND_JOKERS = 48  # the bit at which they start
_TRUMP_WORTH = 30  # against an outline's cost


def _random_rules(variant: str, source: random.Random) -> Rules:
    rules = PRESETS["two_wilds" if variant == "wild" and source.random() < TWO_WILDS else variant]
    if variant == "wild" and source.random() < WILDS_FOR_TWO:
        rules = replace(rules, players=2)
    if variant == "classic" and source.random() < CHENGDU:
        rules = PRESETS["chengdu"]
    if source.random() < RANDOM_BANS:
        banned = (kind for kind in list(PlayType)[2:] if source.random() < 0.25)
        rules = replace(rules, banned=frozenset(banned))
    if source.random() < LOOSE_KICKERS:
        rules = replace(rules, rocket_as_kickers=True, bomb_as_kickers=True)
    if source.random() < OTHER_MULTIPLIERS:
        factor = source.randint(1, 4)
        rules = replace(rules, multipliers=replace(rules.multipliers, bomb=factor, rocket=factor))
    return replace(rules, spring=source.random() < SPRINGS)


def rooms(variant: str) -> Array:
    """Games with no cards dealt, under the rules that the variant's network is to serve."""
    source, games = random.Random(variant), np.zeros(_ROOMS, GAME)
    for index in range(_ROOMS):
        rules = _random_rules(variant, source)
        handicap = source.choice(_HANDICAPS) if rules.shape.seats < SEATS else 0
        games[index] = new_game(rules, source.random() < FOR_SCORE, handicap=handicap)
        if source.random() < SHOWN_HANDS:
            games[index]["shown"] = source.choice(_SHOWN_SEATS) % (1 << rules.shape.seats)
    return games


@inner
def _strength(work: Record, game: Record, seat: int) -> int:
    hand = game.hands[seat]
    cost = outline_of(work.outliner, game, seat, hand).cost
    return int(_TRUMP_WORTH * size_of(hand >> _TWOS_AND_JOKERS) - cost)


@inner
def deal(work: Record, rooms: Array, game: Record) -> int:
    """Start a game in one of `rooms`. Returns the bottom cards, or 0 if the landlord was chosen."""
    copy_record(game, rooms[below(work, len(rooms))])
    ranks, size = at_least(game.untracked, COPIES), game.left[1]
    for seat in range(game.seats):
        game.hands[seat] = draw(work, game.untracked, size)
        game.untracked -= game.hands[seat]
    chosen = uniform(work) < BEST_HAND_IS_LANDLORD
    for seat in range(1, game.seats if chosen else 0):
        if _strength(work, game, seat) > _strength(work, game, LANDLORD):
            game.hands[LANDLORD], game.hands[seat] = game.hands[seat], game.hands[LANDLORD]
    bottom = draw(work, game.untracked, game.left[LANDLORD] - size)
    game.hands[LANDLORD] += bottom
    game.untracked -= bottom
    game.bottom = 0 if uniform(work) < HIDDEN_BOTTOM else bottom
    game.wild = 7 * draw(work, ranks, game.wild_ranks + 0)
    return 0 if chosen else bottom


@inner
def forget(work: Record, game: Record) -> None:
    """Leave the seats with only a snapshot: half the time, not even of the played cards."""
    game.memory = NO_PLAYED_CARDS if uniform(work) < 0.5 else NO_HISTORY
    for seat in range(SEATS):
        game.recent[seat] = game.led[seat] = game.trail[seat] = 0
        game.kicked[seat] = game.skipped[seat] = 0
        for width in range(GROUP_WIDTHS):
            game.declined[seat, width] = 0
        if game.memory == NO_PLAYED_CARDS:
            game.untracked += game.played[seat]
            game.played[seat] = game.bottom = 0
    if game.last != PASS_MOVE:
        game.recent[game.last_seat] = game.last
