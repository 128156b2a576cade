"""Errors as RFC 9457 problem details."""

from collections.abc import Sequence
from typing import Any, NamedTuple, TypeAlias

from doudizhu_engine.errors import DoudizhuError
from doudizhu_engine.text import Language, Text

Json: TypeAlias = dict[str, Any]

MEDIA_TYPE = "application/problem+json"


class Kind(NamedTuple):
    status: int
    meaning: str


KINDS = {
    "invalid_json": Kind(400, "The body is not JSON."),
    "bad_request": Kind(400, "A header cannot be honoured. The status may be another 4xx."),
    "unauthorized": Kind(401, "The server asks for an API key, and no valid one was sent."),
    "not_found": Kind(404, "There is no such route."),
    "method_not_allowed": Kind(405, "The route does not take this method; see `Allow`."),
    "body_too_large": Kind(413, "The body is over the size limit."),
    "invalid_request": Kind(422, "A field is unknown, missing, of the wrong type or out of range."),
    "unreadable": Kind(422, "Cards or a call cannot be read, or can be read in two ways."),
    "illegal": Kind(422, "A play, a call or an option is against the rules."),
    "impossible": Kind(422, "The facts given cannot all be true of one game."),
    "internal_error": Kind(500, "The service failed. Its log has the cause, by request id."),
    "busy": Kind(503, "Every search slot is taken. Try again after `Retry-After` seconds."),
}


class Cause(NamedTuple):
    pointer: str
    text: Text


class ProblemError(Exception):
    """A refused request. `code` is a key of `KINDS`."""

    def __init__(self, code: str, causes: Sequence[Cause] | Text) -> None:
        self.code = code
        self.status = KINDS[code].status
        self.causes = [Cause("", causes)] if isinstance(causes, Text) else causes
        super().__init__(self.detail("en"))

    @classmethod
    def of(cls, error: DoudizhuError) -> "ProblemError":
        return cls(error.code, [Cause(error.pointer, error.text)])

    def detail(self, language: Language) -> str:
        return self.causes[0].text.render(language)

    def render(self, title: str, language: Language) -> Json:
        return {
            "type": "about:blank",
            "title": title,
            "status": self.status,
            "code": self.code,
            "detail": self.detail(language),
            "errors": [
                {"pointer": pointer, "detail": text.render(language)}
                for pointer, text in self.causes
            ],
        }
