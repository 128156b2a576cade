"""What seventeen cards are worth before anything else is known, and what that says of a call."""

from collections.abc import Mapping, Sequence
from functools import cache

import numpy as np

from doudizhu_engine.beliefs.view import View, all_played_known
from doudizhu_engine.beliefs.worlds import draw_from_each
from doudizhu_engine.game.auction import Auction, must_take, run_auction
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array, Record, kernel
from doudizhu_engine.kernels.state import new_game
from doudizhu_engine.kernels.vectors import embed, head
from doudizhu_engine.model.features import dealt_features
from doudizhu_engine.model.network import read_prospect
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.weights import AS_FARMER

# The model of a caller: it leans to the call with the best `boldness * edge`, less a dislike of
# risk, where the edge is what its own cards expect for each point staked.
BOLDNESS = {"pass": 0.0, "1": 1.0, "2": 2.0, "3": 3.0}
OTHER_BOLDNESS = 2.0  # take, rob, double, redouble
RISK_AVERSION = 0.03
CAUTION = 0.25  # taken off the edge for each bold call by another seat
TEMPERATURE = 0.3
RANDOM_CALLS = 0.08  # the share of calls that say nothing of the hand
BLIND_TAKES = 0.1

_TRUMPS_SHIFT = 4 * Rank.TWO


@kernel
def _value(net: Record, work: Record, game: Record, hands: Array, edges: Array) -> None:
    for index in range(len(hands)):
        count = dealt_features(work, game, hands[index])
        embed(net.dealt, net.dealt_scale, work.rows, count, net.dealt_bias, work.dealt)
        head(net.dealt_head, net.dealt_head_bias, work.dealt, work.dealt_head)
        for role in range(2):
            _, gain, loss = read_prospect(work.dealt_head, role * AS_FARMER)
            edges[index, role] = gain - loss


class Caller:
    """One seat's possible hands, and how it would call with each."""

    def __init__(self, net: Record, work: Record, rules: Rules, hands: Array) -> None:
        """A landlord's twenty cards stand for seventeen of them at random."""
        hands = hands.copy()
        draw_from_each(work, hands, rules.shape.hand_size)
        self._edges = np.empty((len(hands), 2))
        self._bound = _bound_to_take(rules.bidding == "chengdu", rules.three_twos_force)[
            hands >> _TRUMPS_SHIFT
        ]
        game = new_game(rules, for_score=True)
        _value(net, work, game, hands, self._edges)

    def chances(self, auction: Auction, callers: Sequence[int]) -> Array:
        """`[hand, call]`, for the legal calls. `callers` are the seats of the calls so far."""
        calls = auction.legal_calls
        if "blind" in calls:
            return np.tile((1 - BLIND_TAKES, BLIND_TAKES), (len(self._edges), 1))
        warnings = sum(
            seat != auction.seat and call not in ("pass", "look", "blind")
            for seat, call in zip(callers, auction.calls, strict=True)
        )
        edge = self._edges[:, int("double" in calls), None] - CAUTION * warnings
        boldness = np.array([BOLDNESS.get(call, OTHER_BOLDNESS) for call in calls])
        appeal = (boldness * edge - RISK_AVERSION * boldness**2) / TEMPERATURE
        odds = np.exp(appeal - appeal.max(axis=1, keepdims=True))
        chances = (1 - RANDOM_CALLS) * odds / odds.sum(axis=1, keepdims=True) + RANDOM_CALLS / len(
            calls
        )
        if "take" in calls:
            chances[self._bound] = np.where(boldness > 0, 1.0, 1e-9)
        return chances


@cache
def _bound_to_take(chengdu: bool, three_twos_force: bool) -> Array:
    """`must_take` as a table over a hand's 2s and jokers, which alone decide it."""
    rules = Rules(bidding="chengdu" if chengdu else "points", three_twos_force=three_twos_force)
    return np.array([must_take(Cards(top << _TRUMPS_SHIFT), rules) for top in range(0x115)])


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


def weigh_past_calls(scratch: Scratch, view: View, dealt: Array) -> Array:
    """The log likelihood of the other seats' calls, for each world's hands as play began."""
    at, bottom = view.position, (view.start["bottom"], 0, 0)
    if not at.calls:
        return 0.0
    callers = {
        at_table: Caller(scratch.net, scratch.work, at.rules, dealt[:, seat] - bottom[seat])
        for seat, at_table in enumerate(view.seats)
        if seat != view.seat and all_played_known(at, at_table)
    }
    return weigh_calls(at.rules, at.first_bidder, at.calls, callers)
