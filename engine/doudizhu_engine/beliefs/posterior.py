"""Samples of the unseen cards, weighted by the calls, plays and passes that led here.

There are two accounts of a world's chance: the network's guess, and a fair deal weighted by how
well the policy explains each turn. Worlds are drawn from the first and weighted toward the second.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.callers import weigh_past_calls
from doudizhu_engine.beliefs.evidence import ERRATIC_PLAYERS, weigh_plays
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import all_worlds, sample_worlds, tilts_of
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.scratch import Scratch

# Each account errs in its own way, so a world's chance is their product, at these powers. They were
# fitted to the true hands in self-play. Powers near them fit as well, but give less even weights.
GUESS_POWER, EVIDENCE_POWER = 0.65, 0.75
# Most worlds are seen to be unlikely after a few turns. Culling them halves the work.
CULLING, LIGHT_CULLING = 0.3, 0.1


class Sample(NamedTuple):
    worlds: Array
    weights: Array


class Beliefs:
    """Draws worlds in batches whose weights are on one scale, so that batches can be pooled.

    Make it after the policy's first look, which leaves the network's guess in the workspace.
    """

    def __init__(self, scratch: Scratch, view: View, weighed: int = 0) -> None:
        """With at most `weighed` worlds, all are weighed once, and draws come from those."""
        self._scratch, self._view, self._weighed = scratch, view, weighed
        self._guess_power = GUESS_POWER if len(view.history) else 1.0

    def draw(self, count: int) -> Sample:
        """What culling leaves of `count` worlds, which may repeat. None if time runs out."""
        if self._listed and len(self._listed.worlds):
            worlds, weights = self._listed
            marks = (np.arange(count) + self._scratch.luck().random()) * weights.sum() / count
            return Sample(worlds[weights.cumsum()[:-1].searchsorted(marks)], np.ones(count))
        worlds, tilts = sample_worlds(self._scratch, self._view, count)
        return self._weigh(worlds, (self._guess_power - 1) * tilts, CULLING)

    def every(self, limit: int, countable: bool = False, culling: float = 0.0) -> Sample | None:
        """Every world, unless there are over `limit`.

        If `countable`, a snapshot gets the odds of a fair deal, which a player can check by hand.
        `culling` applies in full only at the limit.
        """
        listed = all_worlds(self._view, limit)
        if listed is None:
            return None
        worlds, log_odds = listed
        fair = countable and not len(self._view.history)
        tilts = 0.0 if fair else tilts_of(self._scratch, self._view, worlds)
        return self._weigh(
            worlds, log_odds + self._guess_power * tilts, culling * len(worlds) / limit
        )

    @cached_property
    def _listed(self) -> Sample | None:
        """Late in a game the guess may all but miss a world that explains the history far best."""
        return self.every(self._weighed, culling=LIGHT_CULLING) if len(self._view.history) else None

    def _weigh(self, worlds: Array, log_weights: Array, culling: float) -> Sample:
        view, scratch = self._view, self._scratch
        dealt = worlds + view.game["played"]
        weights = np.exp(log_weights + weigh_past_calls(scratch, view, dealt))
        if len(view.history):
            # With a history the guessed hand fixes the world, and late in a game many repeat.
            _, firsts, places = np.unique(dealt[:, view.others[0]], True, True)
            before = np.bincount(places, weights)
            after, erratic = before.copy(), np.full((len(firsts), SEATS), ERRATIC_PLAYERS)
            memory = scratch.catalog, scratch.net, scratch.work, view.start, view.history
            arrays = dealt[firsts], after, erratic
            done = weigh_plays(*memory, *arrays, EVIDENCE_POWER, culling, scratch.deadline)
            weights *= done * (after / before)[places]
        return Sample(worlds[weights > 0], weights[weights > 0])


def effective_size(weights: Array) -> float:
    """How many equally weighted worlds would tell as much."""
    return float(weights.sum() ** 2 / np.square(weights).sum())


def thin(weights: Array, count: int, chance: float) -> tuple[Array, Array]:
    """The places and new weights of `count` items: the heavy ones, and an even spread of the rest.

    It has no bias if `chance` is uniform from 0 to 1.
    """
    if len(weights) <= count:
        return np.arange(len(weights)), weights
    falling = np.sort(weights)[::-1]
    steps = np.cumsum(falling[::-1])[::-1][:count] / np.arange(count, 0, -1)
    step = steps[np.argmax(falling[:count] <= steps)]
    marks = np.floor(np.cumsum(np.minimum(weights / step, 1)) + chance)
    kept = np.flatnonzero(np.diff(marks, prepend=0))
    return kept, np.maximum(weights[kept], step)
