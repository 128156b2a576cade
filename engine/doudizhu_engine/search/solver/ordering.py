"""Move ordering: a small network guesses the work of proving a win for each side.

It gives the odds that the landlord wins and, for each side, the size of its proof if it does win.
It steers the search and no more: bad weights would cost time, and never change a result.
"""

from pathlib import Path

import numpy as np

from doudizhu_engine.search.jit import Record, inner
from doudizhu_engine.search.solver.features import FEATURE_COUNT, HEAD_COUNT, head_of, list_features
from doudizhu_engine.search.solver.lanes import add, lane, load, rectify, transform
from doudizhu_engine.search.solver.node import FARMERS, LANDLORD

WEIGHTS_FILE = Path(__file__).with_name("ordering.npz")
WIDTH, HIDDEN, OUTPUTS = 32, 16, 4  # the last output only pads the vector
LANDLORD_SIZE, FARMERS_SIZE, ODDS = 0, 1, 2  # the outputs, all as logarithms to base 2
_STEPS = 16  # logarithms are rounded to this many steps a doubling
_MAX_ODDS = 16 * _STEPS
_MAX_SIZE = 26 * _STEPS
_CAUTION = 1.5  # a proof that may not exist costs its size over this power of its chance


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


def load_network(network: Record, path: Path = WEIGHTS_FILE) -> None:
    with np.load(path) as weights:
        network["embedding"]["lanes"] = weights["embedding"]
        for layer in ("hidden", "output"):
            for part in ("weights", "bias"):
                network[layer][part] = weights[f"{layer}_{part}"]
    odds = np.arange(-_MAX_ODDS, _MAX_ODDS + 1) / _STEPS
    network["doubt"] = np.rint(_CAUTION * _STEPS * np.log2(1 + 2**-odds))


@inner
def _cost(size: float, doubt: int) -> int:
    """Two to the power of their sum, near enough, in sixteenths of a node."""
    steps = min(max(int(size * _STEPS), 0) + doubt, _MAX_SIZE)
    return _STEPS + steps % _STEPS << steps // _STEPS


@inner
def estimate(scratch: Record, node: Record) -> None:
    """Set the costs of a new node, for which `scratch.splits` has been filled."""
    network, head, count = scratch.network, head_of(node), list_features(scratch, node)
    total = load(network.embedding[scratch.features[0]])
    for index in range(1, count):
        total = add(total, load(network.embedding[scratch.features[index]]))
    hidden = transform(rectify(total), network.hidden[head])
    output = transform(rectify(hidden), network.output[head])
    odds = min(max(int(lane(output, ODDS) * _STEPS), -_MAX_ODDS), _MAX_ODDS)
    node.cost[LANDLORD] = _cost(lane(output, LANDLORD_SIZE), network.doubt[_MAX_ODDS + odds])
    node.cost[FARMERS] = _cost(lane(output, FARMERS_SIZE), network.doubt[_MAX_ODDS - odds])
