"""The solver's generator lists exactly the plays of `legal_plays`, and says when it cannot."""

import random

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice import SearchOptions, solve
from doudizhu_engine.errors import DoudizhuError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import classify, legal_plays
from doudizhu_engine.game.rules import PRESETS
from doudizhu_engine.kernels.moves import PASS_MOVE, encode
from doudizhu_engine.solver.driver import lease
from doudizhu_engine.solver.wild_moves import MAX_LISTED
from tests.solver.positions import random_deck, random_rules, random_wild

WORST = open_game(["34678TJQKA2R55559999", "4"], PRESETS["two_wilds"], wild=Cards.of("59"))


@pytest.mark.parametrize("wilds", [1, 2])
def test_lists_every_set_of_cards_in_every_reading(wilds):
    rng, checked = random.Random(f"moves {wilds}"), 0
    while checked < 150:
        rules, size = random_rules(rng, wilds=wilds), rng.choice([4, 7, 10, 13, 17])
        deck = random_deck(rng, rules, size + 8)
        wild, (hand, other) = random_wild(rng, rules, deck), deal(rng, (size, 8), deck)
        last = rng.choice([None, rng.choice(legal_plays(other, None, rules, wild))])
        if not hand.packed & 7 * wild.packed:
            continue
        with lease(rules, 0, wild) as solver:
            count = solver.count_moves([hand.packed, other.packed], 0, encode(last), 1)
            listed = solver.scratch["listed"][:count].tolist()
        if count < MAX_LISTED:
            expected = [
                *map(encode, legal_plays(hand, last, rules, wild)),
                *[PASS_MOVE] * bool(last),
            ]
            assert sorted(listed) == sorted(expected), (hand, last, wild, rules)
            checked += 1


def test_too_many_moves_is_unknown_without_waiting_for_the_clock():
    solution = solve(*WORST, SearchOptions(time_ms=600_000, objective="score"))
    assert (solution.result, solution.line, solution.search.stopped_by) == ("unknown", (), "work")


def test_too_many_moves_further_on_leave_the_other_moves_exact():
    game = WORST.after(classify(Cards.of("3")))
    solution = solve(*game, SearchOptions(time_ms=600_000), every_move=True)
    assert {str(move.play): move.result for move in solution.moves} == {
        "4": "win",
        "pass": "unknown",
    }


def test_every_move_has_a_limit():
    with pytest.raises(DoudizhuError, match="2,000 moves") as error:
        solve(*WORST, every_move=True)
    assert error.value.pointer == "/every_move"
