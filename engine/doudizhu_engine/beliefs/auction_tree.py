"""The turns of an auction as a tree, with what the calling network needs at each."""

from collections.abc import Iterable
from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import NamedTuple

from doudizhu_engine.game.auction import Auction, run_auction
from doudizhu_engine.game.calls import CALLS
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import as_quotas
from doudizhu_engine.model.calling import calling_weights, forward, turn_inputs
from doudizhu_engine.model.feature_layout import MOST_BOLDNESS

_NODES_KEPT = 2048  # the largest tree has under half as many
_PASSED_FIRST, _PASSED_LATER = 1, 2  # the least boldness: before anyone had called, or after
_BOLDNESS = {"1": 1, "2": 2, "3": 3, "take": 1, "rob": 2, "double": 1, "redouble": 1}
_BOLDNESS["super_double"] = 2


class Sight(NamedTuple):
    """What a seat sees of a deal when it calls."""

    seat: int
    handicap: int
    hand: bool  # not at the choice of `blind`
    last_wild: bool  # the landlord is fixed
    as_landlord: bool
    bottom: bool


class Contract(NamedTuple):
    """What an auction settles of the card play."""

    landlord: int
    handicap: int
    bomb_quotas: tuple[int | None, ...] = ()

    def bombs_left(self, seats: Iterable[int]) -> list[int]:
        """For a game whose seats are these."""
        return as_quotas(self.bomb_quotas[seat] for seat in seats if self.bomb_quotas)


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

    @property
    def contract(self) -> Contract | None:
        """At an auction's end, unless the deal is void."""
        landlord, quotas = self.auction.landlord, self.auction.stakes.bomb_quotas
        return None if landlord is None else Contract(landlord, self.handicap, quotas)

    @cached_property
    def sight(self) -> Sight:
        at = self.auction
        assert at.seat is not None
        looked, fixed = "blind" not in at.legal_calls, at.landlord is not None
        as_landlord = at.seat == at.landlord
        return Sight(at.seat, self.handicap, looked, fixed, as_landlord, at.bottom_visible)

    @cached_property
    def boldness(self) -> tuple[int, ...]:
        """By seat, its calls as one number for the playing network. It is 0 if they say nothing."""
        levels = [0] * self.rules.players
        for turn, call in zip(self.past, self.auction.calls, strict=True):
            seat, opened = turn.sight.seat, max(levels) > _PASSED_LATER
            if call in _BOLDNESS:
                levels[seat] = max(levels[seat], _PASSED_LATER) + _BOLDNESS[call]
            elif call == "pass" and not levels[seat]:
                levels[seat] = _PASSED_LATER if opened else _PASSED_FIRST
        return tuple(min(level, MOST_BOLDNESS) for level in levels)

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
