"""The engine's results as JSON, in the shapes that `doudizhu_client.results` declares."""

from collections.abc import Callable
from dataclasses import asdict, dataclass
from functools import cache
from typing import Any, get_args, get_origin

from doudizhu_client import results
from doudizhu_client._decoding import members, take_apart
from doudizhu_engine import Cards, Position, Rules, Text
from doudizhu_engine.game.play_types import TYPE_INDEX
from doudizhu_engine.game.scoring import check_points
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json
from doudizhu_service.routes.spelling import Speller

_DECIMALS = 4
_Writer = Callable[["Renderer", Any], Any]


@dataclass(slots=True)
class Renderer:
    """Writes sentences in `language`, and plays with the cards that `speller` picks."""

    language: Language
    speller: Speller | None = None

    def reply(self, declared: type, source: object = None, /, **given: object) -> Json:
        """Each declared field, from `given` or else from the attribute of `source` by its name.

        An object given as a dict stays as it is. An optional field with no value is left out.
        """
        if stray := given.keys() - {name for name, *_ in _writers(declared)}:
            raise TypeError(f"{declared.__name__} has no field {stray.pop()}")
        reply = {}
        for name, key, write, always_sent in _writers(declared):
            value = given[name] if name in given else getattr(source, name)
            if value is not None:
                reply[key] = write(self, value)
            elif always_sent:
                reply[key] = None
        return reply


@cache
def _writers(declared: Any) -> list[tuple[str, str, _Writer, bool]]:
    return [(name, key, _writer(hint), always) for name, key, hint, always in members(declared)]


def _writer(hint: Any) -> _Writer:
    (kind, *others), _, marks = take_apart(hint)
    if get_origin(kind) is list:
        write = _writer(*get_args(kind))
        return lambda to, items: [None if item is None else write(to, item) for item in items]
    if kind is results.Play:
        return lambda to, play: play if type(play) is dict else to.speller.play(play)  # type: ignore[union-attr]
    if hasattr(kind, "from_json"):
        return lambda to, part: part if type(part) is dict else to.reply(kind, part)
    if kind is float:
        return lambda _, number: round(float(number), _DECIMALS)
    if kind is str and not others:
        return lambda to, text: text.render(to.language) if type(text) is Text else str(text)
    if marks.get("format") == "int64":
        return lambda _, number: check_points(int(number))
    if kind in (int, bool):
        return lambda _, value: kind(value)
    return lambda _, value: _plain(value)


def _plain(value: object) -> object:
    if isinstance(value, tuple | list):
        return [_plain(item) for item in value]
    return str(value) if isinstance(value, Cards) else value


def role(seat: int, landlord: int) -> str:
    return "landlord" if seat == landlord else "farmer"


def viewpoint(position: Position) -> Json:
    return {"seat": position.seat, "role": role(position.seat, position.landlord)}


def rules(options: Rules) -> Json:
    return {name: _option(value) for name, value in asdict(options).items()}


def _option(value: object) -> object:
    if isinstance(value, dict):
        return {str(key): _option(item) for key, item in value.items()}
    return sorted(value, key=TYPE_INDEX.__getitem__) if isinstance(value, frozenset) else value
