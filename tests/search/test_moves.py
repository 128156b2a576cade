import random
from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, Table, best_split, legal_plays, read_table, score
from doudizhu_engine.beliefs.view import new_game, read_view, replay_moves
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.kernels.moves import MAX_MOVES, compiled_catalog, decode, encode, list_moves
from doudizhu_engine.kernels.state import LANDLORD_WON
from doudizhu_engine.model.scratch import NO_DEADLINE, lease
from doudizhu_engine.model.weights import load_network
from doudizhu_engine.search.facts import move_facts
from tests.search.positions import CLASSIC, random_game, snapshot, turns_of

LOOSE = replace(CLASSIC, rocket_as_kickers=True, bomb_as_kickers=True)
RULES = [CLASSIC, PRESETS["chengdu"], LOOSE, replace(CLASSIC, kickers_may_repeat=False)]


def dense_hand(source, size):
    lowest = source.randrange(9)
    deck = [rank for rank in DECK if source.random() < 0.25 or lowest <= rank < lowest + 7]
    return Cards.of(source.sample(deck, min(size, len(deck))))


def listed(hand, last, rules):
    out = np.empty(MAX_MOVES, np.int64)
    count = list_moves(compiled_catalog(), hand.packed, encode(last), forbidden(rules), out)
    return [decode(row) for row in out[:count].tolist()]


@pytest.mark.parametrize("rules", RULES)
def test_the_kernel_lists_the_legal_plays(rules):
    source = random.Random(1)
    for _ in range(300):
        hand = dense_hand(source, source.randint(1, 20))
        last = source.choice(
            [None, source.choice(legal_plays(dense_hand(source, 20), None, rules))]
        )
        assert listed(hand, last, rules) == legal_plays(hand, last, rules)


def test_climbing_toward_the_most_plays_stays_far_inside_the_buffer():
    source, hand = random.Random(2), Cards.of("333444555666789TJQKA")
    for _ in range(600):
        kept = hand - Cards.of([source.choice(list(hand))])
        changed = kept + Cards.of([source.choice(list(DECK - kept))])
        hand = max(changed, hand, key=lambda cards: len(listed(cards, None, LOOSE)))
    assert 500 < len(listed(hand, None, LOOSE)) < 0.7 * MAX_MOVES


def test_the_kernel_scores_a_game_as_the_rules_do():
    springs = 0
    for seed in range(150):
        _, _, history = random_game(seed, passing=0.3 if seed % 2 else 0.97)
        position = read_table(Table(history=history))
        start, game = new_game(CLASSIC, True), new_game(CLASSIC, True)
        replay_moves(compiled_catalog(), start, np.array(list(map(encode, position.history))), game)
        expected = score(position)
        assert (game["winner"] == LANDLORD_WON) == (expected.winner == "landlord")
        assert 2 ** game["doublings"] == expected.multiplier
        springs += game["doublings"] > position.bombs
    assert springs > 10


def facts_of(position):
    plays = legal_plays(position.hand, position.last_play, position.rules)[::3]
    with lease(load_network(), 0, NO_DEADLINE) as scratch:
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
