"""Shown hands, the room's factors, doubles, wild ranks and two players."""

from dataclasses import replace

import pytest

from doudizhu_engine import (
    PRESETS,
    Cards,
    DoudizhuError,
    RoomFactor,
    Table,
    read_auction,
    read_table,
    score,
)
from tests.table.games import random_games, snapshot_of, table_of

of = Cards.of
SEVENTEEN = of("5566778899TTJJQQK")


def test_a_whole_snapshot_is_the_games_own_view():
    for random, states in random_games(3, 30):
        for game in (*random.choices(states[:-1], k=5), states[-1]):
            seat = random.randrange(len(game.hands))
            game = game if game.finished else game.show(seat).with_factor("open", 2)
            view, hand = game.view(), None if game.finished else game.hands[game.seat]
            more = {"shown": view.shown or None, "factors": view.stakes.factors}
            position = read_table(table_of(game, **snapshot_of(game), **more), game.rules, hand)
            known = {name: getattr(view, name) for name in ("hand", "history", "known_bombs")}
            assert replace(position, **known, assumptions=()) == view
            assert score(position).scores == game.score().scores or not score(position).exact


def test_a_shown_hand_gives_its_count_but_is_not_taken_for_the_callers():
    position = read_table(Table(shown=[of("345"), of("QQ"), None], cards_left=[None, None, 4]))
    assert (position.cards_left, position.counts_guessed, position.hand) == ((3, 2, 4), False, None)


def test_factors_and_doubles_reach_the_stakes():
    factors = [RoomFactor("<b>", 3, seat=2)]
    calls = ["take", "pass", "pass", "double", "pass", "super_double"]
    for bidding in (
        {"calls": calls},
        {"doubles": [4, 2, 1]},
        {"calls": calls, "doubles": [4, 2, 1]},
    ):
        position = read_table(Table(factors=factors, **bidding), PRESETS["happy"])
        assert score(position).if_landlord_wins == (20, -8, -12)
    assert read_auction(Table(calls=[], factors=factors)).stakes.factors == tuple(factors)


def test_two_players_have_nine_cards_unseen_and_a_farmer_above_the_handicap():
    rules = PRESETS["two_player"]
    opening = read_table(Table(), rules, SEVENTEEN + of("ABR"))
    assert (opening.cards_left, len(opening.unseen)) == ((20, 17), 17 + 9)
    assert read_table(Table(robs=3), rules, of("5")).cards_left == (1, 5)


@pytest.mark.parametrize(
    ("preset", "fields", "pointer", "words"),
    [
        ("classic", {"wild": of("7")}, "wild", "no wild cards"),
        ("wild", {}, "wild", "names none"),
        ("two_wilds", {"wild": of("7")}, "wild", "2 wild ranks"),
        (
            "two_player",
            {"history": "55,33"},
            "history/1",
            "turn 2: the deck for 2 players has no 3s",
        ),
        ("two_player", {"last_play": of("4")}, "last_play", "no 4s"),
        ("two_player", {"bottom": of("3AR")}, "bottom", "no 3s"),
        ("two_player", {"played": [of("4"), None]}, "played/0", "no 4s"),
        ("two_player", {"cards_left": [5, 5, 5]}, "cards_left", "2 seats"),
        ("two_player", {"seat": 2}, "seat", "no seat 2"),
        ("two_player", {"robs": 4}, "robs", "0 to 3"),
        ("two_player", {"cards_left": [0, 1]}, "cards_left", "only one"),
        ("two_player", {"cards_left": [2, 1], "hand": of("56")}, "cards_left", "handicap of 1"),
        ("two_player", {"history": "5,6,,5566778899TTJJ,,K,A"}, "history/6", "ended at turn 6"),
        ("classic", {"shown": [None, of("4")]}, "shown", "3 seats"),
        ("classic", {"shown": [None, of("44"), None], "cards_left": [5, 3, 5]}, "shown/1", "has 2"),
        ("classic", {"shown": [None, of("44"), None], "history": "3"}, "shown/1", "has 17"),
        ("classic", {"shown": [of("4"), None, None], "hand": of("5")}, "shown/0", "holds now"),
        ("classic", {"shown": [None, of("R"), None], "hand": of("R")}, "shown/1", "big jokers"),
        ("classic", {"shown": [None, of("R"), None], "bottom": of("34R")}, "bottom", "big jokers"),
        ("classic", {"factors": [RoomFactor("a", 2)] * 17}, "factors", "at most 16"),
        ("classic", {"factors": [RoomFactor("a", 0)]}, "factors/0/times", "1 to 100"),
        ("classic", {"factors": [RoomFactor("a" * 65, 2)]}, "factors/0/name", "64"),
        ("classic", {"factors": [RoomFactor("a", 2, 0)]}, "factors/0/seat", "is the landlord"),
        ("two_player", {"factors": [RoomFactor("a", 2, 2)]}, "factors/0/seat", "no seat 2"),
        ("rob", {"doubles": [2, 1, 1]}, "doubles", "happy"),
        ("happy", {"doubles": [1, 3, 1]}, "doubles/1", "1, 2"),
        ("happy", {"doubled": [1]}, "doubled", "give doubles"),
        ("happy", {"calls": ["叫", *"PPPPP"], "doubles": [1, 2, 1]}, "doubles", "1, 1, 1"),
    ],
)
def test_what_does_not_fit_is_refused_with_its_cause(preset, fields, pointer, words):
    table = Table(**{name: value for name, value in fields.items() if name != "hand"})
    with pytest.raises(DoudizhuError, match=words) as refusal:
        read_table(table, PRESETS[preset], fields.get("hand"))
    assert refusal.value.pointer == f"/table/{pointer}"


@pytest.mark.parametrize(
    ("preset", "fields", "hand", "pointer"),
    [
        ("wild", {"wild": of("7")}, None, "/table/wild"),
        ("two_wilds", {"wild": of("59")}, None, "/table/wild"),
        ("two_player", {}, SEVENTEEN - of("K") + of("3"), "/hand"),
        ("rob", {"shown": [None, of("345"), None]}, None, "/table/shown/1"),
        ("rob", {"shown": [SEVENTEEN, SEVENTEEN, SEVENTEEN]}, None, "/table/shown/2"),
    ],
)
def test_the_bidding_is_held_to_its_variant(preset, fields, hand, pointer):
    with pytest.raises(DoudizhuError) as refusal:
        read_auction(Table(calls=[], **fields), PRESETS[preset], hand)
    assert refusal.value.pointer == pointer


def test_the_first_of_two_wild_ranks_is_known_in_the_bidding():
    assert read_auction(Table(wild=of("5")), PRESETS["two_wilds"], SEVENTEEN).phase == "bidding"
