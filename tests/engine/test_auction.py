from dataclasses import replace

import pytest

from doudizhu_engine import (
    PRESETS,
    Cards,
    DoudizhuError,
    Stakes,
    Table,
    UnreadableError,
    must_take,
    read_auction,
)
from doudizhu_engine.game.calls import parse_call

CHENGDU = PRESETS["chengdu"]
WEAK = Cards.of("33445566778899TJQ")
STRONG = Cards.of("33445566778899TBR")


def auction(preset, calls, hand=None, **table):
    return read_auction(Table(calls=calls.split(), **table), PRESETS[preset], hand)


def endings(rules, calls=()):
    state = read_auction(Table(calls=calls), rules)
    if not state.legal_calls:
        yield state
    for call in state.legal_calls:
        yield from endings(rules, (*calls, call))


@pytest.mark.parametrize(("preset", "count"), [("classic", 20), ("chengdu", 28), ("rob", 12)])
def test_the_number_of_ways_to_bid(preset, count):
    assert len(list(endings(PRESETS[preset]))) == count


@pytest.mark.parametrize(
    ("preset", "calls", "landlord", "stakes"),
    [
        ("classic", "1 2 pass", 2, Stakes(bid=2)),
        ("classic", "pass 3", 2, Stakes(bid=3)),
        ("classic", "pass pass pass", None, Stakes()),
        ("casual", "pass pass pass", 1, Stakes(forced=True)),
        ("rob", "pass pass pass", None, Stakes()),
        ("rob", "pass pass take", 0, Stakes()),
        ("rob", "take pass pass", 1, Stakes()),
        ("rob", "pass take rob pass", 0, Stakes(robs=1)),
        ("rob", "take rob rob rob", 1, Stakes(robs=3)),
        ("chengdu", "look pass take pass pass", 2, Stakes()),
        ("chengdu", "blind pass double pass", 1, Stakes(blind=True, doubled=frozenset({0}))),
        (
            "chengdu",
            "look pass pass double double redouble",
            0,
            Stakes(blind=True, doubled=frozenset({1, 2}), redoubled=True),
        ),
    ],
)
def test_outcomes(preset, calls, landlord, stakes):
    state = auction(preset, calls, first_bidder=1)
    assert (state.landlord, state.stakes, state.legal_calls) == (landlord, stakes, ())
    assert state.phase == ("redeal" if landlord is None else "play")
    assert state.bottom_visible == (landlord is not None and not stakes.blind)


@pytest.mark.parametrize(
    ("trumps", "forced", "forced_by_option"),
    [
        ("BR", True, True),
        ("2222", True, True),
        ("22B", True, True),
        ("222", False, True),
        ("2R", False, False),
        ("22", False, False),
    ],
)
def test_must_take(trumps, forced, forced_by_option):
    assert must_take(Cards.of(trumps), CHENGDU) is forced
    assert must_take(Cards.of(trumps), replace(CHENGDU, three_twos_force=True)) is forced_by_option
    assert not must_take(Cards.of(trumps), PRESETS["rob"])


def test_a_strong_hand_limits_only_the_call_to_take():
    assert auction("chengdu", "", STRONG).legal_calls == ("look", "blind")
    assert auction("chengdu", "look pass", WEAK).legal_calls == ("pass", "take")
    assert auction("chengdu", "look pass", STRONG).legal_calls == ("take",)
    assert auction("chengdu", "look take", STRONG).legal_calls == ("pass", "double")


def test_calls_as_people_write_them():
    assert auction("chengdu", "看牌 PASS Take 倒 过 拉") == auction(
        "chengdu", "look pass take double pass redouble"
    )
    assert read_auction(Table(calls=[1, "２"])).calls == ("1", "2")


def test_an_outcome_alone_means_that_play_has_begun():
    state = read_auction(Table(landlord=2, bid=3))
    assert (state.phase, state.seat, state.stakes.bid) == ("play", 2, 3)


