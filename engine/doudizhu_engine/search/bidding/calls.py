"""The rest of an auction, played out over sampled deals.

Other seats call by the calling network, from their own cards. At a later turn the advised seat
makes the one call that is best over all the deals that would lead there. If it will have seen more
cards by then, such as the bottom, it too calls by the network.
"""

from collections import defaultdict
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.auction_tree import Contract, Node
from doudizhu_engine.beliefs.payoff import payoff_of
from doudizhu_engine.beliefs.posterior import thin
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import DIGITS
from doudizhu_engine.search.bidding.deals import Known, draw_deals, value_deals
from doudizhu_engine.search.calibration import calibrated, fits, terms
from doudizhu_engine.search.prospects import other_side
from doudizhu_engine.search.race import UNSEEN_WORLDS, Z_95
from doudizhu_engine.search.rollouts import AT_ONCE

# What an auction comes to for one seat in one deal. A redeal has no points, and is half a win.
POINTS, CHANCE, STAKE = range(3)
_REDEAL = np.array([[0.0], [0.5], [0.0]])

ROUND = 208  # deals between looks at the clock; each of 13 wild ranks gets as many
SPREAD = 3  # deals drawn for each one that is valued, when there are calls to weigh them by
CONFIDENCE = 2.0  # standard errors by which the other calls must trail to end a search
INDIFFERENCE = 0.01  # a gain too small to look for, as a share of what is at stake
_POINTS_IN_A_TIE = 1e-9


class CallEffort(NamedTuple):
    deals: int  # the most that are valued
    margin: float = 0.0  # a call that is clearly best is searched on until its margin is this low


CALL_EFFORTS = {"normal": CallEffort(8 * ROUND, 0.04), "deep": CallEffort(80 * ROUND, 0.01)}
FIRST_LOOK = CallEffort(ROUND // 4)


class CallValue(NamedTuple):
    chance: float
    points: float
    margin: float  # half a 95% interval on the chance, from sampling
    error: float  # the standard error of its gap to the best call, in the objective's figure
    stake: float  # the mean of the points won or lost; 0 if the deal is sure to be void


class CallSearch:
    """Values the calls at `root` in rounds of deals."""

    def __init__(
        self,
        scratch: Scratch,
        root: Node,
        known: Known,
        for_score: bool,
    ) -> None:
        self._scratch, self._root, self._known = scratch, root, known
        self._for_score, self._seat = for_score, root.sight.seat
        self._worth = np.array([1.0, 0, 0] if for_score else [_POINTS_IN_A_TIE, 1, 0])
        self._later = defaultdict[tuple[str, ...], Array](float)  # each later call's worth so far
        self._results: list[Array] = []  # by round, `[call, part, deal]`
        self._weights = np.empty(0)
        self.late = False

    @property
    def deals(self) -> int:
        return len(self._weights)

    def run(self, calls: tuple[str, ...], effort: CallEffort) -> dict[str, CallValue]:
        """The value of each of `calls`, best first."""
        while True:
            weights = self._deal(min(ROUND, effort.deals))
            self._results.append(self._branches(self._root, calls, weights))
            self._weights = np.concatenate([self._weights, weights])
            values = self._estimate(calls)
            if self.deals >= effort.deals or self._is_settled(effort, *values.values()):
                return values
            if self._scratch.expired():
                self.late = True
                return values

    def _deal(self, count: int) -> Array:
        """Start a round, and return its weights."""
        root, known = self._root, self._known
        # Even a hand that is face up says something by its calls, of a wild rank or the bottom.
        others = {turn.sight.seat for turn in root.past if turn.sight.hand} - {self._seat}
        deals = draw_deals(self._scratch, root.rules, known, count * (SPREAD if others else 1))
        offset = self._scratch.generator().random()
        kept, weights = thin(deals.likelihoods(root, others), count, offset)
        self._deals, self._prospects = deals.only(kept), dict[Contract, Array]()
        return weights

    def _branches(self, node: Node, calls: tuple[str, ...], weights: Array) -> Array:
        return np.array([self._play_on(node.after(call), weights) for call in calls])

    def _play_on(self, node: Node, weights: Array) -> Array:
        """`[part, deal]` from here on. The deals reach `node` with these weights."""
        calls = node.auction.legal_calls
        if not calls:
            return self._settle(node)
        sight, now = node.sight, self._root.sight
        if sight.seat == self._seat and now.hand and sight.last_wild == now.last_wild:
            branches = self._branches(node, calls, weights)
            self._later[node.auction.calls] += branches @ weights @ self._worth
            return branches[np.argmax(self._later[node.auction.calls])]
        chances = self._deals.chances(node, steady=sight.seat == self._seat)
        return sum(
            chance * self._play_on(node.after(call), weights * chance)
            for call, chance in zip(calls, chances, strict=True)
        )

    def _settle(self, node: Node) -> Array:
        if (game := node.contract) is None:
            return _REDEAL.repeat(len(self._deals), axis=1)
        known, seat, landlord = self._known, self._seat, game.landlord
        if game not in self._prospects:
            found = value_deals(self._deals, game, AT_ONCE, self._for_score, known.shown, seat)
            found = found if landlord == seat else other_side(found)
            held = terms(node.rules, known.skills, seat, landlord, 0, self._for_score)
            self._prospects[game] = calibrated(found, fits()["network"] @ held, landlord == seat)
        stakes = replace(node.auction.stakes, factors=known.factors, balances=known.balances)
        payoff = payoff_of(node.rules, stakes, landlord, seat, 1)
        chance, won, lost = payoff.paid(self._prospects[game]).T
        return np.array([payoff.stake * (won - lost), chance, payoff.stake * (won + lost)])

    def _estimate(self, calls: tuple[str, ...]) -> dict[str, CallValue]:
        results, shares = np.concatenate(self._results, axis=2), self._weights / self._weights.sum()
        means = results @ shares
        scatter = (results - means[..., None]) * shares
        means = means.round(DIGITS) + 0.0  # as they are shown, with no negative zero
        figure, other = (POINTS, CHANCE) if self._for_score else (CHANCE, POINTS)
        order = np.lexsort((-means[:, other], -means[:, figure])).tolist()
        unseen = UNSEEN_WORLDS * (shares @ shares / 2) ** 2  # deals that agree are still estimates
        margins = Z_95 * np.sqrt(np.square(scatter[:, CHANCE]).sum(axis=1) + unseen)
        errors = np.linalg.norm(scatter[:, figure] - scatter[order[0], figure], axis=1)
        rows = np.column_stack([means[:, [CHANCE, POINTS]], margins, errors, means[:, STAKE]])
        return {calls[index]: CallValue(*rows[index].tolist()) for index in order}

    def _is_settled(self, effort: CallEffort, best: CallValue, *others: CallValue) -> bool:
        def may_be_better(other: CallValue) -> bool:
            if self._for_score:
                gap, scale = other.points - best.points, max(best.stake, other.stake)
            else:
                gap, scale = other.chance - best.chance, 0.5
            return gap + CONFIDENCE * other.error > INDIFFERENCE * scale

        margin = max(value.margin for value in (best, *others))
        return margin <= effort.margin and not any(map(may_be_better, others))
