"""A reason's sentences are filled in from its values, so that the two cannot disagree."""

import re
from functools import lru_cache
from string import Formatter
from typing import Any, NamedTuple

from doudizhu_engine.advice.reasons.naming import (
    join,
    name_cards,
    name_move,
    name_play,
    name_threats,
)
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.plays import Play
from doudizhu_engine.search.assessment import DIGITS
from doudizhu_engine.text import Language, Reason, Text

MOST_REASONS = 3
_SPACE_IN_CHINESE = re.compile(r"(?<![!-~]) (?![!-~])|(?<=[，：）]) | (?=[，：（])")


class Named(NamedTuple):
    """A value whose name depends on the game, such as some seats or a call."""

    value: tuple[int, ...] | str
    name: Text


@lru_cache(4096)
def reason(code: str, en: str, zh: str, **values: Any) -> Reason:
    """`en` and `zh` are format strings over `values`, as `_Wording` reads them.

    A field may begin `en`. In `zh` it stands between spaces, which stay only beside letters.
    """
    en, zh = _ENGLISH.format(en, **values), _CHINESE.format(zh, **values)
    plain = {key: _plain(value) for key, value in values.items()}
    for key, value in values.items():
        if isinstance(value, Play) and value.stands_for:
            plain[f"{key}_stands_for"] = value.stands_for
    return Reason(code, Text(en[0].upper() + en[1:], _SPACE_IN_CHINESE.sub("", zh)), plain)


def percent(share: float) -> str:
    """Only what never happens reads 0%, and only what always does reads 100%."""
    return f"{min(max(share, 0.01), 0.99) if 0 < share < 1 else share:.0%}"


class _Wording(Formatter):
    """Names cards and plays. It also knows these formats:

    `%` for a share, `move` for the making of a play, `threats` for groups that beat one, and
    `card` or `play` for a count with its English noun.
    """

    def __init__(self, language: Language) -> None:
        self._language = language

    def format_field(self, value: Any, format_spec: str) -> str:
        if format_spec == "%":
            return percent(round(value, DIGITS))
        if format_spec in ("card", "play"):
            return f"{value} {format_spec}{'' if value == 1 else 's'}"
        if isinstance(value, int | float):
            return format(value, format_spec)
        return _name(value, format_spec).render(self._language)


_ENGLISH, _CHINESE = _Wording("en"), _Wording("zh")


def _name(value: Any, form: str) -> Text:
    match value:
        case Named():
            return value.name
        case Play():
            return name_move(value) if form == "move" else name_play(value)
        case Cards():
            return name_cards(value)
        case PlayType():
            return TYPE_NAMES[value]
    return name_threats(value) if form == "threats" else join([*map(name_play, value)])


def _plain(value: Any) -> object:
    """As in JSON. Cards are in standard letters."""
    match value:
        case Named():
            return _plain(value.value)
        case tuple():
            return [*map(_plain, value)]
        case float():
            return round(float(value), DIGITS)
        case int():
            return value
    return str(value)