@pytest.mark.parametrize(
    ("preset", "calls", "hand", "table", "pointer"),
    [
        ("classic", "1 1", None, {}, "/table/calls/1"),
        ("classic", "3 pass", None, {}, "/table/calls/1"),
        ("classic", "take", None, {}, "/table/calls/0"),
        ("classic", "maybe", None, {}, "/table/calls/0"),
        ("classic", "1", None, {"landlord": 0}, "/table/landlord"),
        ("classic", "1", None, {"seat": 2}, "/table/seat"),
        ("classic", "1", None, {"history": [Cards.of("3")]}, "/table/history"),
        ("classic", "1", Cards.of("345"), {}, "/hand"),
        ("chengdu", "look pass take pass", STRONG, {}, "/table/calls/1"),
        ("chengdu", "look take double pass", WEAK, {}, "/hand"),
        ("chengdu", "look take", STRONG, {"bottom": Cards.of("34R")}, "/table/bottom"),
    ],
)
def test_refusals(preset, calls, hand, table, pointer):
    with pytest.raises(DoudizhuError) as refusal:
        auction(preset, calls, hand, **table)
    assert refusal.value.pointer == pointer


@pytest.mark.parametrize(
    ("preset", "options", "calls", "landlord", "robs", "handicap"),
    [
        ("rob", {"passers_may_rob": True}, "pass take pass rob pass", 0, 1, 0),
        ("rob", {"passers_may_rob": True}, "pass pass take rob rob rob", 2, 3, 0),
        ("rob", {"last_word": False}, "take rob rob", 2, 2, 0),
        ("rob", {"max_robs": 1}, "take rob", 1, 1, 0),
        ("two_player", {}, "take pass", 0, 0, 1),
        ("two_player", {}, "pass take", 1, 0, 1),
        ("two_player", {}, "pass pass", None, 0, 1),
        ("two_player", {}, "take rob rob pass", 0, 2, 3),
        ("two_player", {}, "take rob rob rob", 1, 3, 4),
        ("two_player", {"passers_may_rob": True}, "pass take rob pass", 0, 1, 2),
        ("two_player", {"max_robs": 0, "base_handicap": 2}, "take", 0, 0, 2),
    ],
)
def test_other_ways_to_rob(preset, options, calls, landlord, robs, handicap):
    rules = replace(PRESETS[preset], **options)
    state = read_auction(Table(calls=calls.split()), rules)
    assert (state.landlord, state.stakes.robs, state.legal_calls) == (landlord, robs, ())
    assert rules.handicap(robs) == handicap
    assert max(end.stakes.robs for end in endings(rules)) == rules.most_robs


def test_everyone_may_double_unprompted():
    calls = "pass take pass"
    for seat, call in ((2, "super_double"), (0, "pass"), (1, "double")):
        state = auction("happy", calls)
        assert (state.phase, state.seat) == ("doubling", seat)
        assert state.legal_calls == ("pass", "double", "super_double")
        calls += f" {call}"
    assert auction("happy", calls).stakes == Stakes(doubles=(1, 2, 4))


@pytest.mark.parametrize(
    ("call", "spellings"),
    [
        ("pass", [0, "0", "P", "过牌", "過牌", "不叫地主", "我不抢", "不搶。", ""]),
        ("3", ["叫3分", "叫 3 分", "叫三分！", "３分"]),
        ("take", ["叫", "我叫", "叫地主!"]),
        ("rob", ["我抢", "搶地主"]),
        ("super_double", ["超级加倍", "超級加倍", "Super Double"]),
    ],
)
def test_spellings(call, spellings):
    assert {parse_call(spelling) for spelling in spellings} == {call}


@pytest.mark.parametrize("text", ["我", "!", "4", "叫4分", "1.5", "不"])
def test_what_is_no_call(text):
    with pytest.raises(UnreadableError):
        parse_call(text)
