"""Input as it is really sent gives the clean answer, and bad input a clear problem."""

import json
import re

import pytest

from doudizhu_service import limits
from doudizhu_service.routes import plain

CLEAN = {"rules": "casual", "table": {"calls": ["pass", "2", "pass"], "history": ["33", "pass"]}}
PRETTY = json.dumps(CLEAN, indent=2)
CHINESE = re.compile("[\u4e00-\u9fff]")


@pytest.mark.parametrize(
    "body",
    [
        PRETTY.encode("utf-8-sig"),
        PRETTY.replace("\n", "\r\n").encode(),
        PRETTY.encode("utf-16"),
        PRETTY.encode("utf-16-be"),
        {"rules": " Casual", "table": {"calls": ["PASS", 2, "不叫"], "history": ["３３", "不出"]}},
        {
            "rules": {"preset": "CASUAL", "unit": None},
            "table": {"landlord": 1.0, "bid": "2", "history": [[3, 3], "过"]},
        },
        {"rules": {"unit": "1"}, "table": {"calls": "不叫 2分 不叫", "history": "33 / pass"}},
        {
            "table": {
                "bid": " ２ ",
                "seat": "0",
                "cards_left": ["17", "18.0", None],
                "history": [{"seat": "1", "cards": "33"}, {"seat": "下家", "cards": ""}],
            }
        },
        {
            "notation": None,
            "table": {"landlord": 1, "bid": 2, "seat": None, "history": ["3,3", []]},
        },
    ],
)
def test_the_same_answer_as_clean_input(api, body):
    assert api("/v1/score", body) == api("/v1/score", CLEAN)


@pytest.mark.parametrize(
    ("log", "more", "seat"),
    [
        ("66//88//", {"hand": "33445566777999TTT"}, 1),
        ("66//88//", {"hand": "33445566777999T"}, 2),
        ("66//88//", {"table": {"seat": 1}}, 1),
        ("66//\n88//\n", {}, None),
        ("66//88//", {}, None),
        ("66///", {}, 0),
        ("0: 66//2: 88//", {"table": {"seat": 2}}, 2),
    ],
)
def test_a_closing_slash_is_settled_by_the_other_facts_or_refused(api, log, more, seat):
    body = more | {"cards": "3", "table": more.get("table", {}) | {"history": log}}
    reply = api("/v1/classify", body, 422 if seat is None else 200)
    assert (reply.get("seat"), reply.get("code", "unreadable")) == (seat, "unreadable")


@pytest.mark.parametrize(
    ("body", "pointer"),
    [
        ({"hand": "3 4", "table": {"last_play": "SJ"}}, "/table/last_play"),
        ({"hand": "3 4", "table": {"history": "5 / SJ"}}, "/table/history"),
        ({"hand": "3 J", "selected": "SJ"}, "/selected"),
        ({"hand": "H3 S4", "table": {"last_play": "SJ"}}, None),
        ({"hand": "SJ B", "selected": "SJ", "table": {"last_play": "H3"}}, None),
    ],
)
def test_sj_is_a_jack_only_in_a_request_with_such_suits(api, body, pointer):
    reply = api("/v1/hints", body, 422 if pointer else 200)
    assert reply.get("errors", [{}])[0].get("pointer") == pointer


@pytest.mark.parametrize("kind", ["application/x-www-form-urlencoded", "multipart/form-data", ""])
def test_a_body_is_json_whatever_its_type(api, kind):
    assert api("/v1/classify", {"cards": "3"}, headers={"Content-Type": kind})["valid"]


