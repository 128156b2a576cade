"""The network's own estimate of each move, which is also the search's prior."""

import math
from collections.abc import Sequence

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.bits import holds
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.moves import MAX_MOVES, factor_place, is_bomb, move_cards
from doudizhu_engine.model.network import MAX_LOG
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.weights import GAIN_LOG, LOSS_LOG, PREFERENCE, WIN_LOGIT
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import MOST_LOG_ODDS
from doudizhu_engine.search.rollouts import read_moves

# The network has two opinions of a move: its prospect, and the policy's preference. A move's prior
# is the favourite's prospect, in logs, plus a share of the gap between their prospects, plus a step
# for each logit of preference. The two for the odds were fitted to long searches. There, better
# odds than the favourite's foretold nothing, unless the policy played for points: it then trades
# odds for a bomb, and its preference says less about them.
ODDS_SHARE, ODDS_STEP, ODDS_STEP_FOR_SCORE = 0.65, 0.035, 0.015
MULTIPLE_SHARE, MULTIPLE_STEP = 0.3, 0.03
WASTE = 100  # in logits, for spending the rocket as kickers


@inner
def _multiple(favourite: float, own: float, share: float, step: float) -> float:
    return 1 + math.exp(min(favourite + share * (own - favourite) + step, MAX_LOG))


@kernel
def _fill_priors(
    catalog: Record, game: Record, moves: Array, outputs: Array, prospects: Array
) -> None:
    """Also leaves each preference in `outputs` as a gap to the favourite's."""
    best = 0
    for index in range(len(moves)):
        wasteful = holds(move_cards(moves[index]), game.rocket) and not is_bomb(moves[index])
        outputs[index, PREFERENCE] -= WASTE * wasteful
        best = index if outputs[index, PREFERENCE] > outputs[best, PREFERENCE] else best
    favourite, top = outputs[best], outputs[best, PREFERENCE]
    for index in range(len(moves)):
        own = outputs[index]
        own[PREFERENCE] -= top
        gap = ODDS_SHARE * (own[WIN_LOGIT] - favourite[WIN_LOGIT])
        gap, step = (gap, ODDS_STEP_FOR_SCORE) if game.for_score else (min(gap, 0.0), ODDS_STEP)
        odds = favourite[WIN_LOGIT] + gap + step * own[PREFERENCE]
        win = 1 / (1 + math.exp(-min(max(odds, -MOST_LOG_ODDS), MOST_LOG_ODDS)))
        # What a bomb does to the stake is certain.
        share = 1.0 if is_bomb(moves[index]) or is_bomb(moves[best]) else MULTIPLE_SHARE
        step = MULTIPLE_STEP * own[PREFERENCE]
        gain = _multiple(favourite[GAIN_LOG], own[GAIN_LOG], share, step)
        loss = _multiple(favourite[LOSS_LOG], own[LOSS_LOG], share, -step)
        least = game.factors[factor_place(catalog, moves[index])]
        prospects[index, 0], prospects[index, 1] = win, win * max(gain, least)
        prospects[index, 2] = (1 - win) * max(loss, least)


def first_look(scratch: Scratch, view: View, wanted: Sequence[int] = ()) -> Assessment:
    """With wild cards not every legal move is listed, but those in `wanted` always are."""
    work, outputs = scratch.work, np.empty((MAX_MOVES, PREFERENCE + 1))
    also = np.array(wanted, np.int64)
    count = read_moves(scratch.catalog, scratch.net, work, view.game, also, outputs)
    moves, prospects = work["moves"][:count], np.empty((count, 3))
    _fill_priors(scratch.catalog, view.game, moves, outputs, prospects)
    order = (-outputs[:count, PREFERENCE]).argsort(kind="stable")
    preferences, priors = outputs[order, PREFERENCE], view.payoff.paid(prospects[order])
    return Assessment.of(view, moves[order], preferences, priors)
