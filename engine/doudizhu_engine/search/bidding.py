"""The rest of an auction, played out over sampled deals.

Other seats call as `Caller` models them, from their own cards. The advised seat picks, at each of
its later turns, the one call that is best over all the deals that would lead there.
"""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.beliefs.callers import Caller, weigh_calls
from doudizhu_engine.beliefs.worlds import draw_from_each
from doudizhu_engine.game.auction import Auction, run_auction
from doudizhu_engine.game.cards import DECK, Cards
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import SEATS, new_game
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.prospects import other_side
from doudizhu_engine.search.rollouts import AT_ONCE, NO_MOVE, roll_out

_BATCH = 32  # deals valued between looks at the clock


class CallValue(NamedTuple):
    """Sums over deals, each weighted by its chance."""

    points: float = 0.0
    wins: float = 0.0
    played: float = 0.0  # the chance that the deal is not voided

    @property
    def win_probability(self) -> float:
        """Among the deals that are played."""
        return self.wins / self.played if self.played else 0.5

    def worth(self, for_score: bool) -> float:
        """A redeal is worth no points, and half a win."""
        return self.points if for_score else self.wins - self.played / 2 + 1e-3 * self.points


class CallTree:
    def __init__(
        self, scratch: Scratch, rules: Rules, first_bidder: int, auction: Auction, for_score: bool
    ) -> None:
        assert auction.seat is not None
        self._scratch, self._rules, self._first_bidder = scratch, rules, first_bidder
        self._auction, self._seat, self._for_score = auction, auction.seat, for_score
        self._callers: dict[int, Caller] = {}
        self._prospects: dict[int, Array] = {}  # by landlord: the advised seat's, for each deal
        self.deals = 0

    def value_calls(
        self, hand: Cards | None, bottom: Cards | None, deals: int
    ) -> dict[str, CallValue]:
        """The value of each legal call. With no `hand`, the seat's own cards are sampled too."""
        scratch, auction = self._scratch, self._auction
        hands = self._value_deals(hand, bottom, deals)
        self.deals = len(hands)
        for seat in range(SEATS):
            if seat != self._seat or hand is None:
                self._callers[seat] = Caller(scratch.net, scratch.work, self._rules, hands[:, seat])
        evidence = weigh_calls(self._rules, self._first_bidder, auction.calls, self._callers)
        weights = np.exp(np.zeros(len(hands)) + evidence)
        weights /= weights.sum()
        seats = [
            self._after(auction.calls[:index]).seat or 0 for index in range(len(auction.calls))
        ]
        return {call: self._value(auction, call, seats, weights) for call in auction.legal_calls}

    def _after(self, calls: tuple[str, ...]) -> Auction:
        return run_auction(self._rules, self._first_bidder, calls)

    def _value_deals(self, hand: Cards | None, bottom: Cards | None, deals: int) -> Array:
        """Deal, and value each deal under each possible landlord. Returns the hands as dealt."""
        scratch, landlord = self._scratch, self._auction.landlord
        landlords = range(SEATS) if landlord is None else [landlord]
        game, moves = new_game(self._rules, self._for_score), np.array([NO_MOVE])
        dealt: list[Array] = []
        values: list[Array] = []
        while len(dealt) * _BATCH < deals and not (dealt and scratch.expired()):
            hands = self._deal(hand, bottom)
            prospects = np.empty((len(landlords), _BATCH, 1, 3))
            for seat, out in zip(landlords, prospects, strict=True):
                worlds = np.roll(hands, -seat, axis=1)
                worlds[:, 0] += DECK.packed - hands.sum(axis=1)
                catalog, net, work = scratch.catalog, scratch.net, scratch.work
                roll_out(catalog, net, work, game, worlds, moves, AT_ONCE, np.inf, out, NO_DEADLINE)
            dealt.append(hands)
            values.append(prospects[:, :, 0])
        for seat, prospects in zip(landlords, np.concatenate(values, axis=1), strict=True):
            self._prospects[seat] = prospects if seat == self._seat else other_side(prospects)
        return np.concatenate(dealt)

    def _deal(self, hand: Cards | None, bottom: Cards | None) -> Array:
        """A batch of three hands of seventeen, by seat. The rest of each deck is the bottom."""
        work, shape = self._scratch.work, self._rules.shape
        held, shown = hand or Cards(), bottom or Cards()
        pool = shape.deck - held - (Cards() if len(held) > shape.hand_size else shown)
        rest, hands = np.full(_BATCH, pool.packed), []
        for seat in range(shape.seats):
            hands.append(np.full(_BATCH, held.packed) if held and not seat else rest.copy())
            draw_from_each(work, hands[seat], shape.hand_size)
            rest -= 0 if held and not seat else hands[seat]
        return np.roll(np.column_stack(hands), self._seat, axis=1)

    def _value(self, before: Auction, call: str, seats: list[int], weights: Array) -> CallValue:
        """The value of `call`, over deals that reach it with these weights."""
        auction, seats = self._after((*before.calls, call)), [*seats, before.seat or 0]
        if auction.phase == "redeal":
            return CallValue()
        if auction.phase == "play":
            return self._settle(auction, weights)
        if auction.seat not in self._callers:
            values = (self._value(auction, call, seats, weights) for call in auction.legal_calls)
            return max(values, key=lambda value: value.worth(self._for_score))
        chances = self._callers[auction.seat].chances(auction, seats)
        branches = [
            self._value(auction, call, seats, weights * chances[:, index])
            for index, call in enumerate(auction.legal_calls)
        ]
        return CallValue(*map(sum, zip(*branches, strict=True)))

    def _settle(self, auction: Auction, weights: Array) -> CallValue:
        assert auction.landlord is not None
        stake, most = (
            abs(settle(self._rules, auction.stakes, auction.landlord, True, multiple)[self._seat])
            for multiple in (1, 1 << 40)
        )
        win, gain, loss = self._prospects[auction.landlord].T
        points = np.minimum(gain * stake, win * most) - np.minimum(loss * stake, (1 - win) * most)
        return CallValue(float(weights @ points), float(weights @ win), float(weights.sum()))
