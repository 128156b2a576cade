"""Move ordering: a small network guesses the work of proving a win for each side.

It gives the odds that the landlord wins and, for each side, the size of its proof if it does win.
It steers the search and no more: bad weights would cost time, and never change a result.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.lanes import add, lane, load, rectify, transform
from doudizhu_engine.model.archive import identity
from doudizhu_engine.solver.features import (
    FEATURE_COUNT,
    HEAD_COUNT,
    INPUT_VERSION,
    LAYOUT,
    head_of,
    list_features,
)
from doudizhu_engine.solver.node import DOWN, FARMERS, LANDLORD, UP

WEIGHTS_FILE = Path(__file__).with_name("ordering.npz")
WIDTH, HIDDEN, OUTPUTS = 64, 16, 4  # the last output only pads the vector
IDENTITY = identity("ordering", INPUT_VERSION, LAYOUT, (WIDTH, HIDDEN, OUTPUTS, HEAD_COUNT))
ODDS = 2  # this output follows the two sizes; all are logarithms to base 2
_STEPS = 16  # logarithms are rounded to this many steps a doubling
_MAX_ODDS = 16 * _STEPS
_MAX_SIZE = 44 * _STEPS
# A doubtful proof costs more than its size: this many doublings more for each halving of its odds
# below 2 ** _SAFE_ODDS.
_CAUTION, _SAFE_ODDS = 0.75, 6
_WILD_WORTH = 3  # the network takes a wild at face value, so each adds this to its side's odds


def _layer(inputs: int, outputs: int) -> np.dtype[np.void]:
    return np.dtype([("weights", np.float32, (inputs, outputs)), ("bias", np.float32, (outputs,))])


NETWORK = np.dtype(
    [
        ("embedding", np.dtype([("lanes", np.int16, (WIDTH,))]), FEATURE_COUNT),
        ("hidden", _layer(WIDTH, HIDDEN), HEAD_COUNT),
        ("output", _layer(HIDDEN, OUTPUTS), HEAD_COUNT),
        ("doubt", np.int16, 2 * _MAX_ODDS + 1),  # by a side's odds, what to add to its size
    ],
    align=True,
)


@inner
def doubt(odds: Array) -> Array:
    """What to add to the size of a proof that exists at these odds, both as logarithms."""
    return _CAUTION * np.log2(1 + np.exp2(_SAFE_ODDS - odds))


def set_weights(network: Record, weights: Mapping[str, Array]) -> None:
    """`weights` has an integer `embedding`, and by head the layers with their biases last."""
    network["embedding"]["lanes"] = weights["embedding"]
    for layer in ("hidden", "output"):
        network[layer]["weights"] = weights[layer][:, :-1]
        network[layer]["bias"] = weights[layer][:, -1]
    odds = np.arange(-_MAX_ODDS, _MAX_ODDS + 1) / _STEPS
    network["doubt"] = np.rint(_STEPS * doubt(odds))


@inner
def _cost(size: float, doubt_steps: int) -> int:
    """Two to the power of their sum, near enough, in sixteenths of a node."""
    steps = min(max(int(size * _STEPS), 0) + doubt_steps, _MAX_SIZE)
    return _STEPS + steps % _STEPS << steps // _STEPS


@inner
def judge(scratch: Record, node: Record) -> tuple[float, float, float]:
    """The network's outputs for a node that `sure_winner` has left undecided."""
    network, head, count = scratch.network, head_of(node), list_features(scratch, node)
    total = load(network.embedding[scratch.features[0]])
    for index in range(1, count):
        total = add(total, load(network.embedding[scratch.features[index]]))
    hidden = transform(rectify(total), network.hidden[head])
    output = transform(rectify(hidden), network.output[head])
    return lane(output, LANDLORD), lane(output, FARMERS), lane(output, ODDS)


@inner
def estimate(scratch: Record, node: Record) -> None:
    """Set the costs of a new node."""
    landlord_size, farmers_size, odds = judge(scratch, node)
    if scratch.wild:
        landlord, farmers = node.hands[LANDLORD], node.hands[DOWN] + node.hands[UP]
        odds += _WILD_WORTH * (size_of(landlord & scratch.wild) - size_of(farmers & scratch.wild))
    step = min(max(int(odds * _STEPS), -_MAX_ODDS), _MAX_ODDS)
    node.cost[LANDLORD] = _cost(landlord_size, scratch.network.doubt[_MAX_ODDS + step])
    node.cost[FARMERS] = _cost(farmers_size, scratch.network.doubt[_MAX_ODDS - step])
