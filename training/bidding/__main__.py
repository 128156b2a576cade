"""Train the calling network by self-play. Run it again whenever the playing one changes."""

import argparse
import random
from functools import cache
from itertools import pairwise
from pathlib import Path

import torch
from torch import Tensor
from tqdm import trange

from doudizhu_engine import PRESETS
from doudizhu_engine.model.archive import save_weights
from doudizhu_engine.model.calling import IDENTITY, WEIGHTS_FILE, WIDTHS
from training.bidding.pools import POOLS, VARIED_RULES, Pool, vary
from training.bidding.trees import Tree

RATE = 0.005  # at the start; it falls to zero
FIRST_TEMPERATURE, TEMPERATURE = 0.2, 0.06  # the second holds from half-way on
BATCH, LEAST_BATCH = 8192, 96  # turns times deals in a step, and the fewest deals
_MOST_DEALS = 768
_VARIATIONS = 40  # of each preset


def new_weights() -> dict[str, Tensor]:
    weights = {}
    for part, widths in WIDTHS.items():
        for layer, (inputs, outputs) in enumerate(pairwise(widths)):
            weights[f"{part}_{layer}"] = torch.randn(inputs, outputs) / inputs**0.5
            weights[f"{part}_{layer}_bias"] = torch.zeros(outputs)
    return {name: value.requires_grad_() for name, value in weights.items()}


def train(steps: int, deals: int, seed: int) -> dict[str, Tensor]:
    torch.manual_seed(seed)
    source, weights, tree_of = random.Random(seed), new_weights(), cache(Tree)
    shares = [share for share, _ in POOLS.values()]
    pools = {name: Pool(name, int(deals * POOLS[name][0]), seed) for name in POOLS}
    optimizer = torch.optim.Adam(weights.values(), RATE, fused=True)
    for step in trange(steps, unit="step"):
        [name] = source.choices(list(POOLS), shares)
        pool, rules = pools[name], PRESETS[preset := source.choice(POOLS[name][1])]
        first_bidder = source.randrange(rules.players)
        if source.random() < VARIED_RULES:
            variation = source.randrange(_VARIATIONS)
            rules = vary(rules, random.Random(f"{preset} {variation}"))
            first_bidder = variation % rules.players
        tree = tree_of(rules, first_bidder)
        size = min(max(BATCH // len(tree.turns), LEAST_BATCH), _MOST_DEALS, len(pool.deals))
        start = source.randint(0, len(pool.deals) - size)
        heat = max(1 - 2 * step / steps, 0)
        temperature = TEMPERATURE + heat * (FIRST_TEMPERATURE - TEMPERATURE)
        optimizer.param_groups[0]["lr"] = RATE * (1 - step / steps)
        optimizer.zero_grad()
        tree.loss(weights, pool, slice(start, start + size), temperature).backward()
        torch.nn.utils.clip_grad_norm_(weights.values(), 1.0, foreach=True)
        optimizer.step()
    return weights


def main() -> None:
    parser = argparse.ArgumentParser("python -m training.bidding", description=__doc__)
    add = parser.add_argument
    add("--steps", type=int, default=12_000)
    add("--deals", type=int, default=80_000, help="in all the pools together")
    add("--seed", type=int, default=0)
    add("--out", type=Path, default=WEIGHTS_FILE, help="by default, the shipped file")
    options = parser.parse_args()
    torch.set_num_threads(1)  # the batches are too small to share
    torch.set_flush_denormal(True)
    weights = train(options.steps, options.deals, options.seed)
    stored = {name: value.detach().half().numpy() for name, value in weights.items()}
    save_weights(options.out, IDENTITY, stored)


if __name__ == "__main__":
    main()
