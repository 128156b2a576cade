"""Rollouts of several moves on the same worlds, with the work spent where they are close."""

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.rollouts import roll_out

# A prospect's worth under each objective, scaled so that both run over about the same range.
FOR_WIN = np.array([1.0, 0.01, -0.01])
FOR_SCORE = np.array([0.0, 0.35, -0.35])
# What one logit of the policy's preference is worth: a base, plus a part that fades with the noise.
PRIOR_BASE, PRIOR_PER_WORLD = 0.001, 0.18
PRIOR_REACH = 12  # logits; the policy's dislike of a move counts no further
QUIET_SCALE = 0.25  # of the prior and the doubt, when the game looks decided and all gaps are small
CONFIDENCE = 1.3  # standard errors by which a move must trail to be dropped
INDIFFERENCE = 0.004  # a gain too small to look for
DOUBT = 0.3  # a gap that one unseen world is assumed to hold, so that a few worlds prove little


def roll_out_for_seat(
    scratch: Scratch, view: View, worlds: Array, moves: Array, decided: float
) -> Array:
    """`[world, move]` prospects for the seat on turn, for the worlds that there was time for."""
    prospects = np.empty((len(worlds), len(moves), 3))
    memory = scratch.catalog, scratch.net, scratch.work, view.game
    done = roll_out(*memory, worlds, moves, decided, view.ceiling, prospects, scratch.deadline)
    return prospects[:done] if view.seat == LANDLORD else other_side(prospects[:done])


def other_side(prospects: Array) -> Array:
    return prospects[..., [0, 2, 1]] * (-1, 1, 1) + (1, 0, 0)


class Race:
    """Estimates for `moves`. A dropped move keeps its gap to the leader on the worlds it saw."""

    def __init__(
        self, moves: Array, preferences: Array, worth: Array, tension: float, kept: int | None
    ) -> None:
        """`tension` runs from 0 in a decided game to 1 in an even one. `kept` is never dropped."""
        self._scale = QUIET_SCALE + (1 - QUIET_SCALE) * tension
        self._kept = moves == kept
        self.moves, self._worth = moves, worth
        self._preferences = np.maximum(preferences, -PRIOR_REACH)
        self.running = np.ones(len(moves), bool)
        self._results = np.empty((0, len(moves), 3))
        self._weights = np.empty(0)
        self._seen = np.zeros(len(moves), int)
        self.exhaustive = False  # the worlds are all that there are, so there is no sampling error

    @property
    def worlds(self) -> int:
        return len(self._weights)

    @property
    def effective_worlds(self) -> float:
        """How many equally weighted worlds would tell as much."""
        if self.exhaustive:
            return np.inf
        return float(self._weights.sum() ** 2 / np.square(self._weights).sum())

    def add(self, prospects: Array, weights: Array) -> None:
        """Record rollouts of the running moves."""
        results = np.zeros((len(prospects), len(self.moves), 3))
        results[:, self.running] = prospects
        self._results = np.concatenate([self._results, results])
        self._weights = np.concatenate([self._weights, weights[: len(prospects)]])
        self._seen[self.running] = self.worlds

    def leader(self) -> int:
        means = np.tensordot(self._weights, self._results, 1) / self._weights.sum()
        return int(np.argmax(np.where(self.running, means @ self._worth + self.priors(), -np.inf)))

    def priors(self) -> Array:
        return (
            self._scale
            * self._preferences
            * (PRIOR_BASE + PRIOR_PER_WORLD / (self.effective_worlds + 4))
        )

    def compare(self, leader: int) -> tuple[Array, Array]:
        """Each move's prospect, and the standard error of its worth against the leader's."""
        weights = self._weights[:, None] * (np.arange(self.worlds)[:, None] < self._seen)
        weights /= weights.sum(axis=0)
        gaps = self._results - self._results[:, leader, None]
        gap = np.einsum("wm,wmp->mp", weights, gaps)
        spread = np.square(weights * ((gaps - gap) @ self._worth)).sum(axis=0)
        doubt = self._scale * DOUBT * np.square(weights).sum(axis=0)
        errors = np.sqrt(spread + np.square(doubt)) * (not self.exhaustive)
        return weights[:, leader] @ self._results[:, leader] + gap, errors

    def drop_losers(self) -> None:
        leader = self.leader()
        prospects, errors = self.compare(leader)
        standing = prospects @ self._worth + self.priors()
        self.running &= standing + CONFIDENCE * errors > standing[leader] + INDIFFERENCE
        self.running |= self._kept
        self.running[leader] = True
