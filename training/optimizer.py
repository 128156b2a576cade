"""Adam in a basis that decorrelates each layer's gradient (the SOAP method of Vyas et al., 2024).

Feature rows come in strongly correlated groups, which plain Adam is slow to untangle.
"""

from collections.abc import Iterable
from functools import partial
from typing import Any

import torch
from torch import Tensor
from torch.nn import functional

MOMENTUM, VARIANCE_DECAY, COVARIANCE_DECAY = 0.9, 0.99, 0.97
BLOCK = 128  # a tall table is rotated in blocks of this many rows, which keeps a step cheap
SAMPLE_EVERY, REFRESH_EVERY = 4, 40


class Soap(torch.optim.Optimizer):  # type: ignore[misc]
    def __init__(self, parameters: Iterable[Tensor], lr: float, weight_decay: float) -> None:
        super().__init__(parameters, {"lr": lr, "weight_decay": weight_decay})

    def step(self) -> None:
        with torch.no_grad():
            for group in self.param_groups:
                for parameter in group["params"]:
                    parameter.mul_(1 - group["lr"] * group["weight_decay"])
                    parameter.sub_(self._direction(parameter), alpha=group["lr"])

    def _direction(self, parameter: Tensor) -> Tensor:
        matrix = parameter.grad.view(-1, parameter.shape[-1])
        rows, columns = matrix.shape
        height = rows if rows <= 2 * BLOCK else BLOCK
        gradient = functional.pad(matrix, (0, 0, 0, -rows % height)).view(-1, height, columns)
        state = self.state[parameter]
        if not state:
            state.update(
                step=0, mean=torch.zeros_like(gradient), variance=torch.zeros_like(gradient)
            )
            state.update(left_moment=0.0, right_moment=0.0)
        both_sides = rows <= 2 * BLOCK
        _track_basis(state, gradient, both_sides)
        state["step"] += 1
        rotated = state["left"].mT @ gradient
        rotated = rotated @ state["right"] if both_sides else rotated
        state["mean"].lerp_(rotated, 1 - MOMENTUM)
        state["variance"].mul_(VARIANCE_DECAY).addcmul_(rotated, rotated, value=1 - VARIANCE_DECAY)
        correction = (1 - VARIANCE_DECAY ** state["step"]) ** 0.5 / (1 - MOMENTUM ** state["step"])
        direction = state["left"] @ (state["mean"] / state["variance"].sqrt().add_(1e-8))
        direction = direction @ state["right"].mT if both_sides else direction
        return direction.view(-1, columns)[:rows].view_as(parameter).mul_(correction)


def _facing(side: str, blocks: Tensor) -> Tensor:
    return blocks if side == "left" else blocks.mT


def _track_basis(state: dict[str, Any], gradient: Tensor, both_sides: bool) -> None:
    """Keep `left` and `right` near the eigenvectors of the gradient's covariance on each side."""
    for side in ("left", "right") if both_sides else ("left",):
        turn = partial(_facing, side)
        if state["step"] % SAMPLE_EVERY == 0:
            moment = turn(gradient) @ turn(gradient).mT
            state[f"{side}_moment"] = COVARIANCE_DECAY * state[f"{side}_moment"] + moment
        if state["step"] % REFRESH_EVERY == 0:
            moment = state[f"{side}_moment"].double()
            basis = torch.linalg.eigh(moment).eigenvectors.float()
            if side in state:
                change = basis.mT @ state[side]
                state["mean"] = turn(change @ turn(state["mean"])).contiguous()
                state["variance"] = turn(change.square() @ turn(state["variance"])).contiguous()
            state[side] = basis
