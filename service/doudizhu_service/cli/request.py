"""The API request that a command line stands for."""

import sys
from argparse import Namespace
from typing import Any

from doudizhu_engine.text import Language, Text
from doudizhu_service import limits
from doudizhu_service.cli.arguments import NOT_KNOWN, words
from doudizhu_service.cli.failure import CommandError
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.schemas.parsing import parse_json

_STANDARD_INPUT = "-"
_FILE_BYTES = 4 * limits.BODY_BYTES  # the largest request, in the widest encoding
_MERGED = ("table", "search", "rules")
_TAKE_OBJECTS = ("rules", "notation", "last_play", "history", "selected", "consider")

_NO_GAME = Text(
    "name a game's JSON file, or pipe one in; see doudizhu review --help",
    "请给出牌局的 JSON 文件，或通过管道传入；详见 doudizhu review --help",
)


def build_request(options: Namespace, language: Language) -> Json:
    """The file's fields, if there is a file, with the options laid over them."""
    path = options.file
    if path is None and options.command == "review":
        if sys.stdin is None or sys.stdin.isatty():
            raise CommandError(_NO_GAME.render(language))
        path = _STANDARD_INPUT
    body = {} if path is None else _read_file(path, language)
    for pointer, value in sorted(vars(options).items()):  # so that /table precedes its fields
        if pointer.startswith("/") and value not in (None, []):
            _merge(body, pointer.split("/")[1:], _value(pointer, value, language))
    return body


def _value(pointer: str, given: Any, language: Language) -> object:
    if pointer == "/hand":
        return " ".join(given)
    if pointer == "/table/calls":
        return words(" ".join(given))
    if pointer == "/table/shown":
        return [None if cards.strip() in NOT_KNOWN else cards for cards in given]
    name = pointer.rpartition("/")[2]
    if name in _TAKE_OBJECTS and isinstance(given, list):
        turns = [_value(pointer, turn, language) for turn in given]
        whole_log = name == "history" and len(turns) == 1 and isinstance(turns[0], str)
        return turns[0] if whole_log and given[0].strip() else turns
    if name == "table" or (name in _TAKE_OBJECTS and given.lstrip().startswith("{")):
        flag = "--" + name.removesuffix("_play")
        return _parse_object(given.encode(errors="replace"), flag, language)
    return given


def _merge(body: Json, path: list[str], value: object) -> None:
    name, *rest = path
    if rest:
        value = {rest[0]: value}
    held = body.get(name)
    if name in _MERGED and isinstance(held, dict) and isinstance(value, dict):
        value = held | value
    body[name] = value


def _read_file(path: str, language: Language) -> Json:
    name = Text("standard input", "标准输入").render(language) if path == _STANDARD_INPUT else path
    try:
        if path == _STANDARD_INPUT:
            data = sys.stdin.buffer.read(_FILE_BYTES + 1)
        else:
            with open(path, "rb") as file:
                data = file.read(_FILE_BYTES + 1)
    except OSError as error:
        raise CommandError(f"{name}: {error.strerror}") from None
    if len(data) > _FILE_BYTES:
        text = Text(f"larger than {_FILE_BYTES} bytes", f"超过了 {_FILE_BYTES} 字节")
        raise CommandError(f"{name}: {text.render(language)}")
    return _parse_object(data, name, language)


def _parse_object(data: bytes, source: str, language: Language) -> Json:
    try:
        parsed = parse_json(data)
    except ProblemError as error:
        raise CommandError(f"{source}: {error.detail(language)}") from None
    if not isinstance(parsed, dict):
        text = Text("must be a JSON object", "应为 JSON 对象")
        raise CommandError(f"{source}: {text.render(language)}")
    return parsed
