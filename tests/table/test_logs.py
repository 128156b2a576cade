"""Histories with seats, readings and odd plays."""

from dataclasses import replace
from itertools import pairwise, product

import pytest

from doudizhu_engine import (
    PRESETS,
    Cards,
    DoudizhuError,
    PlayType,
    Rank,
    Table,
    Turn,
    hints,
    read_auction,
    read_table,
    readings,
    score,
)
from doudizhu_engine.game.plays import strength
from tests.table.games import random_games, seated, table_of

GAMES = list(random_games(1, 40))
WILD, SEVENS = PRESETS["wild"], Cards.of("7")
TRUSTING = replace(PRESETS["classic"], trust_history=True)


def moments(each=4):
    for random, states in GAMES:
        yield from (*random.sample(states[:-1], min(each, len(states) - 1)), states[-1])


def read(table, game):
    return read_table(table, game.rules, None if game.finished else game.hands[game.seat])


def test_a_history_with_or_without_its_passes_is_the_games_own_view():
    for game in moments():
        plays = [turn for turn in seated(game) if turn.cards]
        whole = read(table_of(game, history=game.view().history), game)
        assert whole == read(table_of(game, history=plays, seat=game.seat), game)
        assert replace(whole, hand=game.hands[game.seat]) == game.view()
        assert score(whole) == game.score()


def test_a_log_of_named_seats_reads_as_the_list_does():
    for game in moments(1):
        turns, landlord = seated(game), game.view().landlord
        names = ("地主", "下家", "上家")[: len(game.hands)]
        log = "\r\n".join(
            f"{names[(turn.seat - landlord) % len(names)]}：{turn.cards}"
            for turn in turns
            if turn.cards
        )
        listed = table_of(game, history=[turn.cards for turn in turns])
        got, expected = read(table_of(game, history=log, seat=game.seat), game), read(listed, game)
        assert replace(got, assumptions=()) == replace(expected, assumptions=())


def test_undeclared_readings_are_the_strongest_that_fit_by_brute_force():
    choices = 0
    for _, (*_, game) in GAMES:
        history = game.view().history
        position = read(table_of(game, history=[play.cards for play in history]), game)
        places = [index for index, play in enumerate(history) if play.cards]
        starts = [0, *(b for a, b in pairwise(places) if b - a == len(game.hands)), len(history)]
        for start, end in pairwise(starts):
            trick = [index for index in places if start <= index < end]
            ways = [
                way
                for way in product(
                    *(readings(history[i].cards, game.rules, game.wild) for i in trick)
                )
                if all(later.beats(earlier) for earlier, later in pairwise(way))
            ]
            best = max(ways, key=lambda way: list(map(strength, way)))
            assert tuple(position.history[index] for index in trick) == best
            listed = [one for one in position.assumptions if int(one.pointer[15:]) in trick]
            assert bool(listed) == (len(ways) > 1)
            choices += len(listed)
    assert choices > 5


def test_a_later_turn_decides_a_reading_and_only_a_priced_choice_makes_a_score_inexact():
    def scored(log):
        found = score(read_table(Table(wild=SEVENS, history=log), WILD))
        return found.multiplier, found.exact, [one.value for one in found.assumptions]

    assert scored("9997") == (2, False, [{"type": "bomb", "rank": "9"}])
    assert scored("9997 / KKK3") == scored("三带一 9997") == (1, True, [])
    assert scored("89TJ7") == (1, True, [{"type": "straight", "rank": "Q"}])


def test_a_snapshot_can_declare_or_rule_out_a_reading():
    cards, trio = Cards.of("9997"), Turn(Cards.of("9997"), type=PlayType.TRIO_SINGLE)
    for fields in (
        {"last_play": trio},
        {"last_play": cards, "bombs": 0},
        {"last_play": trio, "history": [cards]},
    ):
        position = read_table(Table(wild=SEVENS, **fields), WILD)
        assert (position.last_play.type, position.bombs) == (PlayType.TRIO_SINGLE, 0)
        assert not position.assumed("history", "last_play")


def test_the_first_turn_names_the_landlord():
    table = Table(history="2: 33 / 1: 55")
    position = read_table(table)
    assert (position.landlord, position.seat, position.cards_left) == (2, 2, (17, 15, 18))
    assert read_auction(table).landlord == 2


def test_farmer_names_a_seat_where_only_one_can_be_meant():
    assert read_table(Table(history="地主 5 / 农民 过 / 农民 9")).last_seat == 2
    assert read_table(Table(history="地主 5 / 地主 6 / 农民 9"), PRESETS["two_player"]).seat == 0


@pytest.mark.parametrize(
    "log",
    [
        "地主：5 / 农民1：过 / 农民2：9",
        "地主：5 / 农民2：9",
        "地主：5 / 农民2：过 / 农民1：9",
        "Al: 5 / Bo: pass / Cy: 9",
        "阿明(地主)：5 / 小红(农民)：过 / 老王(农民)：9",
    ],
)
def test_players_are_seated_by_their_numbers_or_their_order(log):
    position = read_table(Table(history=log))
    assert (position.last_seat, position.seat) == (2, 0)


