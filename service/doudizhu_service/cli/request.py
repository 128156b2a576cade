"""The fields of the API's request that a command line sets."""

from argparse import Namespace
from typing import Any

from doudizhu_engine.text import Language
from doudizhu_service.cli.arguments import NOT_KNOWN
from doudizhu_service.cli.failure import CommandError
from doudizhu_service.cli.files import parse_object
from doudizhu_service.problems import Json

_MERGED = ("table", "search", "rules")
# So that a saved game can be scored, and a position that was analysed can give its hints.
_UNUSED = {"score": ("hands", "hand", "search"), "hints": ("search", "consider", "explain")}
_TAKE_OBJECTS = ("rules", "notation", "last_play", "history", "selected", "consider")


def overrides(options: Namespace, language: Language) -> list[tuple[str, object]]:
    """Each field's pointer and value."""
    return [
        (pointer, _value(pointer, value, language))
        for pointer, value in sorted(vars(options).items())  # so that /table precedes its fields
        if pointer.startswith("/") and value not in (None, [])
    ]


def overlay(command: str, body: Json, fields: list[tuple[str, object]]) -> Json:
    """A file's request as `command` takes it, with the options' `fields` in place of its own."""
    body = {name: value for name, value in body.items() if name not in _UNUSED.get(command, ())}
    for pointer, value in fields:
        _merge(body, pointer.split("/")[1:], value)
    return body


def _value(pointer: str, given: Any, language: Language) -> object:
    if pointer in ("/hand", "/table/calls"):
        return " ".join(given)
    if pointer == "/table/shown":
        return [None if cards.strip() in NOT_KNOWN else cards for cards in given]
    name = pointer.rpartition("/")[2]
    if name in _TAKE_OBJECTS and isinstance(given, list):
        turns = [_value(pointer, turn, language) for turn in given]
        whole_log = name == "history" and len(turns) == 1 and isinstance(turns[0], str)
        return turns[0] if whole_log and given[0].strip() else turns
    if name == "table" or (name in _TAKE_OBJECTS and given.lstrip().startswith("{")):
        try:
            return parse_object(given.encode(errors="replace"), language)
        except CommandError as error:
            raise CommandError(f"--{name.removesuffix('_play')}: {error}") from None
    return given


def _merge(body: Json, path: list[str], value: object) -> None:
    name, *rest = path
    if rest:
        value = {rest[0]: value}
    held = body.get(name)
    if name in _MERGED and isinstance(held, dict) and isinstance(value, dict):
        value = held | value
    body[name] = value
