"""Seeded small positions, under every option, against plain minimax."""

import random

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice.results import SearchOptions
from doudizhu_engine.advice.solutions import solve
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.scoring import score, settle
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver.driver import lease
from tests.solver.positions import random_game, random_rules, random_wild

ORACLE_BUDGET = 20_000  # nodes; positions that need more are skipped


def exact_scores(minimax, game):
    at, value = game.position, minimax.value(game.packed, game.position)
    multiple = at.play_multiplier * abs(value)
    return settle(at.rules, at.stakes, at.landlord, value > 0, multiple, len(game.hands))


def check(minimax, game, objective):
    """Check the result, every move, and each step of the line."""
    seat, for_score = game.position.seat, objective == "score"
    minimax.start(game.position, for_score)

    def value(reached):
        scores = exact_scores(minimax, reached)
        return "win" if scores[seat] > 0 else "loss", scores[seat] if for_score else None

    solution = solve(*game, SearchOptions(objective=objective, time_ms=60_000), every_move=True)
    expected = value(game)
    assert solution.result == expected[0], game
    assert solution.scores == (exact_scores(minimax, game) if for_score else None), game
    assert [(move.play, move.result, move.score) for move in solution.moves] == [
        (play, *value(game.after(play))) for play in game.moves()
    ], game
    assert solution.best == solution.line[0].play
    for step in solution.line:
        assert not game.position.finished
        assert step.seat == game.position.seat
        assert step.play in game.moves()
        game = game.after(step.play)
        assert value(game) == expected, game
    assert game.position.finished
    assert not for_score or score(game.position).scores == solution.scores


@pytest.mark.parametrize(
    ("seats", "players", "wilds", "most_cards", "objective", "count"),
    [
        (2, 3, 0, 7, "win", 200),
        (2, 3, 0, 13, "win", 200),
        (3, 3, 0, 5, "win", 300),
        (3, 3, 0, 9, "win", 400),
        (2, 3, 0, 9, "score", 300),
        (3, 3, 0, 5, "score", 300),
        (2, 2, 0, 10, "win", 300),
        (2, 2, 0, 7, "score", 200),
        (3, 3, 1, 6, "win", 150),
        (2, 3, 1, 8, "score", 100),
        (3, 3, 2, 5, "score", 100),
        (2, 2, 2, 7, "win", 100),
    ],
)
def test_agrees_with_minimax(minimax, seats, players, wilds, most_cards, objective, count):
    rng = random.Random(f"{seats} {players} {wilds} {most_cards} {objective}")
    while count:
        game = random_game(rng, seats, most_cards, random_rules(rng, players, wilds))
        minimax.start(game.position, objective == "score", ORACLE_BUDGET)
        if all(minimax.value(each.packed, each.position) for each in map(game.after, game.moves())):
            check(minimax, game, objective)
            count -= 1


@pytest.mark.parametrize("objective", ["win", "score"])
def test_large_hands_under_any_rules_give_results_that_agree_with_each_other(objective):
    """Minimax cannot reach these. A line must be legal, and end as the result and moves say."""
    rng = random.Random(f"large {objective}")
    for _ in range(40):
        sizes = rng.choice([(20, 17, 17), (20, 17), (14, 12, 12)])
        game = open_game(deal(rng, sizes), random_rules(rng))
        solution = solve(*game, SearchOptions(objective=objective, time_ms=25), every_move=True)
        results = {move.result for move in solution.moves}
        assert solution.result != "loss" or "win" not in results
        assert solution.result != "win" or results != {"loss"}
        for step in solution.line:
            game = game.after(step.play)
        if game.position.finished:
            assert (not game.hands[0]) == (solution.result == "win")


def ask(solver, game):
    at = game.position
    return solver.ask(game.packed, at.seat, encode(at.last_play), at.last_seat)


@pytest.mark.parametrize(
    ("seats", "players", "wilds", "most_cards"),
    [(2, 3, 0, 8), (3, 3, 0, 5), (2, 2, 0, 7), (3, 3, 1, 4)],
)
def test_results_carry_over_soundly_between_deals(minimax, seats, players, wilds, most_cards):
    """One table serves many deals, so most results are inferred from those of other hands."""
    rng = random.Random(f"shared {seats} {players} {wilds}")
    for round_ in range(4):
        rules, handicap = random_rules(rng, players, wilds), (round_ + 1) * (players == 2)
        wild = random_wild(rng, rules, rules.shape.deck)
        with lease(rules, 0, wild, handicap) as solver:
            for _ in range(400):
                game = random_game(rng, seats, most_cards, rules, 0, wild, handicap)
                minimax.start(game.position)
                expected = minimax.value(game.packed, game.position) > 0
                assert ask(solver, game).landlord_wins == expected, game


def best_scores(game, known):
    """Minimax on `Game` alone, which shares no code with any kernel."""
    at = game.view()
    key = game.hands, at.seat, at.last_play, at.last_seat, at.plays_made, at.play_multiplier
    if key not in known:
        endings = (best_scores(game.after(move), known) for move in game.legal_moves())
        known[key] = max(endings, key=lambda scores: scores[at.seat], default=None)
    return known[key] or game.score().scores


@pytest.mark.parametrize(
    ("seats", "players", "wilds", "most_cards"),
    [(3, 3, 0, 3), (2, 2, 0, 4), (3, 3, 1, 3), (2, 3, 2, 4), (2, 2, 1, 3)],
)
def test_agrees_with_minimax_on_game(seats, players, wilds, most_cards):
    rng = random.Random(f"game {seats} {players} {wilds}")
    for _ in range(20):
        game = random_game(rng, seats, most_cards, random_rules(rng, players, wilds))
        solution = solve(*game, SearchOptions(objective="score", time_ms=60_000))
        assert solution.scores == best_scores(Game.resume(game.position, game.hands), {}), game
