"""The advisor's calls against another bidder, over whole games with the same card play for all.

Each deal is bid once with the advisor in each seat, and OPPONENT in the others:

  simple     always pass, always take, and the toughest of many high-card counters
  REVISION   an earlier release, by its git revision or its folder
  fair       the advisor, not told that the deck is not shuffled
  self       no match: check `win_probability` against the outcomes
"""

import argparse
from collections.abc import Mapping, Sequence
from contextlib import ExitStack
from functools import cache, partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.players import LEVELS
from benchmarks.bidding.bidders import (
    COUNTERS,
    PLAIN,
    Advisor,
    Bidder,
    Turn,
    ask_server,
    assume_fair_shuffle,
)
from benchmarks.bidding.playing import play_out
from benchmarks.http_load import servers
from benchmarks.measuring import (
    interval,
    new_parser,
    print_calibration,
    print_table,
    print_times,
    run_deals,
)
from doudizhu_engine import PRESETS, Game
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.jit import Array

PLAY_OUTS = 12  # of each deal under each landlord
_Calls = tuple[str, ...]


class Outcome(NamedTuple):
    points: dict[str, float]  # the advisor's, a game, against each bidder
    forecasts: list[tuple[float, float]]  # from an auction of advisors alone
    milliseconds: list[float]


class Table:
    """One deal. Auctions that end with the same game share its play-outs, so their luck cancels."""

    def __init__(self, preset: str, seed: int) -> None:
        self._preset, self._seed, self.rules = preset, seed, PRESETS[preset]
        self._played: dict[tuple[int, int, bool], list[int]] = {}
        self.game, self.turn = cache(self._game), cache(self._turn)
        self.scores = cache(self._scores)

    def _game(self, calls: _Calls) -> Game:
        return (
            self.game(calls[:-1]).after(calls[-1]) if calls else Game.deal(self._seed, self.rules)
        )

    def _turn(self, calls: _Calls) -> Turn:
        seen = (game := self.game(calls)).call_view()
        del seen["rules"]
        return Turn(self._preset, tuple(map(str, game.legal_moves())), **seen)

    def bid(self, bidders: Sequence[Bidder]) -> _Calls:
        calls: _Calls = ()
        while (game := self.game(calls)).auction.legal_calls:
            calls += (bidders[game.seat](self.turn(calls)),)
        return calls

    def _scores(self, calls: _Calls) -> Array:
        """`[play-out, seat]` points after a whole auction. A redeal scores nothing."""
        if (game := self.game(calls)).finished:
            return np.zeros((1, self.rules.players))
        stakes = game.auction.stakes
        if (key := (game.seat, game.handicap, stakes.blind)) not in self._played:
            self._played[key] = play_out(game, PLAY_OUTS, self._seed)
        return np.array(
            [settle(self.rules, stakes, game.seat, one > 0, abs(one)) for one in self._played[key]]
        )


def _play_deal(options: argparse.Namespace, number: int) -> Outcome:
    table, advisor = Table(options.rules, options.seed << 32 | number), Advisor(options.level)
    seats, points, forecasts = range(table.rules.players), {}, []
    for name, bidder in _opponents(options).items():
        auctions = (table.bid([advisor if s == seat else bidder for s in seats]) for seat in seats)
        scores = [table.scores(calls)[:, seat].mean() for seat, calls in enumerate(auctions)]
        points[name] = float(np.mean(scores))
    if options.opponent == "self":
        calls = table.bid([advisor for _ in seats])
        wins = (np.sign(table.scores(calls)).mean(axis=0) + 1) / 2
        for before in (calls[:count] for count in range(len(calls))):
            if (said := advisor.said[table.turn(before)]).searched:
                forecasts.append((said.win_probability, wins[table.game(before).seat]))
    return Outcome(points, forecasts, advisor.milliseconds)


def _opponents(options: argparse.Namespace) -> Mapping[str, Bidder]:
    if options.url:
        return {options.opponent: partial(ask_server, options.url, options.level)}
    if options.opponent == "fair":
        return {"fair": partial(assume_fair_shuffle, options.level)}
    return PLAIN | COUNTERS if options.opponent == "simple" else {}


def _print_match(deals: Sequence[Outcome]) -> None:
    points = {name: np.array([deal.points[name] for deal in deals]) for name in deals[0].points}
    # The counter is picked on these same deals, which can only flatter it.
    counters = sorted(COUNTERS.keys() & points, key=lambda name: (points[name].mean(), name))
    rows = [(name, interval(points[name])) for name in points if name not in counters[1:]]
    print_table(("against", "the advisor's points a game"), rows)


def main() -> None:
    parser = new_parser(__doc__, deals=2000)
    parser.add_argument("opponent", nargs="?", default="simple")
    parser.add_argument("--rules", choices=PRESETS, default="classic")
    parser.add_argument("--level", choices=LEVELS, default="normal", help="of a release too")
    parser.set_defaults(url=None)
    options = parser.parse_args()
    with ExitStack() as running:
        if options.opponent not in ("simple", "fair", "self"):
            root = running.enter_context(servers.checkout(options.opponent))
            service = servers.service(options.jobs, root=root, access_log="false")
            options.url = running.enter_context(service).url
        deals = run_deals(partial(_play_deal, options), options)
    print(f"{options.rules}, {len(deals)} deals, 95% intervals\n")
    if options.opponent == "self":
        print_calibration([deal.forecasts for deal in deals])
    else:
        _print_match(deals)
    print_times("a call", [spent for deal in deals for spent in deal.milliseconds])


if __name__ == "__main__":
    main()
