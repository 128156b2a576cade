"""Arithmetic on prospects, as arrays whose last axis is `model.network.Prospect`."""

import numpy as np

from doudizhu_engine.kernels.jit import Array

# A prospect's worth under each objective, scaled so that both run over about the same range.
FOR_WIN = np.array([1.0, 0.0, 0.0])
FOR_SCORE = np.array([0.0, 0.35, -0.35])
_FLIP = np.array([[-1.0, 0, 0], [0, 0, 1], [0, 1, 0]])
MOST_LOG_ODDS = 30  # beyond this, a float cannot tell a chance from 1
_LEAST = 1e-300  # in place of the 0 of a game that is over


def other_side(prospects: Array) -> Array:
    return prospects @ _FLIP + FOR_WIN


def to_logs(prospects: Array) -> Array:
    """The log odds of a win, and the logs of the multiples of a win and of a loss."""
    shares = prospects[..., :1] * (-1, 1, -1) + (1, 0, 1)
    return np.log(np.maximum(prospects, _LEAST) / np.maximum(shares, _LEAST))


def from_logs(logs: Array) -> Array:
    prospects = np.exp(np.maximum(np.minimum(logs, MOST_LOG_ODDS), -MOST_LOG_ODDS))
    win = prospects[..., 0] = prospects[..., 0] / (1 + prospects[..., 0])
    prospects[..., 1] *= win
    prospects[..., 2] *= 1 - win
    return prospects


def by_comparison(known: Array, known_there: Array, wanted_there: Array) -> Array:
    """A move's prospect, from a better known move's and from how the two compare elsewhere."""
    return from_logs(to_logs(known) + to_logs(wanted_there) - to_logs(known_there))
