"""Move ordering: a small network guesses the work of proving a win for each side.

It gives the odds that the landlord wins and, for each side, the size of its proof if it does win.
It steers the search and no more: bad weights would cost time, and never change a result.

One hand meets one kind of trick in thousands of positions, and the network misjudges them alike.
So a search keeps a correction history: for each seat's hand with the trick, an offset to each
output, which every proof moves towards its own winner and size.
"""

from collections.abc import Mapping
from pathlib import Path

import numpy as np

from doudizhu_engine.kernels.bits import size_of
from doudizhu_engine.kernels.jit import Array, Record, inner, subroutine
from doudizhu_engine.kernels.lanes import (
    add,
    lane,
    load,
    rectify,
    transform,
    transform_pairs,
    wrapping_product,
)
from doudizhu_engine.kernels.machine import leading_zeros
from doudizhu_engine.model.archive import identity
from doudizhu_engine.solver.features import (
    FEATURE_COUNT,
    HEAD_COUNT,
    INPUT_VERSION,
    LAYOUT,
    head_of,
    list_features,
)
from doudizhu_engine.solver.goals import claimant_of, plays_of
from doudizhu_engine.solver.hashing import MIXES
from doudizhu_engine.solver.node import (
    DOWN,
    FARMERS,
    LANDLORD,
    RANK,
    SEATS,
    UP,
    plays_needed,
)

WEIGHTS_FILE = Path(__file__).with_name("ordering.npz")
WIDTH, HIDDEN, OUTPUTS = 64, 16, 4  # the last output only pads the vector
IDENTITY = identity("ordering", INPUT_VERSION, LAYOUT, (WIDTH, HIDDEN, OUTPUTS, HEAD_COUNT))
ODDS = 2  # this output follows the two sizes; all are logarithms to base 2
_STEPS = 16  # logarithms are rounded to this many steps a doubling
NODE_COST = _STEPS
_MAX_ODDS = 16 * _STEPS
_MAX_SIZE = 44 * _STEPS
# A doubtful proof costs more than its size: this many doublings more for each halving of its odds
# below 2 ** _SAFE_ODDS.
_CAUTION, _SAFE_ODDS = 0.75, 6
_WILD_WORTH = 3 * _STEPS  # the network takes a wild at face value, so each adds this to the odds
_HURRY = 20  # nor does it know of a limit on plays, which costs up to half this many doublings
_ODDS_RATE, _SIZE_RATE = 1.0, 0.02  # of the corrections
_WEIGHT_PER_DOUBLING = 0.3  # a larger proof teaches more
_CORRECTION_BITS = 15
_WEIGHT_SCALE = 1 << 19  # the hidden layer runs in integers, at this many to the unit

