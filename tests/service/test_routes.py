from itertools import islice
from random import Random

import pytest
from flask import request

from doudizhu_engine import read_table
from doudizhu_service.app import create_app
from doudizhu_service.routes import query
from tests.traffic import damage, real_requests

HAND = ["♣4", "♠4", "♦5", "♥K", "B", "♠9", "♥9", "♦9"]
SUITED_GAME = {
    "hands": ["♠3♥3♦3 444 555 6789TJQKA BR", "♣3 66778899TTJJQQK2", "456789TJQKKAAA222"],
    "table": {"history": ["♦3", "2", "pass", "pass"]},
}


def without_timing(reply):
    if isinstance(reply, dict):
        return {key: without_timing(value) for key, value in reply.items() if key != "elapsed_ms"}
    return reply


def test_a_play_is_made_of_the_callers_own_cards(api):
    reply = api("/v1/hints", {"hand": HAND, "table": {"last_play": "33 s8h8d8"}})
    assert reply["responses"] == [
        {
            "type": "trio_pair",
            "name": "trio with a pair",
            "rank": "9",
            "length": 1,
            "ranks": "44999",
            "cards": ["♠9", "♥9", "♦9", "♣4", "♠4"],
            "indices": [5, 6, 7, 0, 1],
        }
    ]
    assert reply["last_play"]["cards"] == ["s8", "h8", "d8", "3", "3"]
    assert reply["last_play"]["indices"] is None


def test_numbers_stay_numbers_and_ranks_stay_standard(api):
    reply = api("/v1/classify", {"cards": [30, 20], "notation": "douzero"})
    assert (reply["play"]["cards"], reply["play"]["ranks"]) == ([20, 30], "BR")


def test_analyze_is_the_other_routes_in_one(api):
    table = {"seat": 1, "last_play": "8", "cards_left": [9, 8, 7], "bombs": 1}
    seen = {"hand": HAND, "table": table}
    reply = api("/v1/analyze", seen | {"selected": ["♦9"]})
    assert reply["hints"] == api("/v1/hints", seen | {"selected": ["♦9"]})
    assert reply["selected"] == api("/v1/classify", seen | {"cards": ["♦9"]})
    assert reply["score"] == api("/v1/score", {"table": table})
    suggested = api("/v1/suggest", seen | {"consider": [["♦9"]]})
    assert without_timing(reply["advice"]) == without_timing(suggested)
    assert reply["selected"]["play"]["indices"] == [7]
    assert sorted(i for play in reply["hand"]["split"] for i in play["indices"]) == list(range(8))
    assert (reply["seat"], reply["role"]) == (1, "farmer")
    assert [reply["counter"]["unseen"][rank] for rank in "389BR"] == [4, 3, 1, 0, 1]
    assert "/table/played" in [guess["pointer"] for guess in reply["assumptions"]]


def test_the_rule_routes_answer_alike_without_the_tables_estimates(client, monkeypatch):
    random = Random(1)
    real = (one for one in real_requests(random) if one.path in ("/v1/classify", "/v1/hints"))
    requests = [sent for one in islice(real, 200) for sent in (one, damage(random, one))]
    quick = [client.post(path, json=body).data for path, body in requests]
    monkeypatch.setattr(query, "read_position", lambda *given: read_table(*given[:-1]))
    assert [client.post(path, json=body).data for path, body in requests] == quick


def test_a_selection_that_is_not_in_the_hand_has_no_places(api):
    selected = api("/v1/analyze", {"hand": "34", "selected": "55"})["selected"]
    assert (selected["valid"], selected["in_hand"], selected["play"]["indices"]) == (
        True,
        False,
        None,
    )


def test_a_solved_line_uses_each_card_once(api):
    hands = [["♠3", "♥3", "♠2", "♥2"], ["♠K", "♠A"]]
    reply = api("/v1/solve", {"hands": hands, "every_move": True, "search": {"objective": "score"}})
    assert (reply["result"], reply["scores"]) == ("win", [1, -1])
    own = [card for step in reply["line"] if step["seat"] == 0 for card in step["play"]["cards"]]
    assert sorted(own) == sorted(hands[0])
    assert {move["play"]["ranks"] for move in reply["moves"]} == {"3", "2", "33", "22"}


def test_a_review_follows_the_suits_that_were_played(api):
    reply = api("/v1/review", SUITED_GAME | {"search": {"level": "instant", "time_ms": 200}})
    assert [turn["seat"] for turn in reply["turns"]] == [0, 1, 2, 0]
    assert (reply["turns"][0]["play"]["cards"], reply["turns"][0]["play"]["indices"]) == (
        ["♦3"],
        [2],
    )


def test_a_review_takes_one_hand_and_the_wild_ranks_in_the_order_revealed(api):
    table = {"calls": ["pass", "take", "pass"], "history": ["♠4", "6", "♥K"], "wild": "95"}
    asked = {"rules": {"preset": "two_wilds", "passers_may_rob": False, "doubling": "off"}}
    asked |= {"hands": ["3346778TJQQKAA229", None, None], "search": {"level": "instant"}}
    reply, other = (
        api("/v1/review", asked | {"table": table | {"wild": wild}}) for wild in ("95", "59")
    )
    assert [one["verdict"] is None for one in reply["turns"]] == [True, True, False]
    assert [one["verdict"] is None for one in reply["calls"]] == [False, True, True]
    assert (reply["turns"][0]["play"]["cards"], reply["turns"][0]["best"]) == (["♠4"], None)
    assert reply["calls"][0]["win_probability"] != other["calls"][0]["win_probability"]
    assert reply["turns"] == other["turns"]


