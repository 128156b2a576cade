"""What the network is trained toward, from one batch of self-play."""

from functools import cache

import torch
from torch import Tensor
from torch.nn import functional

from doudizhu_engine.game.cards import RANK_COUNT
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.threats import draw_odds
from doudizhu_engine.model.weights import (
    AS_FARMER,
    GAIN_LOG,
    LOSS_LOG,
    PREFERENCE,
    WIN_LOGIT,
)
from training.play.batches import PLAIN_STAKE, Batch
from training.play.model import Bags, Model

MULTIPLIER_WEIGHT = 0.3
OWN_VALUE_WEIGHT = 0.1
MOST_EXTRA, MOST_ERROR = 255, 15
# Only against overflow. An estimate cut off below its target would be pushed up without end.
_MOST_LOG = 30
BELIEF_WEIGHT = 0.01


def _prospect_loss(head: Tensor, target: Tensor) -> Tensor:
    """Cross-entropy for the win, and a Poisson loss for the multiplier beyond 1 either way."""
    win = target[:, 0]
    loss = functional.binary_cross_entropy_with_logits(head[:, WIN_LOGIT], win, reduction="none")
    chances = torch.stack([win, 1 - win], 1)
    logs = head[:, GAIN_LOG : LOSS_LOG + 1]
    extra = (target[:, 1:] - chances).clamp(-MOST_EXTRA, MOST_EXTRA)
    # Written through its gradient, which stays sound when a corrected target falls below zero.
    # Targets build on estimates, so a clamp on one side alone would compound over a long game.
    expected = logs.detach().clamp(max=_MOST_LOG).exp()
    error = (chances * expected - extra) / (expected / PLAIN_STAKE).clamp(min=1)
    error = error.clamp(-MOST_ERROR, MOST_ERROR)
    return loss + MULTIPLIER_WEIGHT * (error * (logs - logs.detach())).sum(1)


@cache
def _log_odds(device: torch.device) -> Tensor:
    return torch.from_numpy(draw_odds()).clamp(min=1e-20).log().to(device)


def guess_loss(model: Model, trunk: Tensor, clues: Bags, pool: Tensor, hands: Tensor) -> Tensor:
    """The log loss of the guess at `hands[hand, position]`, less that of a fair deal."""
    shifts = 4 * torch.arange(RANK_COUNT, device=pool.device)[:, None]
    pools = pool - hands.cumsum(0) + hands
    copies, held = pools[:, None] >> shifts & 15, hands[:, None] >> shifts & 15
    logits = model.guess(trunk, clues, copies, held)
    fair = _log_odds(pool.device)[..., : len(logits)][copies.cumsum(1), held.cumsum(1), copies]
    fair = fair.permute(3, 0, 1, 2)
    return (fair - (fair + logits).log_softmax(0)).gather(0, held[None]).sum((0, 1, 2))


def batch_loss(
    model: Model, batch: Batch, temperature: float, device: torch.device
) -> tuple[Tensor, dict[str, Tensor]]:
    """The loss to descend, and figures that show progress."""

    def tensor(array: Array, kind: torch.dtype = torch.float32) -> Tensor:
        return torch.from_numpy(array).to(device, kind)

    def bags(name: str) -> Bags:
        return Bags.read(batch.inputs[name], device)

    priced, weights = tensor(batch.priced, torch.bool), tensor(batch.weights)
    owners, trunk = priced.nonzero()[:, 0], model.trunk(bags("seen"))
    head = model.move_head(trunk, bags("move"), owners)
    logits = torch.full(priced.shape, -1e4, device=device).masked_scatter(
        priced, head[:, PREFERENCE]
    )
    log_policy = logits.T.log_softmax(0).T
    policy = log_policy.exp()
    entropy = weights @ -(policy * log_policy).sum(1)

    # Small edges in a game that looks decided count for more, so that it is still played well.
    chances = torch.zeros_like(logits).masked_scatter(priced, head[:, WIN_LOGIT].detach().sigmoid())
    chance = (chances * policy.detach()).sum(1).clamp(0, 1)
    scale = weights / (0.25 + 1.5 * (chance * (1 - chance)).sqrt())
    expected = (policy * tensor(batch.rewards)).sum(1)
    gain = scale @ (expected + tensor(batch.surprise) * log_policy[:, 0])

    own = _prospect_loss(head, tensor(batch.prices)[priced])
    own_value = (weights * tensor(batch.careful))[owners] @ own / (weights @ priced.sum(1).float())
    pool, held = tensor(batch.pools, torch.int64), tensor(batch.held, torch.int64)
    guessed = trunk[tensor(batch.guessed, torch.int64)]
    belief = tensor(batch.guess_weights) @ guess_loss(model, guessed, bags("clues"), pool, held)

    open_head, targets = model.open_head(bags("open")), tensor(batch.targets)
    value = tensor(batch.target_weights) @ _prospect_loss(open_head, targets)
    errors = (open_head[:, WIN_LOGIT].sigmoid() - targets[:, 0]).square()
    error = (tensor(batch.target_weights) @ errors).sqrt()

    both, farmer = model.dealt_head(bags("dealt")), tensor(batch.dealt_farmer, torch.bool)
    dealt_head = torch.where(farmer[:, None], both[:, AS_FARMER:], both[:, :AS_FARMER])
    dealt = _prospect_loss(dealt_head, tensor(batch.dealt_targets)).mean()

    loss = value - gain - temperature * entropy + dealt
    loss = loss + OWN_VALUE_WEIGHT * own_value + BELIEF_WEIGHT * belief
    return loss, {"entropy": entropy, "value_error": error, "belief": belief, "own": own_value}
