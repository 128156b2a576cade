"""The network in PyTorch. `doudizhu_engine.model.network` runs the same layers in the kernels."""

import math
from collections.abc import Mapping, Sequence
from typing import Any, NamedTuple

import numba
import torch
from torch import Tensor, nn
from torch.nn import functional

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.model.feature_layout import LAYOUT
from doudizhu_engine.model.threats import COPIES
from doudizhu_engine.model.weights import ARRAYS, EMBEDDINGS, HEAD

ACTIVITY_COST = 0.006
NEW_INPUT_SCALE = 0.05  # new units start with almost no say in the old ones


class Bags(NamedTuple):
    """Lists of embedding rows, end to end."""

    rows: Tensor
    ends: Tensor

    @classmethod
    def read(cls, bags: Record, device: torch.device) -> "Bags":
        ends = bags["ends"][: bags["count"] + 1]
        return cls(
            *(torch.from_numpy(part).to(device) for part in (bags["rows"][: ends[-1]], ends))
        )


@numba.njit(nogil=True, fastmath=True)  # type: ignore[untyped-decorator]
def _scatter(rows: Array, ends: Array, upstream: Array, gradient: Array) -> None:
    for bag in range(len(ends) - 1):
        source = upstream[bag]
        for place in range(ends[bag], ends[bag + 1]):
            target = gradient[rows[place]]
            for column in range(len(source)):
                target[column] += source[column]


class _ThriftyRelu(torch.autograd.Function):  # type: ignore[misc]
    """A ReLU with a small cost on its output, since the kernels skip the units that are off."""

    @staticmethod
    def forward(context: Any, inputs: Tensor) -> Tensor:
        context.mark_dirty(inputs)
        context.save_for_backward(inputs.relu_())
        return inputs

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> Tensor:
        upstream.add_(ACTIVITY_COST / upstream.numel())
        return torch.ops.aten.threshold_backward(upstream, context.saved_tensors[0], 0)


def _sum_rows(table: Tensor, bags: Bags) -> Tensor:
    return functional.embedding_bag(
        bags.rows, table, bags.ends, mode="sum", include_last_offset=True
    )


class _SumRowsOnCpu(torch.autograd.Function):  # type: ignore[misc]
    """PyTorch's own gradient sorts the rows first, which on a CPU costs more than the sums."""

    @staticmethod
    def forward(context: Any, table: Tensor, bags: Bags) -> Tensor:
        context.bags, context.shape = bags, table.shape
        return _sum_rows(table.detach(), bags)

    @staticmethod
    def backward(context: Any, upstream: Tensor) -> tuple[Tensor, None]:
        gradient = torch.zeros(context.shape)
        rows, ends = context.bags
        _scatter(rows.numpy(), ends.numpy(), upstream.contiguous().numpy(), gradient.numpy())
        return gradient, None


def _fresh(name: str, shape: tuple[int, ...]) -> Tensor:
    if name.endswith("bias"):
        return torch.zeros(shape)
    if name in (*EMBEDDINGS, "guess_step"):
        return torch.randn(shape) * 0.06
    return torch.randn(shape) * (0.1 if name.endswith("head") else 1.2) / shape[-2] ** 0.5


def _by_kind(table: Tensor, kinds: Sequence[tuple[str, Sequence[int]]]) -> dict[str, Tensor]:
    blocks = table.split([math.prod(dimensions) for _, dimensions in kinds])
    return {
        kind: block.view(*dimensions, -1)
        for (kind, dimensions), block in zip(kinds, blocks, strict=True)
    }


class Model(nn.Module):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.weights = nn.ParameterDict(
            {name: _fresh(name, shape) for name, shape in ARRAYS.items()}
        )

    def take_over(self, arrays: Mapping[str, Array], layout: Mapping[str, Any]) -> None:
        """Compute what a network with fewer features of each kind, or narrower layers, did."""
        for name in ARRAYS.keys() & arrays.keys():
            old, new = torch.from_numpy(arrays[name]), self.weights[name].data
            columns = slice(old.shape[-1])
            if name in EMBEDDINGS:
                new[:, columns] = 0
                olds, news = _by_kind(old, layout[name]), _by_kind(new, LAYOUT[name])
                pairs = [(olds[kind], news[kind]) for kind in olds.keys() & news.keys()]
            else:
                new[..., columns] *= NEW_INPUT_SCALE
                pairs = [(old, new)]
            for source, target in pairs:
                target[tuple(map(slice, source.shape))] = source

    def _sum(self, name: str, bags: Bags) -> Tensor:
        table = self.weights[name]
        return _sum_rows(table, bags) if table.is_cuda else _SumRowsOnCpu.apply(table, bags)

    def _embed(self, name: str, bags: Bags, base: Tensor) -> Tensor:
        return _ThriftyRelu.apply(self._sum(name, bags).add_(base))

    def _dense(self, name: str, inputs: Tensor) -> Tensor:
        return torch.addmm(self.weights[f"{name}_bias"], inputs, self.weights[name])

    def _layer(self, name: str, inputs: Tensor) -> Tensor:
        return _ThriftyRelu.apply(self._dense(name, inputs))

    def trunk(self, view: Bags) -> Tensor:
        return self._layer("trunk", self._embed("seen", view, self.weights["seen_bias"]))

    def guess(self, trunk: Tensor, clues: Bags, copies: Tensor, held: Tensor) -> Tensor:
        """`[count, hand, rank, position]` logits, from such counts of each pool and each hand."""
        hands, counts = len(held), len(held) * COPIES + 1  # a hand is guessed for each deck
        order = torch.arange(hands * RANK_COUNT, device=trunk.device).view(hands, -1).flip(1)
        earlier = (order.reshape(-1, 1) > order.flatten()).float()
        chosen = torch.cat([functional.one_hot(one, counts) for one in (held, copies - held)], 3)
        table = self.weights["guess_step"][:hands, :, :, :counts].flatten(2, 3)
        steps = ((chosen * (copies > 0)[..., None]).float() @ table).flatten(0, 1)
        state = (earlier @ steps.flatten(1)).view_as(steps)
        state = state.add_(self._sum("clues", clues) + self._dense("guess", trunk)).relu_()
        bias, head = (self.weights[name][:hands] for name in ("guess_head_bias", "guess_head"))
        logits = torch.baddbmm(bias.view(-1, 1, HEAD), state, head.flatten(0, 1))
        outputs = torch.arange(counts, device=trunk.device).clamp(max=HEAD - 1)
        return logits.permute(2, 0, 1)[outputs].unflatten(1, (hands, RANK_COUNT))

    def move_head(self, trunk: Tensor, moves: Bags, owners: Tensor) -> Tensor:
        hidden = self._embed("move", moves, self._dense("context", trunk).index_select(0, owners))
        return self._dense("move_head", self._dense("move_hidden", hidden).relu_())

    def open_head(self, position: Bags) -> Tensor:
        hidden = self._embed("open", position, self.weights["open_bias"])
        hidden = self._dense("open_deep", self._dense("open_hidden", hidden).relu_()).relu_()
        return self._dense("open_head", hidden)

    def dealt_head(self, hands: Bags) -> Tensor:
        return self._dense("dealt_head", self._embed("dealt", hands, self.weights["dealt_bias"]))

    def arrays(self) -> dict[str, Array]:
        return {name: value.detach().cpu().numpy() for name, value in self.weights.items()}
