"""The scratch memory of one search, and its random numbers."""

import numpy as np

from doudizhu_engine.kernels.jit import Array, Record, inner, new_record
from doudizhu_engine.kernels.moves import MAX_MOVES
from doudizhu_engine.kernels.state import GAME
from doudizhu_engine.model.feature_layout import MAX_ACTIVE
from doudizhu_engine.model.outline import OUTLINER
from doudizhu_engine.model.threats import ODDS_SHAPE, draw_odds, tail_odds
from doudizhu_engine.model.weights import DENSE, EMBEDDINGS, GUESS, HEAD

CHOICE_BITS = 12

WORKSPACE = np.dtype(
    [
        *((name, np.float32, shape[1]) for name, shape in (EMBEDDINGS | DENSE).items()),
        ("rows", np.int32, MAX_ACTIVE),
        ("moves", np.int64, MAX_MOVES),
        ("preferences", np.float64, MAX_MOVES),
        ("chances", np.float64, MAX_MOVES),
        ("costs", np.int64, MAX_MOVES),
        ("choices", np.int64, (1 << CHOICE_BITS, 2)),  # the policy's move, by its view's hash
        ("outliner", OUTLINER),
        ("tails", np.float32, ODDS_SHAPE),
        ("odds", np.float32, ODDS_SHAPE),
        ("guessing", np.float32, GUESS),
        ("guess_head", np.float32, HEAD),
        ("game", GAME),
        ("plays_before", np.int64),
        ("cost_before", np.int64),
        ("random", np.uint64),
        ("nodes", np.int64),  # the work done, in positions given to the network
    ],
    align=True,
)
_STEP, _MIX, _MIX_AGAIN = map(
    np.uint64, (0x9E3779B97F4A7C15, 0xBF58476D1CE4E5B9, 0x94D049BB133111EB)
)


def new_workspace() -> Record:
    work = new_record(WORKSPACE)
    work["tails"], work["odds"] = tail_odds(), draw_odds()
    return work


@inner
def uniform(work: Record) -> float:
    """A number strictly between 0 and 1, by SplitMix64."""
    work.random += _STEP
    bits = (work.random ^ work.random >> np.uint64(30)) * _MIX
    bits = (bits ^ bits >> np.uint64(27)) * _MIX_AGAIN
    return float((np.int64(bits >> np.uint64(12)) + 0.5) / (1 << 52))


@inner
def below(work: Record, limit: int) -> int:
    return int(uniform(work) * limit)


@inner
def pick(work: Record, weights: Array, count: int, total: float) -> int:
    """A place in `weights[:count]`, which sum to `total`, in proportion to its weight."""
    place, mark = 0, uniform(work) * total
    for index in range(count):
        if weights[index] > 0 and mark >= 0:
            place, mark = index, mark - weights[index]
    return place
