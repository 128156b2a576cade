from collections import Counter
from dataclasses import replace
from itertools import combinations, permutations

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, Table, read_table
from doudizhu_engine.beliefs.posterior import Beliefs, thin
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import all_worlds, log_ratios_of, sample_worlds
from doudizhu_engine.game.auction import must_take
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.first_look import first_look
from tests.search.positions import CLASSIC, endgame, from_landlord, random_turns, snapshot


@pytest.fixture
def scratch():
    with lease(CLASSIC, 0, NO_DEADLINE) as leased:
        yield leased


def view_of(scratch, position):
    view = read_view(position, position.hand, True)
    first_look(scratch, view)
    return view


def shares(worlds, weights):
    totals = Counter()
    for world, weight in zip(worlds[:, 1].tolist(), weights / weights.sum(), strict=True):
        totals[world] += weight
    return totals


def test_listing_and_guessed_sampling_both_match_dealing_card_by_card(scratch):
    view = view_of(scratch, endgame(["3", "5567", "77KR"]))
    deals = Counter(Cards.of(cards).packed for cards in combinations("556777KR", 4))
    expected = {hand: count / 70 for hand, count in deals.items()}
    worlds, log_weights = all_worlds(view, 100)
    assert shares(worlds, np.exp(log_weights)) == pytest.approx(expected)
    assert all_worlds(view, len(expected) - 1) is None
    worlds, log_ratios = sample_worlds(scratch, view, 400_000)
    assert shares(worlds, np.exp(-log_ratios)) == pytest.approx(expected, abs=0.01)


def test_drawing_and_listing_believe_the_same(scratch):
    for game, _, _ in list(random_turns(2, CLASSIC))[-12::3]:
        beliefs = Beliefs(scratch, view_of(scratch, game.view()))
        if every := beliefs.every(300):
            drawn = dict.fromkeys(every.worlds[:, 1].tolist(), 0) | shares(*beliefs.draw(30_000))
            assert drawn == pytest.approx(shares(*every), abs=0.02)
    assert every


def test_draws_from_worlds_weighed_beforehand_believe_the_same(scratch):
    game, _, _ = list(random_turns(2, CLASSIC))[-12]
    view = view_of(scratch, game.view())
    every = Beliefs(scratch, view).every(100_000)
    drawn = Beliefs(scratch, view, 10 * len(every.worlds)).draw(5000)
    assert (drawn.weights == 1).all()
    everywhere = dict.fromkeys(every.worlds[:, 1].tolist(), 0) | shares(*drawn)
    assert everywhere == pytest.approx(shares(*every), abs=0.005)


def test_culling_saves_work_and_keeps_each_weight_on_average(scratch):
    game, _, _ = list(random_turns(2, CLASSIC))[14]
    view = view_of(scratch, game.view())
    beliefs, worlds = Beliefs(scratch, view), sample_worlds(scratch, view, 12)[0]
    exact = beliefs._weigh(worlds, np.zeros(12), 0.0)
    culled = [beliefs._weigh(worlds, np.zeros(12), 0.8) for _ in range(3000)]
    assert np.mean([len(one.worlds) for one in culled]) < 9
    pooled = [np.concatenate(part) for part in zip(*culled, strict=True)]
    assert pooled[1].sum() / 3000 == pytest.approx(exact.weights.sum(), rel=0.05)
    everywhere = dict.fromkeys(worlds[:, 1].tolist(), 0) | shares(*pooled)
    assert everywhere == pytest.approx(shares(*exact), abs=0.03)


def test_thinning_keeps_each_weight_on_average():
    weights, totals = np.random.default_rng(0).exponential(1, 40) ** 3, np.zeros(40)
    for chance in np.linspace(0.001, 0.999, 500):
        kept, thinned = thin(weights, 10, chance)
        assert len(kept) == 10
        totals[kept] += thinned / 500
    assert totals == pytest.approx(weights, abs=0.02)


