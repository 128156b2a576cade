from dataclasses import replace
from random import Random

import pytest

from doudizhu_engine import PRESETS, DoudizhuError, Table, count_cards, parse_cards, read_table
from doudizhu_engine.game.plays import bombs_in
from tests.random_games import random_game
from tests.traffic import history_table, random_rules, snapshot_table

SNAPSHOT_EXTRAS = ("bottom", "cards_left", "played", "plays_made", "bombs")


def table_of(fields):
    given = dict(fields)
    for name in {"bottom", "last_play"} & given.keys():
        given[name] = parse_cards(given[name])
    for name in {"history", "played"} & given.keys():
        given[name] = [None if item is None else parse_cards(item) for item in given[name]]
    return Table(**given)


def read(hand=None, rules="classic", hands=None, **fields):
    open_hands = hands and [parse_cards(cards) for cards in hands]
    return read_table(table_of(fields), PRESETS[rules], hand and parse_cards(hand), open_hands)


def moments(seed, count):
    random = Random(seed)
    for _ in range(count):
        game = random_game(random, random_rules(random))
        for turn in {0, *random.choices(range(len(game.plays)), k=6)}:
            yield random, game, turn, game.held(game.seat(turn), turn)


def forget_some(random, fields):
    fields = {
        name: value
        for name, value in fields.items()
        if name not in SNAPSHOT_EXTRAS or random.random() < 0.6
    }
    for name in ("cards_left", "played", "plays_made"):
        if name in fields and random.random() < 0.4:
            fields[name] = [item if random.random() < 0.6 else None for item in fields[name]]
    return fields


def test_a_history_and_its_snapshot_agree():
    for _, game, turn, hand in moments(1, 100):
        history, snapshot = history_table(game, turn), snapshot_table(game, turn)
        replayed, stated, both = (
            read_table(table_of(fields), game.rules, hand)
            for fields in (history, snapshot, history | snapshot)
        )
        assert replayed == both
        on_show = {name: getattr(stated, name) for name in ("known_bombs", "bombs_made")}
        assert replace(replayed, history=None, **on_show) == stated
        assert stated.cards_left == tuple(snapshot["cards_left"])
        assert not stated.assumptions


def test_any_part_of_a_true_snapshot_is_accepted_and_each_error_is_a_reported_guess():
    for random, game, turn, hand in moments(2, 300):
        truth = read_table(table_of(history_table(game, turn)), game.rules, hand)
        fields = forget_some(random, snapshot_table(game, turn))
        position = read_table(table_of(fields), game.rules, hand)
        for name in ("cards_left", "played", "bombs"):
            assert position.assumed(name) or getattr(position, name) == getattr(truth, name), fields
        assert position.counts_guessed == bool(position.assumed("cards_left"))
        assert min(position.cards_left) >= 1
        assert sum(position.cards_left) - len(hand) <= len(position.unseen)
        if game.rules.spring and not position.assumed("plays_made"):
            assert spring_state(position) == spring_state(truth), fields


def spring_state(position):
    by_landlord = position.plays_made[position.landlord]
    return min(by_landlord, 2), sum(position.plays_made) > by_landlord


def test_the_counter_never_misses_a_bomb():
    for random, game, turn, hand in moments(3, 150):
        fields = forget_some(random, snapshot_table(game, turn))
        count = count_cards(read_table(table_of(fields), game.rules, hand))
        others = [game.held(game.seat(turn + step), turn) for step in (1, 2)]
        assert {b for cards in others for b in bombs_in(cards, game.rules)} <= {
            *count.possible_bombs
        }
        assert others[0] + others[1] in count.unseen
        assert not count.exact or others[0] + others[1] == count.unseen


def test_the_counter_rules_out_bombs_that_no_seat_has_room_for():
    def possible(**fields):
        return [str(bomb) for bomb in count_cards(read("3456789TJQK", **fields)).possible_bombs]

    assert possible(seat=1, cards_left=[4, 11, 4]) == ["AAAA", "2222", "BR"]
    assert possible(seat=1, cards_left=[3, 11, 2]) == ["BR"]
    assert possible(seat=1, cards_left=[1, 11, 4], bottom="3AR") == ["2222"]


