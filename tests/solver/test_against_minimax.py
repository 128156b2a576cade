"""Seeded small positions, under every option, against plain minimax."""

import random
from dataclasses import replace
from itertools import islice
from unittest.mock import ANY

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice.results import SearchOptions
from doudizhu_engine.advice.solutions import solve
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.scoring import score, settle
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver.driver import lease
from tests.solver.positions import chained_game, random_game, random_rules, random_wild

ORACLE_BUDGET = 20_000  # nodes; positions that need more are skipped


def fits(minimax, game, for_score, timed):
    minimax.start(game.position, for_score, timed, ORACLE_BUDGET)
    return all(minimax.ending(each.packed, each.position) for each in map(game.after, game.moves()))


def plays_by(position, landlord_side):
    own = position.plays_made[position.landlord]
    return own if landlord_side else sum(position.plays_made) - own


def by_minimax(minimax, root, for_score, timed):
    """A function from a game to its winner, its scores, and the winner's plays since `root`."""
    minimax.start(root.position, for_score, timed)

    def value(game):
        at, (winner, multiple, plays) = game.position, minimax.ending(game.packed, game.position)
        multiple *= at.play_multiplier
        scores = settle(at.rules, at.stakes, at.landlord, winner, multiple, len(game.hands))
        plays += plays_by(at, winner) - plays_by(root.position, winner)
        return winner, scores if for_score else None, plays if timed else ANY

    return value


def check(game, objective, value):
    """Check the result, every move, and each step of the line."""
    seat, landlord = game.position.seat, game.position.landlord

    def report(reached):
        winner, scores, plays = value(reached)
        won = winner == (seat == landlord)
        return "win" if won else "loss", scores and scores[seat], plays if won else None

    solution = solve(*game, SearchOptions(objective=objective, time_ms=60_000), every_move=True)
    expected = value(game)
    assert (solution.result, ANY, solution.plays_to_win) == report(game), game
    assert (solution.scores, solution.search.stopped_by) == (expected[1], "proof"), game
    assert [(one.play, one.result, one.score, one.plays_to_win) for one in solution.moves] == [
        (play, *report(game.after(play))) for play in game.moves()
    ], game
    assert solution.best == solution.line[0].play
    for step in solution.line:
        assert not game.position.finished
        assert step.seat == game.position.seat
        assert step.play in game.moves()
        game = game.after(step.play)
        assert value(game) == expected, game
    assert game.position.finished
    assert objective == "win" or score(game.position).scores == solution.scores


def check_those_that_fit(minimax, games, objective, count):
    for_score, lengths = objective == "score", 0
    for game in islice((one for one in games if fits(minimax, one, for_score, False)), count):
        # This minimax would put a higher multiple before speed even where it pays no more.
        capped = game.position.rules.max_multiplier or game.position.stakes.balances
        timed = not capped if for_score else fits(minimax, game, for_score, timed=True)
        check(game, objective, by_minimax(minimax, game, for_score, timed))
        lengths += timed
    assert lengths > count / 8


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
    games = iter(lambda: random_game(rng, seats, most_cards, random_rules(rng, players, wilds)), 0)
    check_those_that_fit(minimax, games, objective, count)


@pytest.mark.parametrize("objective", ["win", "score"])
@pytest.mark.parametrize(("seats", "wilds", "count"), [(2, 0, 150), (3, 0, 60), (2, 1, 40)])
def test_chained_bombs_agree_with_minimax(minimax, seats, wilds, count, objective):
    rng = random.Random(f"chains {seats} {wilds} {objective}")
    games = iter(lambda: chained_game(rng, seats, random_rules(rng, wilds=wilds)), 0)
    check_those_that_fit(minimax, games, objective, count)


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
                expected = minimax.ending(game.packed, game.position).landlord_wins
                assert ask(solver, game).landlord_wins == expected, game


def by_game(root, for_score):
    """As `by_minimax`, on `Game` alone, which shares no code with any kernel."""
    known = {}

    def best(game):
        at = game.view()
        key = game.hands, at.seat, at.last_play, at.last_seat, at.plays_made, at.play_multiplier
        if game.finished:
            winner = not game.hands[at.landlord]
            plays = plays_by(at, winner) - plays_by(root.position, winner)
            return winner, game.score().scores if for_score else None, plays

        def merit(ending):
            winner, scores, plays = ending
            worth = abs(scores[at.landlord]) if scores else 0
            return (1, worth, -plays) if winner == (at.seat == at.landlord) else (0, -worth, plays)

        if key not in known:
            known[key] = max((best(game.after(move)) for move in game.legal_moves()), key=merit)
        return known[key]

    start = Game.resume(root.position, root.hands)
    return lambda game: best(replace(start, hands=game.hands, progress=progress_of(game.position)))


def progress_of(position):
    return Progress(*(getattr(position, name) for name in Progress._fields))


@pytest.mark.parametrize(
    ("seats", "players", "wilds", "most_cards"),
    [(3, 3, 0, 3), (2, 2, 0, 4), (3, 3, 1, 3), (2, 3, 2, 4), (2, 2, 1, 3)],
)
def test_agrees_with_minimax_on_game(seats, players, wilds, most_cards):
    rng = random.Random(f"game {seats} {players} {wilds}")
    for _ in range(20):
        game = random_game(rng, seats, most_cards, random_rules(rng, players, wilds))
        objective = rng.choice(["win", "score", "score"])
        check(game, objective, by_game(game, objective == "score"))