def test_three_hidden_hands_are_listed_and_guessed_as_they_are_dealt():
    rules, hands = PRESETS["four_player"], ["3", "55", "5KR", "5R"]
    deals = Counter(
        tuple(Cards.of(part).packed for part in (order[:2], order[2:5], order[5:]))
        for order in permutations("".join(hands[1:]))
    )
    expected = {deal: count / deals.total() for deal, count in deals.items()}

    def by_deal(worlds, weights):
        totals = Counter()
        for world, weight in zip(worlds.tolist(), weights / weights.sum(), strict=True):
            totals[tuple(world[1:])] += weight
        return totals

    with lease(rules, 0, NO_DEADLINE) as scratch:
        view = view_of(scratch, endgame(hands, rules=rules))
        worlds, log_weights = all_worlds(view, 100)
        drawn, log_ratios = sample_worlds(scratch, view, 40_000)
        assert log_ratios_of(scratch, view, drawn[:50]) == pytest.approx(log_ratios[:50])
    assert by_deal(worlds, np.exp(log_weights)) == pytest.approx(expected)
    assert by_deal(drawn, np.exp(-log_ratios)) == pytest.approx(expected, abs=0.01)


@pytest.mark.parametrize("preset", ["classic", "two_wilds", "two_player", "four_player"])
def test_worlds_keep_the_counts_the_unseen_cards_the_bottom_and_shown_hands(scratch, preset):
    scratch = replace(scratch, catalog=catalog_for(PRESETS[preset]))
    for seed in range(4):
        for game, _, _ in random_turns(seed, PRESETS[preset], shown=[1] * (seed % 2)):
            position, view = game.view(), view_of(scratch, game.view())
            for world in sample_worlds(scratch, view, 4)[0].tolist():
                hands = dict(zip(view.seats, map(Cards, world), strict=False))
                assert [len(Cards(one)) for one in world] == [
                    len(Cards(one)) for one in from_landlord(game)[0]
                ]
                assert all(
                    hands[seat] == game.hands[seat] for seat in {game.seat, *[1] * (seed % 2)}
                )
                assert sum(hands.values(), Cards()) in position.unseen + position.hand
                assert (
                    position.bottom - position.played[position.landlord] in hands[position.landlord]
                )


def test_a_snapshot_leaves_the_untracked_cards_out(scratch):
    position = snapshot("5TT", cards_left=[3, 2, 4])
    for _, one, other in sample_worlds(scratch, view_of(scratch, position), 50)[0].tolist():
        assert (len(Cards(one)), len(Cards(other))) == (2, 4)
        assert Cards(one) + Cards(other) in position.unseen


def believed(scratch, position, seat, measure):
    beliefs = Beliefs(scratch, view_of(scratch, position))
    worlds, weights = beliefs.draw(3000)
    return np.average([measure(Cards(hand)) for hand in worlds[:, seat].tolist()], weights=weights)


def test_a_pass_tells_against_a_hand_with_an_easy_answer(scratch):
    hand, history = Cards.of("34567789TJJQKA22BR"), [Cards.of("44"), Cards(), Cards()]
    view = view_of(scratch, read_table(Table(history=history), hand=hand))
    in_chains = "33589TTJJQQKKKAA2", "3455666778899TQA2"
    loose_pairs = "3335566999TTTJQ22", "45677888JQQKKKAAA"
    worlds = np.array(
        [
            [hand.packed, *(Cards.of(one).packed for one in both)]
            for both in (in_chains, loose_pairs)
        ]
    )
    _, weights = Beliefs(scratch, view)._weigh(worlds, np.zeros(2), 0.0)
    assert weights[0] > 4 * weights[1] > 0


def test_a_high_bid_suggests_trumps(scratch):
    def trumps(hand):
        return sum(hand.counts[12:])

    hand, lead = Cards.of("334556778899TJQKA"), [Cards.of("4")]
    bid, drawn = (
        read_table(Table(calls=calls, history=lead), hand=hand) for calls in (["3"], None)
    )
    assert believed(scratch, bid, 0, trumps) > believed(scratch, drawn, 0, trumps) + 0.15


def test_a_chengdu_pass_rules_out_a_hand_that_had_to_take(scratch):
    rules, calls = PRESETS["chengdu"], ["look", "pass", "take", "pass", "pass"]
    position = read_table(Table(calls=calls), rules, Cards.of("3334445556677889TJQK"))
    assert believed(scratch, position, 2, lambda hand: must_take(hand, rules)) < 0.001
