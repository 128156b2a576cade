"""The tools. Each takes its route's request, and describes only the fields that suit it."""

from collections.abc import Callable
from dataclasses import dataclass
from typing import Any

from doudizhu_service.cli.assistant import digests
from doudizhu_service.problems import Json
from doudizhu_service.routes.operations import OPERATIONS, Operation
from doudizhu_service.schemas.base import Incoming
from doudizhu_service.schemas.cards import CardsField
from doudizhu_service.schemas.fields import Call, Either, Items, Part, or_null
from doudizhu_service.schemas.rules import RulesField

_CARDS = (
    "Cards are a string of 3456789TJQKA2, with B for the small joker and R for the big one; "
    '"10", spaces and 小王, 大王 are read too. A pass is "pass".'
)
INSTRUCTIONS = (
    "An advisor for the card game Dou Dizhu (斗地主). Use it for any question of legality, "
    f"score or best play, since these are easy to get wrong by hand. {_CARDS} Seats count from 0 "
    "in order of play, and the landlord is seat 0 unless the table says otherwise. Give only facts "
    "that the user gave: a reply lists what it `assumed`, which is worth passing on. For four "
    "players with two decks (四人斗地主), set `rules` to four_player or shanghai."
)

_PLAINER = {"history": "Every turn from the landlord's first lead, passes included."}
_STAKES = "landlord bid robs doubled doubles factors balances"
_CALLS = "first_bidder calls bottom wild"
_TRICK = "seat landlord last_play last_seat wild"


@dataclass(frozen=True)
class Tool:
    operation: Operation
    purpose: str
    digest: Callable[[Json], Json]
    fields: str
    table: str
    search: str = "level objective"

    @property
    def about(self) -> str:
        return f"{self.purpose} {_CARDS}"

    def input_schema(self) -> Json:
        assert self.operation.request is not None
        return self._object(self.operation.request, f"{self.fields} table rules")

    def _object(self, schema: Incoming, names: str) -> Json:
        fields: dict[str, Any] = {name: schema.fields[name] for name in names.split()}
        properties = {}
        for name, field in fields.items():
            about = _PLAINER.get(name) or field.describe().get("description")
            shape = self._shape(field, getattr(self, name, "") if isinstance(field, Part) else "")
            properties[name] = shape | ({"description": about} if about else {})
        required = [name for name, field in fields.items() if field.required]
        return {"type": "object", "properties": properties} | (
            {"required": required} if required else {}
        )

    def _shape(self, field: Any, names: str = "") -> Json:
        """The plainest form that the field takes, with no references."""
        if isinstance(field, RulesField):
            return {"anyOf": [field.usual.shape(), {"type": "object"}]}
        if isinstance(field, CardsField | Call):
            return {"type": "string"}
        if isinstance(field, Either):
            return self._shape(field.usual)
        if isinstance(field, Items):
            item = self._shape(field.item)
            return {"type": "array", "items": or_null(item) if field.item.allow_none else item}
        if isinstance(field, Part):
            return self._object(field.schema, names or " ".join(field.schema.fields))
        shape: Json = field.shape()
        return shape.get("anyOf", [shape])[0]  # type: ignore[no-any-return]


_ALL = (
    Tool(
        OPERATIONS["suggest"],
        "The best Dou Dizhu plays for a hand, each with its chance to win, expected points and "
        "reasons. It sees only that seat's cards. Give the table's `history` if it is known, or "
        "else `last_play` and `cards_left`; with no table, the landlord leads. Use `consider` to "
        "compare a play that the user has in mind.",
        digests.suggestions,
        "hand consider search",
        f"history {_TRICK} cards_left played bottom bid calls first_bidder bombs bombs_made skills",
    ),
    Tool(
        OPERATIONS["classify"],
        "Whether some cards are a legal Dou Dizhu play, of which type, and whether they beat the "
        "table's `last_play`. If not, it says why.",
        digests.ruling,
        "cards",
        "last_play wild",
    ),
    Tool(
        OPERATIONS["bid"],
        "Whether to bid, take, rob or double in Dou Dizhu: every legal call for a hand, best "
        "first, after the table's `calls` so far. Calls are pass, 1, 2 and 3, or as the rules have "
        "them: take, rob, look, blind, double, redouble and super_double.",
        digests.bidding,
        "hand search",
        _CALLS,
    ),
    Tool(
        OPERATIONS["solve"],
        "The exact result of a Dou Dizhu endgame or puzzle (残局) in which all the hands are "
        "known: whether the seat on turn wins, in how many plays, the best play, and a line to "
        "the end.",
        digests.solution,
        "hands every_move search",
        f"{_TRICK} robs",
        "time_ms objective",
    ),
    Tool(
        OPERATIONS["score"],
        "The multiplier of a Dou Dizhu game, factor by factor, and each seat's points, settled or "
        "at stake. Give the `history`, or else `cards_left`, `bombs` and `plays_made`.",
        digests.score,
        "",
        f"history {_STAKES} first_bidder calls wild cards_left plays_made bombs",
    ),
    Tool(
        OPERATIONS["review"],
        "Find the mistakes in a Dou Dizhu game, finished or not: each seat's accuracy, and the "
        "costliest calls and turns, with what was better and why. One hand is enough, with null "
        "for the others. Turns are numbered from 1. It takes up to 10 seconds.",
        digests.review,
        "hands search",
        f"history landlord bid robs {_CALLS}",
    ),
)
TOOLS = {tool.operation.name: tool for tool in _ALL}
