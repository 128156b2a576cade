"""A room's own cards, logs and rules, and the variants, through the routes."""

from collections import Counter
from random import Random

import pytest

from doudizhu_engine import PRESETS

RANKS = "A23456789TJQK"
NUMBERS = {str(100 + n): RANKS[n % 13] for n in range(52)} | {"-1": "B", str(2**53): "R"}
WILD = {"rules": "wild", "table": {"wild": "7"}}


@pytest.mark.parametrize("preset", PRESETS)
def test_a_preset_spelt_out_is_the_preset(api, client, preset):
    options = client.get("/v1/rules").json["presets"][preset]
    dealt = api("/v1/deal", {"seed": 3, "rules": preset})
    assert api("/v1/deal", {"seed": 3, "rules": options}) == dealt
    assert len(dealt["hands"]) == options["players"]
    assert len(dealt.get("wild", "")) == options["wilds"]
    table = {"wild": dealt.get("wild"), "last_play": str(PRESETS[preset].shape.rocket)}
    named, spelt = (api("/v1/score", {"rules": one, "table": table}) for one in (preset, options))
    assert named == spelt
    assert named["multiplier"] == options["multipliers"]["rocket"]


def test_a_multiplier_that_is_left_out_is_the_presets(api):
    rules = {"preset": "wild", "multipliers": {"soft_bomb": 3}}
    table = {"wild": "7", "history": ["9997", "pass", "pass", "3333"]}
    assert api("/v1/score", {"rules": rules, "table": table})["multiplier"] == 3 * 4


def test_a_deal_and_its_hints_are_in_the_apps_own_cards(api):
    dealt = api("/v1/deal", {"seed": 1, "notation": NUMBERS})
    cards = [card for pile in (*dealt["hands"], dealt["bottom"]) for card in pile]
    assert sorted(cards) == sorted(map(int, NUMBERS))
    hand = dealt["hands"][0]
    for play in api("/v1/hints", {"hand": hand, "notation": NUMBERS})["responses"]:
        assert play["cards"] == [hand[index] for index in play["indices"]]
        assert Counter(NUMBERS[str(card)] for card in play["cards"]) == Counter(play["ranks"])


@pytest.mark.parametrize("notation", ["standard", "botzone", "ranks", "openspiel", NUMBERS])
@pytest.mark.parametrize("preset", ["classic", "two_wilds", "two_player"])
def test_a_game_is_played_by_sending_back_the_plays_of_replies(api, preset, notation):
    random, room = Random(preset), {"rules": preset, "notation": notation}
    dealt = api("/v1/deal", room | {"seed": 5})
    hands, table = dealt["hands"], {"wild": dealt.get("wild"), "history": []}
    hands[0] += dealt["bottom"]
    seat, last = 0, None
    while not api("/v1/score", room | {"table": table})["finished"]:
        asked = room | {"hand": hands[seat], "table": table}
        hints = api("/v1/hints", asked)
        assert hints["last_play"] in (None, last and last | {"indices": None})
        play = random.choice(hints["responses"] or ["pass"])
        ruled = api("/v1/classify", asked | {"cards": play})["play"]
        assert play in ("pass", ruled)
        table["history"].append(ruled)
        last = last if play == "pass" else play
        hands[seat] = [card for at, card in enumerate(hands[seat]) if at not in ruled["indices"]]
        seat = (seat + 1) % len(hands)


def test_a_reading_may_be_declared_for_cards_and_for_a_selection(api):
    meant = {"cards": "789TJ", "type": "straight", "rank": "J"}
    assumed, declared = (api("/v1/classify", WILD | {"cards": one}) for one in ("789TJ", meant))
    assert (assumed["play"]["rank"], assumed["play"]["stands_for"]) == ("Q", "89TJQ")
    assert (declared["play"]["rank"], "stands_for" in declared["play"]) == ("J", False)
    assert declared["readings"] == assumed["readings"]
    refused = api("/v1/classify", WILD | {"cards": meant | {"rank": "A"}})
    assert (refused["valid"], refused["reason"]["code"]) == (False, "wrong_reading")
    asked = WILD | {"hand": "3789TJ"}
    responses = api("/v1/hints", asked)["responses"]
    for index, play in enumerate(responses, 1):
        assert api("/v1/hints", asked | {"selected": play})["next"] == index % len(responses)


