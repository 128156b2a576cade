"""The `doudizhu` command. Nothing heavy is imported until the arguments have been read."""

import os
import sys
from argparse import Namespace
from collections.abc import Sequence
from importlib.util import find_spec

from doudizhu_service.cli.arguments import build_parser
from doudizhu_service.cli.failure import BAD_INPUT, UNAVAILABLE, CommandError
from doudizhu_service.cli.terminal import complaint

_INTERRUPTED = 130
_PIPE_CLOSED = 141


def main(arguments: Sequence[str] | None = None) -> int:
    for stream in (sys.stdout, sys.stderr):
        if reconfigure := getattr(stream, "reconfigure", None):
            reconfigure(errors="backslashreplace")  # a terminal may lack ♠ or 王
    try:
        options = build_parser().parse_args(arguments)
        if options.command == "serve":
            _serve(options)
        elif options.command == "mcp":
            _serve_assistant(options)
        else:
            from doudizhu_service.cli.running import run

            return run(options)
    except CommandError as error:
        print(complaint(str(error)), file=sys.stderr)
        return error.status
    except KeyboardInterrupt:
        return _INTERRUPTED
    except BrokenPipeError:
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())  # for the flush at exit
        return _PIPE_CLOSED
    return 0


def _serve(options: Namespace) -> None:
    from doudizhu_service import server, settings

    try:
        server.serve(options.host, options.port, options.workers)
    except settings.SettingsError as error:
        raise CommandError(str(error), BAD_INPUT) from None


def _serve_assistant(options: Namespace) -> None:
    if find_spec("mcp") is None:
        raise CommandError(
            "the MCP SDK is missing: in the clone, run pip install '.[mcp]'", UNAVAILABLE
        )
    from doudizhu_service.cli.assistant.server import serve

    serve(options)
