"""The network's own estimate of each move, which is also the search's prior."""

from collections.abc import Sequence

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.moves import MAX_MOVES, is_bomb
from doudizhu_engine.kernels.state import ROCKET_CARDS
from doudizhu_engine.model.network import MAX_LOG
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.weights import GAIN_LOG, PREFERENCE
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs
from doudizhu_engine.search.rollouts import read_moves

# The network has two opinions of a move: its prospect, and the policy's preference. The prior is
# the favourite's prospect, in logs, plus this share of the move's difference from it...
OWN_SHARE = 0.4
# ...and this much for each logit of preference, on the log odds and on each extra multiple.
PER_LOGIT = np.array([0.12, 0.05, -0.05])
WASTE = 100  # in logits, for spending the rocket as kickers


def first_look(scratch: Scratch, view: View, wanted: Sequence[int] = ()) -> Assessment:
    """With wild cards not every legal move is listed, but those in `wanted` always are."""
    work, outputs = scratch.work, np.empty((MAX_MOVES, PREFERENCE + 1))
    also = np.array(wanted, np.int64)
    count = read_moves(scratch.catalog, scratch.net, work, view.game, also, outputs)
    moves, outputs = work["moves"][:count], outputs[:count]
    wasteful = (moves & ROCKET_CARDS == ROCKET_CARDS) & ~is_bomb(moves)
    preferences = outputs[:, PREFERENCE] - WASTE * wasteful
    order = np.argsort(-preferences, kind="stable")
    preferences, logs = preferences[order] - preferences[order[0]], outputs[order, :PREFERENCE]
    shared = (1 - OWN_SHARE) * (logs[0] - logs)
    shared[is_bomb(moves[order]) | is_bomb(moves[order[0]]), GAIN_LOG:] = 0  # a bomb's are certain
    logs += shared
    logs += preferences[:, None] * PER_LOGIT
    extra = np.exp(np.minimum(logs[:, GAIN_LOG:], MAX_LOG))
    logs[:, GAIN_LOG:] = np.log(np.minimum(1 + extra, view.ceiling))
    return Assessment(
        view=view,
        moves=moves[order],
        preferences=preferences,
        prospects=from_logs(logs),
        margins=np.full(count, np.nan),
        errors=np.full(count, np.inf),
        sure=np.zeros(count),
        lost=np.zeros(count, bool),
    )
