"""What a log writes around a turn: the time, its number, who made it, and a count of cards."""

import re
from dataclasses import dataclass
from functools import cache
from typing import Literal, TypeAlias, cast, get_args

from doudizhu_engine.game.shape import FOUR_PLAYERS, THREE_PLAYERS
from doudizhu_engine.notation.folding import GAP, PASS_WORD, VERB, fold
from doudizhu_engine.notation.lexicon import ANY_NAME

# `landlord_down` plays after the landlord, `landlord_up` before, and among four players
# `landlord_across` between those two. `farmer` is any but the landlord.
SeatName = Literal["landlord", "landlord_down", "landlord_across", "landlord_up", "farmer"]
SEAT_NAMES: tuple[SeatName, ...] = get_args(SeatName)


@dataclass(frozen=True, slots=True)
class Player:
    """Someone whom a log calls by a name of its own, and who keeps one seat."""

    name: str
    farmer: int | None = None  # the 2 of 农民2: its place after the landlord


Seat: TypeAlias = int | SeatName | Player

_ORDINALS = {
    word: place for row in ("123", "一二三", "甲乙丙", "ABC") for place, word in enumerate(row, 1)
}
_STAMPS = re.compile(
    r"\s*+(?:[\[(]?(?:[0-9]{4}-[0-9]{2}-[0-9]{2}[ T])?"
    r"[0-9]{1,2}(?::[0-9]{2}){2}(?:\.[0-9]+)?Z?[\])]?"
    r"|[\[(][0-9]{1,2}:[0-9]{2}[\])]|[0-9]{1,2}:[0-9]{2}(?=\s[^:]+:))?"
    r"\s*+(?:(?:第 ?[0-9]+ ?[手轮步]|(?:TURN|ROUND) [0-9]+|#[0-9]+)(?::|\s)|[0-9]+\.\s)?"
)
_COUNT = re.compile(
    r"\(?(?:(?:还?剩[余下]?|余)(?:手?牌)?:? ?[0-9]+ ?(?:张牌?)?"
    r"|(?<=[ (])[0-9]+ (?:CARDS? )?LEFT|(?<=\()[0-9]+ ?(?:张|CARDS?)(?=\)))\)?$"
)
_FARMER = "农民|FARMER|PEASANT"
_ROLE = (
    "(?P<landlord_down>(?:地主的?)?下家|LANDLORD[ _-]?DOWN)"
    "|(?P<landlord_across>(?:地主的?)?对[家门]|LANDLORD[ _-]?(?:ACROSS|OPPOSITE))"
    "|(?P<landlord_up>(?:地主的?)?上家|LANDLORD[ _-]?UP)|(?P<landlord>地主|LANDLORD)"
)
_ACTS = rf"(?=[\]】)]|\s*(?::|{VERB}|(?:{PASS_WORD})$))"  # so what came before is no card
_LABEL = (
    rf"\s*+[\[【(]?(?:{_ROLE}"
    rf"|(?:{_FARMER})(?:[ _]?(?P<ordinal>[{''.join(_ORDINALS)}])号?{_ACTS}"
    r"|(?P<glued>[1-%d])(?=\s+\S))"
    rf"|(?P<farmer>{_FARMER})"
    rf"|(?:SEAT|PLAYER|座位|玩家)[ _]?(?P<called>[0-9]{{1,9}})(?:{_ACTS}|(?=\s+\S))"
    r"|(?P<number>[0-9]{1,9})(?:\s?号(?:位|玩家)?|(?=[\]】)]?\s*:))"
    r")[\]】)]?"
)
_ROLE_IN_NAME = re.compile(rf"[\[【(](?:{_ROLE})[\]】)]")
_VERB = re.compile(rf"\s*+(?!(?:{PASS_WORD})$)(?:{VERB})?\s*(?::|-?>|→|- )?|\s*+:?")
_NAME = re.compile(
    rf"(?![{GAP}]*(?:{VERB})?\s*(?:{ANY_NAME})?[{GAP}]*:)([^:]{{1,32}}?)(?:{VERB})?\s*:"
)


@cache
def _label(decks: int) -> re.Pattern[str]:
    """In `农民3 55`, the 3 is a card unless there are three farmers."""
    return re.compile(_LABEL % ((THREE_PLAYERS if decks == 1 else FOUR_PLAYERS).seats - 1))


def take_label(text: str, names: bool, decks: int = 1) -> tuple[Seat | None, str]:
    """Who made a turn, if it says, and its cards. With `names`, anything may precede a colon."""
    folded, seat = fold(text), None
    count = _COUNT.search(folded)
    folded = folded[: count.start()].rstrip() if count else folded
    place = _skip(_STAMPS, folded, 0)
    if label := _label(decks).match(folded, place):
        seat, place = _seat(label), label.end()
    if names and (name := _NAME.match(folded, place)):
        role = _ROLE_IN_NAME.search(name[1])
        if seat is None:
            seat = _seat(role) if role else Player(name[1].strip())
        place = name.end()
    elif label:
        place = _skip(_VERB, folded, place)
    return seat, text[place if text[:place].strip() else 0 : len(folded) if count else None]


def parse_seat(text: str) -> int | SeatName | None:
    """The seat that `text` names as a turn's label would, if it names one."""
    seat, rest = take_label(f"{text}:", names=False)
    return None if rest or isinstance(seat, Player) else seat


def _skip(pattern: re.Pattern[str], text: str, place: int) -> int:
    found = pattern.match(text, place)
    return found.end() if found else place


def _seat(label: re.Match[str]) -> Seat:
    kind = str(label.lastgroup)
    if kind in ("ordinal", "glued"):
        place = _ORDINALS[label[kind]]
        return Player(f"farmer {place}", place)
    return int(label[kind]) if kind in ("called", "number") else cast(SeatName, kind)
