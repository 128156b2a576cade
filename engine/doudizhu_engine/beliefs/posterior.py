"""Samples of the unseen cards, weighted by the calls, plays and passes that led here."""

from collections.abc import Mapping, Sequence

import numpy as np

from doudizhu_engine.beliefs.callers import Caller
from doudizhu_engine.beliefs.evidence import weigh_plays
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.game.auction import run_auction
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import FARMER_CARDS, LANDLORD, LANDLORD_CARDS, SEATS
from doudizhu_engine.model.scratch import Scratch

OVERSAMPLING = 6  # worlds weighed for each one rolled out, since few explain a history well
TEMPERING = 0.85  # evens out the weights: a little bias buys much less noise
TILT = 0.5  # how far to follow the network's guess at the next seat's hand when dealing


def weigh_calls(
    rules: Rules, first_bidder: int, calls: Sequence[str], callers: Mapping[int, Caller]
) -> Array:
    """The log likelihood of the calls made by these seats, for each of their possible hands."""
    total, seats = 0.0, list[int]()
    for index, call in enumerate(calls):
        auction = run_auction(rules, first_bidder, calls[:index])
        assert auction.seat is not None
        if auction.seat in callers:
            chances = callers[auction.seat].chances(auction, seats)
            total += np.log(chances[:, auction.legal_calls.index(call)])
        seats.append(auction.seat)
    return total


class Beliefs:
    """Draws worlds in batches whose weights are on one scale, so that batches can be pooled."""

    def __init__(self, scratch: Scratch, view: View, tilts: Array) -> None:
        self._scratch, self._view, self._tilts = scratch, view, TILT * tilts.astype(float)
        self._played = view.game["played"]
        sizes = (LANDLORD_CARDS, FARMER_CARDS, FARMER_CARDS)
        position = view.position
        # The seats whose dealt hand follows from their present one.
        self._traceable = {
            (position.landlord + seat) % SEATS: seat
            for seat in view.others
            if len(position.played[(position.landlord + seat) % SEATS]) + view.game["left"][seat]
            == sizes[seat]
        }

    def draw(self, count: int) -> tuple[Array, Array]:
        """Up to `count` different worlds and their weights. Fewer, or none, if time runs out."""
        view, work = self._view, self._scratch.work
        if not len(view.history) and not view.position.calls:
            return self._thin(*self.weigh(*sample_worlds(work, view, count, None)), count)
        worlds, weights = self.weigh(*sample_worlds(work, view, count * OVERSAMPLING, self._tilts))
        return self._thin(worlds, weights**TEMPERING, count)

    def weigh(self, worlds: Array, log_weights: Array) -> tuple[Array, Array]:
        """The worlds that there was time to weigh, with their weights in the light of the game."""
        view, scratch = self._view, self._scratch
        dealt = worlds + self._played
        log_weights = log_weights + self._weigh_calls(dealt)
        memory = scratch.catalog, scratch.net, scratch.work, view.start
        done = weigh_plays(*memory, view.history, dealt, log_weights, scratch.deadline)
        return worlds[:done], np.exp(log_weights[:done])

    def _weigh_calls(self, dealt: Array) -> Array:
        position, scratch = self._view.position, self._scratch
        if not position.calls:
            return 0.0
        shown = self._view.start["bottom"]
        callers = {
            at_table: Caller(
                scratch.net,
                scratch.work,
                position.rules,
                dealt[:, seat] - (shown if seat == LANDLORD else 0),
            )
            for at_table, seat in self._traceable.items()
        }
        return weigh_calls(position.rules, position.first_bidder, position.calls, callers)

    @staticmethod
    def _thin(worlds: Array, weights: Array, count: int) -> tuple[Array, Array]:
        """Keep the heavy worlds as they are and an even spread of the rest, without bias."""
        if len(worlds) <= count:
            return worlds, weights
        falling = np.sort(weights)[::-1]
        steps = np.cumsum(falling[::-1])[::-1][:count] / np.arange(count, 0, -1)
        step = steps[np.argmax(falling[:count] <= steps)]
        marks = np.floor(np.cumsum(np.minimum(weights / step, 1)) + 0.5)
        kept = np.diff(marks, prepend=0) > 0
        return worlds[kept], np.maximum(weights[kept], step)
