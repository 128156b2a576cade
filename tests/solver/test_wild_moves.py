"""The solver's generator lists exactly the plays of `legal_plays`, and says when it cannot."""

import random
from dataclasses import replace

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice import SearchOptions, solve
from doudizhu_engine.aids.hint_cycle import hints
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import classify, legal_plays
from doudizhu_engine.game.rules import PRESETS
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.moves import PASS_MOVE, encode
from doudizhu_engine.solver.analysis import Analysis
from doudizhu_engine.solver.claims import Judge
from doudizhu_engine.solver.driver import Answer, lease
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
            listed = solver.list_wild_moves([hand.packed, other.packed], 0, encode(last), 1)
        if listed is not None:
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


@pytest.mark.parametrize(
    "game", [WORST, open_game(["345677789TJQKA2", "QQKKA22"], PRESETS["wild"], wild=Cards.of("7"))]
)
def test_of_too_many_moves_those_of_the_hint_cycle_are_judged(game):
    solution = solve(*game, SearchOptions(time_ms=300), every_move=True)
    cycle = hints(replace(game.position, hand=game.hands[0])).responses
    assert (solution.moves_listed, tuple(move.play for move in solution.moves)) == ("hints", cycle)


def test_a_loss_by_every_hint_is_no_proof_of_a_loss(monkeypatch):
    """Only the 2 wins, and this cycle leaves it out."""
    game = open_game(["32", "4"])
    with lease(game.position.rules, 0) as solver:
        judge = Judge(solver, Game.resume(game.position, game.hands), game.position, False)
        ask, too_large = judge.ask, Answer(None, PASS_MOVE, 0, too_large=True)
        monkeypatch.setattr(
            judge, "ask", lambda at, *a: ask(at, *a) if at != judge.root else too_large
        )
        analysis = Analysis(judge, game.moves()[:1], False, NO_DEADLINE)
        analysis.run()
    assert [value.landlord_wins for value in analysis.moves.values()] == [False]
    assert analysis.value.landlord_wins is None
