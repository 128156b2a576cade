"""The players that the arena knows. Each is told only what its seat may see."""

import random
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import NamedTuple, Protocol

import requests

from benchmarks.measuring import timed
from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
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
from doudizhu_engine.model.weights import load_network

LEVELS: tuple[Level, ...] = ("instant", "normal", "deep")
_LONGEST_SEARCH_MS = 10_000  # so that a busy machine does not change a result


class Player(Protocol):
    def choose(self, position: Position) -> Play:
        """Its move."""


class Decision(NamedTuple):
    position: Position
    chance: float
    points: float
    milliseconds: float


def _has_choice(position: Position) -> bool:
    return len(position.hand or ()) > 1 or bool(position.last_play)


@dataclass
class RandomPlayer:
    source: random.Random

    def choose(self, position: Position) -> Play:
        at = position
        moves = legal_plays(at.hand or Cards(), at.last_play, at.seat_rules, at.wild)
        moves += [PASS] * bool(at.last_play)
        return self.source.choice(moves)


@dataclass
class HintPlayer:
    """Takes the first hint."""

    heeds_pass_advice: bool

    def choose(self, position: Position) -> Play:
        cycle = hints(position)
        passes = self.heeds_pass_advice and cycle.pass_advised
        return PASS if passes or not cycle.responses else cycle.responses[0]


@dataclass
class Advisor:
    """Follows the engine's first suggestion."""

    options: SearchOptions
    weights: Path | None = None
    told: Mapping[str, str] = field(default_factory=dict)  # of the table, as in `LEVEL+fair`
    decisions: list[Decision] = field(default_factory=list)

    def choose(self, position: Position) -> Play:
        net, spent, at = self.weights and load_network(self.weights), list[float](), position
        if self.told:
            sides = (
                "teammate" if at.teammates(at.seat, seat) else "opponents"
                for seat in range(at.rules.players)
            )
            skills = tuple(float(self.told[side]) if side in self.told else None for side in sides)
            rules = replace(at.rules, bombs_per_deal=None) if "fair" in self.told else at.rules
            at = replace(at, skills=skills, rules=rules)
        with timed(spent):
            best = suggest_with(net, at, self.options).suggestions[0]
        if _has_choice(at):
            self.decisions.append(Decision(at, best.win_probability, best.expected_score, *spent))
        return best.play


@dataclass
class Server:
    """Follows the first suggestion of a running service, which may be an earlier release."""

    options: SearchOptions
    url: str
    connection: requests.Session = field(default_factory=requests.Session)
    decisions: list[Decision] = field(default_factory=list)

    def choose(self, position: Position) -> Play:
        at, options = position, self.options
        table = {
            "bottom": str(at.bottom),
            "history": [_turn(play, at) for play in at.history or ()],
            "robs": at.stakes.robs,
            "wild": str(at.wild),
            "shown": [hand and str(hand) for hand in at.shown],
        }
        search = {"level": options.level, "objective": options.objective, "top": 1}
        body = {
            "rules": next(name for name, preset in PRESETS.items() if preset == at.rules),
            "table": {name: value for name, value in table.items() if value},
            "hand": str(at.hand),
            "search": search | {"time_ms": options.time_ms},
        }
        reply = self.connection.post(f"{self.url}/v1/suggest", json=body, timeout=30)
        reply.raise_for_status()
        answer = reply.json()
        best, spent = answer["suggestions"][0], answer["search"]["elapsed_ms"]
        if _has_choice(at):
            self.decisions.append(
                Decision(at, best["win_probability"], best["expected_score"], spent)
            )
        return _play(best["play"], at)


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
    options = SearchOptions(objective=objective, top=1, time_ms=_LONGEST_SEARCH_MS)
    if name == "random":
        return RandomPlayer(random.Random(seed))
    if name in ("hint", "hint-always"):
        return HintPlayer(heeds_pass_advice=name == "hint")
    if name.startswith("skill:"):
        return Advisor(replace(options, skill=int(name.removeprefix("skill:")), seed=seed))
    search, _, source = name.partition("@")
    search, *facts = search.split("+")
    level, _, limit = search.partition(":")
    told = dict(fact.partition("=")[::2] for fact in facts)
    for known in LEVELS:
        if level == known and told.keys() <= {"opponents", "teammate", "fair"}:
            options = replace(options, level=known, time_ms=int(limit or _LONGEST_SEARCH_MS))
            if source.startswith(("http://", "https://")):
                return Server(options, source.rstrip("/"))
            return Advisor(options, Path(source) if source else None, told)
    raise ValueError(f"no player is called {name!r}")
