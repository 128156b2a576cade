"""The JSON Schemas of the replies, from their declarations in `doudizhu_client.results`."""

import inspect
from collections.abc import Iterable, Mapping
from typing import Annotated, Any, get_args, get_origin, is_typeddict

from doudizhu_client import results
from doudizhu_client._decoding import Result, Says, members, take_apart
from doudizhu_engine import PRESETS, PlayType
from doudizhu_engine.advice import codes
from doudizhu_engine.advice.results import Outcome, StoppedBy, Verdict
from doudizhu_engine.aids.hint_cycle import PassStatus
from doudizhu_engine.game.auction import Phase
from doudizhu_engine.game.calls import CALLS
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.game.rulings import REFUSALS
from doudizhu_engine.game.scoring import FactorReason
from doudizhu_engine.game.settlement import CutReason, Side
from doudizhu_engine.game.shape import Tier
from doudizhu_service import limits
from doudizhu_service.problems import KINDS, Json
from doudizhu_service.schemas.fields import or_null, reference

_TYPES = {str: "string", int: "integer", float: "number", bool: "boolean"}
_LISTS: dict[str, Iterable[str]] = {  # a list of codes maps each to its meaning
    "Call": CALLS,
    "CallReason": codes.CALL_REASONS,
    "CutReason": get_args(CutReason),
    "FactorReason": get_args(FactorReason),
    "FaultReason": codes.FAULT_REASONS,
    "Health": ["ok"],
    "Outcome": get_args(Outcome),
    "PassStatus": get_args(PassStatus),
    "Phase": get_args(Phase),
    "PlayReason": codes.PLAY_REASONS,
    "PlayType": PlayType,
    "Preset": list(PRESETS),
    "Problem": {code: f"{kind.status}. {kind.meaning}" for code, kind in KINDS.items()},
    "Proof": ["win", "loss"],
    "Rank": LETTERS,
    "Refusal": REFUSALS,
    "Role": ["landlord", "farmer"],
    "Side": get_args(Side),
    "StoppedBy": get_args(StoppedBy),
    "Tier": Tier,
    "Verdict": get_args(Verdict),
}


class Problem(Result):
    """An error, as RFC 9457 problem details."""

    type: str
    title: Annotated[str, "The phrase of the HTTP status."]
    status: Annotated[int, Says(minimum=400, maximum=599)]
    code: Annotated[str, Says(of="Problem")]
    detail: Annotated[str, "The first of `errors`."]
    errors: Annotated[list[results.Cause], Says(maxItems=limits.ERRORS)]


def describe(hint: Any, components: Json, always_sent: bool = True) -> Json:
    """The schema of an annotation. The objects that it refers to are added to `components`."""
    kinds, nullable, marks = take_apart(hint)
    schema = _shape(kinds, marks.pop("of", None), components)
    return (or_null(schema) if marks.pop("nullable", nullable and always_sent) else schema) | marks


def _shape(kinds: tuple[Any, ...], listed: str | None, components: Json) -> Json:
    kind, *others = kinds
    if others:
        return {"type": [_TYPES[kind] for kind in kinds]}
    if kind in _TYPES:
        return {"type": _TYPES[kind]} | (_choices(_LISTS[listed]) if listed else {})
    if get_origin(kind) is list:
        return {"type": "array", "items": describe(get_args(kind)[0], components)}
    if get_origin(kind) is dict:
        return {"type": "object", "additionalProperties": describe(get_args(kind)[1], components)}
    if kind is Any:
        return {}
    name = listed or kind.__name__
    if name not in components and not is_typeddict(kind):  # that is a part of a request
        components[name] = _object(kind, components)
        if listed:
            components[name]["properties"]["code"] |= _choices(_LISTS[listed])
    return reference(name)


def _object(result: type[Result], components: Json) -> Json:
    fields = members(result)
    properties = {key: describe(hint, components, always) for _, key, hint, always in fields}
    required = sorted(key for _, key, _, always in fields if always)
    about = inspect.cleandoc(result.__doc__ or "")
    written = not about.startswith(f"{result.__name__}(")  # else `dataclass` has made it up
    schema = {"type": "object", "properties": properties, "required": required}
    return schema | ({"description": about} if written else {})


def _choices(values: Iterable[str]) -> Json:
    schema: Json = {"enum": [str(value) for value in values]}
    if isinstance(values, Mapping):
        meanings = "\n".join(f"- `{code}`: {meaning}" for code, meaning in values.items())
        about = "Stable, and the same in every language. The list may grow."
        schema["description"] = f"{about}\n\n{meanings}"
    return schema
