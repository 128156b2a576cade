"""The fields that hold cards. These bound them, and the engine reads them in their notation."""

from typing import Any

from marshmallow import ValidationError

from doudizhu_engine import PlayType
from doudizhu_engine.game.shape import Tier
from doudizhu_engine.notation.labels import SEAT_NAMES, parse_seat
from doudizhu_engine.notation.reading import NOTATIONS
from doudizhu_engine.notation.written import Token
from doudizhu_service import limits
from doudizhu_service.problems import Json
from doudizhu_service.schemas.base import Incoming, invalid
from doudizhu_service.schemas.fields import (
    Choice,
    Either,
    Items,
    Part,
    Strict,
    Whole,
    Words,
    reference,
)

_WORD = Words(limits.CARD_TEXT)
_NUMBER = Whole(-limits.CARD_NUMBER, limits.CARD_NUMBER)


class Card(Strict):
    def read(self, value: Any) -> Token:
        if isinstance(value, str) and len(value) <= limits.CARD_TEXT:
            return value
        if type(value) in (int, float) and abs(value) <= limits.CARD_NUMBER and value % 1 == 0:
            return int(value)
        raise invalid(
            "each item must be one card, as a short string or a whole number",
            "每一项应是一张牌：短字符串或整数",
        )

    def shape(self) -> Json:
        return {"anyOf": [_WORD.shape(), _NUMBER.shape()]}


_CARD = Card()
CARDS_SCHEMA: Json = {
    "description": "Cards in any order, in the request's `notation`. "
    'A pass is `"pass"`, `""` or `[]`. A bare number is one card.',
    "anyOf": [
        Words(limits.CARDS_TEXT).shape(),
        {"type": "array", "maxItems": limits.CARDS_LIST, "items": _CARD.shape()},
        _NUMBER.shape(),
    ],
}


class CardsField(Strict):
    def read(self, value: Any) -> Token | list[Token]:
        if type(value) in (int, float):
            return _CARD.read(value)
        if isinstance(value, str) and len(value) <= limits.CARDS_TEXT:
            return value
        if isinstance(value, list) and len(value) <= limits.CARDS_LIST:
            return [_CARD.read(item) for item in value]
        raise invalid(
            f"cards must be a string of at most {limits.CARDS_TEXT} characters, "
            f"or a list of at most {limits.CARDS_LIST} cards",
            f"牌应写成不超过 {limits.CARDS_TEXT} 个字符的字符串，"
            f"或不超过 {limits.CARDS_LIST} 项的列表",
        )

    def shape(self) -> Json:
        return reference("Cards")


class CardMap(Strict):
    def read(self, value: Any) -> dict[str, Token]:
        if not 1 <= len(value) <= limits.CARD_MAP:
            en = f"a map must have 1 to {limits.CARD_MAP} cards"
            raise invalid(en, f"对照表应有 1 到 {limits.CARD_MAP} 项")
        cards = {}
        for key, card in value.items():
            try:
                cards[_WORD.read(key)] = _CARD.read(card)
            except ValidationError as error:
                raise ValidationError({key: error.messages}) from None
        return cards

    def shape(self) -> Json:
        return {
            "type": "object",
            "minProperties": 1,
            "maxProperties": limits.CARD_MAP,
            "propertyNames": _WORD.shape(),
            "additionalProperties": _CARD.shape(),
        }


NOTATION = Either(
    Choice(NOTATIONS),
    dict,
    CardMap(),
    "How cards are written: a name, or a map from each of your own cards, a number or a "
    'case-sensitive word, to a standard card, as in `{"0": "A", "13": "A", "53": "B"}`.',
    default="standard",
)
_UNREAD = "Not read. It is allowed so that a play from a reply can be sent back whole."


class DeclaredPlay(Incoming):
    """Cards, and how they are meant where they can be read in several ways."""

    cards = CardsField(required=True)
    type = Choice(PlayType)
    rank = Card("The highest rank of the body, as a standard letter.")
    name = Words(limits.CARDS_TEXT, _UNREAD)
    length = Whole(0, limits.LANDLORD_CARDS, _UNREAD)
    ranks = Words(limits.CARDS_TEXT, _UNREAD)
    indices = Items(Whole(0, limits.CARDS_TEXT, required=True), 0, limits.CARDS_LIST, _UNREAD)
    tier = Choice(Tier, _UNREAD)
    stands_for = Words(limits.CARDS_TEXT, "All the ranks as they are read, in standard letters.")


class Seat(Either):
    """A number or a name, or any other text that names a seat in a log."""

    def __init__(self, about: str) -> None:
        super().__init__(Whole(0, limits.SEATS - 1), str, Choice(SEAT_NAMES), about)

    def read(self, value: Any) -> Any:
        named = (
            parse_seat(value) if isinstance(value, str) and len(value) <= limits.CARD_TEXT else None
        )
        return super().read(value if named is None else named)


class Turn(DeclaredPlay):
    """A play or a pass that was made."""

    seat = Seat(
        "Who made it. `landlord_down` plays after the landlord, `landlord_up` before, and "
        "with four players `landlord_across` between those two."
    )


def play_field(kind: type[DeclaredPlay], about: str = "", **options: Any) -> Either:
    """Cards alone, or an object of this `kind`."""
    return Either(CardsField(), dict, Part(kind), about, **options)


class History(Items):
    def __init__(self) -> None:
        super().__init__(play_field(Turn, required=True), 0, limits.HISTORY)

    def read(self, value: Any) -> list[Any]:
        """The cards are counted before any is looked at, so that too many cost little."""
        if isinstance(value, list) and len(value) <= limits.HISTORY:
            turns = [turn.get("cards") if isinstance(turn, dict) else turn for turn in value]
            listed = [len(turn) for turn in turns if isinstance(turn, list)]
            if sum(listed) > limits.CARDS_LIST + limits.HISTORY:  # a pass may be listed too
                raise invalid("lists more cards than a game has", "列出的牌比一局的牌还多")
        return super().read(value)
