"""The `doudizhu` command."""

import argparse
import sys
from collections.abc import Sequence
from importlib.metadata import version


def main(arguments: Sequence[str] | None = None) -> int:
    parser = argparse.ArgumentParser(prog="doudizhu", description="A Dou Dizhu advisor.")
    parser.add_argument("--version", action="version", version=version("doudizhu-advisor"))
    commands = parser.add_subparsers(required=True, metavar="COMMAND")
    serve = commands.add_parser("serve", help="run the HTTP service")
    serve.add_argument("--host", help="the address to listen on (default: 127.0.0.1)")
    serve.add_argument("--port", type=int, help="the port, or 0 for any free one (default: 8000)")
    serve.add_argument("--workers", type=int, help="worker processes (default: one a CPU)")
    options = parser.parse_args(arguments)

    from doudizhu_service import server, settings

    try:
        server.serve(options.host, options.port, options.workers)
    except settings.SettingsError as error:
        print(f"doudizhu: {error}", file=sys.stderr)
        return 2
    except KeyboardInterrupt:
        return 130
    return 0
