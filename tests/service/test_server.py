"""Against real gunicorn processes."""

import json
import os
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from random import Random

import pytest
import requests
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.http_load import servers, speed
from benchmarks.http_load.clients import threaded_load
from benchmarks.http_load.servers import resident_megabytes, wait_until
from benchmarks.http_load.traffic import Request
from doudizhu_engine import PRESETS
from doudizhu_service import limits
from doudizhu_service.server import serve
from doudizhu_service.settings import SettingsError
from tests.service.test_routes import without_timing

# Every move of a full deal, for points: the solver needs all the time that it is given.
ENDLESS = {
    "hands": ["3344556789TTJQKKA22R", "345667789TJJQQKA2", "345678899TJQKAA2B"],
    "every_move": True,
    "search": {"objective": "score", "time_ms": 1500},
}


def metric(server, name, **labels):
    families = text_string_to_metric_families(requests.get(f"{server.url}/metrics").text)
    samples = [sample for family in families for sample in family.samples if sample.name == name]
    return sum(sample.value for sample in samples if labels.items() <= sample.labels.items())


@pytest.mark.parametrize("preset", PRESETS)
def test_a_whole_game_from_the_deal_to_the_settlement(server, preset):
    random, session = Random(preset), requests.Session()

    def ask(route, **body):
        response = session.post(f"{server.url}/v1/{route}", json={"rules": preset, **body})
        assert response.status_code == 200, response.text
        return response.json()

    state = {"phase": "redeal"}
    while state["phase"] != "play":
        if state["phase"] == "redeal":
            deal = ask("deal", seed=random.randrange(1000))
            hands, table = deal["hands"], {"first_bidder": deal["first_bidder"], "calls": []}
            wild = deal.get("wild", "")
            table |= {"wild": wild[:-1]} if wild[:-1] else {}  # the last is drawn after the bidding
        else:
            hand = hands[state["seat"]] + (deal["bottom"] if state["role"] == "landlord" else [])
            advice = ask("bid", table=table, hand=hand, search={"level": "instant"})
            assert {one["call"] for one in advice["suggestions"]} == set(advice["legal_calls"])
            table["calls"].append(random.choice(advice["legal_calls"]))
        state = ask("bid", table=table, search={"level": "instant"})
    seat = state["landlord"]
    hands[seat] += deal["bottom"]
    table |= {"bottom": deal["bottom"], "history": []} | ({"wild": wild} if wild else {})
    while not (score := ask("score", table=table))["finished"]:
        reply = ask("analyze", hand=hands[seat], table=table, search={"level": "instant"})
        play = reply["advice"]["suggestions"][0]["play"]
        assert reply["seat"] == seat
        # With wilds, the hints give each reading once, whatever cards make it.
        key = itemgetter("type", "rank", "length") if wild else dict
        assert play["type"] == "pass" or key(play) in map(key, reply["hints"]["responses"])
        table["history"].append(play)
        hands[seat] = [card for i, card in enumerate(hands[seat]) if i not in play["indices"]]
        last, seat = seat, (seat + 1) % len(hands)
    assert score["exact"]
    assert sum(score["scores"]) == 0
    assert score["scores"][last] > 0


def test_concurrent_searches_give_the_answers_of_lone_ones(server):
    def answer(request):
        body = request.body | {"search": {"time_ms": limits.TIME_MS}}
        return without_timing(requests.post(server.url + request.path, json=body).json())

    searches = speed.searches(1, "normal", 6)
    with ThreadPoolExecutor(6) as pool:
        assert list(pool.map(answer, searches)) == list(map(answer, searches))


def test_a_chunked_body_is_read_and_limited(server):
    def post(size):
        return requests.post(f"{server.url}/v1/score", data=iter([b"{}", b" " * (size - 2)]))

    assert post(limits.BODY_BYTES).status_code == 200
    assert post(limits.BODY_BYTES + 1).json()["code"] == "body_too_large"


def test_metrics_add_up_over_workers_and_callers_make_no_labels(server):
    before = metric(server, "doudizhu_requests_total", route="/v1/rules", status="200")
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(requests.get, [f"{server.url}/v1/rules"] * 40 + [f"{server.url}/mine"]))
    assert metric(server, "doudizhu_requests_total", route="/v1/rules", status="200") == before + 40
    assert metric(server, "doudizhu_requests_total", route="other", status="404") >= 1
    assert "mine" not in requests.get(f"{server.url}/metrics").text


@pytest.mark.parametrize(("sent", "kept"), [("trace-1", True), ('a "quoted" <id>', False)])
def test_one_log_line_a_request(server, sent, kept):
    response = requests.post(f"{server.url}/v1/hints", json={}, headers={"X-Request-ID": sent})
    request_id = response.headers["X-Request-ID"]
    lines = map(json.loads, server.stdout.read_text(encoding="utf-8").splitlines())
    [line] = [line for line in lines if line["request_id"] == request_id]
    assert (line["path"], line["status"], line["code"]) == ("/v1/hints", 422, "invalid_request")
    assert (request_id == sent) is kept


@pytest.mark.skipif(sys.platform != "linux", reason="reads /proc")
@pytest.mark.usefixtures("compiled")
def test_a_workers_first_solve_finds_its_memory_mapped():
    with servers.service(1) as server:
        [worker] = server.workers()
        before = resident_megabytes(worker)
        assert requests.post(f"{server.url}/v1/solve", json={"hands": ["3355K", "44A"]}).ok
        assert resident_megabytes(worker) - before < 24  # half of a solver's tables


def test_a_port_in_use_is_reported_before_any_slow_work(server):
    with pytest.raises(SettingsError, match=f"port {server.port}"):
        serve(port=server.port)


@pytest.mark.usefixtures("compiled")
def test_overload_a_killed_worker_and_sigterm():
    with servers.service(1, search_queue="0") as server, ThreadPoolExecutor(1) as pool:

        def begin_search():
            search = pool.submit(requests.post, f"{server.url}/v1/solve", json=ENDLESS)
            wait_until(lambda: metric(server, "doudizhu_searches_running") == 1)
            return search

        doomed = begin_search()
        busy = requests.post(f"{server.url}/v1/suggest", json={"hand": "345"})
        assert (busy.status_code, busy.headers["Retry-After"]) == (503, "1")
        assert requests.post(f"{server.url}/v1/hints", json={"hand": "345"}).status_code == 200

        worker = json.loads(server.stdout.read_text().splitlines()[-1])["pid"]
        os.kill(worker, signal.SIGKILL)
        assert isinstance(doomed.exception(), requests.ConnectionError)
        wait_until(lambda: metric(server, "doudizhu_searches_running") == 0)

        in_flight = begin_search()
        server.process.terminate()
        assert in_flight.result().status_code == 200
        assert server.process.wait(30) == 0


@pytest.mark.skipif(not servers.NGINX, reason="needs nginx")
def test_a_replica_can_stop_behind_nginx(server):
    with (
        servers.service(1) as replica,
        servers.nginx([replica, server]) as balancer,
        threaded_load(balancer, [Request("/v1/deal", {})] * 2, 2) as outcomes,
    ):
        wait_until(lambda: b"/v1/deal" in replica.stdout.read_bytes())
        replica.process.terminate()
        replica.process.wait(30)
        so_far = len(outcomes)
        wait_until(lambda: len(outcomes) > so_far + 20)
        large = requests.post(f"{balancer.url}/v1/score", data=b" " * (limits.BODY_BYTES + 1))
    assert {outcome.status for outcome in outcomes} == {200}
    assert large.json()["code"] == "body_too_large"
