"""Deals that are played out once for each landlord, and the rules under which they are bid."""

import random
from dataclasses import replace
from functools import cache

import numpy as np
import torch
from torch import Tensor

from doudizhu_engine import PRESETS, Rules
from doudizhu_engine.beliefs.auction_tree import Contract, Sight
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.rules import BIDDING_FOR
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.weights import network_for
from doudizhu_engine.model.workspace import new_workspace
from doudizhu_engine.search.bidding.deals import Known, draw_deals, value_deals
from doudizhu_engine.search.limits import DECIDED
from doudizhu_engine.search.rollouts import AT_ONCE, Depth

# The auction does not change the card play, so the presets that differ only in it share a pool.
# Each pool has its share of the deals and of the steps, and its presets are equally common.
POOLS = {
    "classic": (0.36, ("classic", "classic", "casual", "rob", "rob", "happy")),
    "chengdu": (0.14, ("chengdu",)),
    "no_shuffle": (0.09, ("no_shuffle",)),
    "wild": (0.09, ("wild",)),
    "two_wilds": (0.09, ("two_wilds",)),
    "two_player": (0.09, ("two_player",)),
    "four_player": (0.07, ("four_player",)),
    "shanghai": (0.07, ("shanghai",)),
}
_DEPTHS = {1: Depth(DECIDED), 2: AT_ONCE}  # by the number of decks
VARIED_RULES = 0.4  # the share of steps whose rules are not a preset's


class Pool:
    """Deals under one preset's card play. What is asked of them is worked out once."""

    def __init__(self, preset: str, size: int, seed: int) -> None:
        rules, work = PRESETS[preset], new_workspace()
        work["random"] = random.Random(f"{preset} {seed}").getrandbits(63)
        scratch = Scratch(catalog_for(rules), network_for(rules), work, NO_DEADLINE)
        self.deals = draw_deals(scratch, rules, Known((NO_CARDS,) * rules.players), size)
        self.inputs, self.prospects = cache(self._inputs), cache(self._prospects)

    def _inputs(self, sight: Sight) -> Tensor:
        return torch.from_numpy(self.deals.inputs(sight))

    def _prospects(self, contract: Contract) -> Array:
        depth = _DEPTHS[self.deals.rules.shape.decks]
        return value_deals(self.deals, contract, depth).astype(np.float32)


def vary(rules: Rules, source: random.Random) -> Rules:
    """The same card play, with another auction."""
    pick = source.choice
    bidding = BIDDING_FOR.get(rules.players) or pick((rules.bidding, "points", "chengdu", "rob"))
    return replace(
        rules,
        bidding=bidding,  # type: ignore[arg-type]
        all_pass=pick(("redeal", "redeal", "first_bidder")),
        doubling=pick(("off", "off", "per_farmer", "table", "everyone")),
        passers_may_rob=source.random() < 0.4,
        last_word=source.random() < 0.6,
        max_robs=pick((0, 1, 2, 3, 3, 3, 3, 4)),
        base_handicap=pick((0, 1, 1, 2)),
        three_twos_force=source.random() < 0.3,
        max_multiplier=pick((None,) * 8 + (2, 4, 8, 16)),
        multipliers=replace(rules.multipliers, rob=pick((1, 2, 2, 2, 3)), take=pick((1, 1, 2, 3))),
    )
