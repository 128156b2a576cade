"""Fit the solver's ordering network: `python -m training.solver --rounds 2000`.

Each round plays fresh games with the network as it stands, then takes Adam steps on their labels.
The network is so small that a framework's overhead would dominate, so its gradient is written out.
"""

import argparse
from pathlib import Path

import numba
import numpy as np

from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.solver.features import FEATURE_COUNT, HEAD_COUNT
from doudizhu_engine.solver.ordering import (
    HIDDEN,
    ODDS,
    OUTPUTS,
    WEIGHTS_FILE,
    WIDTH,
    set_weights,
)
from doudizhu_engine.solver.scratch import new_scratch
from training.solver.games import DICE_PER_MOVE, SAMPLE, play_games, random_deals

_ROUND = 32_768  # samples
_KEPT_ROUNDS = 16
_STEPS, _BATCH = 64, 1024  # each round
_SIZE_WEIGHT = 0.1  # of the error in a proof's size, against the cross-entropy
_LEAST_CHANCE = 0.02  # a side's size is learned in proportion to its chance, but never less
_SCALE = 512  # the embedding is stored as integers, at this many to the unit
_SHAPES = {
    "embedding": (FEATURE_COUNT, WIDTH),
    "hidden": (HEAD_COUNT, WIDTH + 1, HIDDEN),
    "output": (HEAD_COUNT, HIDDEN + 1, OUTPUTS),
}
_compiled = numba.njit(fastmath=True, cache=True, error_model="numpy")


@_compiled  # type: ignore[untyped-decorator]
def _forward(inputs: Array, layer: Array, outputs: Array) -> None:
    for column in range(len(outputs)):
        total = layer[column, -1]
        for row in range(len(inputs)):
            total += max(inputs[row], np.float32(0)) * layer[column, row]
        outputs[column] = total


@_compiled  # type: ignore[untyped-decorator]
def _backward(inputs: Array, layer: Array, errors: Array, gradient: Array, blame: Array) -> None:
    """Add to the layer's `gradient`, and set `blame` to the error in each input."""
    blame[:] = 0
    for column in range(len(errors)):
        error = errors[column]
        if error != 0:
            gradient[column, -1] += error
            for row in range(len(inputs)):
                gradient[column, row] += max(inputs[row], np.float32(0)) * error
            for row in range(len(inputs)):
                blame[row] += layer[column, row] * error
    for row in range(len(inputs)):
        blame[row] *= inputs[row] > 0


@_compiled  # type: ignore[untyped-decorator]
def _learn(samples: Array, batch: Array, weights: Array, gradients: Array, losses: Array) -> None:
    """Add a batch to `gradients`, and its errors in chance and in size to `losses`."""
    (embedding, hidden, output), (to_embedding, to_hidden, to_output) = weights, gradients
    first, first_blame = np.zeros(WIDTH, np.float32), np.zeros(WIDTH, np.float32)
    second, second_blame = np.zeros(HIDDEN, np.float32), np.zeros(HIDDEN, np.float32)
    third, errors = np.zeros(OUTPUTS, np.float32), np.zeros(OUTPUTS, np.float32)
    for index in batch:
        sample = samples[index]
        head, chance = sample.head, sample.label[ODDS]
        first[:] = 0
        for place in range(sample.count):
            feature = sample.features[place]
            for lane in range(WIDTH):
                first[lane] += embedding[feature, lane]
        _forward(first, hidden[head], second)
        _forward(second, output[head], third)
        errors[ODDS] = 1 / (1 + np.exp2(-third[ODDS])) - chance
        losses[0] += errors[ODDS] ** 2
        for side, share in enumerate((chance + 0.0, 1.0 - chance)):
            miss = third[side] - sample.label[side]
            errors[side] = _SIZE_WEIGHT * max(share, _LEAST_CHANCE) * min(max(miss, -2), 2)
            losses[1] += share * miss**2
        _backward(second, output[head], errors, to_output[head], second_blame)
        _backward(first, hidden[head], second_blame, to_hidden[head], first_blame)
        for place in range(sample.count):
            feature = sample.features[place]
            for lane in range(WIDTH):
                to_embedding[feature, lane] += first_blame[lane]


