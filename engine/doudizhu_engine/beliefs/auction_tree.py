"""The turns of an auction as a tree, with what the calling network needs at each."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from doudizhu_engine.game.auction import Auction, run_auction
from doudizhu_engine.game.calls import CALLS
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.calling import calling_weights, forward, turn_inputs

_NODES_KEPT = 2048  # the largest tree has under half as many


class Sight(NamedTuple):
    """What a seat sees of a deal when it calls."""

    seat: int
    handicap: int
    hand: bool  # not at the choice of `blind`
    last_wild: bool  # the landlord is fixed
    as_landlord: bool
    bottom: bool


@dataclass(frozen=True, eq=False)
class Node:
    """The auction after some calls: a turn, or its end."""

    rules: Rules
    first_bidder: int
    auction: Auction
    past: tuple["Node", ...]  # the turn of each call so far

    def after(self, call: str) -> "Node":
        return node_at(self.rules, self.first_bidder, (*self.auction.calls, call))

    @property
    def handicap(self) -> int:
        return self.rules.handicap(self.auction.stakes.robs)

    @cached_property
    def sight(self) -> Sight:
        at = self.auction
        assert at.seat is not None
        looked, fixed = "blind" not in at.legal_calls, at.landlord is not None
        as_landlord = at.seat == at.landlord
        return Sight(at.seat, self.handicap, looked, fixed, as_landlord, at.bottom_visible)

    @property
    def inputs(self) -> Array:
        return turn_inputs(self.rules, [node.auction for node in (*self.past, self)])

    @cached_property
    def call_vectors(self) -> Array:
        """The calling network's vector for each legal call."""
        vectors = forward(calling_weights(), "turn", self.inputs).reshape(len(CALLS), -1)
        return vectors[[CALLS.index(call) for call in self.auction.legal_calls]]


@lru_cache(_NODES_KEPT)
def node_at(rules: Rules, first_bidder: int, calls: tuple[str, ...]) -> Node:
    past = tuple(node_at(rules, first_bidder, calls[:index]) for index in range(len(calls)))
    return Node(rules, first_bidder, run_auction(rules, first_bidder, calls), past)
