"""What the network is trained toward, from one batch of self-play."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.kernels.jit import Record
from doudizhu_engine.model.network import MAX_LOG
from doudizhu_engine.model.threats import draw_odds
from doudizhu_engine.model.weights import (
    AS_FARMER,
    GAIN_LOG,
    LOSS_LOG,
    PREFERENCE,
    WIN_LOGIT,
)
from training.play.model import Bags, Model
from training.play.selfplay import PRICED

POINTS_WHEN_WINNING = 0.02  # the objective `win` still prefers more points, as a tie-break
POINTS_WHEN_SCORING = 0.7  # brings both objectives' rewards to a like size
SURPRISE_WEIGHT = 0.75
MULTIPLIER_WEIGHT = 0.3
OWN_VALUE_WEIGHT = 0.1
MOST_EXTRA = 255
DEALT_WEIGHT = 1.0
BELIEF_WEIGHT, BELIEF_STRIDE = 0.02, 3
PLAIN_STAKE = 2.0  # errors in a multiple beyond this count in proportion, as do points


def _prospect_loss(head: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy for the win, and a Poisson loss for the multiplier beyond 1 either way."""
    win = target[:, 0]
    loss = functional.binary_cross_entropy_with_logits(head[:, WIN_LOGIT], win, reduction="none")
    chances = torch.stack([win, 1 - win], 1)
    logs = head[:, GAIN_LOG : LOSS_LOG + 1]
    extra = (target[:, 1:] - chances).clamp(-1, MOST_EXTRA)
    # Written through its gradient, which stays sound when a corrected target falls below zero.
    expected = logs.detach().clamp(max=MAX_LOG).exp()
    error = (chances.clamp(0, 1) * expected - extra) / (expected / PLAIN_STAKE).clamp(min=1)
    error = error.clamp(min=-15)
    return loss + MULTIPLIER_WEIGHT * (error * (logs - logs.detach())).sum(1)


def _flipped(prospects: Tensor) -> Tensor:
    """The same prospects from the other side."""
    return torch.stack([1 - prospects[..., 0], prospects[..., 2], prospects[..., 1]], -1)


def _dealt_loss(model: Model, batch: Record, target: Tensor) -> Tensor:
    head = model.dealt_head(Bags.read(batch["dealt"], target.device))
    result = target[torch.from_numpy(batch["opening"][: len(head)])]
    farmer = torch.from_numpy(batch["dealt_farmer"][: len(head), None] > 0).to(target.device)
    head = torch.where(farmer, head[:, AS_FARMER:], head[:, :AS_FARMER])
    return _prospect_loss(head, torch.where(farmer, _flipped(result), result)).mean()


def _reward(prospects: Tensor, for_score: Tensor, stake: Tensor) -> Tensor:
    points = (prospects[..., 1] - prospects[..., 2]) / stake
    winning = 2 * prospects[..., 0] + POINTS_WHEN_WINNING * points
    return torch.where(for_score, POINTS_WHEN_SCORING * points, winning)


@cache
def _log_odds(device: torch.device) -> Tensor:
    return torch.from_numpy(draw_odds()).clamp(min=1e-20).log().to(device)


def guess_loss(model: Model, trunk: Tensor, pool: Tensor, hand: Tensor) -> Tensor:
    """The log loss of the guess at a hand, less that of a fair deal."""
    shifts = 4 * torch.arange(RANK_COUNT, device=pool.device)
    copies, held = pool[:, None] >> shifts & 15, hand[:, None] >> shifts & 15
    fair = _log_odds(pool.device)[copies.cumsum(1), held.cumsum(1), copies].permute(2, 1, 0)
    tilted = (fair + model.guess(trunk, copies.T, held.T)).log_softmax(0)
    return (fair - tilted).gather(0, held.T[None]).sum() / len(pool)


def batch_loss(
    model: Model, batch: Record, temperature: float, device: torch.device
) -> tuple[Tensor, dict[str, Tensor]]:
    """The loss to descend, and figures that show progress."""
    count = int(batch["seen"]["count"])

    def column(name: str) -> Tensor:
        return torch.from_numpy(batch[name][:count]).to(device)

    priced = torch.arange(PRICED, device=device) < column("priced")[:, None]
    owners = priced.nonzero()[:, 0]
    trunk = model.trunk(Bags.read(batch["seen"], device))
    head = model.move_head(trunk, Bags.read(batch["move"], device), owners)
    logits = torch.full(priced.shape, -1e4, device=device).masked_scatter(
        priced, head[:, PREFERENCE]
    )
    log_policy = logits.T.log_softmax(0).T
    policy = log_policy.exp()
    entropy = -(policy * log_policy).sum(1).mean()

    # Small edges in a game that looks decided count for more, so that it is still played well.
    landlord, for_score, prices = column("landlord") > 0, column("for_score") > 0, column("prices")
    chances = torch.zeros_like(logits).masked_scatter(priced, head[:, WIN_LOGIT].detach().sigmoid())
    chance = (chances * policy.detach()).sum(1).clamp(0, 1)
    scale = torch.where(landlord, 1.0, -1.0) / (0.25 + 1.5 * (chance * (1 - chance)).sqrt())
    stake = (prices[..., 1:].sum(2) * priced).sum(1) / priced.sum(1) / PLAIN_STAKE
    stake = stake.clamp(min=1)
    expected = (policy * _reward(prices, for_score[:, None], stake[:, None])).sum(1)
    surprise = _reward(column("surprise"), for_score, stake).clamp(-4, 4) * column("on_policy")
    gain = (scale * (expected + SURPRISE_WEIGHT * surprise * log_policy[:, 0])).mean()

    own = _prospect_loss(
        head, torch.where(landlord[:, None, None], prices, _flipped(prices))[priced]
    )
    own_value = (own * column("careful")[owners]).mean()
    open_head, target = model.open_head(Bags.read(batch["open"], device)), column("target")
    some = slice(None, None, BELIEF_STRIDE)
    belief = guess_loss(model, trunk[some], column("pool")[some], column("guessed")[some])

    loss = _prospect_loss(open_head, target).mean() - gain - temperature * entropy
    loss = loss + OWN_VALUE_WEIGHT * own_value + BELIEF_WEIGHT * belief
    loss = loss + DEALT_WEIGHT * _dealt_loss(model, batch, target)
    error = (open_head[:, WIN_LOGIT].sigmoid() - target[:, 0]).square().mean().sqrt()
    return loss, {"entropy": entropy, "value_error": error, "belief": belief, "own": own_value}
