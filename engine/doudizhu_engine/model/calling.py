"""The calling network: the policy for bids and doubles, under every kind of auction.

One part turns what a seat holds into a short vector, and the other turns the auction so far into a
vector for each call. A call's logit is their dot product, so many hands meet many turns cheaply.
"""

from collections.abc import Mapping, Sequence
from functools import cache
from math import log2
from pathlib import Path
from typing import TypeVar

import numpy as np

from doudizhu_engine.game.auction import Auction
from doudizhu_engine.game.calls import CALLS
from doudizhu_engine.game.cards import RANK_COUNT, Rank
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.scoring import shared_multiplier
from doudizhu_engine.game.shape import BOMB_SIZE, FOUR_PLAYERS
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.archive import identity, load_weights

_Values = TypeVar("_Values", bound=Array)

WEIGHTS_FILE = Path(__file__).with_name("calling.npz")
INPUT_VERSION = 1
HAND_INPUTS, TURN_INPUTS, SHARED = 19, 107, 16
WIDTHS = {"hand": (HAND_INPUTS, 32, SHARED), "turn": (TURN_INPUTS, 96, 64, len(CALLS) * SHARED)}
IDENTITY = identity("calling", INPUT_VERSION, CALLS, WIDTHS)

_PLACES = range(FOUR_PLAYERS.seats)
# A kind of turn is named by its boldest call. A pass says something else at each kind.
_KINDS = ("3", "blind", "take", "rob", "double", "redouble", "super_double")
_SAID = (*CALLS[1:], *(f"no {kind}" for kind in _KINDS if kind != "blind"))
_SHIFTS = 4 * np.arange(RANK_COUNT)
_FAR_CAP = 4  # doublings; a cap beyond them is as good as none


def hand_inputs(prospects: Array, hands: Array, bottoms: Array, wilds: Array) -> Array:
    """A row for each hand, from its `prospects` in both roles. A bottom that is not seen is 0."""
    held, bottom, wild = (cards[:, None] >> _SHIFTS & 15 for cards in (hands, bottoms, wilds))
    columns = [
        np.log(prospects.reshape(len(hands), -1) + 1e-4) + 0.5,
        held[:, Rank.KING :] / 2,
        (held >= BOMB_SIZE).sum(axis=1),
        (held * wild).sum(axis=1) / 2,
        bottom[:, Rank.ACE :],
        (bottom * wild).sum(axis=1),
        bottoms > 0,
    ]
    return np.column_stack(columns).astype(np.float32)


def turn_inputs(rules: Rules, turns: Sequence[Auction]) -> Array:
    """The rules and the auction as its seat on turn sees them. `turns` ends with the present."""
    now, seats = turns[-1], rules.shape.seats

    def place(seat: int | None) -> int | None:
        return None if seat is None else (seat - (now.seat or 0)) % seats

    said = np.zeros((len(_PLACES), len(_SAID)))
    for turn, call in zip(turns, now.calls, strict=False):
        word = f"no {turn.legal_calls[-1]}" if call == "pass" else call
        said[place(turn.seat), _SAID.index(word)] += 1
    cap = rules.max_multiplier
    room = log2(cap / shared_multiplier(rules, now.stakes)) if cap else _FAR_CAP
    robbing = rules.bidding == "rob" and now.landlord is None
    facts = [
        *(now.legal_calls[-1] == kind for kind in _KINDS),
        *(place(turns[0].seat) == one for one in _PLACES),
        *(place(now.landlord) == one for one in _PLACES),
        *(rules.bidding == kind for kind in ("points", "chengdu", "rob")),
        *(rules.doubling == kind for kind in ("per_farmer", "table", "everyone")),
        *(robbing and rules.most_robs - now.stakes.robs > more for more in range(4)),
        robbing and rules.passers_may_rob,
        robbing and rules.last_word is True and seats > 2,
        min(log2(rules.multipliers.rob), 2) if rules.bidding == "rob" else 0,
        min(log2(rules.multipliers.take), 2) if rules.bidding == "chengdu" else 0,
        rules.all_pass == "redeal" and rules.bidding != "chengdu",
        now.stakes.blind,
        *(room < doublings for doublings in range(1, _FAR_CAP + 1)),
        rules.wilds > 0,
        rules.wilds > 1,
        seats == 2,
        *(rules.handicap(now.stakes.robs) > cards for cards in (1, 3)),
        seats == FOUR_PLAYERS.seats,
        rules.bomb_quota,
        rules.opening_bonus,
    ]
    return np.concatenate([np.minimum(said, 3).ravel(), facts], dtype=np.float32)


def forward(weights: Mapping[str, _Values], part: str, values: _Values) -> _Values:
    """One part's outputs, from NumPy's arrays or from PyTorch's."""
    for layer in range(len(WIDTHS[part]) - 1):
        values = values.clip(0) if layer else values
        values = values @ weights[f"{part}_{layer}"] + weights[f"{part}_{layer}_bias"]
    return values


@cache
def calling_weights() -> dict[str, Array]:
    stored = load_weights(WEIGHTS_FILE, IDENTITY)
    return {name: array.astype(np.float32) for name, array in stored.items()}
