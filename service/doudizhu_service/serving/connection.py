"""One client's connection. All waiting for the client happens here, on the event loop."""

import asyncio
import socket
from contextlib import suppress
from typing import TYPE_CHECKING, Any, Literal

from doudizhu_service.serving.exchange import CHUNKED_BYTES, Exchange

if TYPE_CHECKING:
    from doudizhu_service.serving.worker import Worker

Phase = Literal["idle", "receiving", "sending", "closing"]

# How long a client gets for the whole of each phase.
SECONDS: dict[Phase, float] = {
    "idle": 75,  # longer than a balancer's idle timeout, so that it hangs up first
    "receiving": 10,
    "sending": 60,
    "closing": 10,
}
# And once the server is stopping. The little that is left lets a request on its way arrive.
STOPPING_SECONDS: dict[Phase, float] = {
    "idle": 0.25,
    "receiving": 2,
    "sending": 60,
    "closing": 0.5,
}


class Connection(asyncio.Protocol):
    def __init__(self, worker: "Worker") -> None:
        self.waiting_since: float | None = None  # for the client; None while it waits for us
        self.unsent = 0  # bytes of a reply that the client is slow to take
        self._worker, self._loop = worker, asyncio.get_running_loop()
        self._transport: asyncio.Transport
        self._received = bytearray()
        self._exchange: Exchange | None = None
        self._phase: Phase = "idle"
        self._deadline = 0.0
        self._changed = asyncio.Event()
        self._ended = False  # no more bytes will come

    async def serve(self, sock: socket.socket, client: Any) -> None:
        with sock, suppress(OSError):
            server = sock.getsockname()
            sock.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
            self._transport, _ = await self._loop.connect_accepted_socket(lambda: self, sock)
            try:
                self._transport.set_write_buffer_limits(0)
                while await self._answer(Exchange(self._worker, client, server)):
                    pass
            finally:
                self._hang_up()
                self._transport.abort()

    def drop(self) -> None:
        """Give up on a client that is being waited for."""
        self._transport.abort()

    def hurry(self) -> None:
        """The server is stopping."""
        started = self._loop.time() if self._phase != "idle" else self.waiting_since or 0
        self._deadline = min(self._deadline, started + STOPPING_SECONDS[self._phase])
        self._changed.set()

    def data_received(self, data: bytes) -> None:
        if self._phase != "closing":
            self._received += data
            if len(self._received) > CHUNKED_BYTES:
                self._transport.pause_reading()
            self._changed.set()

    def eof_received(self) -> bool:
        self._hang_up()
        return True  # the client may only have closed its sending half

    def connection_lost(self, exc: Exception | None) -> None:
        self._hang_up()

    def resume_writing(self) -> None:
        self._changed.set()

    async def _answer(self, exchange: Exchange) -> bool:
        """One request. False if the connection is to close."""
        self._exchange = exchange
        if not await self._receive(exchange):
            return False
        self.waiting_since = None
        if self._ended:
            self._hang_up()
        if exchange.request is not None:
            rest = await self._loop.run_in_executor(self._worker.threads, exchange.answer)
            self._received[:0] = rest
        if exchange.caller.refused:
            await asyncio.sleep(self._worker.refusals.delay(self._loop.time()))
        if not await self._send(exchange.reply):
            return False
        if not exchange.keep_open:
            await self._linger()
        return exchange.keep_open

    async def _receive(self, exchange: Exchange) -> bool:
        """False if there is nothing to answer."""
        self._begin("idle")
        while not self._received.strip(b"\r\n"):
            self._received.clear()
            if not await self._more():
                return False
        self._begin("receiving")
        while not exchange.take(self._received):
            self._write(exchange.reply)
            if not await self._more():
                # The application explains a body that broke off. One cut off by our own stop
                # gets no reply, so that a balancer sends it again.
                if exchange.request is None or self._transport.is_closing():
                    return False
                exchange.cut_short(self._received)
                return bool(self._worker.alive)
        return True

    async def _send(self, reply: bytearray) -> bool:
        self._write(reply)
        self._begin("sending")
        while unsent := self._transport.get_write_buffer_size():
            self.unsent = unsent
            if not (self._worker.can_hold_replies() and await self._change()):
                return False
        self.unsent = 0
        return not self._transport.is_closing()

    async def _linger(self) -> None:
        """Discard what still comes: closing on unread bytes would reset, and lose, the reply."""
        self._begin("closing")
        self._transport.write_eof()
        while await self._more():
            pass

    def _write(self, reply: bytearray) -> None:
        if reply and not self._transport.is_closing():
            self._transport.write(bytes(reply))
        reply.clear()

    def _begin(self, phase: Phase) -> None:
        self._phase, self.waiting_since = phase, self._loop.time()
        allowed = SECONDS if self._worker.alive else STOPPING_SECONDS
        self._deadline = self.waiting_since + allowed[phase]

    async def _more(self) -> bool:
        """Wait for bytes. False if none will come in time."""
        self._transport.resume_reading()
        return not self._ended and await self._change()

    async def _change(self) -> bool:
        """Wait for anything to happen. False if the phase's time is up."""
        if self._loop.time() >= self._deadline:
            return False
        self._changed.clear()
        timer = self._loop.call_at(self._deadline, self._changed.set)
        await self._changed.wait()
        timer.cancel()
        return True

    def _hang_up(self) -> None:
        self._ended = True
        self._changed.set()
        if self._exchange and not self._exchange.caller.gone.done():
            self._exchange.caller.gone.set_result(None)
