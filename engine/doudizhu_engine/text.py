"""Sentences for people, in each language that the project speaks."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import Literal

Language = Literal["en", "zh"]


@dataclass(frozen=True, slots=True)
class Text:
    """One sentence in English and Chinese. `str()` gives the English."""

    en: str
    zh: str

    def __str__(self) -> str:
        return self.en

    def render(self, language: Language) -> str:
        return self.zh if language == "zh" else self.en


@dataclass(frozen=True, slots=True)
class Reason:
    """Why something holds: a stable code for programs and a sentence for people."""

    code: str
    text: Text
    # Of advice: the cards, seats and figures in `text`, as plain strings, numbers and lists.
    values: Mapping[str, object] = field(default_factory=dict, hash=False)
