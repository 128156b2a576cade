"""What the engine raises on bad input."""

from typing import ClassVar

from doudizhu_engine.text import Text

_LONGEST_QUOTE = 40


class DoudizhuError(ValueError):
    """Bad input. `pointer` locates the cause as in a request, such as `/table/history/4`."""

    code: ClassVar[str] = "invalid_request"

    def __init__(self, text: Text, pointer: str = "") -> None:
        super().__init__(text, pointer)
        self.text = text
        self.pointer = pointer

    def __str__(self) -> str:
        return self.text.en


class UnreadableError(DoudizhuError):
    """Cards or a call that cannot be read, or that can be read in two ways."""

    code = "unreadable"


class IllegalError(DoudizhuError):
    """A play or a call that the rules do not allow."""

    code = "illegal"


class ImpossibleError(DoudizhuError):
    """Facts that cannot all be true of one deal."""

    code = "impossible"


def quote(value: object) -> str:
    """The caller's own text for an error message: escaped, and cut short if it is long."""
    text = repr(value)
    return text if len(text) <= _LONGEST_QUOTE else text[:_LONGEST_QUOTE] + "…"
