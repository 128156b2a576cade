"""Serving the tools on standard input and output."""

import json
from argparse import Namespace
from collections.abc import Callable
from functools import partial
from threading import Thread
from typing import Any

import anyio
import anyio.to_process
from mcp import MCPError, types
from mcp.server import Server
from mcp.server.stdio import stdio_server

from doudizhu_client import __version__
from doudizhu_engine import advice
from doudizhu_engine.errors import quote
from doudizhu_service.cli.asking import answer, language_of
from doudizhu_service.cli.assistant.tools import INSTRUCTIONS, TOOLS
from doudizhu_service.cli.failure import CommandError
from doudizhu_service.problems import Json
from doudizhu_service.serving.caller import CALLER, Caller
from doudizhu_service.serving.cpus import usable_cpus

_HARMLESS = types.ToolAnnotations(read_only_hint=True, open_world_hint=False)


def serve(options: Namespace) -> None:
    """The engine loads meanwhile, since a first compile takes longer than a handshake may."""
    loading = Thread(target=lambda: advice.warm_up(), daemon=True)
    remote = options.url is not None
    if not remote:
        loading.start()
    prepare = None if remote else loading.join
    ask = partial(answer, url=options.url, language=language_of(options), prepare=prepare)

    async def run() -> None:
        server = build_server(ask, remote)
        async with stdio_server() as (incoming, outgoing):
            await server.run(incoming, outgoing, server.create_initialization_options())

    anyio.run(run)


def build_server(ask: Callable[[str, Json], Json], remote: bool = False) -> Server[Any]:
    """`ask` answers a route's request, and a cancelled call stops its search.

    A `remote` search stops when its connection closes. `requests` cannot be interrupted, so it runs
    in a process that can be killed.
    """
    run: Any = partial(anyio.to_thread.run_sync, abandon_on_cancel=True)
    if remote:
        run = partial(anyio.to_process.run_sync, cancellable=True)
    searches = anyio.CapacityLimiter(usable_cpus())

    async def list_tools(*_: object) -> types.ListToolsResult:
        return types.ListToolsResult(
            tools=[
                types.Tool(
                    name=name,
                    description=tool.about,
                    input_schema=tool.input_schema(),
                    annotations=_HARMLESS,
                )
                for name, tool in TOOLS.items()
            ]
        )

    async def call_tool(_: object, call: types.CallToolRequestParams) -> types.CallToolResult:
        if (tool := TOOLS.get(call.name)) is None:
            known = ", ".join(TOOLS)
            raise MCPError(
                types.INVALID_PARAMS, f"no tool is named {quote(call.name)}: use {known}"
            )
        limiter = searches if tool.operation.searches else None
        caller = Caller()
        CALLER.set(caller)
        try:
            reply = await run(ask, call.name, call.arguments or {}, limiter=limiter)
        except CommandError as error:
            return types.CallToolResult(content=[types.TextContent(text=str(error))], is_error=True)
        finally:
            caller.gone.set_result(None)
        text = json.dumps(tool.digest(reply), ensure_ascii=False, separators=(",", ":"))
        return types.CallToolResult(content=[types.TextContent(text=text)])

    return Server(
        "doudizhu",
        version=__version__,
        title="Dou Dizhu advisor",
        instructions=INSTRUCTIONS,
        on_list_tools=list_tools,
        on_call_tool=call_tool,
    )