@pytest.mark.parametrize(
    ("fields", "pointer", "words"),
    [
        ({"history": ["3", "4", "5", "pass", "3"]}, "history/4", "turn 5: 3 does not beat 5"),
        ({"history": ["35"]}, "history/0", "not a play"),
        ({"history": ["pass"]}, "history/0", "may not pass"),
        ({"history": ["44499"], "rules": "chengdu"}, "history/0", "banned"),
        ({"history": ["7777", "", "", "7"]}, "history/3", "five 7s in history"),
        ({"history": ["77"], "hand": "777"}, "history/0", "five 7s between hand and history"),
        ({"history": ["3456789TJQKA", "", "", "3456789TJ"]}, "history/3", "only 8 cards"),
        ({"history": ["3456789TJQKA", "", "", "3456789T", ""]}, "history/4", "ended"),
        ({"history": ["3456789TJQKA", "", "", "3456789T"], "hand": "2"}, "history", "over"),
        ({"history": ["3"], "seat": 2}, "seat", "it is 1"),
        ({"history": ["3"], "last_play": "4"}, "last_play", "it is 3"),
        ({"history": ["3", ""], "last_seat": 1}, "last_seat", "it is 0"),
        ({"history": ["3"], "cards_left": [19, 17, 16]}, "cards_left/2", "it is 17"),
        ({"history": ["3"], "played": ["4", "", ""]}, "played/0", "it is 3"),
        ({"history": ["3"], "plays_made": [2, 0, 0]}, "plays_made/0", "it is 1"),
        ({"history": ["3333"], "bombs": 0}, "bombs", "it is 1"),
        ({"last_play": "pass"}, "last_play", "cannot be a pass"),
        ({"last_play": "3333", "bombs": 0}, "bombs", "at least 1"),
        ({"cards_left": [17, 17, 17], "bombs": 2}, "bombs", "at most 1"),
        ({"cards_left": [5, 18, 5]}, "cards_left/1", "starts with 17"),
        ({"cards_left": [5, 5]}, "cards_left", "3 seats"),
        ({"cards_left": [0, 0, 5]}, "cards_left", "only one"),
        ({"cards_left": [20, 16, 17]}, "cards_left", "leads first"),
        ({"cards_left": [5, 5, 5], "hand": "34"}, "cards_left/0", "hand has 2"),
        ({"cards_left": [2, 0, 5], "hand": "34"}, "cards_left", "over"),
        ({"cards_left": [5, 5, 17], "last_play": "3"}, "cards_left/2", "cannot have played"),
        ({"cards_left": [0, 5, 5], "last_play": "3", "last_seat": 1}, "last_seat", "its own"),
        ({"cards_left": [18, 17, 17], "played": ["3", "", ""]}, "played/0", "not 20"),
        ({"played": ["3", "", "5"], "last_play": "4"}, "played/2", "must include 4"),
        ({"played": ["777", "77", ""]}, "played/1", "five 7s in played"),
        ({"played": ["35", "", ""], "plays_made": [1, 0, 0]}, "plays_made/0", "do not make 1"),
        ({"cards_left": [0, 5, 9], "plays_made": [6, 0, 3]}, "plays_made/1", "do not make 0"),
        ({"cards_left": [18, 17, 17], "plays_made": [3, 0, 0]}, "plays_made/0", "do not make 3"),
        ({"last_play": "3", "plays_made": [1, 1, 0]}, "plays_made/2", "cannot be 0"),
        ({"bottom": "34"}, "bottom", "all 3"),
        ({"bottom": "34R", "hand": "R", "seat": 1}, "bottom", "two big jokers"),
        ({"bottom": "34R", "hand": "33445566778899TTJJQQ"}, "bottom", "have played R"),
        ({"bottom": "2BR", "history": ["3456789TJQKA", "", "", "3456789"]}, "bottom", "2BR"),
        ({"calls": ["1"]}, "calls", "not over"),
        ({"calls": ["look", "take"], "rules": "chengdu"}, "calls", "doubling is not over"),
        ({"calls": ["pass"] * 3}, "calls", "void"),
        ({"calls": ["3"], "landlord": 1}, "landlord", "it is 0"),
        ({"calls": ["3"], "bid": 2}, "bid", "it is 3"),
        ({"calls": ["blind", "pass", "pass"], "doubled": [1], "rules": "chengdu"}, "doubled", "[]"),
        ({"bid": 2, "rules": "rob"}, "bid", "points"),
        ({"blind": True}, "blind", "chengdu"),
        ({"robs": 1}, "robs", "rob"),
        ({"doubled": [1]}, "doubled", "no doubling"),
        ({"doubled": [0], "rules": "chengdu"}, "doubled", "only a farmer"),
        ({"redoubled": True, "rules": "chengdu"}, "redoubled", "after a farmer"),
        ({"hands": ["3", "4"], "seat": 2}, "seat", "no seat 2"),
        ({"hands": ["3", "4"], "calls": ["3"]}, "calls", "no bidding"),
    ],
)
def test_a_contradiction_is_pointed_at(fields, pointer, words):
    with pytest.raises(DoudizhuError) as refusal:
        read(**fields)
    assert refusal.value.pointer == f"/table/{pointer}"
    assert words in str(refusal.value)


