import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, Game, Rank
from doudizhu_engine.beliefs.auction_tree import node_at
from doudizhu_engine.beliefs.callers import RANDOM_CALLS, TIMID_CALLS, weigh_past_calls
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.auction import must_take
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.bidding.deals import Known, draw_deals

NONE = Cards()


def cards_of(packed):
    return [Cards(one) for one in packed.tolist()]


def fair_deals(scratch, rules, count):
    return draw_deals(scratch, rules, Known((NONE,) * rules.players), count)


@pytest.mark.parametrize("preset", ["classic", "two_wilds", "two_player"])
@pytest.mark.parametrize("holds_bottom", [False, True])
@pytest.mark.parametrize("sees_bottom", [False, True])
def test_deals_fit_the_deck_and_what_is_known(preset, holds_bottom, sees_bottom):
    rules = PRESETS[preset]
    game = Game.deal(1, rules)
    held = game.hands[1] + game.bottom if holds_bottom else game.hands[1]
    known = Known(
        (NONE, held, NONE)[: rules.players], game.bottom if sees_bottom else NONE, game.wild
    )
    with lease(rules, 0, NO_DEADLINE) as scratch:
        deals = draw_deals(scratch, rules, known, 48)
    for *hands, bottom in map(cards_of, np.vstack([deals.hands, deals.bottoms]).T):
        assert [*map(len, hands), len(bottom)] == [17] * rules.players + [3]
        assert sum(hands, bottom) in rules.shape.deck
        assert held == (hands[1] + bottom if holds_bottom else hands[1])
        assert bottom == game.bottom or not sees_bottom
    assert set(cards_of(deals.wilds[0])) == {game.wild}
    wilds, counts = np.unique(deals.wilds[1], return_counts=True)
    assert counts.tolist() == ([4] * 12 if rules.wilds else [48])
    for wild in cards_of(wilds):
        rules.check_wild(wild)


def test_chances_add_up_and_only_the_rules_rule_a_call_out():
    rules = PRESETS["chengdu"]
    with lease(rules, 0, NO_DEADLINE) as scratch:
        deals = fair_deals(scratch, rules, 300)
        passes, takes = deals.chances(node_at(rules, 2, ("look",)))
    bound = np.array([must_take(hand, rules) for hand in cards_of(deals.hands[2])])
    assert passes + takes == pytest.approx(1)
    assert passes[bound].max() < 1e-6
    assert passes[~bound].min() > TIMID_CALLS
    assert takes.min() > 0.99 * (1 - TIMID_CALLS) * RANDOM_CALLS / 2


@pytest.mark.parametrize("preset", PRESETS)
def test_in_play_a_bold_call_points_to_high_cards(preset):
    rules, game = PRESETS[preset], Game.deal(5, PRESETS[preset])
    calls = {"points": ["3"], "chengdu": ["look", "take"], "rob": ["take"]}[rules.bidding]
    while game.phase != "play":
        game = game.after(calls.pop(0) if calls else "pass")
    game = game.after(game.legal_moves()[0])
    at = game.view()
    view, hands = read_view(at, at.hand, True), [NONE] * rules.players
    hands[at.seat] = at.hand
    with lease(rules, 0, NO_DEADLINE) as scratch:
        deals = draw_deals(scratch, rules, Known(tuple(hands), at.bottom or NONE), 8000)
        dealt = deals.hands[list(view.seats)].T.copy()
        dealt[:, 0] += deals.bottoms
        weights = np.exp(weigh_past_calls(scratch, view, dealt))
    trumps = [sum(rank >= Rank.TWO for rank in hand) for hand in cards_of(dealt[:, 0])]
    assert np.average(trumps, weights=weights) > np.mean(trumps) + 0.1
