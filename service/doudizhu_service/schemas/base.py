"""The base of every request schema, and its errors as a problem."""

import difflib
from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError
from marshmallow.exceptions import SCHEMA

from doudizhu_engine.errors import quote
from doudizhu_engine.text import Text
from doudizhu_service import limits
from doudizhu_service.problems import Cause, Json, ProblemError

_LONGEST_KEY = 64


@dataclass(frozen=True)
class _Unknown:
    """Stands in for the message on an unknown field until the field's name is at hand."""

    known: tuple[str, ...]

    def text(self, name: str) -> Text:
        [nearest] = difflib.get_close_matches(name.lower(), self.known, n=1, cutoff=0)
        return Text(
            f"unknown field {quote(name)}; the nearest known one is {nearest}",
            f"未知字段 {quote(name)}，最接近的是 {nearest}",
        )


class Incoming(Schema):
    """An object in a request."""

    def __init__(self, **options: Any) -> None:
        super().__init__(**options)
        messages: dict[str, Any] = self.error_messages
        messages["type"] = Text("must be a JSON object", "应为 JSON 对象")
        messages["unknown"] = _Unknown(tuple(self.fields))

    def load_given(self, data: Any) -> Json:
        """Like `load`, but visits only the fields that are given or required, and drops nulls."""
        narrowed = object.__new__(type(self))
        vars(narrowed).update(vars(self))
        if isinstance(data, dict):
            narrowed.load_fields = {
                name: field
                for name, field in self.load_fields.items()
                if name in data or field.required
            }
        loaded: Json = narrowed.load(data)
        return {name: value for name, value in loaded.items() if value is not None}

    def check(self, body: object) -> Json:
        """The fields that `body` gives, or a `ProblemError` with each fault."""
        try:
            return self.load_given(body)
        except ValidationError as error:
            causes = list(islice(_causes(error.messages, ()), limits.ERRORS))
            raise ProblemError("invalid_request", causes) from None


def _causes(messages: Any, path: tuple[str, ...]) -> Iterator[Cause]:
    if isinstance(messages, dict):
        # A misspelt field goes first, since it explains the missing one.
        for key in sorted(messages, key=lambda key: _order(key, messages[key])):
            own = key == SCHEMA and not _is_unknown(messages[key])
            yield from _causes(messages[key], path if own else (*path, _printable(key)))
        return
    pointer = "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in path)
    for message in messages:
        if isinstance(message, _Unknown):
            yield Cause(pointer, message.text(path[-1] if path else SCHEMA))
        else:
            name = "/".join(path)
            en, zh = name or "the body", name or "请求体"
            yield Cause(pointer, Text(f"{en}: {message.en}", f"{zh}：{message.zh}"))


def _is_unknown(messages: Any) -> bool:
    return isinstance(messages, list) and isinstance(messages[0], _Unknown)


def _order(key: str | int, messages: Any) -> tuple[bool, str]:
    """Sort the unknown fields, which come in set order, and leave the rest as they are."""
    return (False, str(key)) if _is_unknown(messages) else (True, "")


def _printable(key: str | int) -> str:
    return str(key)[:_LONGEST_KEY].encode(errors="replace").decode()
