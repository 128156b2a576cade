"""Turns and histories as logs have them."""

import pytest

from doudizhu_engine import Cards, PlayType, Rank, Turn, UnreadableError, parse_history
from doudizhu_engine.notation.labels import Player


@pytest.mark.parametrize(
    ("log", "turns"),
    [
        ("4,9,,,66,", ["4", "9", "", "", "66", ""]),
        ("4，9，，66\n", ["4", "9", "", "66"]),
        ("34567, pass, pass, 4", ["34567", "", "", "4"]),
        ("[3, 3], [], [5, 5]", ["33", "", "55"]),
        ("3,4,5,6,7 / pass", ["34567", ""]),
        ("3,4,5,6,7\n", ["34567"]),
        ("3//5", ["3", "", "5"]),
        ("3/5/", ["3", "5"]),
        ("\ufeff\r\n3,3\r\n\r\n不要\r\n对5；P\r\n", ["33", "", "55", ""]),
        (" ", []),
    ],
)
def test_a_string_is_split_into_turns(log, turns):
    assert [str(turn.cards) for turn in parse_history(log)] == turns


@pytest.mark.parametrize(
    ("line", "seat"),
    [
        ("地主：55", "landlord"),
        ("地主出对5", "landlord"),
        ("【地主】55", "landlord"),
        ("Landlord: 5 5", "landlord"),
        ("下家 55", "landlord_down"),
        ("地主下家：55", "landlord_down"),
        ("landlord_up: 55", "landlord_up"),
        ("上家55", "landlord_up"),
        ("農民：55", "farmer"),
        ("2:55", 2),
        ("seat 0: 55", 0),
        ("１号位：55", 1),
        ("55", None),
        ("下家出牌： 55", "landlord_down"),
        ("地主 打出了 对5（剩余18张）", "landlord"),
        ("[12:03:44] 第3手：地主出牌: 55 还剩18张", "landlord"),
        ("2026-01-02 12:03:44 Landlord plays 55 (18 cards left)", "landlord"),
        ("3. 张三(地主)：55", "landlord"),
        ("【地主】张三 出牌：55", "landlord"),
        ("Player 1 played 55", 1),
        ("玩家2：55", 2),
        ("12:30 地主：55（2张）", "landlord"),
        ("landlord -> 55", "landlord"),
        ("2号出55", 2),
        ("农民1：55", Player("farmer 1", 1)),
        ("农民2 55", Player("farmer 2", 2)),
        ("农民乙出牌：55", Player("farmer 2", 2)),
        ("Peasant B: 55", Player("farmer 2", 2)),
        ("农民 5 5", "farmer"),
        ("张三 出牌：55", Player("张三")),
        ("出牌：55", None),
    ],
)
def test_a_turn_may_start_with_its_seat(line, seat):
    assert parse_history(line) == parse_history([line]) == [Turn(Cards.of("55"), seat)]


@pytest.mark.parametrize(
    ("line", "cards"),
    [
        ("农民22", "22"),
        ("农民2", "2"),
        ("农民A", "A"),
        ("农民10 10", "TT"),
        ("农民1过", ""),
        ("地主打不起", ""),
        ("地主：", ""),
        ("地主 炸弹：2222", "2222"),
        ("王炸：BR", "BR"),
        ("三带一：8884", "4888"),
    ],
)
def test_a_label_takes_no_card(line, cards):
    (turn,) = parse_history([line])
    assert (str(turn.cards), getattr(turn.seat, "farmer", 1)) == (cards, 1)


def test_an_object_or_a_name_declares_the_reading():
    given = [{"cards": [15, 15], "seat": 1, "type": "pair", "rank": 15, "length": 1}]
    assert parse_history(given, "ranks") == [Turn(Cards.of("22"), 1, PlayType.PAIR, Rank.TWO)]
    assert parse_history("飞机 33344456")[0].type is PlayType.PLANE_SINGLES


def test_a_joker_and_a_jack_are_read_where_they_can_be_a_play():
    assert parse_history(["3333BJ"])[0].cards == Cards.of("3333JB")


@pytest.mark.parametrize(
    ("history", "pointer", "cause"),
    [
        ("3 / 4 / x", "/table/history", "turn 3: X in"),
        ("3\n农民2：z", "/table/history", "turn 2: cannot read"),
        ("66//88//", "/table/history", "88 / pass' or '66 / pass / 88 / pass / pass'"),
        ("3 / SJ", "/table/history/1", "a joker or a jack"),
        (["2", "BJ"], "/table/history/1", "turn 2: 'BJ' may be"),
        (["BJRJ"], "/table/history/0", "rlcard"),
        (["333RJ"], "/table/history/0", "rlcard"),
        ([{"cards": "3z"}], "/table/history/0/cards", "cannot read"),
        ([{"cards": "3", "rank": "33"}], "/table/history/0/rank", "one rank"),
        ([{"cards": "对子33", "type": "bomb"}], "/table/history/0/type", "not this play's type"),
    ],
)
def test_an_error_names_the_turn(history, pointer, cause):
    with pytest.raises(UnreadableError, match=cause) as refused:
        parse_history(history)
    assert refused.value.pointer == pointer
