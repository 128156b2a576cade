from collections import Counter
from itertools import combinations

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, Table, read_table
from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import all_worlds, sample_worlds
from doudizhu_engine.game.auction import must_take
from doudizhu_engine.model.scratch import NO_DEADLINE, lease
from doudizhu_engine.model.weights import BELIEF_OUTPUTS, load_network
from tests.search.positions import endgame, snapshot, turns_of


@pytest.fixture
def scratch():
    with lease(load_network(), 0, NO_DEADLINE) as leased:
        yield leased


def view_of(position):
    return read_view(position, position.hand, True)


def shares(worlds, weights):
    totals = Counter()
    for world, weight in zip(worlds[:, 1].tolist(), weights / weights.sum(), strict=True):
        totals[world] += weight
    return totals


def test_listing_and_tilted_sampling_both_match_dealing_card_by_card(scratch):
    view = view_of(endgame(["3", "5567", "77KR"]))
    deals = Counter(Cards.of(cards).packed for cards in combinations("556777KR", 4))
    expected = {hand: count / 70 for hand, count in deals.items()}
    worlds, log_weights = all_worlds(view, 100)
    assert shares(worlds, np.exp(log_weights)) == pytest.approx(expected)
    assert all_worlds(view, len(expected) - 1) is None
    tilts = np.random.default_rng(0).normal(0, 0.4, BELIEF_OUTPUTS)
    worlds, log_weights = sample_worlds(scratch.work, view, 40_000, tilts)
    assert shares(worlds, np.exp(log_weights)) == pytest.approx(expected, abs=0.01)


def test_worlds_keep_the_counts_the_unseen_cards_and_the_bottom(scratch):
    for seed in range(6):
        for position, _ in turns_of(seed):
            for world in sample_worlds(scratch.work, view_of(position), 4, None)[0].tolist():
                hands = [Cards(hand) for hand in world]
                assert tuple(map(len, hands)) == position.cards_left
                assert hands[position.seat] == position.hand
                assert sum(hands, Cards()) == position.unseen + position.hand
                assert position.bottom - position.played[0] in hands[0]


def test_a_snapshot_leaves_the_untracked_cards_out(scratch):
    position = snapshot("5TT", cards_left=[3, 2, 4])
    for _, one, other in sample_worlds(scratch.work, view_of(position), 50, None)[0].tolist():
        assert (len(Cards(one)), len(Cards(other))) == (2, 4)
        assert Cards(one) + Cards(other) in position.unseen


def believed(scratch, position, seat, measure):
    beliefs = Beliefs(scratch, view_of(position), np.zeros(BELIEF_OUTPUTS))
    worlds, weights = beliefs.draw(500)
    return np.average([measure(Cards(hand)) for hand in worlds[:, seat].tolist()], weights=weights)


def test_a_pass_tells_against_a_hand_with_an_easy_answer(scratch):
    hand, history = Cards.of("34567789TJJQKA22BR"), [Cards.of("44"), Cards(), Cards()]
    view = view_of(read_table(Table(history=history), hand=hand))
    in_chains = "33589TTJJQQKKKAA2", "3455666778899TQA2"
    loose_pairs = "3335566999TTTJQ22", "45677888JQQKKKAAA"
    worlds = np.array(
        [
            [hand.packed, *(Cards.of(one).packed for one in both)]
            for both in (in_chains, loose_pairs)
        ]
    )
    _, weights = Beliefs(scratch, view, np.zeros(BELIEF_OUTPUTS)).weigh(worlds, np.zeros(2))
    assert weights[0] > 10 * weights[1] > 0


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
