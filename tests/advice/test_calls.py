from dataclasses import replace

import pytest

from doudizhu_engine import PRESETS, Cards, DoudizhuError
from doudizhu_engine.advice import SearchOptions, advise_call
from doudizhu_engine.game.auction import run_auction

STRONG, WEAK = Cards.of("3456789TJQKA222BR"), Cards.of("33445688899JJQKKA")
CLASSIC, CHENGDU, ROB = (PRESETS[name] for name in ("classic", "chengdu", "rob"))
UNHURRIED = SearchOptions(time_ms=1e6)


def ranked(rules, calls, hand, options=UNHURRIED, **more):
    return advise_call(rules, 0, calls, hand, options, **more).suggestions


@pytest.mark.parametrize(
    ("rules", "calls", "bold"),
    [
        (CLASSIC, ["pass", "1"], "3"),
        (ROB, ["pass", "pass"], "take"),
        (ROB, ["take"], "rob"),
        (CHENGDU, ["look"], "take"),
        (CHENGDU, ["blind"], "double"),
        (replace(CLASSIC, doubling="table"), ["3"], "double"),
    ],
)
def test_a_strong_hand_is_bold_and_a_weak_one_passes(rules, calls, bold):
    for hand, expected in ((STRONG, bold), (WEAK, "pass")):
        suggestions = ranked(rules, calls, hand)
        assert suggestions[0].call == expected
        assert {one.call for one in suggestions} == set(
            run_auction(rules, 0, calls, hand).legal_calls
        )
        scores = [one.expected_score for one in suggestions]
        assert scores == sorted(scores, reverse=True)


def test_a_landlord_redoubles_on_twenty_strong_cards():
    calls, bottom = ["look", "take", "double", "pass"], Cards.of("77T")
    assert ranked(CHENGDU, calls, STRONG + bottom, bottom=bottom)[0].call == "redouble"
    assert ranked(CHENGDU, calls, WEAK + bottom, bottom=bottom)[0].call == "pass"


def test_the_last_bids_are_worth_their_size_and_a_redeal_nothing():
    worth = {one.call: one.expected_score for one in ranked(CLASSIC, ["pass", "pass"], STRONG)}
    assert worth == pytest.approx(
        {"pass": 0, **{str(n): n * worth["1"] for n in (1, 2, 3)}}, abs=1e-3
    )


def test_a_cap_bounds_the_points():
    (first, *_) = ranked(replace(CLASSIC, max_multiplier=1), ["pass", "pass"], STRONG)
    assert first.expected_score == pytest.approx(6 * (2 * first.win_probability - 1), abs=1e-3)


def test_bold_bids_by_the_others_lower_a_farmers_hopes():
    def chance(calls):
        rules = replace(PRESETS["casual"], doubling="table")
        return ranked(rules, calls, Cards.of("334556789TJQKKAA2"))[0].win_probability

    assert chance(["3"]) < chance(["pass", "pass", "pass"]) - 0.1


def test_blind_advice_sees_neither_the_hand_nor_a_blind_bottom():
    assert ranked(CHENGDU, [], STRONG) == ranked(CHENGDU, [], WEAK) == ranked(CHENGDU, [], None)
    one, other = (ranked(CHENGDU, ["blind"], WEAK, bottom=Cards.of(b)) for b in ("2BR", "57T"))
    assert one == other


def test_a_shown_bottom_counts():
    high, low = (
        ranked(CHENGDU, ["look", "take"], WEAK, bottom=Cards.of(b)) for b in ("2BR", "57T")
    )
    assert high[0].win_probability < low[0].win_probability


def test_advice_out_of_time_still_ranks_every_call():
    advice = advise_call(CLASSIC, 0, [], STRONG, SearchOptions(level="deep", time_ms=0.01))
    assert (advice.search.stopped_by, len(advice.suggestions)) == ("time", 4)


@pytest.mark.parametrize(
    ("calls", "hand", "pointer"),
    [([], None, "/hand"), ([], Cards.of("345"), "/hand"), (["3"], STRONG, "/table/calls")],
)
def test_a_call_that_cannot_be_advised_names_the_cause(calls, hand, pointer):
    with pytest.raises(DoudizhuError) as caught:
        ranked(CLASSIC, calls, hand)
    assert caught.value.pointer == pointer