CORRECTION_COUNT = 1 << _CORRECTION_BITS
CORRECTION = np.dtype([("offsets", np.float32, ODDS + 1), ("check", np.int32)], align=True)
_HIDDEN_LAYER = [("weights", np.int16, (WIDTH // 2, HIDDEN, 2)), ("bias", np.int32, (HIDDEN,))]
_OUTPUT_LAYER = [("weights", np.float32, (HIDDEN, OUTPUTS)), ("bias", np.float32, (OUTPUTS,))]
NETWORK = np.dtype(
    [
        ("embedding", np.dtype([("lanes", np.int8, (WIDTH,))]), FEATURE_COUNT),
        ("hidden", np.dtype(_HIDDEN_LAYER), HEAD_COUNT),
        ("output", np.dtype(_OUTPUT_LAYER), HEAD_COUNT),
        # By a side's odds:
        ("doubt", np.int16, 2 * _MAX_ODDS + 1),  # what to add to its size
        ("chance", np.float32, 2 * _MAX_ODDS + 1),
    ],
    align=True,
)


@inner
def doubt(odds: Array) -> Array:
    """What to add to the size of a proof that exists at these odds, both as logarithms."""
    return _CAUTION * np.log2(1 + np.exp2(_SAFE_ODDS - odds))


def set_weights(network: Record, weights: Mapping[str, Array]) -> None:
    """`weights` has an 8-bit `embedding`, and by head the layers with their biases last."""
    network["embedding"]["lanes"] = weights["embedding"]
    hidden, output = np.rint(weights["hidden"] * _WEIGHT_SCALE), weights["output"]
    network["hidden"]["weights"] = hidden[:, :-1].reshape(HEAD_COUNT, -1, 2, HIDDEN).swapaxes(2, 3)
    network["output"]["weights"] = output[:, :-1] / _WEIGHT_SCALE
    network["hidden"]["bias"], network["output"]["bias"] = hidden[:, -1], output[:, -1]
    odds = np.arange(-_MAX_ODDS, _MAX_ODDS + 1) / _STEPS
    network["doubt"], network["chance"] = np.rint(_STEPS * doubt(odds)), 1 / (1 + np.exp2(-odds))


@inner
def _cost(size: float, doubt_steps: int) -> int:
    """Two to the power of their sum, near enough, times `NODE_COST`."""
    steps = min(max(int(size * _STEPS), 0) + doubt_steps, _MAX_SIZE)
    return _STEPS + steps % _STEPS << steps // _STEPS


@subroutine
def judge(scratch: Record, node: Record) -> None:
    """Set `node.guess` to the network's outputs. `sure_winner` must have left it undecided."""
    network, head, count = scratch.network, head_of(node), list_features(scratch, node)
    total = load(network.embedding[scratch.features[0]])
    for index in range(1, count):
        total = add(total, load(network.embedding[scratch.features[index]]))
    hidden = transform_pairs(rectify(total), network.hidden[head])
    output = transform(rectify(hidden), network.output[head])
    node.guess[LANDLORD], node.guess[FARMERS] = lane(output, LANDLORD), lane(output, FARMERS)
    node.guess[ODDS], node.judged = lane(output, ODDS), True


@inner
def _correction(scratch: Record, node: Record, seat: int) -> tuple[int, int]:
    """Where the entry for the hand of `seat` is, and the `check` that marks it as that hand's."""
    key = wrapping_product(node.hands[seat] ^ node.hands[seat] >> 31, MIXES[0])
    key = wrapping_product(key ^ (node.state & (1 << RANK) - 1) << 2 ^ seat, MIXES[1])
    place = key >> 64 - _CORRECTION_BITS & CORRECTION_COUNT - 1
    return place, scratch.epoch << 15 | key >> 32 & (1 << 15) - 1


@subroutine
def _corrected(scratch: Record, node: Record) -> tuple[float, float, int]:
    """Each side's size, and the landlord's odds as a place in the tables by odds."""
    landlord_size, farmers_size, odds = node.guess[LANDLORD], node.guess[FARMERS], node.guess[ODDS]
    for seat in range(SEATS if node.hands[UP] else UP):
        place, check = _correction(scratch, node, seat)
        entry = scratch.corrections[place]
        known = np.float32(entry.check == check)  # a product, since a branch would often be missed
        landlord_size += known * entry.offsets[LANDLORD]
        farmers_size += known * entry.offsets[FARMERS]
        odds += known * entry.offsets[ODDS]
    step = int(odds * _STEPS)
    if scratch.wild:
        landlord, farmers = node.hands[LANDLORD], node.hands[DOWN] + node.hands[UP]
        step += _WILD_WORTH * (size_of(landlord & scratch.wild) - size_of(farmers & scratch.wild))
    return landlord_size, farmers_size, _MAX_ODDS + min(max(step, -_MAX_ODDS), _MAX_ODDS)


@inner
def estimate(scratch: Record, node: Record) -> None:
    """Set the costs of a new node."""
    judge(scratch, node)
    if plays_of(node.state):
        side = claimant_of(node.state)
        slack = max(plays_of(node.state) - plays_needed(scratch, node, side), 0)
        node.guess[ODDS] += (2 * side - 1) * _HURRY / (2 + slack)
    landlord_size, farmers_size, odds = _corrected(scratch, node)
    node.cost[LANDLORD] = _cost(landlord_size, scratch.network.doubt[odds])
    node.cost[FARMERS] = _cost(farmers_size, scratch.network.doubt[2 * _MAX_ODDS - odds])


@inner
def learn(scratch: Record, node: Record, winner: int) -> None:
    """Move the corrections of a judged node towards its proof."""
    landlord_size, farmers_size, odds = _corrected(scratch, node)
    whole = 63 - leading_zeros(node.work)
    size = whole + node.work / (1 << whole) - 1  # its logarithm, near enough
    weight = 1 + _WEIGHT_PER_DOUBLING * size
    size_error = size - max(farmers_size if winner == FARMERS else landlord_size, 0)
    odds_error = (winner == LANDLORD) - scratch.network.chance[odds]
    for seat in range(SEATS if node.hands[UP] else UP):
        place, check = _correction(scratch, node, seat)
        entry = scratch.corrections[place]
        if entry.check != check:
            entry.check = check
            entry.offsets[LANDLORD] = entry.offsets[FARMERS] = entry.offsets[ODDS] = 0
        entry.offsets[winner] += _SIZE_RATE * weight * size_error
        entry.offsets[ODDS] += _ODDS_RATE * weight * odds_error
