"""The engine's results as JSON. Tests hold these dicts to `schemas.responses`."""

from collections.abc import Iterable
from dataclasses import asdict

from doudizhu_engine import Assumption, Cards, Position, Reason, Rules, Score
from doudizhu_engine.advice.results import CallSuggestion, SearchReport, Suggestion
from doudizhu_engine.game.play_types import TYPE_INDEX
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json

DIGITS = 4  # of an estimate


def role(seat: int, landlord: int) -> str:
    return "landlord" if seat == landlord else "farmer"


def viewpoint(position: Position) -> Json:
    return {"seat": position.seat, "role": role(position.seat, position.landlord)}


def reason(found: Reason, language: Language) -> Json:
    return {"code": found.code, "text": found.text.render(language)}


def assumptions(guesses: Iterable[Assumption], language: Language) -> list[Json]:
    return [
        {
            "pointer": guess.pointer,
            "value": _plain(guess.value),
            "text": guess.text.render(language),
        }
        for guess in guesses
    ]


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Cards) else value


def score(result: Score, language: Language) -> Json:
    at_stake = {
        "if_landlord_wins": result.if_landlord_wins,
        "if_farmers_win": result.if_farmers_win,
    }
    return {
        "finished": result.finished,
        "winner": result.winner,
        "base": result.base,
        "multiplier": result.multiplier,
        "factors": [
            {"reason": factor.reason, "times": factor.times, "seats": factor.seats}
            for factor in result.factors
        ],
        "cap": result.cap,
        "scores": result.scores,
        **({} if result.finished else at_stake),
        "exact": result.exact,
        "assumptions": assumptions(result.assumptions, language),
    }


def estimate(suggestion: Suggestion | CallSuggestion, language: Language) -> Json:
    return {
        "win_probability": round(float(suggestion.win_probability), DIGITS),
        "expected_score": round(float(suggestion.expected_score), DIGITS),
        "reasons": [reason(found, language) for found in suggestion.reasons],
    }


def search(report: SearchReport) -> Json:
    return {
        "worlds": int(report.worlds),
        "nodes": int(report.nodes),
        "elapsed_ms": round(float(report.elapsed_ms), 2),
        "stopped_by": report.stopped_by,
    }


def rules(options: Rules) -> Json:
    return asdict(options) | {"banned": sorted(options.banned, key=TYPE_INDEX.__getitem__)}
