import random
from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, best_split, legal_plays
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.catalog import forbidden
from doudizhu_engine.kernels.catalog import catalog_for, compiled_catalog
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import kernel
from doudizhu_engine.kernels.moves import MAX_MOVES, add_moves, decode, encode
from doudizhu_engine.kernels.state import add_choices, new_game
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.facts import move_facts
from tests.search.positions import CLASSIC, random_turns, snapshot

LOOSE = replace(CLASSIC, rocket_as_kickers=True, bomb_as_kickers=True, any_wings=True)
RULES = [CLASSIC, PRESETS["chengdu"], LOOSE, replace(CLASSIC, kickers_may_repeat=False)]


@kernel
def list_moves(catalog, hand, last, mask, out):
    return add_moves(catalog, hand, last, mask, out, 0)


def dense_hand(source, size):
    lowest = source.randrange(9)
    deck = [rank for rank in DECK if source.random() < 0.25 or lowest <= rank < lowest + 7]
    return Cards.of(source.sample(deck, min(size, len(deck))))


@kernel
def list_choices(catalog, game, out):
    return add_choices(catalog, game, out)


def two_deck_hand(source):
    """Ranks in a row, round the corner too, of about one count."""
    counts = source.choice([(1, 1, 2), (2, 2, 3), (3,), (2, 3, 3), (0, 4, 5, 6, 7, 8)])
    first = source.randrange(13)
    ranks = [(first + step) % 13 for step in range(13) for _ in range(source.choice(counts))]
    jokers = source.choice(([], [13, 13], [13, 14, 14], [13, 13, 14, 14]))
    return Cards.of([*jokers, *ranks][:33])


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


@pytest.mark.parametrize("preset", ["four_player", "shanghai"])
def test_the_kernel_lists_the_legal_plays_of_two_decks(preset):
    rules, source, seen = PRESETS[preset], random.Random(1), set()
    game, out = new_game(rules, True), np.empty(MAX_MOVES, np.int64)
    for _ in range(300):
        hand, other = (two_deck_hand(source) for _ in range(2))
        last = source.choice([None, source.choice(legal_plays(other, None, rules))])
        game["hands"][0], game["last"] = hand.packed, encode(last)
        moves = out[: list_choices(catalog_for(rules), game, out) - bool(last)].tolist()
        legal = legal_plays(hand, last, rules)
        assert sorted(moves) == sorted(map(encode, legal))
        assert {decode(move, rules) for move in moves} == set(legal)
        seen |= {(play.type, len(play.cards)) for play in legal}
    assert seen > {("bomb", 8), ("rocket", 4), ("plane", 30), ("plane_pairs", 20)}


def test_climbing_toward_the_most_plays_of_two_decks_stays_inside_the_buffer():
    rules = replace(PRESETS["four_player"], low_chains=True)
    catalog, out = catalog_for(rules), np.empty(4 * MAX_MOVES, np.int64)

    def count(cards):
        return list_moves(catalog, cards.packed, 0, forbidden(rules), out)

    source, hand = random.Random(2), Cards.of("33344455566677788899TTJJQQKKAA22B")
    for _ in range(3000):
        kept = hand - Cards.of(source.sample(list(hand), 2))
        changed = kept + Cards.of(source.sample(list(rules.shape.deck - kept), 2))
        hand = max(changed, hand, key=count)
    assert 1500 < count(hand) < 0.9 * MAX_MOVES


def facts_of(position):
    plays = legal_plays(position.hand, position.last_play, position.rules)[::3]
    with lease(position.rules, 0, NO_DEADLINE) as scratch:
        view = read_view(position, position.hand, True)
        return zip(
            plays,
            move_facts(scratch, view, np.array(list(map(encode, plays)), np.int64)),
            strict=True,
        )


@pytest.mark.parametrize("rules", [*RULES, PRESETS["four_player"], PRESETS["shanghai"]])
def test_plays_left_is_the_length_of_the_best_split(rules):
    source, counted = random.Random(3), 0
    for _ in range(12):
        hand = dense_hand(source, 20)
        if rules.players == 4:
            hand = Cards.of(list(two_deck_hand(source))[-20:])
        for play, facts in facts_of(snapshot(str(hand), rules=rules)):
            assert facts.plays_left in (None, len(best_split(hand - play.cards, rules)))
            counted += facts.plays_left is not None
    assert counted > 60


@pytest.mark.parametrize(
    ("preset", "games"), [("classic", 15), ("four_player", 8), ("shanghai", 8)]
)
def test_a_play_that_a_real_hand_beats_is_never_called_safe(preset, games):
    safe, rules = 0, PRESETS[preset]
    for seed in range(0, 2 * games, 2):
        for game, _, _ in random_turns(seed, rules):
            for play, facts in facts_of(at := game.view()):
                for step, answerable in enumerate(facts.answerable, 1):
                    seat = (at.seat + step) % rules.players
                    own_rules = replace(at, seat=seat).seat_rules
                    assert answerable or not legal_plays(game.hands[seat], play, own_rules)
                    safe += not answerable
    assert safe > 50
