import random
from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, best_split, legal_plays
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import kernel
from doudizhu_engine.kernels.moves import MAX_MOVES, add_moves, compiled_catalog, decode, encode
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.facts import move_facts
from tests.search.positions import CLASSIC, snapshot, turns_of

LOOSE = replace(CLASSIC, rocket_as_kickers=True, bomb_as_kickers=True, any_wings=True)
RULES = [CLASSIC, PRESETS["chengdu"], LOOSE, replace(CLASSIC, kickers_may_repeat=False)]


@kernel
def list_moves(catalog, hand, last, mask, out):
    return add_moves(catalog, hand, last, mask, out, 0)


def dense_hand(source, size):
    lowest = source.randrange(9)
    deck = [rank for rank in DECK if source.random() < 0.25 or lowest <= rank < lowest + 7]
    return Cards.of(source.sample(deck, min(size, len(deck))))


def listed(hand, last, rules):
    out = np.empty(MAX_MOVES, np.int64)
    count = list_moves(
        compiled_catalog(rules.any_wings), hand.packed, encode(last), forbidden(rules), out
    )
    return [decode(row, rules) for row in out[:count].tolist()]


@pytest.mark.parametrize("rules", RULES)
def test_the_kernel_lists_the_legal_plays(rules):
    source = random.Random(1)
    for _ in range(300):
        hand = dense_hand(source, source.randint(1, 20))
        last = source.choice(
            [None, source.choice(legal_plays(dense_hand(source, 20), None, rules))]
        )
        found, legal = listed(hand, last, rules), legal_plays(hand, last, rules)
        assert (len(found), set(found)) == (len(legal), set(legal))


def test_climbing_toward_the_most_plays_stays_far_inside_the_buffer():
    def count(cards):
        out = np.empty(4 * MAX_MOVES, np.int64)
        return list_moves(compiled_catalog(True), cards.packed, 0, forbidden(LOOSE), out)

    source, hand = random.Random(2), Cards.of("333444555666789TJQKA")
    for _ in range(3000):
        kept = hand - Cards.of([source.choice(list(hand))])
        changed = kept + Cards.of([source.choice(list(DECK - kept))])
        hand = max(changed, hand, key=count)
    assert 500 < count(hand) < 0.8 * MAX_MOVES


def facts_of(position):
    plays = legal_plays(position.hand, position.last_play, position.rules)[::3]
    with lease(position.rules, 0, NO_DEADLINE) as scratch:
        view = read_view(position, position.hand, True)
        return zip(
            plays,
            move_facts(scratch, view, np.array(list(map(encode, plays)), np.int64)),
            strict=True,
        )


@pytest.mark.parametrize("rules", RULES)
def test_plays_left_is_the_length_of_the_best_split(rules):
    source = random.Random(3)
    for _ in range(12):
        hand = dense_hand(source, 20)
        for play, facts in facts_of(snapshot(str(hand), rules=rules)):
            assert facts.plays_left == len(best_split(hand - play.cards, rules))


def test_a_play_that_a_real_hand_beats_is_never_called_safe():
    safe = 0
    for seed in range(15):
        for position, hands in turns_of(seed, landlord=seed % 3):
            for play, facts in facts_of(position):
                for step, answerable in enumerate(facts.answerable, 1):
                    assert answerable or not legal_plays(hands[(position.seat + step) % 3], play)
                    safe += not answerable
    assert safe > 50