@pytest.mark.parametrize(
    ("body", "words"),
    [
        (b"", "empty"),
        (b"{'cards': '3'}", "line 1, column 2"),
        (b'{"cards": NaN}', "NaN"),
        ('{"cards": "大王"}'.encode("gbk"), "UTF-8"),
        (b"[" * 50_000, "nested"),
        (b"9" * 5000, "digits"),
    ],
    ids=range(6),
)
def test_not_json(api, body, words):
    problem = api("/v1/classify", body, 400)
    assert problem["code"] == "invalid_json"
    assert words in problem["detail"]


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ([], "", "object"),
        (b'{"hand": "3", "hand": "4"}', "", "twice"),
        ({}, "/hand", "required"),
        ({"hand": None}, "/hand", "required"),
        ({"hands": "3"}, "/hands", "nearest known one is hand"),
        ({"hand": "3", "table": {"multiplier": 2}}, "/table/multiplier", "known ones are landlord"),
        ({"hand": {}}, "/hand", "string"),
        ({"hand": [True]}, "/hand", "one card"),
        ({"hand": "3" + " " * limits.CARDS_TEXT}, "/hand", "512"),
        ({"hand": "3", "a/b~": 1}, "/a~1b~0", "unknown"),
        ({"hand": "3", "_schema": 1}, "/_schema", "unknown"),
        ({"hand": "3", "\ud800": 1}, "/?", "unknown"),
        ({"hand": "3", "table": {"cardsLeft": []}}, "/table/cardsLeft", "cards_left"),
        ({"hand": "3", "table": {"seat": 1.5}}, "/table/seat", "0 to 3"),
        ({"hand": "3", "table": {"seat": "1.5"}}, "/table/seat", "0 to 3"),
        ({"hand": "3", "table": {"seat": True}}, "/table/seat", "0 to 3"),
        ({"hand": "3", "table": {"blind": "yes"}}, "/table/blind", "true or false"),
        ({"hand": "3", "table": {"history": ["3", None]}}, "/table/history/1", "string"),
        ({"hand": "3", "table": {"history": [""] * 433}}, "/table/history", "432"),
        ({"hand": "3", "table": {"played": ["", "Z", ""]}}, "/table/played/1", "'Z'"),
        ({"hand": "3", "rules": "sichuan"}, "/rules", "chengdu"),
        ({"hand": "3", "rules": {"banned": ["single"]}}, "/rules/banned/0", "pair"),
        ({"hand": "3", "search": {"time_ms": 10_001}}, "/search/time_ms", "10000"),
    ],
)
def test_a_bad_field_is_named_in_either_language(api, body, pointer, words):
    [cause, *_] = api("/v1/suggest", body, 422)["errors"]
    assert cause["pointer"] == pointer
    assert words in cause["detail"]
    [translated, *_] = api("/v1/suggest", body, 422, {"Accept-Language": "zh"})["errors"]
    assert translated["pointer"] == pointer
    assert CHINESE.search(translated["detail"])


def test_the_list_of_errors_is_bounded(api):
    problem = api("/v1/score", {f"field{number}": 0 for number in range(2000)}, 422)
    assert len(problem["errors"]) == limits.ERRORS


def test_too_large(api):
    assert api("/v1/score", b" " * (limits.BODY_BYTES + 1), 413)["code"] == "body_too_large"
    assert not api("/v1/score", b"{}".ljust(limits.BODY_BYTES))["finished"]


def test_wrong_routes_and_methods_are_problems_too(client):
    missing, wrong = client.get("/v1/<b>"), client.get("/v1/hints")
    assert (missing.status_code, missing.json["code"]) == (404, "not_found")
    assert (wrong.status_code, wrong.headers["Allow"]) == (405, "OPTIONS, POST")
    assert missing.mimetype == wrong.mimetype == "application/problem+json"


def test_a_crash_is_logged_and_not_shown(client, monkeypatch, capfd):
    monkeypatch.setattr(plain.engine, "score", lambda _: 1 / 0)
    response = client.post("/v1/score", json={})
    assert (response.status_code, response.json["code"]) == (500, "internal_error")
    assert "Zero" not in response.text
    line = json.loads(capfd.readouterr().out)
    assert line["request_id"] == response.headers["X-Request-ID"]
    assert "ZeroDivisionError" in line["traceback"]


@pytest.mark.parametrize(
    ("header", "name"),
    [
        ("zh", "顺子"),
        ("zh-CN,en;q=0.8", "顺子"),
        ("fr, ZH-Hant;q=0.5", "顺子"),
        ("en-US,zh;q=0.9", "straight"),
        ("zh;q=0", "straight"),
        ("*;;;", "straight"),
    ],
)
def test_the_language_is_negotiated(api, header, name):
    play = api("/v1/classify", {"cards": "34567"}, headers={"Accept-Language": header})["play"]
    assert (play["type"], play["name"]) == ("straight", name)


def test_reasons_and_assumptions_are_translated(api):
    reply = api("/v1/suggest", {"hand": "33"}, headers={"Accept-Language": "zh"})
    for item in (reply["assumptions"][0], reply["suggestions"][0]["reasons"][0]):
        assert CHINESE.search(item["text"])
