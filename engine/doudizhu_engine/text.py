"""Sentences for people, in each language that the project speaks."""

from dataclasses import dataclass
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
