"""Plays games with the current network, and prices the choices at each decision.

The value network sees all hands, and a move's effect is certain, so it can price several moves at
every decision and not just the one played. That removes most of the noise from the policy's
gradient; the rest of the game then only corrects the price of the move that was played.
"""

import math

import numpy as np

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import GAME, LANDLORD, WHOLE_HISTORY, make_move, next_decision
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.network import evaluate, weigh_moves
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.workspace import below, uniform
from training.play.deals import deal, forget

PRICED = 4  # moves priced at each decision; the first is the one played
LONGEST_GAME = 3 * 54  # decisions
EXPLORATION = 0.02  # share of moves made at random
SHARPNESS = 2.0  # values are those of a policy this much more decisive than the one that explores
TRACE_DECAY = 0.85
FORGETFUL_GAMES = 0.08
# In some games one side is careless, so that the other learns to punish and to survive odd play.
CARELESS_GAMES, CARELESS_MOVES = 0.2, 0.25
_LONG_LIST, _WHOLE_LISTS = 16, 0.3  # longer lists of moves are weighed whole only this often
_NEGLIGIBLE = 9.0  # a move this far below the favourite's logit is not worth pricing

# Prospects are the landlord's, in units of the stake before the move.
DECISION = np.dtype(
    [
        ("game", GAME),
        ("careless", np.int64),  # neither side, the landlord or the farmers
        ("bottom", np.int64),  # at the first decision of a fair deal
        ("priced", np.int64),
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
def _choose(work: Record, decision: Record, count: int, best: int, randomness: float) -> None:
    """Sample the moves to price, without replacement."""
    top, total = work.preferences[best], 0.0
    for index in range(count):
        work.preferences[index] = math.exp(max(work.preferences[index] - top, -40.0))
        total += work.preferences[index]
    priced = 0
    while priced < min(count, PRICED) and (priced < 2 or total > math.exp(-_NEGLIGIBLE)):
        pick, mark = 0, uniform(work) * total
        for index in range(count):
            if work.preferences[index] > 0 and mark >= 0:
                pick = index
                mark -= work.preferences[index]
        if priced == 0:
            pick = below(work, count) if uniform(work) < randomness else pick
            meant = (1 - randomness) * work.preferences[pick] / total
            decision.on_policy = meant / (meant + randomness / count)
        decision.moves[priced], decision.odds[priced] = work.moves[pick], work.preferences[pick]
        work.preferences[pick] = total = 0.0
        for index in range(count):
            total += work.preferences[index]
        priced += 1
    decision.priced = priced


@inner
def _price(catalog: Record, net: Record, work: Record, decision: Record, careless: bool) -> None:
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
        share = 1.0 * (index == 0) if careless else decision.odds[index] ** SHARPNESS / total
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


@kernel
def play_games(
    catalog: Record, net: Record, work: Record, rooms: Array, game: Record, decisions: Array
) -> int:
    """Fill zeroed `decisions` with whole games, and return how many are filled."""
    at = 0
    while at + LONGEST_GAME <= len(decisions):
        first, bottom = at, deal(work, rooms, game)
        work.careless = 1 + below(work, 2) if uniform(work) < CARELESS_GAMES else 0
        forget_at = 5 + below(work, 15) if uniform(work) < FORGETFUL_GAMES else 0
        while True:
            count = next_decision(catalog, game, work.moves)
            if count == 0:
                break
            if size_of(game.hands[LANDLORD]) <= forget_at and game.memory == WHOLE_HISTORY:
                forget(work, game)
            if count > _LONG_LIST and uniform(work) > _WHOLE_LISTS:
                count = shortlist(work, game, count)
            decision, careless = decisions[at], work.careless == (1 if game.turn == LANDLORD else 2)
            copy_record(decision.game, game)
            decision.careless, decision.bottom = work.careless, bottom
            best = weigh_moves(catalog, net, work, game, count)
            _choose(work, decision, count, best, CARELESS_MOVES if careless else EXPLORATION)
            _price(catalog, net, work, decision, careless)
            make_move(catalog, game, decision.moves[0])
            at, bottom = at + 1, 0
        _look_back(decisions, first, at - 1)
    return at
