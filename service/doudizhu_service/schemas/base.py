"""The base of every request schema, and its errors as a problem."""

import difflib
from collections.abc import Iterator
from functools import partial
from itertools import islice
from typing import Any

from marshmallow import Schema, ValidationError

from doudizhu_engine.errors import quote
from doudizhu_engine.text import Text
from doudizhu_service import limits
from doudizhu_service.problems import Cause, Json, ProblemError

_LONGEST_KEY = 64
_NEAR = 0.7  # by difflib's ratio: `hnad` is near `hand`, and `cards` is not near `hands`


def invalid(en: str, zh: str) -> ValidationError:
    return ValidationError([Text(en, zh)])


class Incoming(Schema):
    """An object in a request."""

    def check(self, body: object) -> Json:
        """The fields that `body` gives, or a `ProblemError` with each fault."""
        try:
            return self.load_given(body)
        except ValidationError as error:
            causes = list(islice(_causes(error.messages, ()), limits.ERRORS))
            raise ProblemError("invalid_request", causes) from None

    def load_given(self, data: object) -> Json:
        """`load`, with errors in both languages."""
        if not isinstance(data, dict):
            raise invalid("must be a JSON object", "应为 JSON 对象")
        loaded: Json = self.load(data)
        return loaded

    def handle_error(self, error: ValidationError, data: Any, **_: Any) -> None:
        """A misspelt field goes first, since it explains the missing one."""
        unknown = sorted(data.keys() - self.fields.keys())[: limits.ERRORS]
        faults = {name: why for name, why in error.messages_dict.items() if name in self.fields}
        raise ValidationError({name: partial(self._unknown, name) for name in unknown} | faults)

    def _unknown(self, name: str) -> Text:
        known = list(self.fields)
        near = difflib.get_close_matches(name[:_LONGEST_KEY].lower(), known, n=1, cutoff=_NEAR)
        if near:
            en, zh = f"the nearest known one is {near[0]}", f"最接近的是 {near[0]}"
        else:
            en, zh = f"the known ones are {', '.join(known)}", f"可用的字段有 {', '.join(known)}"
        return Text(f"unknown field {quote(name)}; {en}", f"未知字段 {quote(name)}，{zh}")


def _causes(messages: Any, path: tuple[str, ...]) -> Iterator[Cause]:
    pointer = "".join("/" + step.replace("~", "~0").replace("/", "~1") for step in path)
    if isinstance(messages, dict):
        for key, inner in messages.items():
            printable = str(key)[:_LONGEST_KEY].encode(errors="replace").decode()
            yield from _causes(inner, (*path, printable))
    elif callable(messages):  # an unknown field's, slow to write, which names the field itself
        yield Cause(pointer, messages())
    else:
        en, zh = "/".join(path) or "the body", "/".join(path) or "请求体"
        yield from (Cause(pointer, Text(f"{en}: {why.en}", f"{zh}：{why.zh}")) for why in messages)
