"""Between gunicorn's event loop and the application's threads, so that no client holds a thread."""

import asyncio
from contextlib import suppress
from time import monotonic
from typing import Any

from a2wsgi import WSGIMiddleware

from doudizhu_service import limits
from doudizhu_service.serving.caller import CALLER, Caller
from doudizhu_service.serving.connections import IDLE, TRANSFER, Connections
from doudizhu_service.serving.pacing import Pacer

HEADER_BYTES = 64 * 1024
BODY_SECONDS = 10.0
_FRAMING = (b"content-length", b"transfer-encoding")
_PROBES = ("/healthz", "/readyz", "/metrics")


class Gateway:
    """An ASGI application. `wsgi` gets whole requests, and its replies are sent once complete."""

    def __init__(self, wsgi: Any, threads: int) -> None:
        self.connections = Connections()
        self._app: Any = WSGIMiddleware(wsgi, threads)
        self._probes: Any = WSGIMiddleware(wsgi, 1)  # so that they queue behind nothing else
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
        reply = await self._answer(scope, body, whole, caller)
        if caller.refused:
            await asyncio.sleep(self._refusals.delay(monotonic()))
        self.connections.wait_for(client, TRANSFER)
        if whole:
            leaving.cancel()
        else:
            reply[0]["headers"].append((b"connection", b"close"))
        for message in reply:
            await send(message)
        self.connections.wait_for(client, IDLE)
        # Closing on unread bytes would reset the connection, and lose the reply.
        while not whole and (await receive()).get("more_body"):
            pass

    async def _answer(self, scope: Any, body: bytes, whole: bool, caller: Caller) -> list[Any]:
        if sum(len(name) + len(value) for name, value in scope["headers"]) > HEADER_BYTES:
            start = {"type": "http.response.start", "status": 431, "headers": []}
            return [start, {"type": "http.response.body"}]
        # A length beyond the bytes given tells the application that the body broke off.
        length = len(body) if whole else max(_stated_length(scope), len(body) + 1)
        headers = [header for header in scope["headers"] if header[0] not in _FRAMING]
        headers.append((b"content-length", b"%d" % length))
        reply: list[Any] = []

        async def give() -> Any:
            return {"type": "http.request", "body": body}

        async def keep(message: Any) -> None:
            reply.append(message)

        CALLER.set(caller)
        app = self._probes if scope["path"] in _PROBES else self._app
        await app(scope | {"headers": headers}, give, keep)
        return reply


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
