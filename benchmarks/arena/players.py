"""The players that the arena knows. Each is told only what its seat may see."""

import random
from dataclasses import asdict, dataclass, field, fields, replace
from pathlib import Path
from typing import NamedTuple, Protocol

import requests

from benchmarks.measuring import timed
from doudizhu_engine import Cards, Rules, Table, legal_plays, read_table
from doudizhu_engine.advice import SearchOptions
from doudizhu_engine.advice.results import Level, Objective
from doudizhu_engine.advice.suggestions import suggest_with
from doudizhu_engine.model.weights import load_network

LEVELS: tuple[Level, ...] = ("instant", "normal", "deep")
_LONGEST_SEARCH_MS = 10_000  # so that a busy machine does not change a result


class Player(Protocol):
    def choose(self, rules: Rules, table: Table, hand: Cards, top: int) -> list[Cards]:
        """Its `top` moves, best first. No cards are a pass."""


class Decision(NamedTuple):
    as_landlord: bool
    win_probability: float
    milliseconds: float  # of processor time


@dataclass
class RandomPlayer:
    source: random.Random

    def choose(self, rules: Rules, table: Table, hand: Cards, top: int) -> list[Cards]:
        last = read_table(table, rules, hand).last_play
        moves = [play.cards for play in legal_plays(hand, last, rules)] + [Cards()] * bool(last)
        return self.source.sample(moves, min(top, len(moves)))


@dataclass
class Advisor:
    """Follows the engine's first suggestion."""

    options: SearchOptions
    weights: Path | None = None
    decisions: list[Decision] = field(default_factory=list)

    def choose(self, rules: Rules, table: Table, hand: Cards, top: int) -> list[Cards]:
        position, options = read_table(table, rules, hand), replace(self.options, top=top)
        net, spent = self.weights and load_network(self.weights), list[float]()
        with timed(spent):
            suggestions = suggest_with(net, position, options).suggestions
        as_landlord = position.seat == position.landlord
        self.decisions.append(Decision(as_landlord, suggestions[0].win_probability, spent[0]))
        return [suggestion.play.cards for suggestion in suggestions]


@dataclass
class Server:
    """Follows the first suggestion of a running service."""

    options: SearchOptions
    url: str
    connection: requests.Session = field(default_factory=requests.Session)

    def choose(self, rules: Rules, table: Table, hand: Cards, top: int) -> list[Cards]:
        body = {
            "rules": asdict(rules) | {"banned": sorted(rules.banned)},
            "table": {part.name: _plain(getattr(table, part.name)) for part in fields(table)},
            "hand": str(hand),
            "search": asdict(self.options) | {"top": top},
        }
        reply = self.connection.post(f"{self.url}/v1/suggest", json=body, timeout=30)
        reply.raise_for_status()
        return [Cards.of(one["play"]["ranks"]) for one in reply.json()["suggestions"]]


def _plain(value: object) -> object:
    if isinstance(value, list | tuple):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Cards) else value


def make_player(name: str, objective: Objective, seed: int) -> Player:
    """From `random`, a level, `LEVEL@weights.npz` or `LEVEL@http://host:port`."""
    if name == "random":
        return RandomPlayer(random.Random(seed))
    level, _, source = name.partition("@")
    for known in LEVELS:
        if level == known:
            options = SearchOptions(level=known, objective=objective, time_ms=_LONGEST_SEARCH_MS)
            if source.startswith(("http://", "https://")):
                return Server(options, source.rstrip("/"))
            return Advisor(options, Path(source) if source else None)
    raise ValueError(f"no player is called {name!r}")
