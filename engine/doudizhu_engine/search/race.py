"""Rollouts of several moves on the same worlds, with the work spent where they are close.

A move's estimate is the mean of its rollouts, with its prior counted as some more of them. A move
that dropped out keeps its gap to the leader on the worlds that it saw, and one that never ran keeps
its prior's gap to the policy's favourite.
"""

import numpy as np

from doudizhu_engine.beliefs.posterior import Beliefs, Sample, effective_size, thin
from doudizhu_engine.beliefs.skills import PLAYERS
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import Effort, depth_at
from doudizhu_engine.search.prospects import by_comparison
from doudizhu_engine.search.rollouts import AT_ONCE, NO_MOVE, TO_THE_END, Depth, roll_out_for_seat

PRIOR_WORLDS = 16  # the prior counts for this many worlds
PRIOR_ERROR = 0.1  # or for half as many, where its chances are this far from the rollouts'
MOST_WORLDS = 300  # rollouts count for no more than this, since they are the policy's work too
_EXACT_WORLDS = 1e9  # or for this, when every world is played to its end
CONFIDENCE = 1.3  # standard errors by which a move must trail to be dropped
INDIFFERENCE = 0.004  # a gain too small to look for
DOUBT = 0.3  # a gap that one unseen world is assumed to hold, so that a few worlds prove little
QUIET_DOUBT = 0.25  # its share that remains when the game looks decided, and all gaps are small
MISJUDGED = 0.25  # a move was dropped too soon if its worlds have this share of the mean weight
UNSEEN_WORLDS = 4  # a margin allows for these from the prior, since a few may agree by luck
Z_95 = 1.96  # standard errors in half a 95% interval


