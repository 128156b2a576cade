from random import Random

import pytest

from doudizhu_engine import PRESETS, deal, parse_cards
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.notation.reading import NOTATIONS, read_cards

HAND = "♥3 ♠3 ♥4 ♠4 ♥6 ♠6 ♥7 ♠7 ♥8 ♠8 ♥9 ♠9 ♥10 ♠10 ♥J ♠J ♥Q"
UNHURRIED = {"time_ms": 10_000}


def known(api, led, bottom="♠5 ♣K ♦A"):
    body = {"hand": HAND, "table": {"bottom": bottom, "history": [led]}, "explain": True}
    landlord, own, _ = api("/v1/suggest", body | {"search": {"level": "instant"}})["beliefs"]
    assert own is None
    assert parse_cards(landlord["known"]) == parse_cards(landlord["known_ranks"])
    return landlord["known"]


def test_suits_tell_which_bottom_cards_are_still_held(api):
    assert known(api, "♥5") == ["♠5", "♣K", "♦A"]
    assert known(api, "♠5") == known(api, "5") == ["♣K", "♦A"]
    assert known(api, "♥5", "5KA") == ["K", "A"]
    assert known(api, "♥5", "♥5 ♠5 R") == ["♠5", "R"]
    assert known(api, "5", "♥5 ♠5 R") == ["5", "R"]


def test_nothing_is_explained_unless_asked(api):
    reply = api("/v1/suggest", {"hand": HAND, "table": {"history": ["5"]}})
    assert "beliefs" not in reply
    assert all("line" not in one for one in reply["suggestions"])


@pytest.mark.parametrize("notation", ["standard", "botzone", "rlcard", "douzero", "openspiel"])
def test_a_line_is_written_in_the_callers_notation_with_no_card_twice(api, notation):
    dealt = api("/v1/deal", {"seed": 5, "notation": notation})
    hand, led = dealt["hands"][1], dealt["hands"][0][:1]
    table = {"bottom": dealt["bottom"], "history": [led]}
    body = {"hand": hand, "table": table, "notation": notation, "selected": [], "search": UNHURRIED}
    advice = api("/v1/analyze", body | {"explain": True})["advice"]
    assert sorted(advice["beliefs"][0]["known"]) == sorted(dealt["bottom"])
    for one in [advice["suggestions"][0], *advice["considered"]]:
        assert one["line"][0] == {"seat": 1, "play": one["play"]}
        assert all((step["play"]["indices"] is None) == (step["seat"] != 1) for step in one["line"])
        history = [led, *(step["play"]["cards"] for step in one["line"])]
        api("/v1/score", {"table": table | {"history": history}, "notation": notation})


def positions(random, notation, preset):
    """After a lead, and late in a game, with hands sorted so that the bottom's ranks are scarce."""
    rules = PRESETS[preset]
    dealt = deal(random.randrange(999), notation=notation, rules=rules)
    cards = list(sum(dealt.hands, dealt.bottom))
    cards.sort(key=lambda card: parse_cards([card], notation).packed)
    lowest, (two, *twos) = cards[0], cards[-6:-2]
    cut = random.randrange(len(cards))
    cards = cards[cut:] + cards[:cut]
    size, seats = rules.shape.hand_size, rules.players
    bottom, rest = cards[: len(dealt.bottom)], cards[len(dealt.bottom) :]
    hands = [rest[seat::seats][:size] for seat in range(seats)]
    hands[1], hands[0] = hands[0], hands[1]
    table = {"bottom": bottom, "wild": "".join(map(str, dealt.wild))}
    table["blind"] = rules.bidding == "chengdu"
    lead, *landlord = hands[0] + bottom
    shown = [random.choice((None, hand)) for hand in (landlord, None, *hands[2:])]
    yield hands[1], table | {"history": [[lead]], "shown": shown}
    yield hands[1][:3], table | {"seat": 1, "cards_left": [4, 3, 3][:seats]}
    yield [lowest, two], table | {"bottom": twos, "seat": 1, "cards_left": [3, 2, 2][:seats]}


@pytest.mark.parametrize("notation", [*NOTATIONS, "map"])
def test_explaining_changes_no_suggestion_and_repeats_no_card(api, notation):
    random = Random(notation)
    if notation == "map":
        notation = {str(n): LETTERS[n % 13] for n in range(52)} | {"52": "B", "53": "R"}
    for preset in (
        "chengdu",
        *random.sample(sorted(n for n in PRESETS if PRESETS[n].players < 4), 2),
    ):
        for hand, table in positions(random, notation, preset):
            body = {"hand": hand, "table": table, "rules": preset, "notation": notation}
            body["search"] = UNHURRIED | {"top": 5}
            plain, told = api("/v1/suggest", body), api("/v1/suggest", body | {"explain": True})
            lines = [one.pop("line", []) for one in told["suggestions"]]
            assert told["suggestions"] == plain["suggestions"]
            assert lines[0]
            for line in lines:  # reading refuses a suited card that is there twice
                others = [
                    card for step in line if step["seat"] != 1 for card in step["play"]["cards"]
                ]
                read_cards([*hand, *others, *table.get("history", [[]])[0]], notation)
            known = [card for belief in told["beliefs"] if belief for card in belief["known"]]
            read_cards([*hand, *known], notation)


def test_a_map_that_lacks_the_unseen_ranks_gets_their_letters(api):
    notation = {"x": "3", "y": "4"}
    body = {"hand": "x y", "notation": notation, "explain": True, "search": UNHURRIED}
    first, *rest = api("/v1/suggest", body)["suggestions"][0]["line"]
    answer = next(step["play"] for step in rest if step["play"]["cards"])
    assert first["play"]["cards"] in (["x"], ["y"])
    assert "".join(answer["cards"]).replace("y", "4") == answer["ranks"]
