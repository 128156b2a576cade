"""Slow, rude and many clients, against real workers."""

import json
import os
import shutil
import signal
import socket
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing, contextmanager, suppress
from http.client import HTTPResponse
from pathlib import Path
from random import Random
from tempfile import TemporaryDirectory

import pytest
import requests

from benchmarks.http_load import servers
from benchmarks.http_load.servers import wait_until
from doudizhu_service import limits
from doudizhu_service.serving.gateway import HEADER_BYTES
from tests.service.test_server import metric

# No limit of time can pass in a test unless the test lowers it. A solve runs until it is stopped.
PROGRAM = """
import resource, sys
from doudizhu_engine import advice
from doudizhu_engine.solver import driver
from doudizhu_service import limits
from doudizhu_service.cli import main
from doudizhu_service.serving import connections, gateway, slots
from tests.service.endless import solve_until_stopped
advice.warm_up = driver.reserve = lambda _: None
advice.solve = solve_until_stopped
limits.TIME_MS = 600_000
connections.FIRST_HEADERS = connections.Patience(600, 2)
gateway.BODY_SECONDS = 600
{setup}
sys.exit(main(["serve", "--port={port}", "--workers=1"]))
"""
BODY = b'{"cards": "33"}'
POST = b"POST /v1/classify HTTP/1.1\r\nHost: test\r\n"
SIZED = POST + b"Content-Length: %d\r\n\r\n" % len(BODY)
CHUNKED = POST + b"Transfer-Encoding: chunked\r\n\r\n"
WHOLE = [
    SIZED + BODY,
    CHUNKED + b"2;note=1\r\n%s\r\nD\r\n%s\r\n0\r\n\r\n" % (BODY[:2], BODY[2:]),
    CHUNKED + b"f\r\n%s\r\n000\r\nTrailing: yes\r\n\r\n" % BODY,
]
UNFINISHED = [b"", POST, SIZED + BODY[:5], CHUNKED + b"f\r\n{"]
ENDLESS = {"hands": ["3355K", "44A"], "search": {"time_ms": 600_000}}
LARGE_FILE = b"GET /docs/swagger-ui-bundle.js HTTP/1.1\r\nHost: test\r\n\r\n"


@contextmanager
def running(setup="", **variables):
    port = servers.free_port()
    command = [sys.executable, "-c", PROGRAM.format(setup=setup, port=port)]
    with servers.run(command, port, variables) as server:
        yield server
        server.process.send_signal(signal.SIGINT)
        assert server.process.wait(30) == 0
        assert "Traceback" not in server.stderr.read_text()


@pytest.fixture(scope="module")
def server():
    with running() as started:
        yield started


def connect(server, sent=b""):
    connection = socket.create_connection((servers.HOST, server.port), timeout=30)
    connection.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    connection.sendall(sent)
    return connection


def reply(connection):
    """The status, the Connection header and the body. It reads no further than their end."""
    response = HTTPResponse(connection)
    response.fp = connection.makefile("rb", buffering=1)
    with response:
        response.begin()
        return response.status, response.headers["Connection"], response.read()


def is_closed(connection):
    with suppress(ConnectionResetError):
        return connection.recv(1) == b""
    return True


def is_healthy(server):
    return requests.get(f"{server.url}/healthz", timeout=30).status_code == 200


def test_requests_cut_anywhere_and_pipelined_are_all_answered(server):
    random = Random(0)
    with connect(server) as connection:
        for _ in range(25):
            sent = [random.choice(WHOLE) + random.choice([b"", b"\r\n"]) for _ in range(3)]
            stream = b"".join(sent)
            cuts = sorted(random.sample(range(len(stream)), 3))
            for start, end in zip([0, *cuts], [*cuts, None], strict=True):
                connection.sendall(stream[start:end])
                assert is_healthy(server)  # which lets the worker see each piece alone
            for _ in sent:
                status, kept, body = reply(connection)
                assert (status, kept, json.loads(body)["play"]["type"]) == (200, None, "pair")


def test_an_unread_body_is_not_taken_for_a_request(server):
    with connect(server, b"".join(WHOLE).replace(b"classify", b"nothing") + WHOLE[0]) as connection:
        assert [reply(connection)[0] for _ in range(4)] == [404, 404, 404, 200]


def test_a_client_that_asks_first_is_told_to_continue(server):
    with connect(server, SIZED[:-2] + b"Expect: 100-continue\r\n\r\n") as connection:
        assert connection.recv(100) == b"HTTP/1.1 100 Continue\r\n\r\n"
        connection.sendall(BODY)
        assert reply(connection)[0] == 200