@_compiled  # type: ignore[untyped-decorator]
def _adam(weights: Array, gradient: Array, mean: Array, square: Array, rate: float) -> None:
    step, fast, slow, floor = np.float32(rate), np.float32(0.1), np.float32(0.005), np.float32(0.01)
    for index in range(len(weights)):
        mean[index] += fast * (gradient[index] + np.float32(1e-12) - mean[index])  # no denormals
        square[index] += slow * (gradient[index] ** 2 + floor - square[index])
        weights[index] -= step * mean[index] / np.sqrt(square[index])
        gradient[index] = 0


class _Model:
    """All the weights in one vector. Its layers are transposed, a row for each output."""

    def __init__(self, rng: np.random.Generator) -> None:
        size = sum(int(np.prod(shape)) for shape in _SHAPES.values())
        self._state = np.zeros((4, size), np.float32)  # weights, gradient, and Adam's two means
        self._state[3] = _BATCH
        self._weights, self._gradients = self._parts(self._state[0]), self._parts(self._state[1])
        embedding, hidden, output = self._weights
        embedding[:] = rng.normal(0, 0.03, embedding.shape)
        hidden[:] = rng.normal(0, WIDTH**-0.5, hidden.shape[1:])
        output[:] = rng.normal(0, HIDDEN**-0.5, output.shape[1:])

    @staticmethod
    def _parts(vector: Array) -> tuple[Array, ...]:
        ends = np.cumsum([np.prod(shape) for shape in _SHAPES.values()])
        embedding, hidden, output, _ = np.split(vector, ends)
        return (
            embedding.reshape(-1, WIDTH),
            hidden.reshape(-1, HIDDEN, WIDTH + 1),
            output.reshape(-1, OUTPUTS, HIDDEN + 1),
        )

    def learn(self, samples: Array, batch: Array, rate: float, losses: Array) -> None:
        _learn(samples, batch, self._weights, self._gradients, losses)
        _adam(*self._state, rate)

    def export(self) -> dict[str, Array]:
        embedding, hidden, output = self._weights
        hidden = hidden.swapaxes(1, 2).copy()
        hidden[:, :-1] /= _SCALE
        return {
            "embedding": np.rint(embedding * _SCALE).astype(np.int16),
            "hidden": hidden,
            "output": output.swapaxes(1, 2).copy(),
        }

    def restore(self, weights: Record) -> None:
        embedding, hidden, output = self._weights
        embedding[:] = weights["embedding"] / _SCALE
        hidden[:], output[:] = weights["hidden"].swapaxes(1, 2), weights["output"].swapaxes(1, 2)
        hidden[:, :, :-1] *= _SCALE


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help=f"of {_ROUND:,} positions each")
    parser.add_argument("--rate", type=float, default=0.004, help="falls to zero over the run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="weights to start from")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    rng = np.random.default_rng(args.seed)
    model, scratch = _Model(rng), new_scratch()
    if args.resume:
        model.restore(np.load(args.resume))
    samples, values = np.zeros((_KEPT_ROUNDS, _ROUND), SAMPLE), np.zeros((len(scratch["nodes"]), 3))
    losses, seen = np.zeros(2), 0
    for done in range(args.rounds):
        set_weights(scratch["network"], model.export())
        deals, dice = random_deals(rng, _ROUND // 6), rng.random((_ROUND, DICE_PER_MOVE))
        fresh = samples[done % _KEPT_ROUNDS]
        fresh["count"][play_games(scratch, deals, dice, values, fresh) :] = 0
        filled = np.flatnonzero(samples["count"])
        for batch in rng.choice(filled, (_STEPS, _BATCH)):
            model.learn(samples.ravel(), batch, args.rate * (1 - done / args.rounds), losses)
        seen += _STEPS * _BATCH
        if (done + 1) % max(args.rounds // 10, 1) == 0:
            chance, size = np.sqrt(losses / seen)
            print(
                f"round {done + 1}: error {chance:.4f} in chance, {size:.3f} in size",
                flush=True,
            )
            losses[:], seen = 0, 0
    np.savez_compressed(args.out, allow_pickle=False, **model.export())


if __name__ == "__main__":
    main()
