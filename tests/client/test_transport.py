"""Retries, timeouts and odd replies, against a scripted server."""

import json
import socket
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from threading import Event, Thread

import pytest

from doudizhu_client import ApiError, Client, TransportError

HEALTH = (200, {}, {"status": "ok", "version": "1", "model": "m", "added_later": 1})
PROBLEM = {"code": "busy", "detail": "try later", "errors": []}
HANG_UP, STALL = "hang up", "stall"


def busy(retry_after):
    return 503, {"Retry-After": retry_after}, PROBLEM


class Scripted(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"

    def do_GET(self):
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        self.server.seen.append((self.client_address, self.headers, body))
        reply = self.server.script.pop(0)
        if reply == STALL:
            self.server.released.wait()
        if reply in (HANG_UP, STALL):
            self.close_connection = True
            return
        status, headers, content = reply
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response_only(status)
        for name, value in {**headers, "Content-Length": len(data)}.items():
            self.send_header(name, value)
        self.end_headers()
        self.wfile.write(data)

    do_POST = do_GET  # noqa: N815


@pytest.fixture
def mock():
    with ThreadingHTTPServer(("127.0.0.1", 0), Scripted) as server:
        server.script, server.seen, server.released = [], [], Event()
        server.url = f"http://127.0.0.1:{server.server_port}"
        Thread(target=server.serve_forever, args=(0.01,)).start()
        yield server
        server.released.set()
        server.shutdown()


@pytest.fixture(autouse=True)
def waits(monkeypatch):
    slept = []
    monkeypatch.setattr("urllib3.util.retry.time.sleep", slept.append)
    return slept


def test_one_connection_carries_every_request_with_the_key(mock):
    mock.script = [HEALTH] * 3
    with Client(mock.url, api_key=" secret\n") as client:
        assert [client.liveness().version for _ in range(3)] == ["1"] * 3
    assert len({address for address, _, _ in mock.seen}) == 1
    assert {headers["X-API-Key"] for _, headers, _ in mock.seen} == {"secret"}


def test_a_post_is_sent_again_after_the_wait_asked_for(mock, waits):
    mock.script = [busy("2"), busy("7"), HEALTH]
    assert Client(mock.url).request("/v1/suggest", {"hand": "3"})["status"] == "ok"
    assert waits == [2, 7]
    assert [json.loads(body) for _, _, body in mock.seen] == [{"hand": "3"}] * 3


@pytest.mark.parametrize("fault", [HANG_UP, (502, {}, "<html>"), busy("soon")])
def test_a_passing_fault_is_retried(mock, fault):
    mock.script = [fault, HEALTH]
    assert Client(mock.url).request("/v1/deal", {})["status"] == "ok"


@pytest.mark.parametrize(("retries", "wait", "tries"), [(2, 1, 3), (0, 1, 1), (2, 3600, 1)])
def test_retries_end_in_the_servers_error(mock, retries, wait, tries):
    mock.script = [busy(str(wait))] * 5
    with pytest.raises(ApiError) as raised:
        Client(mock.url, retries=retries).suggest("3")
    assert (raised.value.code, raised.value.retry_after, len(mock.seen)) == ("busy", wait, tries)


def test_a_stalled_reply_times_out_and_is_not_retried(mock):
    mock.script = [STALL, HEALTH]
    with pytest.raises(TransportError, match=r"within 0\.3 s"):
        Client(mock.url, timeout=0.2).suggest("3", search={"time_ms": 100})
    assert len(mock.seen) <= 1


@pytest.mark.parametrize(
    ("route", "search", "seconds"),
    [("hints", None, 5), ("suggest", None, 7), ("review", None, 15), ("solve", 9000, 14)],
)
def test_the_timeout_allows_for_the_search(mock, route, search, seconds):
    mock.script = [HEALTH]
    client, timeouts = Client(mock.url), []
    client.session.hooks["response"].append(lambda _, timeout, **__: timeouts.append(timeout))
    client.request(f"/v1/{route}", {"search": {"time_ms": search}})
    assert timeouts == [(5, seconds)]


@pytest.mark.parametrize(
    ("reply", "error", "message"),
    [
        ((404, {}, "<html>"), ApiError, "404 http_error"),
        ((400, {}, ["not", "a", "problem"]), ApiError, "400 http_error"),
        ((301, {"Location": "/moved"}, ""), ApiError, "to /moved"),
        ((200, {}, "<html>"), TransportError, "is it the advisor"),
        ((200, {}, {"status": "ok"}), TransportError, "unexpected reply"),
    ],
)
def test_a_reply_from_something_else_is_named(mock, reply, error, message):
    mock.script = [reply]
    with pytest.raises(error, match=message):
        Client(mock.url).liveness()


def test_a_refused_connection_names_the_address():
    with socket.socket() as closed:
        closed.bind(("127.0.0.1", 0))
        url = f"http://127.0.0.1:{closed.getsockname()[1]}"
        with pytest.raises(TransportError, match=f"cannot reach {url}/healthz: Connection refused"):
            Client(url).liveness()


def test_a_bad_key_is_refused_without_being_shown(mock):
    with pytest.raises(ValueError, match="visible ASCII") as raised:
        Client(mock.url, api_key="top\nsecret")
    assert "secret" not in str(raised.value)