def test_the_choice_to_go_blind_reads_no_hand(api):
    asked = {"rules": "chengdu", "search": {"level": "instant"}}
    reply = without_timing(api("/v1/bid", asked))
    assert {one["call"] for one in reply["suggestions"]} == {"look", "blind"}
    assert without_timing(api("/v1/bid", asked | {"hand": "3456789TJQKA222BR"})) == reply


def test_a_preset_can_be_sent_back_as_rules(api, client):
    chengdu = client.get("/v1/rules").json["presets"]["chengdu"]
    assert chengdu["banned"] == ["trio_pair", "plane_pairs", "four_pairs"]
    assert not api("/v1/classify", {"cards": "33344", "rules": chengdu})["valid"]
    assert api("/v1/classify", {"cards": "33344", "rules": {"preset": "chengdu", "banned": []}})[
        "valid"
    ]


def test_a_deal_needs_no_body(api):
    assert api("/v1/deal", b"")["hands"] != api("/v1/deal", b"")["hands"]


@pytest.mark.parametrize(
    ("path", "body", "pointer"),
    [
        ("/v1/classify", {"cards": "777", "table": {"last_play": "77"}}, "/cards"),
        ("/v1/hints", {"hand": "♠5", "table": {"last_play": "5s"}}, "/table/last_play"),
        ("/v1/score", {"table": {"history": ["♠3", "♠4", "", "", "♠3"]}}, "/table/history/4"),
        ("/v1/solve", {"hands": [[0], [0]], "notation": "botzone"}, "/hands/1"),
        ("/v1/hints", {"hand": "♠5", "table": {"seat": 1, "bottom": "♠5 3 4"}}, "/table/bottom"),
        ("/v1/suggest", {"hand": []}, "/hand"),
        ("/v1/bid", {"hand": ""}, "/hand"),
        ("/v1/analyze", {"hand": "3", "table": {"cards_left": [1, 0, 4]}}, "/table/cards_left"),
        ("/v1/hints", {"hand": "3", "table": {"calls": ["1"]}}, "/table/calls"),
        ("/v1/review", SUITED_GAME | {"table": {}}, "/table/history"),
        ("/v1/review", SUITED_GAME | {"table": {"history": ["2"]}}, "/table/history/0"),
    ],
)
def test_an_impossible_request_is_pointed_at(api, path, body, pointer):
    assert api(path, body, 422)["errors"][0]["pointer"] == pointer


@pytest.mark.parametrize("body", [{"cards": "33"}, {"cards": "Z"}, "{"])
def test_a_rule_route_answers_alike_with_and_without_a_hook(body):
    plain, hooked, seen = create_app(), create_app(), []
    hooked.before_request(lambda: seen.append(request.path))
    sent = {"json": body, "headers": {"Accept-Language": "zh", "X-Request-ID": "7"}}
    quick, full = (app.test_client().post("/v1/classify", **sent) for app in (plain, hooked))
    assert (quick.status, quick.data) == (full.status, full.data)
    assert sorted(quick.headers) == sorted(full.headers)
    assert seen == ["/v1/classify"]


FOLLOWING = {
    "hand": "♠3 ♠9 ♥9 K A",
    "table": {"seat": 1, "last_play": "8", "cards_left": [6, 5, 7]},
    "search": {"top": 1, "time_ms": 10_000},
}


def test_the_plays_to_consider_are_searched_and_answered_in_order(api):
    reply = api("/v1/suggest", FOLLOWING | {"consider": ["pass", "♥9", {"cards": "A"}]})
    assert [one["play"]["cards"] for one in reply["considered"]] == [[], ["♥9"], ["A"]]
    assert all(one["searched"] and one["margin"] is not None for one in reply["considered"])
    assert "considered" not in api("/v1/suggest", FOLLOWING | {"search": {"level": "instant"}})


@pytest.mark.parametrize(
    ("selected", "last"), [("K", ["K"]), ("A", []), ("3", []), ("2", []), ("9K", [])]
)
def test_a_legal_selection_is_considered_once(api, selected, last):
    asked = {"consider": ["A"] * 10, "selected": selected, "search": {"level": "instant"}}
    considered = api("/v1/analyze", FOLLOWING | asked)["advice"]["considered"]
    assert [one["play"]["ranks"] for one in considered] == ["A"] * 10 + last


@pytest.mark.parametrize(
    ("consider", "pointer", "words"),
    [
        (["K", "3"], "/consider/1", "does not beat"),
        (["2"], "/consider/0", "lacks 2"),
        ([{"cards": "K", "type": "pair"}], "/consider/0", "only as single"),
        (["K"] * 11, "/consider", "0 to 10"),
    ],
)
def test_a_play_that_cannot_be_considered_says_why(api, consider, pointer, words):
    [cause] = api("/v1/suggest", FOLLOWING | {"consider": consider}, 422)["errors"]
    assert cause["pointer"] == pointer
    assert words in cause["detail"]