@pytest.mark.parametrize(
    ("cards", "asked"),
    [("♠9 ♥9 ♠7 ♥7", WILD), ("889977", WILD), ("666777888899", {"rules": {"any_wings": True}})],
)
def test_a_rank_in_both_body_and_kickers_takes_each_card_once(api, cards, asked):
    readings = api("/v1/classify", asked | {"cards": cards})["readings"]
    written = cards.split() if " " in cards else cards
    assert readings
    for play in readings:
        assert sorted(play["indices"]) == list(range(len(written)))
        assert play["cards"] == [written[index] for index in play["indices"]]


def test_the_bidding_ends_before_the_last_wild_rank_is_known(api):
    table = {"calls": ["pass", "take", "pass"], "wild": "5"}
    reply = api("/v1/bid", {"rules": "two_wilds", "table": table})
    assert (reply["phase"], reply["seat"]) == ("play", 1)


def test_cards_that_are_no_play_are_still_read(api):
    reply = api("/v1/classify", {"cards": "对3 黑桃五"})
    assert (reply["ranks"], reply["valid"], reply["readings"]) == ("335", False, [])


def test_a_factors_name_stays_text(api):
    name = "<b>底牌</b>\n"
    [factor] = api("/v1/score", {"table": {"factors": [{"name": name, "times": 3}]}})["factors"]
    assert factor == {"reason": "room", "times": 3, "seats": [0, 1, 2], "name": name}


@pytest.mark.parametrize("path", ["/v1/score", "/v1/bid"])
def test_a_stake_past_64_bits_is_refused_unless_it_is_capped(api, path):
    table = {"factors": [{"name": "x", "times": 100}] * 16}
    assert "max_multiplier" in api(path, {"table": table}, 422)["detail"]
    assert api(path, {"table": table, "rules": {"max_multiplier": 64}})["multiplier"] == 64


