from dataclasses import replace

import pytest

from doudizhu_engine import PRESETS, Cards, Game
from doudizhu_engine.advice import CALL_REASONS, SearchOptions, advise_call
from doudizhu_engine.advice.reasons.calls import explain_calls
from doudizhu_engine.game.auction import run_auction
from doudizhu_engine.search.bidding.calls import CallValue
from tests.advice.wording import check_wording

INSTANT = SearchOptions(level="instant")
STRONG, WEAK = "3456789TJQKA222BR", "3344667899JJQQKKA"
LOOSE = "3344668899JJQQKAA"
DOUBLING = ["look", "take"]
# A code; a call that must have it; and one like it that must not.
CALLS = {
    "only_call": (("chengdu", ["look"], STRONG, "take"), ("chengdu", ["look"], WEAK, "take")),
    "unseen_hand": (("chengdu", [], STRONG, "look"), ("classic", [], STRONG, "3")),
    "likely_win": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "likely_loss": (("chengdu", DOUBLING, WEAK, "pass"), ("classic", [], WEAK, "pass")),
    "bid_would_lose": (("classic", ["2"], LOOSE, "pass"), ("classic", [], STRONG, "pass")),
    "fewer_points": (("classic", [], STRONG, "pass"), ("classic", [], STRONG, "3")),
    "redeal": (("classic", ["pass"] * 2, WEAK, "pass"), ("casual", ["pass"] * 2, WEAK, "pass")),
    "holds_bombs": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "holds_wilds": (("two_wilds", [], STRONG, "take", "2"), ("two_wilds", [], STRONG, "take", "3")),
    "strong_trumps": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "weak_trumps": (("classic", [], WEAK, "pass"), ("classic", [], STRONG, "pass")),
    "plays_needed": (("chengdu", DOUBLING, LOOSE, "pass"), ("classic", [], STRONG, "pass")),
}


def codes(rules, calls, hand, call, wild="", **table):
    rules = PRESETS.get(rules, rules)
    advice = advise_call(rules, 0, calls, Cards.of(hand), INSTANT, wild=Cards.of(wild), **table)
    return next([r.code for r in one.reasons] for one in advice.suggestions if one.call == call)


@pytest.mark.parametrize("code", CALLS)
def test_a_calls_reason_appears_only_where_it_holds(code):
    holds, fails = CALLS[code]
    assert code in codes(*holds)
    assert code not in codes(*fails)


def test_a_double_at_the_cap_is_said_to_change_nothing():
    capped = replace(PRESETS["chengdu"], max_multiplier=1)
    assert codes(capped, DOUBLING, WEAK, "double")[0] == "stake_at_limit"
    assert codes("chengdu", DOUBLING, WEAK, "double", balances=[1, 0, 0])[0] == "stake_at_limit"
    assert "stake_at_limit" not in codes("chengdu", DOUBLING, WEAK, "double")


def test_a_chained_bomb_is_named_whole():
    hand, said = Cards.of("3333444455559999K"), []
    for chains in ("off", "above_rocket"):
        rules = replace(PRESETS["classic"], chain_bombs=chains)
        calls = advise_call(rules, 0, [], hand, INSTANT).suggestions
        reasons = next(one.reasons for one in calls if one.call != "pass")
        said += [one.values["bombs"] for one in reasons if one.code == "holds_bombs"]
    assert said == [["3333", "4444", "5555", "9999"], ["9999", "333344445555"]]


@pytest.mark.parametrize(
    ("bid", "passing", "for_bid", "for_pass"),
    [
        ((0.45, -0.3), (0.3, -1.5), "scores_more", "fewer_points"),
        ((0.45, -0.3), (0.3, -0.31), "wins_more", "lower_chance"),
        ((0.45, -0.3), (0.43, -0.31), "close_call", "close_call"),
    ],
)
def test_a_bid_that_will_probably_lose_is_explained_by_the_pass(bid, passing, for_bid, for_pass):
    rules, hand = PRESETS["classic"], Cards.of("344446799JJQQKKAA")
    values = {
        call: CallValue(chance=chance, points=points, margin=0.04, error=0.05, stake=4)
        for call, (chance, points) in {"2": bid, "pass": passing}.items()
    }
    said = explain_calls(rules, run_auction(rules, 0, ["1"]), values, hand, Cards())
    assert [one.code for one in said["2"]][:2] == [for_bid, "holds_bombs"]
    assert (said["pass"][0].code, said["pass"][0].values["rival"]) == (for_pass, "2")
    for one in (*said["2"], *said["pass"]):
        check_wording(one, CALL_REASONS)


@pytest.mark.parametrize("preset", PRESETS)
def test_nothing_said_of_the_best_call_argues_against_it(preset):
    for seed in range(6):
        game = Game.deal(seed, PRESETS[preset])
        while game.phase in ("bidding", "doubling"):
            found = advise_call(**game.call_view(), options=INSTANT).suggestions
            by_call, best = {one.call: one for one in found}, found[0]
            for one in found:
                assert 1 <= len(one.reasons) <= 3
                for reason in one.reasons:
                    check_wording(reason, CALL_REASONS)
                    rival = by_call[reason.values.get("rival", one.call)]
                    figures = {
                        "chance": one.win_probability,
                        "points": one.expected_score,
                        "rival_chance": rival.win_probability,
                        "rival_points": rival.expected_score,
                    }
                    assert all(reason.values.get(key, v) == v for key, v in figures.items())
            against = {"fewer_points", "lower_chance"}
            if best.call not in ("pass", "look"):
                against |= {"likely_loss", "weak_trumps", "bid_would_lose"}
            elif game.phase == "doubling":
                against |= {"likely_win", "strong_trumps", "holds_bombs"}
            assert not against & {reason.code for reason in best.reasons}
            game = game.after(best.call)
