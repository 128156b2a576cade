"""The protocol's form fields, replies and statuses."""

from enum import IntEnum
from typing import Annotated, Any

from marshmallow import EXCLUDE, Schema, fields
from marshmallow.validate import Length

from doudizhu_client._decoding import Result, Says
from doudizhu_engine import Text
from doudizhu_service import limits

POSITIONS = ("landlord", "landlord_down", "landlord_up")

_LONGEST_NUMBER = 8


class Status(IntEnum):
    SUCCESS = 0
    BAD_POSITION = 1
    LANDLORD_HAND = 2
    FARMER_HAND = 3
    HAND_AGAINST_COUNT = 4
    COUNT_OUT_OF_RANGE = 5
    TOO_MANY_BOTTOM_CARDS = 6
    OTHERS_AGAINST_COUNTS = 7
    OTHER = -1


class StatusError(Exception):
    def __init__(self, status: Status, en: str, zh: str) -> None:
        super().__init__(en)
        self.status, self.text = status, Text(en, zh)


def _field(
    about: str, example: str, longest: int = limits.CARDS_TEXT, *, needed: bool = False
) -> Any:
    """Swagger UI fills in a form field by field, so each has its part of the example."""
    metadata = {"description": about, "examples": [example]}
    return fields.String(required=needed, validate=Length(max=longest), metadata=metadata)


def _by_position(
    prefix: str, about: str, examples: str, *args: int, needed: bool = False
) -> dict[str, Any]:
    return {
        f"{prefix}_{name}": _field(about, example, *args, needed=needed)
        for name, example in zip(POSITIONS, examples.split(), strict=True)
    }


_HAND = "The hand, in the letters `3456789TJQKA2XD`."
_LATEST = "Its latest turn; read only with no action sequence."


class LegalForm(Schema):
    class Meta:
        unknown = EXCLUDE

    player_hand_cards = _field(_HAND, "4455557", needed=True)
    rival_move = _field("The play to beat; empty when leading.", "3")


class PredictForm(Schema):
    class Meta:
        unknown = EXCLUDE
        include = {  # noqa: RUF012
            **_by_position(
                "num_cards_left", "How many cards.", "19 16 16", _LONGEST_NUMBER, needed=True
            ),
            **_by_position("played_cards", "All that it has played.", "3 6 9"),
            **_by_position("last_move", _LATEST, "3 6 9"),
        }

    player_position = _field("0 is the landlord, 1 the next seat, 2 the last.", "0", needed=True)
    player_hand_cards = _field(_HAND, "334445556789TJQKAXD", needed=True)
    other_hand_cards = _field(
        "Both other hands, merged.", "3456677788899TTTJJJQQQKKKAAA2222", needed=True
    )
    three_landlord_cards = _field("The bottom cards not yet played.", "AXD")
    card_play_action_seq = _field("Every turn, joined by commas; an empty item is a pass.", "3,6,9")
    bomb_num = _field("Bombs played, with the rocket.", "0", _LONGEST_NUMBER)


class _Reply(Result):
    status: Annotated[
        int,
        Says(enum=[int(status) for status in Status]),
        "0 success; 1 bad position; 2 the landlord's hand is not 1-20 cards; "
        "3 a farmer's is not 1-17; 4 the hand disagrees with its count; 5 a count is out of "
        "range; 6 more than three bottom cards; 7 the other hands disagree with their counts; "
        "-1 anything else, a busy server included.",
    ]
    message: str


class LegalReply(_Reply):
    legal_action: Annotated[
        str | None, "The plays in hint order, joined by commas, after any pass."
    ] = None


class PredictReply(_Reply):
    result: Annotated[
        dict[str, str] | None,
        "Up to three plays, each with its expected points. The highest is best.",
    ] = None
    win_rates: Annotated[dict[str, str] | None, "The same plays, each with its chance to win."] = (
        None
    )
