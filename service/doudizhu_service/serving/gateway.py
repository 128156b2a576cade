"""Between gunicorn's event loop and the application's threads, so that no client holds a thread."""

import asyncio
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from io import BytesIO
from time import monotonic
from typing import Any

from a2wsgi.wsgi import build_environ
from werkzeug import Response

from doudizhu_service import limits
from doudizhu_service.serving.caller import CALLER, Caller
from doudizhu_service.serving.connections import IDLE, TRANSFER, Connections
from doudizhu_service.serving.pacing import Pacer

HEADER_BYTES = 64 * 1024
BODY_SECONDS = 10.0
_TURNS = 2  # requests at work in a worker without a slot; more would only contend for the GIL
_PROBES = ("/healthz", "/readyz", "/metrics")


class _Reply(Response):
    default_mimetype = None  # a 304 has no type, and must not gain one


class Gateway:
    """An ASGI application. `wsgi` gets whole requests, and its replies are sent once complete.

    A streaming adapter would hold a thread for a slow sender, and switch threads for each message.
    """

    def __init__(self, wsgi: Any, searches: int) -> None:
        """`searches` is how many may hold or await a slot, each in a thread."""
        self.connections = Connections()
        self._wsgi, self._threads = wsgi, ThreadPoolExecutor(searches + _TURNS)
        self._turns = asyncio.Semaphore(_TURNS)
        self._probe_thread = ThreadPoolExecutor(1)  # so that probes queue behind nothing else
        self._refusals = Pacer()

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        if scope["type"] != "http":
            return
        client, caller = tuple(scope["client"] or ()), Caller()
        self.connections.wait_for(client, TRANSFER)
        body, whole = await _read_body(scope, receive)
        self.connections.wait_for(client, None)
        if whole:  # all that can still be received is the client's leaving
            leaving = asyncio.ensure_future(receive())
            leaving.add_done_callback(lambda _: caller.gone.set_result(None))
        answer = partial(self._answer, scope, body, whole, caller)
        reply = await self._in_turn(scope, caller, answer)
        if caller.refused:
            await asyncio.sleep(self._refusals.delay(monotonic()))
        self.connections.wait_for(client, TRANSFER)
        if whole:
            leaving.cancel()
        else:
            reply.headers["Connection"] = "close"
        headers = [(name.lower().encode(), text.encode("latin-1")) for name, text in reply.headers]
        await send({"type": "http.response.start", "status": reply.status_code, "headers": headers})
        await send({"type": "http.response.body", "body": reply.get_data()})
        self.connections.wait_for(client, IDLE)
        # Closing on unread bytes would reset the connection, and lose the reply.
        while not whole and (await receive()).get("more_body"):
            pass

    async def _in_turn(self, scope: Any, caller: Caller, run: Callable[[], Response]) -> Response:
        """A crowd waits here, where it costs the loop nothing and so cannot delay a probe."""
        loop = asyncio.get_running_loop()
        if scope["path"] in _PROBES:
            return await loop.run_in_executor(self._probe_thread, run)
        async with self._turns:
            reply = loop.run_in_executor(self._threads, run)
            ends: list[asyncio.Future[Any]] = [reply, asyncio.wrap_future(caller.searching)]
            await asyncio.wait(ends, return_when=asyncio.FIRST_COMPLETED)
        return await reply

    def _answer(self, scope: Any, body: bytes, whole: bool, caller: Caller) -> Response:
        if sum(len(name) + len(value) for name, value in scope["headers"]) > HEADER_BYTES:
            return Response(f"the headers are larger than {HEADER_BYTES} bytes", 431)
        stream: Any = BytesIO(body)
        environ: Any = build_environ(scope, stream)
        # A length beyond the bytes given tells the application that the body broke off.
        length = len(body) if whole else max(_stated_length(scope), len(body) + 1)
        environ |= {"CONTENT_LENGTH": str(length), "HTTP_TRANSFER_ENCODING": "identity"}
        CALLER.set(caller)
        return _Reply.from_app(self._wsgi, environ, buffered=True)


async def _read_body(scope: Any, receive: Any) -> tuple[bytes, bool]:
    """The body, and whether it is whole: not too large, too slow or cut off."""
    body, stated = bytearray(), _stated_length(scope)
    with suppress(TimeoutError):
        async with asyncio.timeout(BODY_SECONDS):
            while max(stated, len(body)) <= limits.BODY_BYTES:
                message = await receive()
                body += message.get("body", b"")
                if not message.get("more_body"):
                    return bytes(body), message["type"] == "http.request"
    return bytes(body), False


def _stated_length(scope: Any) -> int:
    return int(dict(scope["headers"]).get(b"content-length", 0))
