"""The network's forward passes: a policy on one seat's view, and a value on open hands."""

import math
from typing import NamedTuple

from doudizhu_engine.kernels.jit import Array, Record, inner, spliced
from doudizhu_engine.kernels.state import IN_PLAY, LANDLORD_WON
from doudizhu_engine.kernels.vectors import dense, embed, head
from doudizhu_engine.model.features import (
    clue_features,
    move_features,
    open_features,
    view_features,
)
from doudizhu_engine.model.threats import Threats, hidden_threats
from doudizhu_engine.model.weights import GAIN_LOG, LOSS_LOG, PREFERENCE, WIN_LOGIT

MAX_LOG = 6.0  # bounds the further multiple that an estimate can claim


class Prospect(NamedTuple):
    """One side's expectations. Its expected points are `gain - loss` times the stake."""

    win: float  # the chance of winning
    gain: float  # the mean of the further multiplier, counting a loss as 0
    loss: float  # the same, counting a win as 0


@inner
def read_prospect(outputs: Array, start: int) -> Prospect:
    win = 1 / (1 + math.exp(-float(outputs[start + WIN_LOGIT])))
    gain = win * (1.0 + math.exp(min(outputs[start + GAIN_LOG], MAX_LOG)))
    loss = (1 - win) * (1.0 + math.exp(min(outputs[start + LOSS_LOG], MAX_LOG)))
    return Prospect(win, gain, loss)


@spliced
def look(net: Record, work: Record, game: Record) -> Threats:
    """Run the layers that all of a turn's moves share."""
    threats = hidden_threats(work.tails, game)
    count = view_features(work, game, threats)
    embed(net.seen, net.seen_scale, work.rows, count, net.seen_bias, work.seen)
    dense(net.trunk, net.trunk_bias, work.seen, work.trunk)
    dense(net.context, net.context_bias, work.trunk, work.context)
    work.nodes += 1
    return threats


@spliced
def read_clues(net: Record, work: Record, game: Record, threats: Threats) -> None:
    """Leave in `work.clues` the state from which hands are guessed, after `look`."""
    count = clue_features(work, game, view_features(work, game, threats))
    dense(net.guess, net.guess_bias, work.trunk, work.guess)
    embed(net.clues, net.clues_scale, work.rows, count, work.guess, work.clues)


@spliced
def weigh_move(
    catalog: Record, net: Record, work: Record, game: Record, threats: Threats, move: int
) -> float:
    """The policy's logit for a move, after `look`. Leaves the move's outputs in `move_head`."""
    count = move_features(catalog, work, game, threats, move)
    embed(net.move, net.move_scale, work.rows, count, work.context, work.move)
    dense(net.move_hidden, net.move_hidden_bias, work.move, work.move_hidden)
    head(net.move_head, net.move_head_bias, work.move_hidden, work.move_head)
    return float(work.move_head[PREFERENCE])


@spliced
def weigh_moves(catalog: Record, net: Record, work: Record, game: Record, count: int) -> int:
    """Fill `work.preferences` for `work.moves`, and return the index of the favourite."""
    threats = look(net, work, game)
    best = 0
    for index in range(count):
        work.preferences[index] = weigh_move(catalog, net, work, game, threats, work.moves[index])
        if work.preferences[index] > work.preferences[best]:
            best = index
    return best


@spliced
def evaluate(catalog: Record, net: Record, work: Record, game: Record) -> Prospect:
    """The landlord's prospect, with `game.multiple` counted, after `next_decision`."""
    stake = game.multiple
    if game.winner != IN_PLAY:
        won = 1.0 if game.winner == LANDLORD_WON else 0.0
        return Prospect(won, won * stake, (1 - won) * stake)
    count = open_features(catalog, work, game)
    embed(net.open, net.open_scale, work.rows, count, net.open_bias, work.open)
    dense(net.open_hidden, net.open_hidden_bias, work.open, work.open_hidden)
    dense(net.open_deep, net.open_deep_bias, work.open_hidden, work.open_deep)
    head(net.open_head, net.open_head_bias, work.open_deep, work.open_head)
    work.nodes += 1
    win, gain, loss = read_prospect(work.open_head, 0)
    return Prospect(win, gain * stake, loss * stake)
