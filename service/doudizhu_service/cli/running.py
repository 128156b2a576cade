"""Running a command that makes requests: one of them, or a file's worth."""

import sys
from argparse import Namespace
from itertools import chain

from doudizhu_engine.text import Language, Text
from doudizhu_service.cli.asking import answer, language_of, load_engine
from doudizhu_service.cli.failure import CommandError
from doudizhu_service.cli.files import LINES_SUFFIXES, STANDARD_INPUT, read_records
from doudizhu_service.cli.plays import PlayPrinter
from doudizhu_service.cli.progress import Progress
from doudizhu_service.cli.reports import Reporter
from doudizhu_service.cli.request import overlay, overrides
from doudizhu_service.cli.terminal import as_json, show
from doudizhu_service.problems import Json

_NO_GAME = Text(
    "name a game's JSON file, or pipe one in; see doudizhu review --help",
    "请给出牌局的 JSON 文件，或通过管道传入；详见 doudizhu review --help",
)
_ONLY_ONE = Text(
    "this command takes one request, not JSON Lines", "这个命令只接受一个请求，不接受 JSON Lines"
)


def run(options: Namespace) -> int:
    """Print the answers, and return the exit status."""
    language = language_of(options)
    paths, body = _take_paths(options, language), {}
    records = read_records(paths)
    if first := next(records, None):
        if "jobs" in options and (len(paths) > 1 or first.line or options.jobs):
            from doudizhu_service.cli.batch import answer_all

            return answer_all(chain([first], records), options, language)
        try:
            if next(records, None):
                raise CommandError(_ONLY_ONE.render(language))
            body = first.parse(language)
        except CommandError as error:
            raise CommandError(f"{first.place(language)}: {error}") from None
    body = overlay(options.command, body, overrides(options, language))
    show(_report(body, options, language))
    return 0


def _take_paths(options: Namespace, language: Language) -> list[str]:
    """The files to read. Those among the words of a hand are taken out of it."""
    paths = [options.file] if isinstance(options.file, str) else list(options.file or ())
    paths += getattr(options, "files", ())
    if "jobs" in options and "/hand" in options:
        hand = vars(options)["/hand"]
        paths += [word for word in hand if word.lower().endswith((".json", *LINES_SUFFIXES))]
        vars(options)["/hand"] = [word for word in hand if word not in paths]
    if paths.count(STANDARD_INPUT) > 1:
        text = Text("standard input can be read only once", "标准输入只能读一次")
        raise CommandError(text.render(language))
    if not paths and options.command == "review":
        if sys.stdin is None or sys.stdin.isatty():
            raise CommandError(_NO_GAME.render(language))
        return [STANDARD_INPUT]
    return paths


def _report(body: Json, options: Namespace, language: Language) -> str:
    with Progress(language) as progress:
        if options.url is not None:
            progress.show(Text("waiting for the server", "正在等待服务器"))
        reply = answer(options.command, body, options.url, language, lambda: load_engine(progress))
    if options.json:
        return as_json(reply, indent=2)
    return Reporter(language, PlayPrinter(body)).report(options.command, reply)
