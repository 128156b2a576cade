"""How each seat would call in each of many deals, and so what its calls say of its cards."""

from collections.abc import Container, Iterator, Sequence
from dataclasses import dataclass, field
from functools import cache

import numpy as np

from doudizhu_engine.beliefs.auction_tree import Node, Sight, node_at
from doudizhu_engine.beliefs.view import View, all_played_known
from doudizhu_engine.beliefs.worlds import draw_from_each
from doudizhu_engine.game.auction import must_take
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.state import LANDLORD, new_game
from doudizhu_engine.model.calling import HAND_INPUTS, calling_weights, forward, hand_inputs
from doudizhu_engine.model.dealt import value_hands
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.styles import slips_at

# Real callers are not the network. Some calls are taken to be loose, which is the network at a
# higher temperature, and a few to say nothing of the hand. Some are timid: a pass with any hand.
# Without those, a hopeless hand would bid in the sure hope of being outbid.
LOOSE_CALLS, LOOSE_TEMPERATURE, RANDOM_CALLS, TIMID_CALLS = 0.2, 4.0, 0.01, 0.1
NEVER = 1e-9  # the chance of a call that the rules forbid to a hand
_RANDOM_SLIPS = 0.2

_TRUMPS_SHIFT = 4 * Rank.TWO


@dataclass
class Deals:
    """Arrays of packed cards that run by deal."""

    scratch: Scratch
    rules: Rules
    hands: Array  # `[seat, deal]`, without the bottom
    bottoms: Array
    wilds: Array  # `[0, deal]` the ranks known in the bidding, and `[1, deal]` all of them
    skills: Sequence[float | None] = ()  # by seat, as a table tells them
    _vectors: dict[Sight, Array] = field(default_factory=dict)

    def __len__(self) -> int:
        return len(self.bottoms)

    def only(self, kept: Array) -> "Deals":
        cards = self.hands[:, kept], self.bottoms[kept], self.wilds[:, kept]
        vectors = {sight: found[kept] for sight, found in self._vectors.items()}
        return Deals(self.scratch, self.rules, *cards, self.skills, vectors)

    def games(self, for_score: bool, handicap: int, wilds: Array) -> Iterator[tuple[Record, Array]]:
        """A game about to begin for each different item of `wilds`, with the deals that have it."""
        for wild in np.unique(wilds).tolist() if self.rules.wilds else [0]:
            game = new_game(self.rules, for_score, Cards(wild), handicap)
            yield game, np.flatnonzero(wilds == wild)

    def inputs(self, sight: Sight) -> Array:
        """What the calling network is told of each deal."""
        if not sight.hand:
            return np.zeros((len(self), HAND_INPUTS), np.float32)
        hands = self.hands[sight.seat] + self.bottoms * sight.as_landlord
        wilds, prospects = self.wilds[int(sight.last_wild)], np.empty((len(self), 2, 3))
        for game, places in self.games(True, sight.handicap, wilds):
            found = np.empty((len(places), 2, 3))
            value_hands(self.scratch.net, self.scratch.work, game, hands[places], found)
            prospects[places] = found
        return hand_inputs(prospects, hands, self.bottoms * sight.bottom, wilds)

    def chances(self, node: Node, steady: bool = False) -> Array:
        """`[call, deal]` chances of the legal calls. A `steady` seat is the network and no more."""
        if (sight := node.sight) not in self._vectors:
            self._vectors[sight] = forward(calling_weights(), "hand", self.inputs(sight))
        logits = node.call_vectors @ self._vectors[sight].T
        logits = (logits - logits.max(axis=0)).astype(float)
        chances = _shares(np.exp(logits))
        if not steady:
            loose, at_random = _odd_calls(self.skills[sight.seat] if self.skills else None)
            chances += loose * (_shares(np.exp(logits / LOOSE_TEMPERATURE)) - chances)
            chances += at_random * (1 / len(chances) - chances)
            chances *= 1 - TIMID_CALLS
            chances[0] += TIMID_CALLS
        if may_be_forced(node):
            chances[:, bound_to_take(self.hands[sight.seat], self.rules)] = [[NEVER], [1]]
        return chances

    def likelihoods(self, node: Node, seats: Container[int]) -> Array:
        """The chance, in each deal, of the calls that these seats made on the way to `node`."""
        total = np.ones(len(self))
        for turn, call in zip(node.past, node.auction.calls, strict=True):
            if turn.auction.seat in seats and turn.sight.hand:
                total *= self.chances(turn)[turn.auction.legal_calls.index(call)]
        return total


def _odd_calls(skill: float | None) -> tuple[float, float]:
    """The shares of a seat's calls that are loose, and that are random. Its slips add to both."""
    if skill is None:
        return LOOSE_CALLS, RANDOM_CALLS
    slips, wild = slips_at(skill), max(1 - skill, 0)
    return max(LOOSE_CALLS, slips), max(RANDOM_CALLS, _RANDOM_SLIPS * slips, wild)


def _shares(odds: Array) -> Array:
    return odds / odds.sum(axis=0)


def may_be_forced(node: Node) -> bool:
    """Whether some hands must take at this turn."""
    return node.rules.bidding == "chengdu" and "take" in node.auction.legal_calls


def bound_to_take(hands: Array, rules: Rules) -> Array:
    return _bound_by_trumps(rules.three_twos_force)[hands >> _TRUMPS_SHIFT]


@cache
def _bound_by_trumps(three_twos_force: bool) -> Array:
    """`must_take` as a table over a hand's 2s and jokers, which alone decide it."""
    rules = Rules(bidding="chengdu", three_twos_force=three_twos_force)
    return np.array([must_take(Cards(top << _TRUMPS_SHIFT), rules) for top in range(0x115)])


def weigh_past_calls(scratch: Scratch, view: View, dealt: Array) -> Array:
    """The log likelihood of the hidden seats' calls, for each world's hands as play began."""
    at, shape = view.position, view.position.rules.shape
    seats = [
        seat
        for place, seat in enumerate(view.seats)
        if view.hidden[place] and all_played_known(at, seat)
    ]
    if not (at.calls and seats):
        return 0.0
    hands = dealt.T[np.argsort(view.seats)]
    hands[at.landlord] -= view.start["bottom"]
    draw_from_each(
        scratch.work, hands[at.landlord], shape.hand_size, 0.0
    )  # if the bottom is unknown
    bottoms = dealt[:, LANDLORD] - hands[at.landlord]
    node, total = node_at(at.rules, at.first_bidder, tuple(at.calls)), 0.0
    # A position does not say which of its wild ranks came last.
    for early in [at.wild - Cards.of([last]) for last in at.wild] or [at.wild]:
        wilds = np.full((2, len(dealt)), [[early.packed], [at.wild.packed]])
        deals = Deals(scratch, at.rules, hands, bottoms, wilds, at.skills)
        total += deals.likelihoods(node, seats)
    return np.log(total)