@pytest.mark.parametrize(
    ("sent", "status"),
    [
        (POST + b"Content-Length: %d\r\n\r\n" % (limits.BODY_BYTES + 1), 413),
        (POST + b"Content-Length: 5000000\r\n\r\n" + b" " * 5_000_000, 413),
        (CHUNKED + b"fffffff\r\n" + b" " * 1_000_000, 413),
        (CHUNKED + b"zz\r\n", 400),
        (CHUNKED + b"2\r\n{}..0\r\n\r\n", 400),
        (POST + b"Name: %s\r\n\r\n" % (b"x" * HEADER_BYTES), 431),
        (b"nonsense\r\n", 400),
    ],
    ids=["stated", "sent", "chunked", "bad size", "bad chunk", "headers", "not HTTP"],
)
def test_a_reply_that_ends_the_connection_says_so(server, sent, status):
    with connect(server, sent) as connection:
        assert reply(connection)[:2] == (status, "close")


@pytest.mark.parametrize(
    ("sizes", "status"), [([9000], 200), ([HEADER_BYTES - 100], 200), ([4000] * 17, 431)]
)
def test_headers_are_limited_only_in_all(server, sizes, status):
    headers = b"".join(b"Name: %s\r\n" % (b"x" * size) for size in sizes)
    with connect(server, SIZED[:-2] + headers + b"\r\n" + BODY) as connection:
        assert reply(connection)[0] == status


@pytest.mark.parametrize("target", ["/healthz?牌=é", "/牌", "/%ff%00", "//healthz"])
def test_odd_targets_are_no_fault_of_ours(server, target):
    with connect(server, f"GET {target} HTTP/1.1\r\nHost: test\r\n\r\n".encode()) as connection:
        assert reply(connection)[0] < 500


@pytest.mark.parametrize(
    "line", [b"Authorization Bearer sesame", b"X-API-Key : sesame", b"Name: 1\r\n sesame"]
)
def test_a_mistyped_header_is_not_logged(server, line):
    with connect(server, POST + line + b"\r\n\r\n") as connection:
        assert reply(connection)[0] == 400
    assert is_healthy(server)
    assert "sesame" not in server.stderr.read_text() + server.stdout.read_text()


@pytest.mark.parametrize("chunked", [False, True])
def test_the_request_after_a_413_succeeds(server, chunked):
    large = b" " * (limits.BODY_BYTES + 1)
    with closing(server.connect()) as connection:
        for body, status in ((large, 413), (BODY, 200)):
            connection.request("POST", "/v1/classify", iter([body]) if chunked else body)
            with connection.getresponse() as response:
                assert (response.status, bool(response.read())) == (status, True)


@pytest.mark.parametrize(
    "sent",
    [*UNFINISHED, b"GET /healthz HTTP/1.0\r\n\r\n", LARGE_FILE * 4],
    ids=["silent", "head", "body", "chunk", "slow to hang up", "slow to read"],
)
def test_more_slow_clients_than_threads_block_nobody(server, sent):
    with ExitStack() as stack:
        for _ in range(80):
            stack.enter_context(connect(server, sent))
        assert is_healthy(server)
        assert requests.post(f"{server.url}/v1/classify", data=BODY, timeout=30).ok


def test_the_time_limits_are_for_all_the_headers_and_the_whole_body():
    setup = "connections.FIRST_HEADERS = connections.Patience(1, 1); gateway.BODY_SECONDS = 0.3"
    with running(setup) as server:
        with connect(server, POST + b"Name: ") as connection, pytest.raises(ConnectionError):
            wait_until(lambda: connection.sendall(b"x"))
        with connect(server, SIZED + b"{") as connection:
            status, kept, body = reply(connection)
        assert (status, kept, json.loads(body)["code"]) == (400, "close", "invalid_json")


def test_a_stop_closes_the_port_and_idle_connections_and_finishes_the_rest():
    setup = "gateway.TRANSFER = connections.Patience(600, 600)"
    with running(setup) as server, ExitStack() as stack:
        silent, used, begun = (
            stack.enter_context(connect(server, sent)) for sent in (b"", WHOLE[0], SIZED)
        )
        assert reply(used)[0] == 200
        assert is_healthy(server)
        server.process.terminate()
        assert is_closed(silent)
        assert is_closed(used)
        with pytest.raises(ConnectionRefusedError):
            connect(server)
        begun.sendall(BODY)
        assert reply(begun)[:2] == (200, "close")
        assert server.process.wait(15) == 0


def test_a_request_cut_off_by_a_stop_gets_no_reply_and_so_can_be_sent_again():
    with running() as server, connect(server, SIZED) as connection:
        assert is_healthy(server)
        server.process.terminate()
        assert is_closed(connection)


def searches(server):
    return [metric(server, f"doudizhu_searches_{name}") for name in ("running", "waiting")]


