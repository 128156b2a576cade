"""Against real gunicorn processes."""

import json
import signal
import sys
from concurrent.futures import ThreadPoolExecutor
from operator import itemgetter
from random import Random

import pytest
import requests
import yaml
from prometheus_client.parser import text_string_to_metric_families

from benchmarks.http_load import servers
from benchmarks.http_load.loads import suggestions
from benchmarks.http_load.servers import wait_until
from doudizhu_engine import PRESETS
from doudizhu_service import limits
from doudizhu_service.server import serve
from doudizhu_service.settings import SettingsError
from tests.service.processes import NGINX, nginx, workers
from tests.service.test_routes import without_timing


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
        path, body = request
        body = body | {"search": {"time_ms": limits.TIME_MS}}
        return without_timing(requests.post(server.url + path, json=body).json())

    searches = suggestions("normal")[:6]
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
def test_a_workers_first_solve_finds_its_memory_mapped_even_after_sighup():
    with servers.service(1) as server:
        for _ in range(2):
            assert requests.get(f"{server.url}/readyz").ok
            [(worker, before)] = workers(server).items()
            assert requests.post(f"{server.url}/v1/solve", json={"hands": ["3355K", "44A"]}).ok
            assert workers(server)[worker] - before < 24  # half of a solver's tables
            server.process.send_signal(signal.SIGHUP)
            wait_until(lambda old=worker: old not in workers(server))


def test_a_port_in_use_is_reported_before_any_slow_work(server):
    with pytest.raises(SettingsError, match=f"port {server.port}"):
        serve(port=server.port)


@pytest.mark.skipif(not NGINX, reason="needs nginx")
def test_a_replica_can_stop_behind_nginx(server):
    with servers.service(1) as replica, nginx([replica, server]) as balancer:

        def keep_asking(_):
            statuses = set()
            while replica.process.poll() is None or not statuses:
                statuses.add(requests.post(f"{balancer.url}/v1/deal").status_code)
            return statuses | {requests.post(f"{balancer.url}/v1/deal").status_code}

        with ThreadPoolExecutor(2) as pool:
            asking = pool.map(keep_asking, range(2))
            try:
                wait_until(lambda: b"/v1/deal" in replica.stdout.read_bytes())
            finally:
                replica.process.terminate()
            assert list(asking) == [{200}, {200}]
        large = requests.post(f"{balancer.url}/v1/score", data=b" " * (limits.BODY_BYTES + 1))
    assert large.json()["code"] == "body_too_large"


def test_head_and_a_cached_page_have_no_body(server):
    url = f"{server.url}/docs/swagger-ui.css"
    page, head = requests.get(url), requests.head(url)
    cached = requests.get(url, headers={"If-None-Match": page.headers["ETag"]})
    assert int(head.headers["Content-Length"]) == len(page.content) > 0
    assert (head.content, cached.content, cached.status_code) == (b"", b"", 304)
    assert "Content-Type" not in cached.headers


def test_a_chunked_form_is_read(server):
    form = {"Content-Type": "application/x-www-form-urlencoded"}
    chunks = iter([b"player_hand_cards=34", b"&rival_move=3"])
    reply = requests.post(f"{server.url}/compat/douzero/legal", data=chunks, headers=form)
    assert reply.json()["legal_action"] == ",4"


@pytest.mark.parametrize(
    ("headers", "status"), [({"Range": "bytes=99999999-"}, 416), ({"If-Match": '"other"'}, 412)]
)
def test_a_refused_header_keeps_its_status(client, headers, status):
    response = client.get("/docs/swagger-ui.css", headers=headers, buffered=True)
    assert response.status_code == status
    if status == 416:
        assert (response.json["code"], response.json["status"]) == ("bad_request", 416)
        assert response.headers["Content-Range"].startswith("bytes */")


def test_no_pod_starts_without_its_keys():
    deployment, *_ = yaml.safe_load_all((servers.ROOT / "deploy/kubernetes.yaml").read_text())
    [container] = deployment["spec"]["template"]["spec"]["containers"]
    [keys] = [one for one in container["env"] if one["name"] == "DOUDIZHU_API_KEYS"]
    assert not keys["valueFrom"]["secretKeyRef"].get("optional")
