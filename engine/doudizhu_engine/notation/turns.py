"""Turns as logs have them: objects, lines that start with a seat, or a history in one string."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from doudizhu_engine.errors import DoudizhuError, UnreadableError, quote
from doudizhu_engine.game.cards import NO_CARDS, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.notation.folding import fold
from doudizhu_engine.notation.reading import (
    Notation,
    possible_types,
    read_cards,
    read_ranks,
    resolve,
)
from doudizhu_engine.notation.refusals import joker_or_two_cards
from doudizhu_engine.notation.written import Source, Written
from doudizhu_engine.text import Text

# `landlord_down` plays after the landlord, and `landlord_up` before. `farmer` is either.
SeatName = Literal["landlord", "landlord_down", "landlord_up", "farmer"]
SEAT_NAMES: tuple[SeatName, ...] = get_args(SeatName)
TurnSource: TypeAlias = Source | Mapping[str, Any]

_LABEL = re.compile(
    r"\s*[\[【(]?(?:"
    r"(?:(?P<landlord_down>(?:地主的?)?下家|LANDLORD[ _-]?DOWN)"
    r"|(?P<landlord_up>(?:地主的?)?上家|LANDLORD[ _-]?UP)"
    r"|(?P<landlord>地主|LANDLORD)|(?P<farmer>农民|FARMER|PEASANT))"
    r"(?!\d+\s*:)[\]】)]?\s*:?"
    r"|(?:SEAT|座位)?\s*(?P<number>[0-9]{1,9})(?:号位?)?[\]】)]?\s*:)"
)
_BRACKETED_OR_COMMA = re.compile(r"[\[(【（][^\[\]()【】（）]*[\])】）]|([,，])")
_TURN_END = re.compile("[/／;；]")


@dataclass(frozen=True, slots=True)
class Turn:
    """A play, or a pass if it has no cards. `type` and `rank` declare how the cards are read."""

    cards: Cards
    seat: int | SeatName | None = None
    type: PlayType | None = None
    rank: Rank | None = None


class WrittenTurn(NamedTuple):
    turn: Turn
    written: Written


def parse_history(
    source: str | Sequence[TurnSource], notation: Notation = "standard", wild: Cards = NO_CARDS
) -> list[Turn]:
    """The turns of a log in one string, or of a list of cards, lines or objects."""
    return [turn for turn, _ in read_history(source, notation, wild)]


def read_history(
    source: str | Sequence[TurnSource], notation: Notation = "standard", wild: Cards = NO_CARDS
) -> list[WrittenTurn]:
    notation, turns = resolve(notation), []
    for index, item in enumerate(_split(source, notation) if isinstance(source, str) else source):
        try:
            turns.append(read_turn(item, notation, f"/table/history/{index}", wild))
        except DoudizhuError as error:
            pointer = "/table/history" if isinstance(source, str) else error.pointer
            raise type(error)(at_turn(index, error.text), pointer) from None
    return turns


def at_turn(index: int, text: Text) -> Text:
    return Text(f"turn {index + 1}: {text}", f"第 {index + 1} 手：{text.zh}")


def read_turn(
    source: TurnSource, notation: Notation = "standard", pointer: str = "", wild: Cards = NO_CARDS
) -> WrittenTurn:
    """One turn. An object has `cards`, and any of `seat`, `type` and `rank`."""
    if isinstance(source, Mapping):
        return _read_object(source, notation, pointer, wild)
    seat: Any = None
    if isinstance(source, str) and not (source.isascii() and source.isdigit()):
        seat, source = _take_label(source)
    written = _read_play(source, notation, pointer, wild)
    return WrittenTurn(Turn(written.cards, seat, written.type), written)


def _take_label(text: str) -> tuple[int | str | None, str]:
    label = _LABEL.match(fold(text))
    if label is None:
        return None, text
    return int(label["number"]) if label["number"] else label.lastgroup, text[label.end() :]


def _read_object(
    given: Mapping[str, Any], notation: Notation, pointer: str, wild: Cards
) -> WrittenTurn:
    written = _read_play(given["cards"], notation, f"{pointer}/cards", wild)
    kind, rank = given.get("type") or written.type, None
    if kind is not None and (kind not in tuple(PlayType) or written.type not in (None, kind)):
        text = Text(f"{quote(kind)} is not this play's type", f"{quote(kind)} 不是这手牌的牌型")
        raise UnreadableError(text, f"{pointer}/type")
    if given.get("rank") is not None:
        ranks = read_ranks(str(given["rank"]), notation, f"{pointer}/rank")
        if len(ranks) != 1:
            text = Text(
                "rank must be one rank, the body's highest", "rank 应是一个点数：主牌的最大点数"
            )
            raise UnreadableError(text, f"{pointer}/rank")
        (rank,) = ranks
    return WrittenTurn(
        Turn(written.cards, given.get("seat"), kind and PlayType(kind), rank), written
    )


def _read_play(source: Source, notation: Notation, pointer: str, wild: Cards) -> Written:
    """A hand may be `BJ`, a joker and a jack. Where that is no play, RLCard's joker was meant."""
    written = read_cards(source, notation, pointer, wild)
    if (
        isinstance(source, str)
        and notation == "standard"
        and re.search("[BR]J", fold(source))
        and not possible_types(written.cards, wild)
        and possible_types(read_cards(source, "rlcard", pointer, wild).cards, wild)
    ):
        raise UnreadableError(joker_or_two_cards(source).text, pointer)
    return written


def _split(text: str, notation: Notation) -> list[str]:
    """Cut at line ends and slashes, or else at commas. An empty item is a pass."""
    lines = [line for line in text.splitlines() if line.replace("\ufeff", "").strip()]
    if len(lines) == 1 and not _TURN_END.search(text):
        items = _between_commas(lines[0])
        # A file's last line end may close one play, or a whole history with commas.
        ended = len(items) > 1 and text.splitlines(keepends=True)[-1] not in lines
        return (
            lines
            if ended and all(map(str.strip, items)) and _is_play(lines[0], notation)
            else items
        )
    turns = []
    for line in lines:
        items = _TURN_END.split(line)
        turns += items if items[-1].strip() else items[:-1]
    return turns


def _between_commas(line: str) -> list[str]:
    commas = [found.start() for found in _BRACKETED_OR_COMMA.finditer(line) if found[1]]
    return [
        line[start + 1 : end] for start, end in zip([-1, *commas], [*commas, None], strict=True)
    ]


def _is_play(line: str, notation: Notation) -> bool:
    with suppress(DoudizhuError):
        return bool(possible_types(read_turn(line, notation).turn.cards, NO_CARDS))
    return False