@pytest.mark.usefixtures("compiled")
def test_clients_who_hang_up_free_their_slot_and_places(server):
    body = json.dumps(ENDLESS).encode()
    solve = b"POST /v1/solve HTTP/1.1\r\nHost: test\r\nContent-Length: %d\r\n\r\n" % len(body)
    with connect(server, solve + body):
        wait_until(lambda: searches(server) == [1, 0])
        with connect(server, solve + body), connect(server, solve + body):
            wait_until(lambda: searches(server) == [1, 2])
        wait_until(lambda: searches(server) == [1, 0])
    wait_until(lambda: searches(server) == [0, 0])


@pytest.mark.usefixtures("compiled")
def test_overload_a_killed_worker_and_sigterm():
    with running(DOUDIZHU_SEARCH_QUEUE="0") as server, ThreadPoolExecutor(1) as pool:

        def begin_search(time_ms):
            body = ENDLESS | {"search": {"time_ms": time_ms}}
            search = pool.submit(requests.post, f"{server.url}/v1/solve", json=body)
            wait_until(lambda: searches(server) == [1, 0])
            return search

        doomed = begin_search(60_000)
        busy = requests.post(f"{server.url}/v1/suggest", json={"hand": "345"})
        assert (busy.status_code, busy.headers["Retry-After"]) == (503, "1")
        assert requests.post(f"{server.url}/v1/hints", json={"hand": "345"}).status_code == 200

        os.kill(json.loads(server.stdout.read_text().splitlines()[-1])["pid"], signal.SIGKILL)
        assert isinstance(doomed.exception(), requests.ConnectionError)
        wait_until(lambda: searches(server) == [0, 0])

        in_flight = begin_search(3000)
        server.process.terminate()
        assert in_flight.result().status_code == 200
        assert server.process.wait(30) == 0


def test_probes_do_not_queue_behind_requests():
    setup = """
import os, time
from doudizhu_service.routes.operations import Operation
def run(*_):
    print("began", file=sys.stderr, flush=True)
    while not os.path.exists(os.environ["RELEASE"]):
        time.sleep(0.01)
    return {}
Operation.run = run
"""
    with TemporaryDirectory() as folder, running(setup, RELEASE=f"{folder}/go") as server:
        crowd = [connect(server, WHOLE[0]) for _ in range(40)]
        wait_until(lambda: server.stderr.read_text().count("began") >= 2)
        assert is_healthy(server)
        assert server.stderr.read_text().count("began") == 2  # the rest wait their turn
        Path(folder, "go").touch()
        for connection in crowd:
            with connection:
                assert reply(connection)[0] == 200


def test_stalled_clients_make_room_for_others():
    setup = "resource.setrlimit(resource.RLIMIT_NOFILE, (128, 128))"
    with running(setup) as server, ExitStack() as stack:
        stalled = [stack.enter_context(connect(server, POST)) for _ in range(80)]
        assert is_closed(stalled[0])
        assert is_healthy(server)
        stalled[-1].sendall(WHOLE[0].removeprefix(POST))
        assert reply(stalled[-1])[0] == 200


def test_too_few_open_files_are_reported_at_the_start():
    setup = "resource.setrlimit(resource.RLIMIT_NOFILE, (40, 40))"
    with pytest.raises(RuntimeError, match=r"start:\ndoudizhu: .*ulimit -n\n$"), running(setup):
        pass


def test_counts_outlive_their_worker_and_a_cleared_temporary_folder(tmp_path):
    with running(TMPDIR=str(tmp_path)) as server:
        for answered in (20, 40, 60, 80):  # more workers than there are rows of counts
            with ThreadPoolExecutor(4) as pool:
                list(pool.map(requests.get, [f"{server.url}/v1/rules"] * 20))
            for path in tmp_path.iterdir():
                shutil.rmtree(path)
            os.kill(json.loads(server.stdout.read_text().splitlines()[-1])["pid"], signal.SIGKILL)
            for name in ("doudizhu_requests_total", "doudizhu_request_seconds_count"):
                assert metric(server, name, route="/v1/rules") == answered


def test_only_refusals_are_paced():
    setup = """
slots.Slots._promote = lambda *_, **__: None  # no slot ever comes free
gateway.Pacer.delay = lambda *_: print("paced", file=sys.stderr, flush=True) or 0
"""
    with running(setup) as server:
        for route, status, paced in (("hints", 200, 0), ("suggest", 503, 1), ("hints", 200, 1)):
            body = {"hand": "345"} | ({"search": {"time_ms": 1}} if route == "suggest" else {})
            assert requests.post(f"{server.url}/v1/{route}", json=body).status_code == status
            assert server.stderr.read_text().count("paced") == paced