@pytest.mark.parametrize(
    ("fields", "guessed"),
    [
        ({"history": "0: 5"}, [1]),
        ({"history": "地主 5 / 下家 6"}, [2]),
        ({"history": "0: 5", "seat": 1}, []),
        ({"history": "0: 5 / 2: pass"}, []),
        ({"history": "地主 5 / 农民 6"}, []),
        ({"history": "5"}, []),
    ],
)
def test_a_seat_that_left_out_passes_would_change_is_a_guess(fields, guessed):
    assert [one.value for one in read_table(Table(**fields)).assumed("seat")] == guessed


@pytest.mark.parametrize(
    ("fields", "pointer", "words"),
    [
        ({"history": "1: 3", "landlord": 0}, "history/0", "turn 1: it is seat 0's lead"),
        ({"history": "0: 3 / P / P / 1: 4"}, "history/3", "turn 4: it is seat 0's lead"),
        ({"history": "0: 5 / 2: 4"}, "history/1", "turn 2: 4 does not beat 5"),
        ({"history": "0: 5 / 0: pass"}, "history/1", "turn 2: the leader may not pass"),
        ({"history": "0: 5 / 3: 6"}, "history/1", "turn 2: there is no seat 3"),
        ({"history": "地主 5 / 农民 9 / 地主 K"}, "history/1", "either farmer"),
        ({"history": "Al: 5 / Bo: 6 / Al: 7"}, "history/2", "give every pass"),
        ({"history": "地主 5 / 农民3：6"}, "history/1", "no farmer 3"),
        ({"history": "农民 5"}, "history/0", "either farmer"),
        ({"history": "0: 5 / 1: P", "seat": 1}, "seat", "it is 2"),
        ({"history": "0: 3456789TJQKA / 0: 3456789T / 2: 2"}, "history/2", "ended at turn 2"),
        ({"history": [Turn(Cards.of("33"), rank=Rank.ACE)]}, "history/0", "only as pair"),
        ({"history": "3 / P", "last_play": Turn(Cards.of("3"), 1)}, "last_play/seat", "it is 0"),
        ({"history": [Cards.of("3"), Turn(Cards(), type="pair")]}, "history/1", "needs its cards"),
        ({"last_play": Turn(Cards.of("3"), 1), "last_seat": 2}, "last_seat", "names seat 1"),
        ({"last_play": Turn(Cards.of("3"), "dealer")}, "last_play/seat", "landlord_down"),
        ({"history": "," * 500}, "history", "at most 432 turns"),
    ],
)
def test_an_error_names_the_turn(fields, pointer, words):
    with pytest.raises(DoudizhuError, match=words) as refusal:
        read_table(Table(**fields))
    assert refusal.value.pointer == f"/table/{pointer}"


@pytest.mark.parametrize(
    ("log", "odd", "left", "to_beat"),
    [
        ("333344445678,,", 0, (8, 17, 17), None),
        ("3456,4567,,", 0, (16, 13, 17), None),
        ("3456,88", 0, (16, 15, 17), "88"),
        ("3,4444BR,,", 1, (19, 11, 17), None),
        ("5,3", 1, (19, 16, 17), "3"),
        ("3456789TJQKA,,,3456789J", 3, (0, 17, 17), None),
    ],
)
def test_a_trusted_history_goes_on_after_an_odd_play(log, odd, left, to_beat):
    with pytest.raises(DoudizhuError, match=f"turn {odd + 1}: "):
        read_table(Table(history=log))
    position = read_table(Table(history=log), TRUSTING)
    assert (position.cards_left, position.last_play and str(position.last_play)) == (left, to_beat)
    assert position.assumptions[0].pointer == f"/table/history/{odd}"
    assert score(position).assumptions == position.assumptions
    assert position.history is None


def test_a_trusted_snapshot_may_have_an_odd_play_that_has_been_passed():
    table = Table(last_play=Cards.of("3456"), last_seat=0, plays_made=[1, 0, 0])
    position = read_table(table, TRUSTING, Cards.of("778899TTJJQQKKAA"))
    assert (hints(position).passing, len(position.assumed("last_play"))) == ("not_allowed", 1)


@pytest.mark.parametrize(
    ("table", "code"),
    [
        (Table(history="3456"), "illegal"),
        (Table(history="3456,"), "illegal"),
        (Table(last_play=Cards.of("3456")), "illegal"),
        (Table(history="3334,,,335"), "impossible"),
        (Table(history="pass"), "illegal"),
    ],
)
def test_trust_has_limits(table, code):
    with pytest.raises(DoudizhuError) as refusal:
        read_table(table, TRUSTING)
    assert refusal.value.code == code


@pytest.mark.parametrize(("seat", "turns"), [(1, 4), (2, 5)])
def test_the_seat_settles_a_closing_slash(seat, turns):
    assert len(read_table(Table(history="66//88//", seat=seat)).history) == turns
