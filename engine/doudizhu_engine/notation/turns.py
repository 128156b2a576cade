"""Turns as logs have them: objects, lines that start with a seat, or a history in one string."""

import re
from collections.abc import Mapping, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Any, Literal, NamedTuple, TypeAlias, get_args

from doudizhu_engine.errors import DoudizhuError, ImpossibleError, UnreadableError, quote
from doudizhu_engine.game.cards import DECK, LETTERS, NO_CARDS, Cards, Rank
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

MAX_TURNS = 3 * len(DECK)  # every card played singly, with two passes after it
MAX_TURN_TEXT = 512  # characters

_JOKER_AND_JACK = re.compile("[BR]J")
_LABEL = re.compile(
    r"\s*+[\[【(]?(?:"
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
    notation, turns, cards = resolve(notation), [], 0
    for index, item in enumerate(_split(source, notation) if isinstance(source, str) else source):
        pointer = f"/table/history/{index}"
        try:
            _check_size(index, item, cards, pointer)
            turns.append(read_turn(item, notation, pointer, wild))
        except DoudizhuError as error:
            pointer = "/table/history" if isinstance(source, str) else error.pointer
            raise type(error)(at_turn(index, error.text), pointer) from None
        cards += len(turns[-1].written.each)
    return turns


def _check_size(index: int, item: TurnSource, cards: int, pointer: str) -> None:
    """Stop early in what cannot be a game."""
    if index >= MAX_TURNS or cards > MAX_TURNS:
        en = f"one game has at most {MAX_TURNS} turns and {len(DECK)} cards"
        raise ImpossibleError(Text(en, f"一局最多 {MAX_TURNS} 手、{len(DECK)} 张牌"), pointer)
    if isinstance(item, str) and len(item) > MAX_TURN_TEXT:
        en = f"a turn has at most {MAX_TURN_TEXT} characters"
        raise UnreadableError(Text(en, f"每一手最多 {MAX_TURN_TEXT} 个字符"), pointer)


def at_turn(index: int, text: Text) -> Text:
    return Text(f"turn {index + 1}: {text}", f"第 {index + 1} 手：{text.zh}")


def read_turn(
    source: TurnSource, notation: Notation = "standard", pointer: str = "", wild: Cards = NO_CARDS
) -> WrittenTurn:
    """A turn that was made. As text, it may start with its seat."""
    if isinstance(source, str) and not source.strip(LETTERS) and "J" not in source:
        return read_play(source, notation, pointer, wild)  # the usual case, made quick
    seat: Any = None
    if isinstance(source, str):
        seat, source = _take_label(source)
    turn, written = read_play(source, notation, pointer, wild)
    text = source["cards"] if isinstance(source, Mapping) else source
    # A hand may be BJ, a joker and a jack. Where that is no play, RLCard's joker was meant.
    if (
        isinstance(text, str)
        and notation == "standard"
        and _JOKER_AND_JACK.search(fold(text))
        and not possible_types(written.cards, wild)
        and possible_types(read_cards(text, "rlcard", pointer, wild).cards, wild)
    ):
        raise UnreadableError(joker_or_two_cards(text).text, pointer)
    return WrittenTurn(turn if seat is None else replace(turn, seat=seat), written)


def read_play(
    source: TurnSource, notation: Notation = "standard", pointer: str = "", wild: Cards = NO_CARDS
) -> WrittenTurn:
    """Cards, or an object with `cards` and any of `seat`, `type` and `rank`."""
    if isinstance(source, str | list) or not isinstance(source, Mapping):
        written = read_cards(source, notation, pointer, wild)
        return WrittenTurn(Turn(written.cards, None, written.type), written)
    written = read_cards(source["cards"], notation, f"{pointer}/cards", wild)
    kind, rank = source.get("type") or written.type, None
    if kind is not None and (kind not in tuple(PlayType) or written.type not in (None, kind)):
        text = Text(f"{quote(kind)} is not this play's type", f"{quote(kind)} 不是这手牌的牌型")
        raise UnreadableError(text, f"{pointer}/type")
    if source.get("rank") is not None:
        ranks = read_ranks(str(source["rank"]), notation, f"{pointer}/rank").cards
        if len(ranks) != 1:
            en, zh = "rank must be one rank, the body's highest", "rank 应是主牌最大的一个点数"
            raise UnreadableError(Text(en, zh), f"{pointer}/rank")
        (rank,) = ranks
    turn = Turn(written.cards, source.get("seat"), None if kind is None else PlayType(kind), rank)
    return WrittenTurn(turn, written)


def _take_label(text: str) -> tuple[int | str | None, str]:
    label = _LABEL.match(fold(text))
    if label is None:
        return None, text
    return int(label["number"]) if label["number"] else label.lastgroup, text[label.end() :]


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
        _check_size(0, line, 0, "")
        return bool(possible_types(read_turn(line, notation).turn.cards, NO_CARDS))
    return False
