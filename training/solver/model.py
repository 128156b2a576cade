"""The solver's ordering network in PyTorch, and its loss."""

import math
from collections.abc import Mapping

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.solver.features import FEATURE_COUNT, HEAD_COUNT, MAX_FEATURES
from doudizhu_engine.solver.ordering import HIDDEN, ODDS, OUTPUTS, WIDTH

_SCALE = 128  # the embedding is stored as integers, at this many to the unit
_SIZE_WEIGHT = 0.1  # of the error in a proof's size, against the cross-entropy
_LEAST_CHANCE = 0.02  # a side's size is learned in proportion to its chance, but never less


def _layer(inputs: int, outputs: int) -> nn.Parameter:
    """By head, a row for each input and then the bias. The heads start alike."""
    return nn.Parameter(torch.randn(inputs + 1, outputs).repeat(HEAD_COUNT, 1, 1) / inputs**0.5)


class Ordering(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(0.03 * torch.randn(FEATURE_COUNT, WIDTH))
        self.hidden, self.output = _layer(WIDTH, HIDDEN), _layer(HIDDEN, OUTPUTS)

    def forward(self, samples: Array) -> Tensor:
        """As `ordering.judge`, for an array of `SAMPLE`."""
        counts, heads = samples["count"].astype(int), torch.tensor(samples["head"].astype(int))
        features = samples["features"][np.arange(MAX_FEATURES) < counts[:, None]].astype(int)
        starts = torch.tensor(counts.cumsum() - counts)
        values = functional.embedding_bag(
            torch.tensor(features), self.embedding, starts, mode="sum"
        )
        for layer in (self.hidden, self.output):
            by_head = torch.einsum("si,hio->sho", values.relu(), layer[:, :-1]) + layer[:, -1]
            values = by_head[torch.arange(len(heads)), heads]
        return values

    def loss(self, samples: Array) -> Tensor:
        outputs, labels = self(samples), torch.tensor(samples["label"].copy())
        chance, logits = labels[:, ODDS], outputs[:, ODDS] * math.log(2)
        shares = torch.stack([chance, 1 - chance], 1).clamp(min=_LEAST_CHANCE)
        misses = functional.huber_loss(outputs[:, :ODDS], labels[:, :ODDS], "none", delta=2)
        entropy = functional.binary_cross_entropy_with_logits(logits, chance) / math.log(2)
        return entropy + _SIZE_WEIGHT * (shares * misses).sum(1).mean()

    def export(self) -> dict[str, Array]:
        """The weights as `ordering.set_weights` takes them."""
        weights = {name: value.numpy().copy() for name, value in self.state_dict().items()}
        weights["embedding"] = (
            np.rint(weights["embedding"] * _SCALE).clip(-127, 127).astype(np.int8)
        )
        weights["hidden"][:, :-1] /= _SCALE
        return weights

    def restore(self, weights: Mapping[str, Array]) -> None:
        state = {name: torch.tensor(weights[name]).float() for name in self.state_dict()}
        state["embedding"] /= _SCALE
        state["hidden"][:, :-1] *= _SCALE
        self.load_state_dict(state)