@pytest.mark.parametrize(
    ("fields", "pointer"),
    [
        ({"hand": "pass"}, "/hand"),
        ({"hand": "334455667788991010JJ", "seat": 1}, "/hand"),
        ({"hand": "45", "history": ["3"]}, "/hand"),
        ({"hands": ["KKK", "3", "KK"]}, "/hands/2"),
        ({"hands": ["3", ""]}, "/hands/1"),
    ],
)
def test_an_impossible_hand_is_pointed_at(fields, pointer):
    with pytest.raises(DoudizhuError) as refusal:
        read(**fields)
    assert refusal.value.pointer == pointer


def test_the_opening_lead_needs_no_guess():
    position = read("33445566778899TTJJQQ")
    assert (position.cards_left, position.assumptions) == ((20, 17, 17), ())


def test_a_seats_own_last_play_is_a_free_lead():
    position = read("34", last_play="2222", last_seat=0)
    assert (position.last_play, position.bombs, str(position.played[0])) == (None, 1, "2222")


def test_a_bare_last_play_may_be_any_play():
    position = read("33445566778899TTJJQQ", last_play="33445566778899TTJJQQ")
    assert min(position.cards_left) >= 1
    assert sum(position.cards_left[1:]) <= len(position.unseen)


def test_a_blind_landlords_bottom_is_hidden_from_the_farmers():
    fields = {"rules": "chengdu", "blind": True, "bottom": "345"}
    assert read("9", seat=1, **fields).bottom is None
    assert read("9", seat=0, **fields).bottom == parse_cards("345")


def test_with_two_hands_one_pass_ends_a_trick():
    position = read(hands=["56", "3344"], history=["2", "pass", "7"])
    assert (position.seat, str(position.last_play)) == (1, "7")
    assert (position.cards_left, position.plays_made) == ((2, 4), (2, 0))
    assert not position.assumptions


def test_two_hands_may_each_hold_twenty_cards_in_mid_trick():
    hands = ["33445566778899TTJJQQ", "33445566778899TTJJQQ"]
    assert read(hands=hands, last_play="KK", bombs=2).cards_left == (20, 20)
    assert read(hands=hands, history=["K", "A"]).plays_made == (1, 1)
    assert read(hands=hands).assumed("plays_made")
    with pytest.raises(DoudizhuError, match="cannot have 21"):
        read(hands=[hands[0] + "K", "A"])
