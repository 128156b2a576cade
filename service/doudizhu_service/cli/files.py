"""The requests in files. A file is one JSON object, or JSON Lines."""

import io
import json
import sys
from collections.abc import Iterable, Iterator
from itertools import chain
from typing import Any, NamedTuple, TextIO

from doudizhu_engine.text import Language, Text
from doudizhu_service import limits
from doudizhu_service.cli.failure import CommandError
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.schemas.parsing import not_json, parse_json

STANDARD_INPUT = "-"
LINES_SUFFIXES = (".jsonl", ".ndjson")
_LONGEST = limits.BODY_BYTES * 4  # characters in one request, with room for its layout


class Record(NamedTuple):
    """One request as it was read, or the `fault` that kept a file from being read."""

    path: str
    line: int | None  # None for a whole file
    text: str = ""
    fault: Text | None = None

    def place(self, language: Language) -> str:
        piped = Text("standard input", "标准输入").render(language)
        name = piped if self.path == STANDARD_INPUT else self.path
        where = Text(f"{name}, line {self.line}", f"{name} 第 {self.line} 行")
        return name if self.line is None else where.render(language)

    def parse(self, language: Language) -> Json:
        if self.fault is not None:
            raise CommandError(self.fault.render(language))
        if len(self.text) > _LONGEST:
            text = Text(f"larger than {_LONGEST} characters", f"超过了 {_LONGEST} 个字符")
            raise CommandError(text.render(language))
        return parse_object(self.text.encode(errors="surrogateescape"), language)


def parse_object(data: bytes, language: Language) -> Json:
    try:
        parsed = parse_json(data)
    except ProblemError as error:
        raise CommandError(error.detail(language)) from None
    if isinstance(parsed, list) and parsed and isinstance(parsed[0], dict):
        en = "must be a JSON object, not a list: write several requests one a line"
        raise CommandError(
            Text(en, "应为 JSON 对象，不是列表：多个请求请每行写一个").render(language)
        )
    if not isinstance(parsed, dict):
        raise CommandError(Text("must be a JSON object", "应为 JSON 对象").render(language))
    return parsed


def read_records(paths: Iterable[str]) -> Iterator[Record]:
    """At least one record for each file. Only one is in memory at a time."""
    for path in paths:
        try:
            with _open(path) as file:
                yield from _records(path, _lines(file))
        except OSError as error:
            yield Record(path, None, fault=Text(str(error.strerror), str(error.strerror)))
        except UnicodeError:
            problem = not_json("its encoding is broken; save it as UTF-8", "编码有误，请改用 UTF-8")
            yield Record(path, None, fault=problem.causes[0].text)


def _open(path: str) -> TextIO:
    """Bytes that are not UTF-8 get through, to be refused with the line that they are in."""
    piped = path == STANDARD_INPUT
    raw: Any = getattr(sys.stdin.buffer, "raw", sys.stdin.buffer) if piped else io.FileIO(path)
    data = io.BufferedReader(raw)
    return io.TextIOWrapper(data, json.detect_encoding(data.peek(4)[:4]), "surrogateescape")


def _lines(file: TextIO) -> Iterator[str]:
    """Of a line that is too long, only enough is kept to show that."""
    while line := file.readline(_LONGEST + 1):
        yield line
        while line and not line.endswith("\n"):
            line = file.readline(_LONGEST)


def _records(path: str, lines: Iterator[str]) -> Iterator[Record]:
    """A file is JSON Lines by its name, or if one of several lines is a whole request."""
    head, size, filled, has_request = [], 0, 0, False
    named = path.lower().endswith(LINES_SUFFIXES)
    for line in lines:
        head.append(line)
        size, filled = size + min(len(line), _LONGEST // 4), filled + bool(line.strip())
        named = named and line.strip() not in ("[", "{")  # unless it is laid out over lines
        has_request = has_request or _is_request(line)
        if (named and filled) or (has_request and filled > 1):
            for number, text in enumerate(chain(head, lines), 1):
                if text.strip() or len(text) > _LONGEST:
                    yield Record(path, number, text.rstrip("\n"))
            return
        if size > _LONGEST:
            break
    yield Record(path, None, "".join(head))


def _is_request(line: str) -> bool:
    """A line of a request that is laid out can be an object too, but with other fields."""
    try:
        return (
            not parse_object(line.encode(errors="replace"), "en")
            .keys()
            .isdisjoint(("hand", "hands", "table"))
        )
    except CommandError:
        return False
