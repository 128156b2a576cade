"""One request and its reply, in memory. gunicorn parses and writes them, but never waits."""

import re
from typing import Any

from gunicorn.http import wsgi
from gunicorn.http.body import LengthReader
from gunicorn.http.errors import LimitRequestHeaders, NoMoreData, ParseException
from gunicorn.http.message import Request
from gunicorn.http.unreader import IterUnreader

from doudizhu_service import limits
from doudizhu_service.serving.caller import CALLER, Caller

HEAD_BYTES = 64 * 1024
CHUNKED_BYTES = 4 * limits.BODY_BYTES  # a chunked body with its framing

_CHUNK_SIZE = re.compile(rb"([0-9A-Fa-f]{1,15})(?:[ \t;].*)?\r\n")


class _Request(Request):  # type: ignore[misc]
    def should_close(self) -> bool:
        """Say so in the reply if a broken body hides where the next request starts."""
        return bool(self.body.failed or super().should_close())


class Exchange:
    """Feed it with `take` until that says the request is whole, then call `answer`."""

    def __init__(self, worker: Any, client: Any, server: Any) -> None:
        self.caller = Caller()
        self.request: Any = None  # once its head has come
        self.reply = bytearray()  # what is to be sent
        self.keep_open = True
        self._worker, self._client, self._server = worker, client, server
        self._next_chunk = 0

    def take(self, received: bytearray) -> bool:
        """Move the request out of `received` as it arrives. True when there is no more to wait for.

        A request that is malformed or over a limit is answered as it stands, and ends the
        connection.
        """
        if self.request is None:
            try:
                self._take_head(received)
            except NoMoreData:
                return False
            except Exception as error:
                self._fail(error)
                return True
        reader = self.request.body.reader
        if not isinstance(reader, LengthReader):
            done = self._has_all_chunks(received)
        elif reader.length > limits.BODY_BYTES:
            done, self.keep_open = True, False
        else:
            done = len(received) >= reader.length
        if done:
            self.request.unreader.unread(received)
            received.clear()
        elif self.request._expected_100_continue:
            self.reply += b"HTTP/1.1 100 Continue\r\n\r\n"
        self.request._expected_100_continue = False
        return done

    def cut_short(self, received: bytearray) -> None:
        """The rest of the body will not come."""
        self.request.unreader.unread(received)
        self.keep_open = False

    def answer(self) -> bytes:
        """Run the application, in a thread. Returns the bytes that followed the request."""
        request = self.request
        CALLER.set(self.caller)
        try:
            response, environ = wsgi.create(
                request, self, self._client, self._server, self._worker.cfg
            )
            environ["wsgi.multithread"] = True
            parts = self._worker.wsgi(environ, response.start_response)
            try:
                if not (self.keep_open and self._worker.keeps_connections):
                    response.force_close()
                for part in parts:
                    response.write(part)
                response.close()
            finally:
                if hasattr(parts, "close"):
                    parts.close()
        except Exception as error:
            self._fail(error)
            return b""
        self.keep_open = not response.should_close() and self._skip_body()
        return bytes(request.unreader.take_buffered())

    def sendall(self, data: bytes) -> None:
        """With `gettimeout`, this stands in for the socket that gunicorn writes to."""
        self.reply += data

    def gettimeout(self) -> float:
        return 0.0

    def _take_head(self, received: bytearray) -> None:
        unreader = IterUnreader([bytes(received[:HEAD_BYTES])])
        try:
            self.request = _Request(self._worker.cfg, unreader, self._client)
        except NoMoreData:
            if len(received) < HEAD_BYTES:
                raise
            raise LimitRequestHeaders(f"more than {HEAD_BYTES} bytes") from None
        received[:HEAD_BYTES] = unreader.take_buffered()

    def _has_all_chunks(self, received: bytearray) -> bool:
        """Only hops from size to size. The body is decoded and checked when it is read."""
        while (line := _CHUNK_SIZE.match(received, self._next_chunk)) and (
            size := int(line[1], 16)
        ):
            self._next_chunk = line.end() + size + 2
        if line and received.find(b"\r\n\r\n", line.end() - 2) >= 0:
            return True
        malformed = not line and received.find(b"\n", self._next_chunk) >= 0
        self.keep_open = not malformed and len(received) < CHUNKED_BYTES
        return not self.keep_open

    def _skip_body(self) -> bool:
        try:
            self.request.body.read()
        except (OSError, ParseException):
            return False
        return True

    def _fail(self, error: Exception) -> None:
        self.reply.clear()
        self.keep_open = False
        self._worker.handle_error(self.request, self, self._client, error)