class Race:
    def __init__(
        self, scratch: Scratch, found: Assessment, beliefs: Beliefs, effort: Effort
    ) -> None:
        self._scratch, self._view, self._found, self._beliefs = scratch, found.view, found, beliefs
        self._priors, chance = found.prospects, float(found.prospects[0, 0])
        self._prior_worlds: float = PRIOR_WORLDS
        self._depth = depth_at(found.view, effort, chance)
        self._doubt = DOUBT * (QUIET_DOUBT + (1 - QUIET_DOUBT) * 2 * (chance - chance**2) ** 0.5)
        self._results: dict[int, Array] = {}  # by move, for the worlds that it has seen
        self._worlds, self._weights = np.empty((0, len(found.view.seats)), np.int64), np.empty(0)
        self._players = np.empty(0, PLAYERS)
        self._values = np.empty(0)  # each world's chance at a glance
        self._drawn = np.empty(0)  # the weights of all the worlds that these were picked from
        self._complete = False  # the worlds are all that there are
        self.exact = False  # and each is played to its end
        self.leader = 0

    def run_all(self, sample: Sample, pairs: int, running: list[int]) -> None:
        """Roll the `running` moves out in every world that there is, in about so many `pairs`.

        The two of a pair differ only in their players, and so show what is left to chance.
        """
        copies = 2 * np.ceil(pairs * sample.weights / sample.weights.sum()).astype(int)
        worlds = sample.worlds.repeat(copies, axis=0)
        weights, players = (sample.weights / copies).repeat(copies), self._beliefs.players(worlds)
        self._run(Sample(worlds, weights), players, np.zeros(len(worlds)), running, complete=True)

    def run_some(self, sample: Sample, count: int, running: list[int]) -> None:
        """Roll them out in `count` worlds of `sample`, spread evenly from the worst to the best."""
        players, generator = self._beliefs.players(sample.worlds), self._scratch.generator()
        glances = self._roll_out(sample.worlds, players, np.array([NO_MOVE]), AT_ONCE)[:, 0, 0]
        order = np.argsort(glances)
        kept, weights = thin(sample.weights[order], count, generator.random())
        mixed = generator.permutation(len(kept))  # so that a round cut short is still a fair sample
        kept = order[kept[mixed]]
        self._drawn = np.concatenate([self._drawn, sample.weights])
        chosen = Sample(sample.worlds[kept], weights[mixed])
        self._run(chosen, players[kept], glances[kept], running, complete=False)

    def rivals(self, running: list[int]) -> list[int]:
        """Those of `running` that may yet be better than the leader."""
        worth = self._found.prospects @ self._found.worth
        upper = worth + CONFIDENCE * self._found.errors - INDIFFERENCE
        return [
            move for move in running if move != self.leader and upper[move] > worth[self.leader]
        ]

    def misjudged(self) -> list[int]:
        """Moves that dropped out on worlds which later ones have far outweighed."""
        return [
            move
            for move, seen in self._results.items()
            if self._weights[: len(seen)].mean() < MISJUDGED * self._weights.mean()
        ]

    def recall(self, move: int) -> None:
        """Roll a move out in the worlds that it missed."""
        self._catch_up(move)
        self._settle()

    def _roll_out(self, worlds: Array, players: Array, moves: Array, depth: Depth) -> Array:
        return roll_out_for_seat(self._scratch, self._view, worlds, players, moves, depth)

    def _run(
        self, sample: Sample, players: Array, values: Array, running: list[int], complete: bool
    ) -> None:
        results = self._roll_out(sample.worlds, players, self._found.moves[running], self._depth)
        if not (done := len(results)):
            return
        self._worlds = np.concatenate([self._worlds, sample.worlds[:done]])
        self._weights = np.concatenate([self._weights, sample.weights[:done]])
        self._players = np.concatenate([self._players, players[:done]])
        self._values = np.concatenate([self._values, values[:done]])
        self._complete = complete and done == len(sample.worlds)
        self.exact = self._complete and self._depth == TO_THE_END
        for column, move in enumerate(running):
            self._record(move, results[:, column])
        self._settle()

    def _catch_up(self, move: int) -> None:
        unseen, moves = slice(len(self._results.get(move, ())), None), self._found.moves[[move]]
        results = self._roll_out(self._worlds[unseen], self._players[unseen], moves, self._depth)
        self._record(move, results[:, 0])

    def _settle(self) -> None:
        """Find the leader, and bring every figure up to date."""
        found = self._found
        # A move that comes out on top from a shorter run, or from none, is searched in full.
        while (best := self._estimate()) != self.leader and not self._scratch.expired():
            self._catch_up(best)
        found.sample = Sample(self._worlds, self._weights)
        for move, seen in self._results.items():
            found.errors[move] = self._error(seen, self._results[self.leader][: len(seen)])
            chance, prior = found.prospects[move, 0], self._priors[move, 0]
            found.margins[move] = self._margin(seen, chance, prior)

    def _record(self, move: int, results: Array) -> None:
        if len(results):
            self._results[move] = np.concatenate([self._results.get(move, results[:0]), results])

    def _trust(self, count: int) -> float:
        """The share of an estimate that comes from rollouts of the first `count` worlds."""
        worlds: float = _EXACT_WORLDS if self.exact else MOST_WORLDS
        if not (self._complete and count == len(self._weights)):
            worlds = 1 / (1 / effective_size(self._weights[:count]) + 1 / MOST_WORLDS)
        return worlds / (worlds + self._prior_worlds)

    def _rolled_out(self, move: int, count: int) -> Array:
        return self._weights[:count] @ self._results[move][:count] / self._weights[:count].sum()

    def _mean(self, move: int, count: int) -> Array:
        trust = self._trust(count)
        return trust * self._rolled_out(move, count) + (1 - trust) * self._priors[move]

    def _estimate(self) -> int:
        """Update every move's prospect and the leader, and return the move that now looks best."""
        found, total = self._found, len(self._weights)
        counts = {move: len(results) for move, results in self._results.items()}
        finished = [move for move, count in counts.items() if count == total]
        errors = [self._rolled_out(move, total)[0] - self._priors[move, 0] for move in finished]
        self._prior_worlds = PRIOR_WORLDS / (1 + float(np.square(errors).mean()) / PRIOR_ERROR**2)
        means = {move: self._mean(move, count) for move, count in counts.items()}
        leader = self.leader = max(finished, key=lambda move: means[move] @ found.worth)
        for move, count in counts.items():
            if count < total:
                means[move] = by_comparison(means[leader], self._mean(leader, count), means[move])
        favourite = min(means)
        found.prospects = by_comparison(means[favourite], self._priors[favourite], self._priors)
        found.prospects[list(means)] = list(means.values())
        worth = found.prospects @ found.worth
        return int(np.argmax(worth)) if worth.max() > worth[leader] else leader

    def _variance(self, figures: Array) -> tuple[float, Array]:
        """That of the mean of a figure over the first worlds, and their shares of the weight."""
        shares = self._weights[: len(figures)] / self._weights[: len(figures)].sum()
        if self._complete and len(figures) == len(self._weights):
            return np.square(shares[::2] * (figures[::2] - figures[1::2])).sum(), shares
        return np.square(shares * (figures - shares @ figures)).sum(), shares

    def _error(self, results: Array, leader: Array) -> float:
        variance, shares = self._variance((results - leader) @ self._found.worth)
        return float(np.sqrt(variance + (self._doubt * shares @ shares) ** 2))

    def _margin(self, results: Array, chance: float, prior: float) -> float:
        """The part of the spread that a glance foretells is averaged over every world drawn."""
        count = len(results)
        weights = self._weights[:count] / self._weights[:count].sum()
        wins, values = (one - weights @ one for one in (results[:, 0], self._values[:count]))
        slope = weights @ (wins * values) / max(weights @ values**2, 1e-12)
        variance, _ = self._variance(wins - slope * values)
        if slope:
            drawn = effective_size(self._drawn) * count / len(self._weights)
            variance += slope**2 * (weights @ values**2) / drawn
        surprise = prior * (1 - prior) + (prior - chance) ** 2
        variance += UNSEEN_WORLDS * surprise * (weights @ weights) ** 2
        # The prior errs as much as the worlds that it counts for, so the trust is not squared.
        return float(Z_95 * np.sqrt(self._trust(count) * variance))
