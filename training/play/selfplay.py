"""Plays games with the current network and records what the learner needs from each decision.

The value network sees all hands, and a move's effect is certain, so it can price several moves at
every decision and not just the one played. That removes most of the noise from the policy's
gradient; the rest of the game then only corrects the price of the move that was played.
"""

import math

import numpy as np

from doudizhu_engine.beliefs.worlds import draw
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.sight import guessed_seat, known_cards, unplaced_cards
from doudizhu_engine.kernels.state import (
    GAME,
    LANDLORD,
    WHOLE_HISTORY,
    make_move,
    next_decision,
)
from doudizhu_engine.kernels.vectors import copy_record
from doudizhu_engine.model.feature_layout import MAX_ACTIVE
from doudizhu_engine.model.features import (
    dealt_features,
    move_features,
    open_features,
    view_features,
)
from doudizhu_engine.model.network import evaluate, weigh_moves
from doudizhu_engine.model.shortlist import shortlist
from doudizhu_engine.model.threats import hidden_threats
from doudizhu_engine.model.workspace import below, uniform
from training.play.deals import deal, forget

BATCH_SIZE = 4096  # decisions, rounded up to whole games
CAPACITY = BATCH_SIZE + 192
PRICED = 4  # moves priced at each decision; the first is the one played
EXPLORATION = 0.02  # share of moves made at random
SHARPNESS = 2.0  # values are those of a policy this much more decisive than the one that explores
TRACE_DECAY = 0.85
FORGETFUL_GAMES = 0.08
# In some games one side is careless, so that the other learns to punish and to survive odd play.
CARELESS_GAMES, CARELESS_MOVES = 0.2, 0.25
_LONG_LIST, _WHOLE_LISTS = 40, 0.25  # longer lists of moves are weighed whole only this often
_NEGLIGIBLE = 9.0  # a move this far below the favourite's logit is not worth pricing


def _bags(count: int) -> np.dtype[np.void]:
    """Lists of embedding rows, end to end."""
    return np.dtype(
        [
            ("count", np.int64),
            ("ends", np.int32, count + 1),
            ("rows", np.int32, count * MAX_ACTIVE),
        ],
        align=True,
    )


BATCH = np.dtype(
    [
        ("seen", _bags(CAPACITY)),
        ("open", _bags(CAPACITY)),
        ("move", _bags(CAPACITY * PRICED)),
        ("dealt", _bags(CAPACITY)),  # the hands of each fair, careful game
        ("opening", np.int64, CAPACITY),  # that game's first decision
        ("dealt_farmer", np.uint8, CAPACITY),  # and whether the hand is a farmer's
        ("priced", np.int64, CAPACITY),
        # Prospects are the landlord's, in units of the stake before the move.
        ("prices", np.float32, (CAPACITY, PRICED, 3)),
        ("target", np.float32, (CAPACITY, 3)),
        ("surprise", np.float32, (CAPACITY, 3)),  # how the played move turned out, less its price
        ("trace", np.float32, CAPACITY),  # how far that carries back to the turn before
        ("on_policy", np.float32, CAPACITY),  # the chance that the move was not a random one
        ("growth", np.float32, CAPACITY),  # of the stake, up to the next decision
        ("landlord", np.uint8, CAPACITY),
        ("for_score", np.uint8, CAPACITY),
        ("careful", np.uint8, CAPACITY),  # neither side is careless
        ("pool", np.int64, CAPACITY),  # the unseen cards whose place is unknown
        ("guessed", np.int64, CAPACITY),  # those of them that the guessed seat holds
        ("chosen", np.int64, PRICED),
        ("logits", np.float64, PRICED),
        ("game", GAME),
    ],
    align=True,
)


@inner
def _append(bags: Record, work: Record, count: int) -> None:
    start = bags.ends[bags.count]
    for index in range(count):
        bags.rows[start + index] = work.rows[index]
    bags.count += 1
    bags.ends[bags.count] = start + count


@inner
def _choose(work: Record, batch: Record, count: int, best: int, randomness: float) -> int:
    """Sample the moves to price, without replacement. Returns how many."""
    top, total = work.preferences[best], 0.0
    for index in range(count):
        work.preferences[index] = math.exp(max(work.preferences[index] - top, -40.0))
        total += work.preferences[index]
    first_total, priced = total, 0
    while priced < min(count, PRICED) and (priced < 2 or total > math.exp(-_NEGLIGIBLE)):
        pick, mark = 0, uniform(work) * total
        for index in range(count):
            if work.preferences[index] > 0 and mark >= 0:
                pick = index
                mark -= work.preferences[index]
        if priced == 0:
            pick = below(work, count) if uniform(work) < randomness else pick
            meant = (1 - randomness) * work.preferences[pick] / first_total
            batch.on_policy[batch.seen.count] = meant / (meant + randomness / count)
        batch.chosen[priced] = work.moves[pick]
        batch.logits[priced] = math.log(work.preferences[pick])
        work.preferences[pick] = total = 0.0
        for index in range(count):
            total += work.preferences[index]
        priced += 1
    return priced


