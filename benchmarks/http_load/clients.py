"""Putting load on a server: with wrk where the rate matters, and from threads elsewhere."""

import http.client
import re
import subprocess
import tempfile
import threading
import time
from collections import Counter
from collections.abc import Iterator, Sequence
from contextlib import closing, contextmanager
from itertools import cycle
from pathlib import Path
from typing import NamedTuple

from benchmarks.http_load.servers import Running
from benchmarks.http_load.traffic import Request

FAILED = 0  # in place of a status, when no response came

_SCRIPT = Path(__file__).with_name("replay.lua")


class Outcome(NamedTuple):
    started: float
    seconds: float
    status: int
    media_type: str = ""
    body: bytes = b""


def send(connection: http.client.HTTPConnection, request: Request) -> Outcome:
    """One request, never retried."""
    body, started = request.encoded(), time.monotonic()
    try:
        connection.request("POST", request.path, body)
        response = connection.getresponse()
        answer = response.status, response.headers.get_content_type(), response.read()
    except (OSError, http.client.HTTPException):
        connection.close()
        return Outcome(started, time.monotonic() - started, FAILED)
    return Outcome(started, time.monotonic() - started, *answer)


@contextmanager
def threaded_load(
    server: Running, requests: Sequence[Request], clients: int
) -> Iterator[list[Outcome]]:
    """Clients that connect anew for each request until the block ends. The list fills meanwhile."""
    outcomes: list[Outcome] = []
    stop = threading.Event()

    def client(number: int) -> None:
        for request in cycle(requests[number::clients]):
            if stop.is_set():
                return
            with closing(server.connect()) as connection:
                outcomes.append(send(connection, request)._replace(body=b""))

    threads = [threading.Thread(target=client, args=(number,)) for number in range(clients)]
    for thread in threads:
        thread.start()
    try:
        yield outcomes
    finally:
        stop.set()
        for thread in threads:
            thread.join()


def wrk(
    server: Running, requests: Sequence[Request], connections: int, seconds: int
) -> Counter[int]:
    """Cycle through `requests` on kept-alive connections, and count the responses by status."""
    with tempfile.NamedTemporaryFile("w") as lines:
        lines.writelines(f"{one.path} {one.encoded().decode()}\n" for one in requests)
        lines.flush()
        options = ["-t1", f"-c{connections}", f"-d{seconds}s", "--timeout=30s", f"-s{_SCRIPT}"]
        command = ["wrk", *options, server.url, "--", lines.name]
        report = subprocess.run(command, capture_output=True, text=True, check=True).stdout
    found = re.findall(r"^status (\d+) (\d+)$", report, re.MULTILINE)
    return +Counter({int(status): int(times) for status, times in found})
