from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, DoudizhuError, Game, Multipliers, RoomFactor
from doudizhu_engine.advice import SearchOptions, advise_call
from doudizhu_engine.beliefs.callers import Deals
from doudizhu_engine.game.auction import run_auction

STRONG, WEAK = Cards.of("3456789TJQKA222BR"), Cards.of("33445688899JJQKKA")
CLASSIC, CHENGDU, ROB = (PRESETS[name] for name in ("classic", "chengdu", "rob"))
HAPPY, WILD, TWO_WILDS, TWO = (
    PRESETS[name] for name in ("happy", "wild", "two_wilds", "two_player")
)
MIDDLING = Cards.of("5567789TTJQQKAA22")
UNHURRIED = SearchOptions(time_ms=1e6)


def ranked(rules, calls, hand, options=UNHURRIED, **more):
    return advise_call(rules, 0, calls, hand, options, **more).suggestions


@pytest.mark.parametrize(
    ("rules", "calls", "bold"),
    [
        (CLASSIC, ["pass", "1"], "3"),
        (ROB, ["pass", "pass"], "take"),
        (ROB, ["take"], "rob"),
        (HAPPY, ["take", "pass", "pass"], "super_double"),
        (replace(ROB, passers_may_rob=True, last_word=False), ["pass", "take", "pass"], "rob"),
        (WILD, ["take"], "rob"),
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


@pytest.mark.parametrize("hand", ["33455568999TQKKKA", "3344456799TTJQKAB", "335556788JJQKKA22"])
@pytest.mark.parametrize("calls", [[], ["pass"]])
def test_a_hopeless_hand_does_not_count_on_being_outbid(hand, calls):
    assert ranked(CLASSIC, calls, Cards.of(hand))[0].call == "pass"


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


@pytest.mark.parametrize("preset", PRESETS)
@pytest.mark.parametrize("objective", ["score", "win"])
def test_a_whole_auction_is_advised_and_ranked_by_the_figure_shown(preset, objective):
    options = replace(UNHURRIED, level="instant", objective=objective)
    for seed in range(4):
        game = Game.deal(seed, PRESETS[preset]).with_factor("room", 3)
        game = game.show(1) if seed % 2 else game
        while game.phase in ("bidding", "doubling"):
            found = advise_call(**game.call_view(), options=options).suggestions
            assert sorted(one.call for one in found) == sorted(game.legal_moves())
            figures = [
                (one.expected_score, one.win_probability)[objective == "win"] for one in found
            ]
            assert figures == sorted(figures, reverse=True)
            for one in found:
                assert one.searched == (game.after(one.call).phase != "redeal")
                assert 0 <= one.margin <= 1 if one.searched else one.margin is None
            game = game.after(found[0].call)


def taking(rules, hand, calls=None, **more):
    """The figures for a take by the last seat to speak."""
    calls = ["pass"] * (rules.players - 1) if calls is None else calls
    return next(one for one in ranked(rules, calls, hand, **more) if one.call != "pass")


def test_the_margin_covers_the_spread_over_seeds():
    options = (replace(UNHURRIED, level="instant", seed=seed) for seed in range(60))
    found = [taking(ROB, MIDDLING, ["take"], options=one) for one in options]
    spread = 1.96 * np.std([one.win_probability for one in found])
    # With so few deals, a margin also allows for those that were not seen.
    assert 0.55 < spread / np.mean([one.margin for one in found]) < 1.2


def test_factors_and_multipliers_scale_the_points():
    plain = taking(ROB, STRONG).expected_score
    tripled = replace(ROB, multipliers=Multipliers(take=3))
    assert taking(tripled, STRONG).expected_score == pytest.approx(3 * plain, abs=1e-3)
    for seat, times in ((None, 5), (0, 3)):  # one farmer of two pays five times as much
        found = taking(ROB, STRONG, factors=[RoomFactor("bonus", 5, seat)])
        assert found.expected_score == pytest.approx(times * plain, abs=1e-3)


def test_a_known_wild_rank_counts():
    held, lacked = (taking(TWO_WILDS, WEAK, wild=Cards.of(rank)) for rank in "87")
    assert abs(held.win_probability - lacked.win_probability) > held.margin + lacked.margin
    assert "holds_wilds" in [reason.code for reason in held.reasons]


def test_an_unknown_wild_rank_is_the_mean_of_all_that_it_could_be():
    rules, calls = replace(WILD, doubling="table", all_pass="first_bidder"), ["pass"] * 3
    known = [taking(rules, MIDDLING, calls, wild=Cards.of(rank)) for rank in "3456789TJQKA2"]
    mean = np.mean([one.win_probability for one in known])
    assert taking(rules, MIDDLING, calls).win_probability == pytest.approx(mean, abs=0.04)


def test_the_handicap_follows_the_robs():
    def chance(base, calls):
        rules = replace(TWO, base_handicap=base, max_robs=len(calls))
        return taking(rules, MIDDLING, calls).win_probability

    assert chance(0, ["take"]) > chance(4, ["take"]) + 0.05


def test_shown_hands_leave_only_the_players_to_sample():
    game = Game.deal(3, CLASSIC).after("pass").after("pass").show(0).show(1)
    for one in advise_call(**game.call_view()).suggestions:
        assert 0 < one.margin < 0.015 if one.searched else one.margin is None


def test_advice_out_of_time_still_ranks_every_call():
    advice = advise_call(CLASSIC, 0, [], MIDDLING, SearchOptions(level="deep", time_ms=0.01))
    assert (advice.search.stopped_by, len(advice.suggestions)) == ("time", 4)


@pytest.mark.parametrize(
    ("calls", "hand", "pointer"),
    [([], None, "/hand"), ([], Cards.of("345"), "/hand"), (["3"], STRONG, "/table/calls")],
)
def test_a_call_that_cannot_be_advised_names_the_cause(calls, hand, pointer):
    with pytest.raises(DoudizhuError) as caught:
        ranked(CLASSIC, calls, hand)
    assert caught.value.pointer == pointer


def test_a_margin_is_at_most_1_even_if_one_deal_has_nearly_all_the_weight(monkeypatch):
    monkeypatch.setattr(Deals, "likelihoods", lambda deals, *_: 0.001 ** np.arange(len(deals)))
    options, hand = SearchOptions(level="instant"), Cards.of("3445667889TTJQ222")
    found = advise_call(PRESETS["rob"], 1, ["take", "rob"], hand, options)
    assert [one.margin for one in found.suggestions] == [1, 1]