@pytest.mark.parametrize(
    ("path", "more"),
    [
        ("/v1/score", {}),
        ("/v1/suggest", {"hand": "34"}),
        ("/v1/analyze", {"hand": "34"}),
        ("/v1/solve", {"hands": ["34", "5", "6"]}),
        ("/v1/bid", {"hand": "3344556677889TJQK"}),
    ],
)
def test_every_route_that_needs_the_stake_refuses_one_too_large(api, path, more):
    table = {"factors": [{"name": "x", "times": 100}] * 7}
    problem = api(path, {"rules": {"unit": 10**6}, "table": table, **more}, 422)
    assert problem["errors"][0]["pointer"] == "/rules/max_multiplier"


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ({"notation": {}}, "/notation", "1 to 256"),
        ({"notation": dict.fromkeys(map(str, range(257)), "3")}, "/notation", "1 to 256"),
        ({"notation": {"a": None}}, "/notation/a", "one card"),
        ({"notation": {"a": "33"}}, "/notation/a", "one standard card"),
        ({"notation": {"\ud800": "3"}}, "/notation/?", "surrogate"),
        ({"notation": {"x" * 33: "3"}}, "/notation/" + "x" * 33, "32"),
        ({"rules": {"multipliers": {"bomb": 0}}}, "/rules/multipliers/bomb", "1 to 100"),
        ({"rules": {"multipliers": {"bombs": 2}}}, "/rules/multipliers/bombs", "one is bomb"),
        ({"rules": {"kickers_may_repeat": ["pair"]}}, "/rules/kickers_may_repeat/0", "four_"),
        ({"rules": {"players": 2, "bidding": "points"}}, "/rules/bidding", "bidding to rob"),
        ({"table": {"history": " " * 20_000}}, "/table/history", "16384"),
        ({"table": {"history": "/" * 500}}, "/table/history", "432"),
        ({"table": {"history": [[3] * 54] * 162}}, "/table/history", "more cards than a game"),
        ({"table": {"history": [{"seat": 0}]}}, "/table/history/0/cards", "required"),
        ({"table": {"last_play": {"cards": "3", "seat": "me"}}}, "/table/last_play/seat", "farmer"),
        ({"table": {"factors": [{"name": "x", "times": 2}] * 17}}, "/table/factors", "16"),
        ({"table": {"factors": [{"name": "x" * 65, "times": 2}]}}, "/table/factors/0/name", "64"),
        ({"table": {"factors": [{"name": "\udc00", "times": 2}]}}, "/table/factors/0/name", "half"),
        ({"rules": "happy", "table": {"doubles": [3, 1, 1]}}, "/table/doubles/0", "4"),
        ({"rules": "two_player", "table": {"cards_left": [3, 3, 3]}}, "/table/cards_left", "2"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_a_field_past_its_limit_is_named(api, body, pointer, words):
    [cause, *_] = api("/v1/score", body, 422)["errors"]
    assert cause["pointer"] == pointer
    assert words in cause["detail"]


@pytest.mark.parametrize(
    ("body", "pointer", "words"),
    [
        ({"table": {"history": "5 / 过 / 3"}}, "/table/history", "turn 3: 3 does not beat 5"),
        ({"table": {"history": "5\n对"}}, "/table/history", "turn 2: "),
        ({"table": {"history": [{"cards": "5", "rank": 55}]}}, "/table/history/0/rank", "turn 1"),
        ({"hand": "♠3", "table": {"shown": [None, "♠3", None]}}, "/table/shown/1", "twice"),
        ({"table": {"shown": [None, "♠3", None], "last_play": "♠3"}}, "/table/shown/1", "twice"),
        ({"cards": "R", "table": {"shown": [None, "R", None]}}, "/cards", "two big jokers"),
        ({"cards": "3", "rules": "two_player"}, "/cards", "no 3s"),
        (
            {"rules": "wild", "notation": "botzone", "table": {"wild": "12"}},
            "/table/wild",
            "letters",
        ),
    ],
)
def test_a_table_that_cannot_be_is_pointed_at(api, body, pointer, words):
    (error,) = api("/v1/classify", {"cards": []} | body, 422)["errors"]
    assert (error["pointer"], words in error["detail"]) == (pointer, True)


def test_a_seat_may_play_from_the_hand_that_it_shows(api):
    body = {"cards": "♠3", "table": {"shown": ["♠3 4", None, None]}}
    assert api("/v1/classify", body)["valid"]
    assert api("/v1/classify", body | {"hand": "♠3 4"})["in_hand"]


def test_a_review_of_hands_as_dealt_spells_the_bottom_as_it_was_given(api):
    body = {
        "hands": ["3334445556789TJQK", "366778899TTJJQQK2", "456789TJQKKAAA222"],
        "table": {"bottom": "♠A 王炸", "history": "地主：♠A\n上家：2\n地主：大王"},
        "search": {"level": "instant"},
    }
    plays = [turn["play"] for turn in api("/v1/review", body)["turns"]]
    assert [play["cards"] for play in plays] == [["♠A"], [], ["2"], ["大王"]]
    assert plays[0]["indices"] == [17]


@pytest.mark.parametrize("preset", ["four_player", "shanghai"])
def test_four_play_a_whole_game_by_the_advice_in_an_apps_own_cards(api, preset):
    notation = {str(n): [*RANKS * 4, "B", "R"][n % 54] for n in range(108)}
    room, random = {"rules": preset, "notation": notation}, Random(6)
    dealt = api("/v1/deal", room | {"seed": 2})
    hands, history = dealt["hands"], []
    table = {"first_bidder": dealt["first_bidder"], "calls": ["1", "pass", "2", "pass"]}
    seat = api("/v1/bid", room | {"table": table})["landlord"]
    hands[seat] += dealt["bottom"]
    opening = list(hands)
    room["table"] = table | {"history": history, "bottom": dealt["bottom"]}
    while all(hands):
        cycle = api("/v1/hints", room | {"hand": hands[seat]})
        assert (cycle["seat"], cycle["assumptions"]) == (seat, [])
        search = {"level": random.choice(["instant"] * 9 + ["normal"]), "top": 5}
        body = room | {"hand": hands[seat], "search": search, "explain": random.random() < 0.1}
        plays = [one["play"] for one in api("/v1/suggest", body)["suggestions"]]
        assert {one["ranks"] for one in plays} <= {
            "",
            *(one["ranks"] for one in cycle["responses"]),
        }
        cards = plays[0]["cards"]
        history.append(cards)
        hands[seat] = [card for card in hands[seat] if card not in cards]
        seat = (seat + 1) % 4
    scores = api("/v1/score", room)["scores"]
    assert sum(scores) == 0 < scores[hands.index([])]
    reviewed = api("/v1/review", room | {"hands": opening, "search": {"level": "instant"}})
    assert reviewed["score"]["scores"] == scores
    assert all(one["verdict"] for one in reviewed["calls"] + reviewed["turns"])
