"""The client against a real server."""

import pickle
from concurrent.futures import ThreadPoolExecutor

import pytest

from doudizhu_client import ApiError, Client


@pytest.fixture
def advisor(server):
    with Client(server.url) as client:
        yield client


def test_results_are_typed_all_the_way_down(advisor):
    hints = advisor.hints(["♠4", "♥9", "♦9"], {"last_play": "33"})
    [pair] = hints.responses
    assert (pair.type, pair.indices, str(pair)) == ("pair", [1, 2], "♥9 ♦9")
    assert (hints.pass_, hints.last_play.ranks) == ("optional", "33")
    assert advisor.classify("33").beats is None


def test_a_play_is_sent_back_as_it_came(server):
    with Client(server.url, rules="wild", notation={n: str(n) for n in range(3, 11)}) as room:
        lower, _ = room.classify([4, 5, 6, 7, 8], {"wild": "4"}).readings
        assert (lower.rank, lower.stands_for) == ("8", None)
        table = {"wild": "4", "history": [lower]}
        assert room.classify([5, 6, 7, 8, 9], table).beats
        assert room.classify(lower, {"wild": "4"}).play == lower


def test_a_call_overrides_the_clients_rules_and_notation(server):
    with Client(server.url, rules="chengdu", notation="douzero", language="zh") as client:
        assert client.classify([20, 30]).play.name == "王炸"
        assert client.classify("33344").reason.code == "banned"
        assert client.classify("33344", rules="classic").valid
        assert client.classify([0, 1], notation="botzone").play.ranks == "33"


def test_a_problem_is_raised_with_its_code_and_pointers(advisor):
    with pytest.raises(ApiError, match=r"422 illegal at /table/history/1") as raised:
        advisor.score({"history": ["5", "3"]})
    error = pickle.loads(pickle.dumps(raised.value))
    assert (error.status, error.code, error.pointers) == (422, "illegal", ["/table/history/1"])
    assert error.detail == error.errors[0].detail
    assert error.request_id


@pytest.mark.parametrize("search", [{"time_ms": "soon"}, {"time_ms": -9000}, "deep"])
def test_a_bad_search_is_left_for_the_server_to_name(advisor, search):
    with pytest.raises(ApiError, match="invalid_request at /search"):
        advisor.suggest("345", search=search)


def test_an_address_may_be_typed_loosely(server):
    with Client(f" {server.url.removeprefix('http://')}/ ") as client:
        assert client.readiness().status == "ok"


def test_threads_share_a_client(advisor):
    ranks = list("3456789TJQKA2")
    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(lambda rank: advisor.classify(rank * 2).play.rank, ranks)) == ranks
