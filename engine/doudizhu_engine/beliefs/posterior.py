"""Samples of the unseen cards, weighted by the calls, plays and passes that led here.

There are two accounts of a world's chance: the network's guess, and a fair deal weighted by how
well the players explain each turn. Worlds are drawn from the first and weighted toward the second.
"""

from functools import cached_property
from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.callers import weigh_past_calls
from doudizhu_engine.beliefs.evidence import weigh_plays
from doudizhu_engine.beliefs.skills import SLIPS_OF_KIND, draw_alike, draw_players
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import all_worlds, log_ratios_of, sample_worlds
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.scratch import Scratch

# Each account errs in its own way, so a world's chance is their product, at these powers. They were
# fitted to the true hands in self-play, and higher ones give less even weights for little gain.
GUESS_POWER, EVIDENCE_POWER = 0.7, 0.75
# By decks, how many of the latest turns are weighed. With three hidden hands, few worlds explain a
# long history.
EVIDENCE_TURNS = {1: 30, 2: 12}
# Most worlds are seen to be unlikely after a few turns. Culling them halves the work.
CULLING, LIGHT_CULLING = 0.3, 0.1
_MIX = np.random.default_rng(0).integers(1 << 63, size=SEATS, dtype=np.uint64) * 2 + 1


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
        self._guess_power = GUESS_POWER if len(view.history) or view.position.calls else 1.0
        # The latest batch's `_keys` in order, and `[key, seat, kind]` chances.
        self._kinds: tuple[Array, Array] | None = None
        self._slips, self._weight = np.zeros(len(view.kinds)), 0.0

    def draw(self, count: int) -> Sample:
        """What culling leaves of `count` worlds, which may repeat. None if time runs out."""
        if self.listed and len(self.listed.worlds):
            worlds, weights = self.listed
            marks = (np.arange(count) + self._scratch.generator().random()) * weights.sum() / count
            return Sample(worlds[weights.cumsum()[:-1].searchsorted(marks)], np.ones(count))
        worlds, log_ratios = sample_worlds(self._scratch, self._view, count)
        return self._weigh(worlds, (self._guess_power - 1) * log_ratios, CULLING)

    def every(self, limit: int, countable: bool = False, culling: float = 0.0) -> Sample | None:
        """Every world, unless there are over `limit`.

        If `countable`, a snapshot of a fair deal gets the odds that a player can check by hand.
        `culling` applies in full only at the limit.
        """
        view = self._view
        if (listed := all_worlds(view, limit)) is None:
            return None
        worlds, log_odds = listed
        if not countable or len(view.history) or view.position.rules.bombs_per_deal:
            log_odds = log_odds + self._guess_power * log_ratios_of(self._scratch, view, worlds)
        return self._weigh(worlds, log_odds, culling * len(worlds) / limit)

    def players(self, worlds: Array) -> Array:
        """Players for worlds of the latest batch, as likely as the turns so far make them there."""
        if self._kinds is None:
            return draw_alike(self._scratch.work, self._view.kinds, len(worlds))
        keys, chances = self._kinds
        places = keys.searchsorted(self._keys(worlds))
        return draw_players(self._scratch.work, chances, places)

    @property
    def slips(self) -> Array:
        """By seat, the share of its turns that are expected to be slips, on all weighed so far."""
        return self._slips / self._weight if self._weight else self._view.kinds @ SLIPS_OF_KIND

    @cached_property
    def listed(self) -> Sample | None:
        """Late in a game the guess may all but miss a world that explains the history far best."""
        return self.every(self._weighed, culling=LIGHT_CULLING) if len(self._view.history) else None

    def _keys(self, worlds: Array) -> Array:
        """A hash of each world, since late in a game many repeat."""
        return worlds.view(np.uint64) @ _MIX[: worlds.shape[1]]

    def _weigh(self, worlds: Array, log_weights: Array, culling: float) -> Sample:
        view, scratch, power = self._view, self._scratch, EVIDENCE_POWER
        dealt = worlds + view.game["played"][: len(view.seats)]
        weights = np.exp(log_weights + power * weigh_past_calls(scratch, view, dealt))
        if len(view.history):
            keys, firsts, places = np.unique(self._keys(worlds), True, True)
            before = np.bincount(places, weights)
            turns = EVIDENCE_TURNS[view.position.rules.shape.decks]
            after, kinds = weigh_plays(scratch, view, dealt[firsts], before, turns, power, culling)
            weights *= (after / before)[places]
            self._kinds, kept = (keys, kinds), after > 0
            self._slips += after[kept] @ (kinds[kept] @ SLIPS_OF_KIND)
            self._weight += after.sum()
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
