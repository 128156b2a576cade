"""A history as a list of turns, or as a log in one string."""

import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import TypeVar

from doudizhu_engine.errors import DoudizhuError, ImpossibleError, UnreadableError
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.shape import SHAPE_FOR
from doudizhu_engine.notation.declaring import possible_plays
from doudizhu_engine.notation.reading import Notation, check_spelling, resolve
from doudizhu_engine.notation.turns import Turn, TurnSource, WrittenTurn, read_turn
from doudizhu_engine.text import Text

_MOST_CARDS = max(len(shape.deck) for shape in SHAPE_FOR.values())
MAX_TURNS = max(SHAPE_FOR) * _MOST_CARDS  # every card played singly, with all the others passing
MAX_TURN_TEXT = 512  # characters

_POINTER = "/table/history"
_BRACKETED_OR_COMMA = re.compile(r"[\[(【（][^\[\]()【】（）]*[\])】）]|([,，])")
_TURN_END = re.compile("[/／;；]")
_TURNS_SHOWN = 5
_T = TypeVar("_T")


def parse_history(
    source: str | Sequence[TurnSource],
    notation: Notation = "standard",
    wild: Cards = NO_CARDS,
    decks: int = 1,
) -> list[Turn]:
    """The turns of a log in one string, or of a list of cards, lines or objects."""
    if isinstance(source, str) and len(ways := _slashed(source)) > 1:
        raise _two_readings(*ways)
    turns = read_history(source, notation, wild, decks)
    places = {f"{_POINTER}/{index}": written for index, (_, written) in enumerate(turns)}
    check_spelling(places, notation)
    return [turn for turn, _ in turns]


def settle(log: str, read: Callable[[str], _T]) -> _T:
    """What `read` makes of a log. If it has two readings, `read` must refuse one of them.

    The reading that is chosen is the last that `read` is given.
    """
    ways = _slashed(log)
    if len(ways) == 1:
        return read(log)
    found = {}
    for text in map(_written_out, ways):
        with suppress(DoudizhuError):
            found[text] = read(text)
    first, *others = found or [_written_out(ways[0])]
    if any(found[other] != found[first] for other in others):
        raise _two_readings(*ways)
    return read(first)


def read_history(
    source: str | Sequence[TurnSource],
    notation: Notation = "standard",
    wild: Cards = NO_CARDS,
    decks: int = 1,
) -> list[WrittenTurn]:
    """Each turn with its spelling. A closing slash is nothing here: `settle` it first."""
    notation, turns, cards = resolve(notation, decks), [], 0
    items = _split(source, notation, wild, decks) if isinstance(source, str) else source
    for index, item in enumerate(items):
        pointer = f"{_POINTER}/{index}"
        try:
            _check_size(index, item, cards, pointer)
            turns.append(read_turn(item, notation, pointer, wild, decks))
        except DoudizhuError as error:
            pointer = _POINTER if isinstance(source, str) else error.pointer
            raise type(error)(at_turn(index, error.text), pointer) from None
        cards += len(turns[-1].written.each)
    return turns


def _check_size(index: int, item: TurnSource, cards: int, pointer: str) -> None:
    """Stop early in what cannot be a game."""
    if index >= MAX_TURNS or cards > MAX_TURNS:
        en = f"one game has at most {MAX_TURNS} turns and {_MOST_CARDS} cards"
        raise ImpossibleError(Text(en, f"一局最多 {MAX_TURNS} 手、{_MOST_CARDS} 张牌"), pointer)
    if isinstance(item, str) and len(item) > MAX_TURN_TEXT:
        en = f"a turn has at most {MAX_TURN_TEXT} characters"
        raise UnreadableError(Text(en, f"每一手最多 {MAX_TURN_TEXT} 个字符"), pointer)


def at_turn(index: int, text: Text) -> Text:
    return Text(f"turn {index + 1}: {text}", f"第 {index + 1} 手：{text.zh}")


def _split(text: str, notation: Notation, wild: Cards, decks: int) -> list[str]:
    """Cut at line ends and slashes, or else at commas. An empty item is a pass."""
    lines = _lines(text)
    if len(lines) != 1 or _TURN_END.search(text):
        return _slashed(text)[0]
    items = _between_commas(lines[0])
    # A file's last line end may close one play, or a whole history with commas.
    ended = len(items) > 1 and text.splitlines(keepends=True)[-1] not in lines
    one_play = ended and all(map(str.strip, items)) and _is_play(lines[0], notation, wild, decks)
    return lines if one_play else items


def _lines(text: str) -> list[str]:
    return [line for line in text.splitlines() if line.replace("\ufeff", "").strip()]


def _slashed(text: str) -> list[list[str]]:
    """The turns if a line's closing slash is nothing, and also if it may come before a pass.

    It may in a log that writes its other passes as empty items.
    """
    lines = [_TURN_END.split(line) for line in _lines(text)]
    closed = [item for items in lines for item in (items if items[-1].strip() else items[:-1])]
    passed = [item for items in lines for item in items]
    return [closed] if closed == passed or all(map(str.strip, closed)) else [closed, passed]


def _written_out(turns: Sequence[str]) -> str:
    return " / ".join(turn.strip() or "pass" for turn in turns)


def _two_readings(closed: Sequence[str], passed: Sequence[str]) -> UnreadableError:
    start = max(len(closed) - _TURNS_SHOWN, 0)
    one, other = (
        repr("… / " * bool(start) + _written_out([turn[:40] for turn in turns[start:][:10]]))
        for turns in (closed, passed)
    )
    text = Text(
        f"with its empty passes and a closing slash, this log may be {one} or {other}: "
        "write each pass out, or give seat",
        f"这份记录用空项表示不出，又以分隔符结尾，可能是 {one}，也可能是 {other}："
        "请写明每个“不出”，或给出 seat",
    )
    return UnreadableError(text, _POINTER)


def _between_commas(line: str) -> list[str]:
    commas = [found.start() for found in _BRACKETED_OR_COMMA.finditer(line) if found[1]]
    return [
        line[start + 1 : end] for start, end in zip([-1, *commas], [*commas, None], strict=True)
    ]


def _is_play(line: str, notation: Notation, wild: Cards, decks: int) -> bool:
    with suppress(DoudizhuError):
        _check_size(0, line, 0, "")
        cards = read_turn(line, notation, "", wild, decks).turn.cards
        return bool(possible_plays(cards, wild, decks))
    return False
