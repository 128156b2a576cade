"""A whole auction as arrays, and the policy gradient over all of its branches at once."""

from collections import defaultdict
from collections.abc import Iterator, Mapping
from itertools import groupby

import numpy as np
import torch
from torch import Tensor

from doudizhu_engine import Rules
from doudizhu_engine.beliefs.auction_tree import Contract, node_at
from doudizhu_engine.beliefs.callers import (
    LOOSE_CALLS,
    LOOSE_TEMPERATURE,
    RANDOM_CALLS,
    TIMID_CALLS,
    bound_to_take,
    may_be_forced,
)
from doudizhu_engine.game.calls import CALLS
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.calling import SHARED, forward
from training.bidding.pools import Pool

_ILLEGAL = -1e4  # a logit
_NO_CAP = 1 << 20


class Tree:
    """Its turns come first, by depth, then its ends, and last a void that stands for no call."""

    def __init__(self, rules: Rules, first_bidder: int) -> None:
        nodes = [node_at(rules, first_bidder, ())]
        for node in nodes:
            nodes.extend(map(node.after, node.auction.legal_calls))
        self.rules, self.turns = rules, [node for node in nodes if node.auction.legal_calls]
        self.ends = [node for node in nodes if not node.auction.legal_calls]
        places = {node.auction.calls: place for place, node in enumerate(self.turns + self.ends)}
        width = max(len(turn.auction.legal_calls) for turn in self.turns)
        self.children = torch.full((len(self.turns), width), len(nodes))
        self.calls = torch.zeros_like(self.children)
        for place, turn in enumerate(self.turns):
            for slot, call in enumerate(turn.auction.legal_calls):
                self.children[place, slot] = places[(*turn.auction.calls, call)]
                self.calls[place, slot] = CALLS.index(call)
        self.inputs = torch.from_numpy(np.array([turn.inputs for turn in self.turns]))
        self.sights = list(dict.fromkeys(turn.sight for turn in self.turns))
        self.sight_of = torch.tensor([self.sights.index(turn.sight) for turn in self.turns])
        self.seats = torch.tensor([turn.sight.seat for turn in self.turns])
        self.legal = (self.children < len(nodes))[..., None]
        depths = groupby(range(len(self.turns)), lambda place: len(self.turns[place].past))
        self.levels = [slice(run[0], run[-1] + 1) for run in (list(run) for _, run in depths)]
        self.games = dict(self._games())

    def _games(self) -> Iterator[tuple[Contract, tuple[Array, ...]]]:
        """By contract: the ends that lead there, and by seat their stakes and their caps.

        Those come for a win of the landlord's, and then for a loss.
        """
        found = defaultdict(list)
        for place, end in enumerate(self.ends, len(self.turns)):
            if contract := end.contract:
                table = self.rules, end.auction.stakes, contract.landlord
                points = [
                    np.abs(settle(*table, won, multiple), dtype=np.float32)[:, None]
                    for won in (True, False)
                    for multiple in (1, _NO_CAP if self.rules.play_raises_stake else 1)
                ]
                found[contract].append((place, *points))
        for contract, ends in found.items():
            yield contract, tuple(map(np.array, zip(*ends, strict=True)))

    def policy(
        self, weights: Mapping[str, Tensor], pool: Pool, deals: slice
    ) -> tuple[Tensor, Tensor]:
        """`[turn, call, deal]`: the log of the policy, and the chances that others expect."""
        legal = self._legal_calls(pool, deals)
        log_policy = self._logits(weights, pool, deals).masked_fill(~legal, _ILLEGAL).log_softmax(1)
        even = legal / legal.sum(1, keepdim=True)
        loose = (log_policy.detach() / LOOSE_TEMPERATURE).softmax(1)
        chances = log_policy.detach().exp().lerp(loose, LOOSE_CALLS).lerp(even, RANDOM_CALLS)
        timid = legal & (legal.cumsum(1) == 1)
        return log_policy, chances.lerp(timid.float(), TIMID_CALLS)

    def loss(
        self, weights: Mapping[str, Tensor], pool: Pool, deals: slice, temperature: float
    ) -> Tensor:
        """Each seat climbs its own expected points, with a bonus for entropy."""
        log_policy, chances = self.policy(weights, pool, deals)
        reach, gains, legal = self._reach(chances), self.gains(chances, pool, deals), chances > 0
        even = legal / legal.sum(1, keepdim=True)
        # In units of each turn's own spread, so that one temperature suits every stake.
        gains = (gains - (even * gains).sum(1, keepdim=True)) * legal
        gains /= (even * gains.square()).sum(1).mean(1).sqrt()[:, None, None] + 1e-6
        reach /= reach.mean(1, keepdim=True).sqrt() + 1e-6  # rare turns are learned too
        worth = (log_policy.exp() * (gains - temperature * log_policy)).sum(1)
        return -(reach * worth).mean(1).sum()

    def _legal_calls(self, pool: Pool, deals: slice) -> Tensor:
        """`[turn, call, deal]`."""
        legal = self.legal.repeat(1, 1, deals.stop - deals.start)
        for place, turn in enumerate(self.turns):
            if may_be_forced(turn):
                hands = pool.deals.hands[turn.sight.seat, deals]
                legal[place, 0] = torch.from_numpy(~bound_to_take(hands, self.rules))
        return legal

    def _logits(self, weights: Mapping[str, Tensor], pool: Pool, deals: slice) -> Tensor:
        hands = forward(weights, "hand", torch.stack([pool.inputs(s)[deals] for s in self.sights]))
        calls = forward(weights, "turn", self.inputs).view(len(self.turns), len(CALLS), SHARED)
        calls = calls.gather(1, self.calls[..., None].expand(-1, -1, SHARED))
        return calls @ hands.index_select(0, self.sight_of).mT

    def _reach(self, chances: Tensor) -> Tensor:
        """`[turn, deal]`: the chance that the auction gets there."""
        reach = torch.ones(len(self.turns) + len(self.ends) + 1, chances.shape[2])
        for level in self.levels:
            reach[self.children[level]] = reach[level, None] * chances[level]
        return reach[: len(self.turns)]

    def gains(self, chances: Tensor, pool: Pool, deals: slice) -> Tensor:
        """`[turn, call, deal]`: the points that the seat on turn expects after each call."""
        shape = len(self.turns) + len(self.ends) + 1, self.rules.players, chances.shape[2]
        points = np.zeros(shape, np.float32)
        for contract, (places, prizes, prize_caps, stakes, caps) in self.games.items():
            win, gain, loss = pool.prospects(contract)[deals].T
            won = np.minimum(prizes * gain, prize_caps * win)
            lost = np.minimum(stakes * loss, caps * (1 - win))
            points[places] = lost - won
            points[places, contract.landlord] *= -1
        values = torch.from_numpy(points)
        for level in reversed(self.levels):
            values[level] = (chances[level, :, None] * values[self.children[level]]).sum(1)
        return values[self.children, self.seats[:, None]]