@inner
def _record_view(catalog: Record, work: Record, batch: Record, priced: int) -> None:
    game, at = batch.game, batch.seen.count
    threats = hidden_threats(work.tails, game)
    _append(batch.seen, work, view_features(work, game, threats))
    for index in range(priced):
        _append(batch.move, work, move_features(catalog, work, game, threats, batch.chosen[index]))
    _append(batch.open, work, open_features(catalog, work, game))
    batch.priced[at] = priced
    batch.landlord[at] = game.turn == LANDLORD
    batch.for_score[at] = game.for_score
    batch.careful[at] = work.careless == 0
    seat = guessed_seat(game.turn, game.left, game.shown)
    batch.pool[at] = unplaced_cards(game)
    batch.guessed[at] = game.hands[seat] - known_cards(game, seat)


@inner
def _record_deal(work: Record, batch: Record, bottom: int) -> None:
    """The hands as they are known in the bidding or, half the time, once the landlord is fixed."""
    game, bidding = work.game, uniform(work) < 0.5
    copy_record(game, batch.game)
    game.for_score = 1
    if bidding:  # the last wild rank is yet to be drawn
        game.wild -= 7 * draw(work, at_least(game.wild, 1), min(game.wild_ranks, 1))
    for seat in range(game.seats):
        batch.opening[batch.dealt.count] = batch.seen.count
        batch.dealt_farmer[batch.dealt.count] = seat != LANDLORD
        hand = game.hands[seat] - (bottom if bidding and seat == LANDLORD else 0)
        _append(batch.dealt, work, dealt_features(work, game, hand))


@inner
def _price(
    catalog: Record, net: Record, work: Record, batch: Record, at: int, careless: bool
) -> None:
    """Price the chosen moves, and set the target to what the policy expects of them."""
    total = 0.0
    for index in range(batch.priced[at]):
        batch.logits[index] = math.exp(SHARPNESS * batch.logits[index])
        total += batch.logits[index]
    for part in range(3):
        batch.target[at, part] = 0
    for index in range(batch.priced[at]):
        copy_record(work.game, batch.game)
        work.game.multiple = 1
        make_move(catalog, work.game, batch.chosen[index])
        next_decision(catalog, work.game, work.moves)
        prospect = evaluate(catalog, net, work, work.game)
        share = (1.0 if index == 0 else 0.0) if careless else batch.logits[index] / total
        for part in range(3):
            batch.prices[at, index, part] = prospect[part]
            batch.target[at, part] += share * prospect[part]
        if index == 0:
            batch.growth[at] = work.game.multiple
            batch.trace[at] = TRACE_DECAY * min(1.0, 1.5 * share)


@inner
def _look_back(batch: Record, first: int) -> None:
    """Correct each target of a finished game by how the later turns went (a tree backup)."""
    last = batch.seen.count - 1
    for at in range(last, first - 1, -1):
        for part in range(3):
            surprise = 0.0
            if at < last:
                growth = batch.growth[at] if part else 1.0
                surprise = growth * batch.target[at + 1, part] - batch.prices[at, 0, part]
            batch.surprise[at, part] = surprise
            batch.target[at, part] += batch.trace[at] * surprise


@kernel
def play_batch(catalog: Record, net: Record, work: Record, rooms: Array, batch: Record) -> None:
    batch.seen.count = batch.open.count = batch.move.count = batch.dealt.count = 0
    game = batch.game
    while batch.seen.count < BATCH_SIZE:
        first, dealt = batch.seen.count, batch.dealt.count
        bottom = deal(work, rooms, game)
        work.careless = 1 + below(work, 2) if uniform(work) < CARELESS_GAMES else 0
        if bottom and not (work.careless or game.shown):
            _record_deal(work, batch, bottom)
        forget_at = 5 + below(work, 15) if uniform(work) < FORGETFUL_GAMES else 0
        while True:
            count = next_decision(catalog, game, work.moves)
            if count == 0:
                break
            if size_of(game.hands[LANDLORD]) <= forget_at and game.memory == WHOLE_HISTORY:
                forget(work, game)
            if count > _LONG_LIST and uniform(work) > _WHOLE_LISTS:
                count = shortlist(work, game, count)
            careless = work.careless == (1 if game.turn == LANDLORD else 2)
            best = weigh_moves(catalog, net, work, game, count)
            priced = _choose(work, batch, count, best, CARELESS_MOVES if careless else EXPLORATION)
            _record_view(catalog, work, batch, priced)
            _price(catalog, net, work, batch, batch.seen.count - 1, careless)
            make_move(catalog, game, batch.chosen[0])
        _look_back(batch, first)
        if batch.seen.count == first:  # the deal played itself
            batch.dealt.count = dealt
