"""The bidders of a match. Each is told only what its seat may see."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from functools import cache, partial
from typing import NamedTuple

import requests

from benchmarks.measuring import timed
from doudizhu_engine import PRESETS, Cards, Rank
from doudizhu_engine.advice import CallSuggestion, SearchOptions, advise_call
from doudizhu_engine.advice.results import Level

_HIGH_CARDS = {Rank.BIG_JOKER: 4, Rank.SMALL_JOKER: 3, Rank.TWO: 2, Rank.ACE: 1}
_BOMB = 5
_LONGEST_SEARCH_MS = 10_000  # so that a busy machine does not change a result


class Turn(NamedTuple):
    preset: str
    legal_calls: tuple[str, ...]
    first_bidder: int
    calls: tuple[str, ...]
    hand: Cards | None
    bottom: Cards | None
    wild: Cards | None = None


Bidder = Callable[[Turn], str]


@dataclass
class Advisor:
    """Follows the engine's first suggestion, and remembers it."""

    level: Level
    said: dict[Turn, CallSuggestion] = field(default_factory=dict)
    milliseconds: list[float] = field(default_factory=list)

    def __call__(self, turn: Turn) -> str:
        if turn.hand is None:
            self.said[turn] = _advise_blind(self.level, turn)
        elif turn not in self.said:
            with timed(self.milliseconds):
                self.said[turn] = _advise(self.level, turn)
        return self.said[turn].call


def _advise(level: Level, turn: Turn, fair: bool = False) -> CallSuggestion:
    options = SearchOptions(level=level, time_ms=_LONGEST_SEARCH_MS)
    rules = replace(PRESETS[turn.preset], bombs_per_deal=None) if fair else PRESETS[turn.preset]
    asked = rules, turn.first_bidder, turn.calls, turn.hand, options, turn.bottom
    return advise_call(*asked, wild=turn.wild).suggestions[0]


_advise_blind = cache(_advise)  # it is the same in every deal
_connection = cache(requests.Session)  # made after the fork


@cache
def ask_server(url: str, level: Level, turn: Turn) -> str:
    """The first suggestion of a running service, which may be an earlier release."""
    cards = {name: str(one) for name in ("bottom", "wild") if (one := getattr(turn, name))}
    body = {
        "rules": turn.preset,
        "table": {"first_bidder": turn.first_bidder, "calls": turn.calls, **cards},
        "search": {"level": level, "time_ms": _LONGEST_SEARCH_MS},
        **({"hand": str(turn.hand)} if turn.hand else {}),
    }
    reply = _connection().post(f"{url}/v1/bid", json=body, timeout=30)
    reply.raise_for_status()
    return str(reply.json()["suggestions"][0]["call"])


@cache
def assume_fair_shuffle(level: Level, turn: Turn) -> str:
    """The advisor's call when it is not told that the deck is not shuffled."""
    return _advise(level, turn, fair=True).call


def _always_take(turn: Turn) -> str:
    """The boldest bid, after a look at the cards, and no doubling."""
    bids = [call for call in turn.legal_calls if call in ("3", "take", "rob")]
    return bids[0] if bids else turn.legal_calls[0]


def _count_high_cards(threshold: int, step: int, turn: Turn) -> str:
    """Bids from `threshold` points up, one point higher or one doubling more for each `step`."""
    hand = turn.hand or Cards()
    points = sum(_HIGH_CARDS.get(rank, 0) for rank in hand) + _BOMB * hand.counts.count(4)
    needs = {"1": 0, "2": step, "3": 2 * step, "take": 0, "rob": step}
    needs |= {"double": step, "redouble": 2 * step, "super_double": 2 * step}
    calls = [call for call in turn.legal_calls if points >= threshold + needs.get(call, 99)]
    return calls[-1] if calls else turn.legal_calls[0]


PLAIN: dict[str, Bidder] = {
    "always pass": lambda turn: turn.legal_calls[0],
    "always take": _always_take,
}
COUNTERS: dict[str, Bidder] = {
    f"high cards from {threshold}, step {step}": partial(_count_high_cards, threshold, step)
    for threshold in range(14)
    for step in range(8)
}
