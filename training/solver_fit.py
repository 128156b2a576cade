"""Fit the solver's ordering network to positions saved by `training.solver_samples`.

python -m training.solver_fit runs/solver/*.npy --epochs 4
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from doudizhu_engine.rules import CLASSIC
from doudizhu_engine.search.jit import Array, Record, kernel
from doudizhu_engine.search.solver.bounds import UNDECIDED, sure_winner
from doudizhu_engine.search.solver.driver import lease
from doudizhu_engine.search.solver.features import (
    FEATURE_COUNT,
    HEAD_COUNT,
    head_of,
    list_features,
)
from doudizhu_engine.search.solver.node import SEATS
from doudizhu_engine.search.solver.ordering import (
    FARMERS_SIZE,
    HIDDEN,
    LANDLORD_SIZE,
    ODDS,
    OUTPUTS,
    WEIGHTS_FILE,
    WIDTH,
)

_BATCH = 1024
_SIZE_WEIGHT = 0.03  # of the squared error in a proof's size, against the cross-entropy
_SCALE = 256  # the embedding is stored as integers, at this many to the unit
_FEATURE_ROOM = 80  # a position has fewer features than this


@kernel
def _encode(scratch: Record, samples: Array, features: Array, heads: Array) -> None:
    """Fill in each sample's features, padded with FEATURE_COUNT, and its head."""
    node = scratch.nodes[0]
    for index in range(len(samples)):
        for seat in range(SEATS):
            node.hands[seat] = samples[index].hands[seat]
        node.state = samples[index].state
        if sure_winner(scratch, node) == UNDECIDED:
            heads[index] = head_of(node)
            for place in range(min(list_features(scratch, node), _FEATURE_ROOM)):
                features[index, place] = scratch.features[place]


@kernel
def _sum_rows(rows: Array, features: Array, totals: Array) -> None:
    for index in range(len(features)):
        for feature in features[index]:
            if feature == FEATURE_COUNT:
                break
            for lane in range(WIDTH):
                totals[index, lane] += rows[feature, lane]


@kernel
def _spread_rows(rows: Array, features: Array, totals: Array) -> None:
    """The gradient of `_sum_rows`. PyTorch's own takes several times as long on a CPU."""
    for index in range(len(features)):
        for feature in features[index]:
            if feature == FEATURE_COUNT:
                break
            for lane in range(WIDTH):
                rows[feature, lane] += totals[index, lane]


class _Layer(nn.Module):  # type: ignore[misc]
    """A linear layer for each head, as a shared one plus that head's difference from it."""

    def __init__(self, inputs: int, outputs: int) -> None:
        super().__init__()
        self.shared = nn.Parameter(torch.randn(inputs + 1, outputs) / inputs**0.5)
        self.own = nn.Parameter(torch.zeros(HEAD_COUNT, inputs + 1, outputs))

    def forward(self, values: Tensor, counts: list[int]) -> Tensor:
        """`values` run by head, with `counts` rows for each."""
        pairs = zip(values.relu().split(counts), self.shared + self.own, strict=True)
        return torch.cat([torch.addmm(w[-1], part, w[:-1]) for part, w in pairs if len(part)])


class _Network(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.embedding = nn.Parameter(0.05 * torch.randn(FEATURE_COUNT, WIDTH))
        self.hidden = _Layer(WIDTH, HIDDEN)
        self.output = _Layer(HIDDEN, OUTPUTS)

    def learn(self, features: Array, heads: Array, samples: Array) -> Array:
        """Set the gradients for a batch sorted by head. Returns its log loss and size error."""
        totals = torch.zeros(len(features), WIDTH)
        _sum_rows(self.embedding.detach().numpy(), features, totals.numpy())
        counts = np.bincount(heads, minlength=HEAD_COUNT).tolist()
        output = self.output(self.hidden(totals.requires_grad_(), counts), counts)
        won = torch.from_numpy(samples["landlord_wins"].copy())
        size = torch.where(won, output[:, LANDLORD_SIZE], output[:, FARMERS_SIZE])
        size_error = functional.mse_loss(size, torch.from_numpy(samples["work"].copy()).log2())
        odds = output[:, ODDS] * np.log(2)
        log_loss = functional.binary_cross_entropy_with_logits(odds, won.float())
        (log_loss + _SIZE_WEIGHT * size_error).backward()
        self.embedding.grad = torch.zeros_like(self.embedding)
        _spread_rows(self.embedding.grad.numpy(), features, totals.grad.numpy())
        return np.array([log_loss.item(), size_error.item()])

    def save(self, path: Path) -> None:
        arrays = {"embedding": (self.embedding.detach() * _SCALE).round().short().numpy()}
        for name, layer, scale in (("hidden", self.hidden, _SCALE), ("output", self.output, 1)):
            weights = (layer.shared + layer.own).detach().numpy()
            arrays[f"{name}_weights"] = weights[:, :-1] / scale
            arrays[f"{name}_bias"] = weights[:, -1]
        np.savez_compressed(path, **arrays)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("samples", type=Path, nargs="+")
    parser.add_argument("--epochs", type=int, default=4)
    parser.add_argument("--rate", type=float, default=0.01)
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    torch.set_num_threads(1)
    torch.manual_seed(0)
    rng = np.random.default_rng(0)

    samples = np.concatenate([np.load(path) for path in args.samples])
    features = np.full((len(samples), _FEATURE_ROOM), FEATURE_COUNT, np.uint16)
    heads = np.full(len(samples), UNDECIDED, np.int8)
    with lease(CLASSIC, 0) as solver:
        _encode(solver.scratch, samples, features, heads)
    usable = np.flatnonzero(heads != UNDECIDED)
    steps = len(usable) // _BATCH

    network = _Network()
    optimizer = torch.optim.AdamW(network.parameters(), weight_decay=0.02, fused=True)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimizer, args.rate, args.epochs * steps, pct_start=0.05, anneal_strategy="linear"
    )
    for epoch in range(args.epochs):
        losses = np.zeros(2)
        for batch in rng.permutation(usable)[: steps * _BATCH].reshape(steps, _BATCH):
            batch = batch[np.argsort(heads[batch], kind="stable")]
            optimizer.zero_grad()
            losses += network.learn(features[batch], heads[batch], samples[batch]) / steps
            optimizer.step()
            schedule.step()
        print(f"epoch {epoch + 1}: log loss {losses[0]:.4f}, size error {losses[1]:.3f}")
    network.save(args.out)


if __name__ == "__main__":
    main()
