"""Plays games with the current network, and prices the choices at each decision.

The value network sees all hands, and a move's effect is certain, so it can price several moves at
every decision and not just the one played. That removes most of the noise from the policy's
gradient; the rest of the game then only corrects the price of the move that was played.
"""

import math

import numpy as np

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel, spliced
from doudizhu_engine.kernels.moves import PASS_MOVE
from doudizhu_engine.kernels.state import (
    GAME,
    GROUP_WIDTHS,
    LANDLORD,
    NO_HISTORY,
    NO_PLAYED_CARDS,
    SEATS,
    WHOLE_HISTORY,
    make_move,
    next_decision,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import evaluate, weigh_moves
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.slips import LOOSE_SLIP, PLAIN_SLIP, draw_slip, loose_slip, plain_slip
from doudizhu_engine.model.workspace import below, pick, uniform

PRICED = 4  # moves priced at each decision; the first is the one played
LONGEST_GAME = 4 * 108  # decisions
EXPLORATION = 0.02  # share of moves made at random
SHARPNESS = 2.0  # values are those of a policy this much more decisive than the one that explores
TRACE_DECAY = 0.85
FORGETFUL_GAMES = 0.08
EARLIER_PLAYERS = 0.06  # the share of games in which one seat plays by an earlier policy
LEAST_LEARNER = 7  # a seat of less skill would teach the policy to expect slips of its own
_LONG_LIST, _WHOLE_LISTS = 16, 0.3  # longer lists of moves are weighed whole only this often
_NEGLIGIBLE = 9.0  # a move this far below the favourite's logit is not worth pricing

# Prospects are the landlord's, in units of the stake before the move.
DECISION = np.dtype(
    [
        ("game", GAME),
        ("bottom", np.int64),  # at the first decision of a game whose landlord is so by chance
        ("priced", np.int64),  # just 1 if the policy is not to learn from it
        ("moves", np.int64, PRICED),
        ("odds", np.float32, PRICED),  # the policy's, against its favourite
        ("prices", np.float32, (PRICED, 3)),
        ("target", np.float32, 3),
        ("surprise", np.float32, 3),  # how the played move turned out, less its price
        ("trace", np.float32),  # how far that carries back to the turn before
        ("on_policy", np.float32),  # the chance that the move was not a random one
        ("growth", np.float32),  # of the stake, up to the next decision
    ],
    align=True,
)


@inner
def _choose(work: Record, decision: Record, count: int, best: int) -> None:
    """Sample the moves to price, without replacement."""
    odds, top, total = work.preferences, work.preferences[best], 0.0
    for index in range(count):
        odds[index] = math.exp(max(odds[index] - top, -40.0))
        total += odds[index]
    priced = 0
    while priced < min(count, PRICED) and (priced < 2 or total > math.exp(-_NEGLIGIBLE)):
        place = pick(work, odds, count, total)
        if priced == 0:
            place = below(work, count) if uniform(work) < EXPLORATION else place
            meant = (1 - EXPLORATION) * odds[place] / total
            decision.on_policy = meant / (meant + EXPLORATION / count)
        decision.moves[priced], decision.odds[priced] = work.moves[place], odds[place]
        odds[place] = total = 0.0
        for index in range(count):
            total += odds[index]
        priced += 1
    decision.priced = priced


@spliced
def _price(catalog: Record, net: Record, work: Record, decision: Record) -> None:
    """Price the chosen moves, and set the target to what the policy expects of them."""
    total = 0.0
    for index in range(decision.priced):
        total += decision.odds[index] ** SHARPNESS
    for index in range(decision.priced):
        copy_record(work.game, decision.game)
        work.game.multiple = 1
        make_move(catalog, work.game, decision.moves[index])
        next_decision(catalog, work.game, work.moves)
        prospect = evaluate(catalog, net, work, work.game)
        share = decision.odds[index] ** SHARPNESS / total
        for part in range(3):
            decision.prices[index, part] = prospect[part]
            decision.target[part] += share * prospect[part]
        if index == 0:
            decision.growth = work.game.multiple
            decision.trace = TRACE_DECAY * min(1.0, 1.5 * share)


@inner
def _look_back(decisions: Array, first: int, last: int) -> None:
    """Correct each target of a finished game by how the later turns went (a tree backup)."""
    for at in range(last - 1, first - 1, -1):
        decision = decisions[at]
        for part in range(3):
            later = (decision.growth if part else 1.0) * decisions[at + 1].target[part]
            decision.surprise[part] = later - decision.prices[0, part]
            decision.target[part] += decision.trace * decision.surprise[part]


@inner
def _forget(work: Record, game: Record) -> None:
    """Leave the seats with only a snapshot: half the time, not even of the played cards."""
    game.memory = NO_PLAYED_CARDS if uniform(work) < 0.5 else NO_HISTORY
    for seat in range(SEATS):
        game.recent[seat] = game.led[seat] = game.trail[seat] = 0
        game.kicked[seat] = game.skipped[seat] = game.held_back[seat] = game.overtook[seat] = 0
        for width in range(GROUP_WIDTHS):
            game.declined[seat, width] = 0
        if game.memory == NO_PLAYED_CARDS:
            game.untracked += game.played[seat]
            game.played[seat] = game.bottom = 0
    if game.last != PASS_MOVE:
        game.recent[game.last_seat] = game.last


@kernel
def play_games(
    catalogs: tuple[Record, Record],
    net: Record,
    earlier: Record,
    work: Record,
    openings: Array,
    decisions: Array,
) -> int:
    """Fill zeroed `decisions` with the games of `openings`, and return how many are filled."""
    at = 0
    for opening in openings:
        game, first, bottom = opening.game, at, opening.bottom
        catalog = catalogs[game.great_bombs // 2]
        forget_at = 5 + below(work, 15) if uniform(work) < FORGETFUL_GAMES else 0
        dated_seat = below(work, game.seats) if uniform(work) < EARLIER_PLAYERS else -1
        count = next_decision(catalog, game, work.moves)
        while count > 0:
            if size_of(game.hands[LANDLORD]) <= forget_at and game.memory == WHOLE_HISTORY:
                _forget(work, game)
            decision, dated = decisions[at], game.turn == dated_seat
            copy_record(decision.game, game)
            decision.bottom, decision.priced, decision.odds[0] = bottom, 1, 1
            slip = draw_slip(work, game)
            if slip == PLAIN_SLIP:
                decision.moves[0] = plain_slip(catalog, work, game, count)
            else:
                if count > _LONG_LIST and uniform(work) > _WHOLE_LISTS:
                    count = shortlist(work, game, count)
                best = weigh_moves(catalog, earlier if dated else net, work, game, count)
                decision.moves[0] = work.moves[best]
                if slip == LOOSE_SLIP:
                    decision.moves[0] = loose_slip(work, count)
                elif game.skill[game.turn] >= LEAST_LEARNER and not dated:
                    _choose(work, decision, count, best)
            _price(catalog, net, work, decision)
            make_move(catalog, game, decision.moves[0])
            at, bottom, count = at + 1, 0, next_decision(catalog, game, work.moves)
        _look_back(decisions, first, at - 1)
        if at + LONGEST_GAME > len(decisions):
            break
    return at
