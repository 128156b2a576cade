"""The advisor's calls against simple bidders, over whole games with the same card play for all.

Each deal is played three times, with the advisor in each seat and two of the other bidder.
"""

import argparse
from collections.abc import Callable, Sequence
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.referee import Deal, shuffle
from benchmarks.measuring import (
    interval,
    new_parser,
    print_calibration,
    print_table,
    print_times,
    run_deals,
    timed,
)
from doudizhu_engine import PRESETS, Auction, Cards, Rank, Rules
from doudizhu_engine.advice import CallSuggestion, SearchOptions, advise_call
from doudizhu_engine.game.auction import run_auction
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.state import SEATS, new_game
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.rollouts import NO_MOVE, TO_THE_END, roll_out

Bidder = Callable[[Auction, Cards], str]

_HIGH_CARDS = {Rank.BIG_JOKER: 4, Rank.SMALL_JOKER: 3, Rank.TWO: 2, Rank.ACE: 1}
_BOMB = 5


def _always_take(auction: Auction, hand: Cards) -> str:
    """The boldest bid, after a look at the cards, and no doubling."""
    cautious = auction.phase == "doubling" or "look" in auction.legal_calls
    return auction.legal_calls[0 if cautious else -1]


def _count_high_cards(threshold: int, step: int, auction: Auction, hand: Cards) -> str:
    """Bids from `threshold` points up, one point higher or one doubling more for each `step`."""
    points = sum(_HIGH_CARDS.get(rank, 0) for rank in hand) + _BOMB * hand.counts.count(4)
    needs = {"1": 0, "2": step, "3": 2 * step, "take": 0, "rob": step}
    needs |= {"double": step, "redouble": 2 * step}
    calls = [call for call in auction.legal_calls if points >= threshold + needs.get(call, 99)]
    return calls[-1] if calls else auction.legal_calls[0]


_PLAIN: dict[str, Bidder] = {
    "always pass": lambda auction, _: auction.legal_calls[0],
    "always take": _always_take,
}
_COUNTERS: dict[str, Bidder] = {
    f"high cards from {threshold}, step {step}": partial(_count_high_cards, threshold, step)
    for threshold in range(14)
    for step in range(8)
}


class Outcome(NamedTuple):
    points: dict[str, float]  # the advisor's, a game, against each bidder
    forecasts: list[tuple[float, bool]]  # from the auction of three advisors
    milliseconds: list[float]


class _Table:
    """One deal, which remembers its advice and its card play across auctions."""

    def __init__(self, rules: Rules, deal: Deal) -> None:
        self._rules, self._deal = rules, deal
        self.milliseconds: list[float] = []
        self.advise, self._play = cache(self._advise), cache(self._play_cards)

    def _advise(self, auction: Auction, hand: Cards) -> CallSuggestion:
        options = SearchOptions(time_ms=10_000)
        bottom = self._deal.bottom if auction.bottom_visible else None
        with timed(self.milliseconds):
            return advise_call(self._rules, 0, auction.calls, hand, options, bottom).suggestions[0]

    def _play_cards(self, landlord: int, blind: bool) -> tuple[bool, int]:
        """Whether the landlord wins with the policy in every seat, and the doublings made."""
        world = np.roll([[hand.packed for hand in self._deal.for_landlord(landlord)]], -landlord, 1)
        game, result = new_game(self._rules, for_score=True), np.empty((1, 1, 3))
        game["untracked"], game["bottom"] = DECK.packed, 0 if blind else self._deal.bottom.packed
        with lease(self._rules, 0, NO_DEADLINE) as scratch:
            scratch.work["choices"] = 0
            memory = scratch.catalog, scratch.net, scratch.work
            roll_out(
                *memory, game, world, np.array([NO_MOVE]), TO_THE_END, 1e9, result, NO_DEADLINE
            )
        won, gain, loss = result[0, 0]
        return bool(won), int(gain + loss).bit_length() - 1

    def play(self, bidders: Sequence[Bidder]) -> tuple[int, ...]:
        """The scores by seat. A redeal scores nothing."""
        calls: list[str] = []
        while (auction := run_auction(self._rules, 0, calls)).legal_calls:
            seat = auction.seat or 0
            hand = self._deal.hands[seat] + (
                self._deal.bottom if seat == auction.landlord else Cards()
            )
            calls.append(bidders[seat](run_auction(self._rules, 0, calls, hand), hand))
        if auction.landlord is None:
            return (0,) * SEATS
        won, doublings = self._play(auction.landlord, auction.stakes.blind)
        return settle(self._rules, auction.stakes, auction.landlord, won, 1 << doublings)


def _play_deal(options: argparse.Namespace, number: int) -> Outcome:
    table = _Table(PRESETS[options.rules], shuffle(options.seed, number))
    said: list[tuple[int, float]] = []

    def advisor(auction: Auction, hand: Cards) -> str:
        suggestion = table.advise(auction, hand)
        said.append((auction.seat or 0, suggestion.win_probability))
        return suggestion.call

    scores = table.play([advisor] * SEATS)
    forecasts = [(chance, scores[seat] > 0) for seat, chance in said if scores[seat]]
    points = {
        name: sum(
            table.play([advisor if other == seat else bidder for other in range(SEATS)])[seat]
            for seat in range(SEATS)
        )
        / SEATS
        for name, bidder in (_PLAIN | _COUNTERS).items()
    }
    return Outcome(points, forecasts, table.milliseconds)


def main() -> None:
    parser = new_parser(__doc__, deals=1000)
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    options = parser.parse_args()
    deals = run_deals(partial(_play_deal, options), options)
    points = {name: np.array([deal.points[name] for deal in deals]) for name in _PLAIN | _COUNTERS}
    # The counter is picked on these same deals, which can only flatter it.
    toughest = min(_COUNTERS, key=lambda name: points[name].mean())
    print(f"{options.rules}, {len(deals)} deals from each seat, 95% intervals\n")
    rows = [(name, interval(points[name], 2)) for name in (*_PLAIN, toughest)]
    print_table(("against", "the advisor's points a game"), rows)
    print_calibration([deal.forecasts for deal in deals])
    print_times("a call", [spent for deal in deals for spent in deal.milliseconds])


if __name__ == "__main__":
    main()
