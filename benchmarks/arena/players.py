"""The players that the arena knows. Each is told only what its seat may see."""

import random
from contextlib import suppress
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Protocol

import requests

from benchmarks.measuring import timed
from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    DoudizhuError,
    Play,
    PlayType,
    Position,
    Rank,
    hints,
    legal_plays,
)
from doudizhu_engine.advice import SearchOptions
from doudizhu_engine.advice.results import Level, Objective
from doudizhu_engine.advice.suggestions import suggest_with
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.game.plays import read_as
from doudizhu_engine.game.rulings import legal_move
from doudizhu_engine.model.weights import load_network

LEVELS: tuple[Level, ...] = ("instant", "normal", "deep")
_LONGEST_SEARCH_MS = 10_000  # so that a busy machine does not change a result
_FALLBACKS = 10


class Player(Protocol):
    def choose(self, position: Position, top: int) -> list[Play]:
        """Its `top` moves, best first."""


class Decision(NamedTuple):
    position: Position
    chance: float
    margin: float | None
    milliseconds: float

    @property
    def as_landlord(self) -> bool:
        return self.position.seat == self.position.landlord


def _has_choice(position: Position) -> bool:
    return len(position.hand or ()) > 1 or bool(position.last_play)


@dataclass
class RandomPlayer:
    source: random.Random

    def choose(self, position: Position, top: int) -> list[Play]:
        at = position
        moves = legal_plays(at.hand or Cards(), at.last_play, at.rules, at.wild)
        moves += [PASS] * bool(at.last_play)
        return self.source.sample(moves, min(top, len(moves)))


@dataclass
class HintPlayer:
    """Takes the first hint."""

    heeds_pass_advice: bool

    def choose(self, position: Position, top: int) -> list[Play]:
        cycle = hints(position)
        passes = self.heeds_pass_advice and cycle.pass_advised
        return [PASS] if passes or not cycle.responses else list(cycle.responses[:top])


@dataclass
class Advisor:
    """Follows the engine's first suggestion."""

    options: SearchOptions
    weights: Path | None = None
    decisions: list[Decision] = field(default_factory=list)

    def choose(self, position: Position, top: int) -> list[Play]:
        net, spent = self.weights and load_network(self.weights), list[float]()
        with timed(spent):
            suggestions = suggest_with(net, position, replace(self.options, top=top)).suggestions
        if _has_choice(position):
            best = suggestions[0]
            self.decisions.append(Decision(position, best.win_probability, best.margin, *spent))
        return [suggestion.play for suggestion in suggestions]


@dataclass
class FaceValue:
    """The classic advisor in a game with wild cards, which it takes as their own ranks."""

    advisor: Advisor

    def choose(self, position: Position, top: int) -> list[Play]:
        at, legal = position, []
        plain = replace(at, rules=replace(at.rules, wilds=0), wild=Cards())
        for play in self.advisor.choose(plain, top + _FALLBACKS):
            with suppress(DoudizhuError):
                legal.append(legal_move(play, at.last_play, at.rules, at.wild))
        return legal[:top]


@dataclass
class Server:
    """Follows the first suggestion of a running service, which may be an earlier release."""

    options: SearchOptions
    url: str
    connection: requests.Session = field(default_factory=requests.Session)
    decisions: list[Decision] = field(default_factory=list)

    def choose(self, position: Position, top: int) -> list[Play]:
        at, options = position, self.options
        table = {
            "bottom": str(at.bottom),
            "history": [_turn(play, at) for play in at.history or ()],
            "robs": at.stakes.robs,
            "wild": str(at.wild),
            "shown": [hand and str(hand) for hand in at.shown],
        }
        search = {"level": options.level, "objective": options.objective, "top": top}
        body = {
            "rules": next(name for name, preset in PRESETS.items() if preset == at.rules),
            "table": {name: value for name, value in table.items() if value},
            "hand": str(at.hand),
            "search": search | {"time_ms": options.time_ms},
        }
        reply = self.connection.post(f"{self.url}/v1/suggest", json=body, timeout=30)
        reply.raise_for_status()
        answer = reply.json()
        if _has_choice(at):
            best, spent = answer["suggestions"][0], answer["search"]["elapsed_ms"]
            figures = best["win_probability"], best.get("margin"), spent
            self.decisions.append(Decision(at, *figures))
        return [_play(one["play"], at) for one in answer["suggestions"]]


def _turn(play: Play, at: Position) -> str | dict[str, str]:
    if at.wild and play.cards:
        return {"cards": str(play), "type": play.type, "rank": str(play.rank)}
    return str(play)


def _play(reply: dict[str, str], at: Position) -> Play:
    rank = Rank(LETTERS.index(reply["rank"] or "3"))
    return (
        read_as(Cards.of(reply["ranks"]), PlayType(reply["type"]), rank, at.rules, at.wild) or PASS
    )


def decisions_of(player: Player | None) -> list[Decision]:
    return player.decisions if isinstance(player, Advisor | Server) else []


def make_player(name: str, objective: Objective, seed: int) -> Player:
    """From a name that `python -m benchmarks.arena --help` lists."""
    options = SearchOptions(objective=objective, time_ms=_LONGEST_SEARCH_MS)
    if name == "random":
        return RandomPlayer(random.Random(seed))
    if name in ("hint", "hint-always"):
        return HintPlayer(heeds_pass_advice=name == "hint")
    if name.startswith("skill:"):
        return Advisor(replace(options, skill=int(name.removeprefix("skill:")), seed=seed))
    search, _, source = name.partition("@")
    level, _, limit = search.partition(":")
    for known in LEVELS:
        if level == known:
            options = replace(options, level=known, time_ms=int(limit or _LONGEST_SEARCH_MS))
            if source.startswith(("http://", "https://")):
                return Server(options, source.rstrip("/"))
            if source == "face-value":
                return FaceValue(Advisor(options))
            return Advisor(options, Path(source) if source else None)
    raise ValueError(f"no player is called {name!r}")
