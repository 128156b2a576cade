"""Seeded small positions, under every option, against plain minimax."""

import random
from dataclasses import replace

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice.results import SearchOptions
from doudizhu_engine.advice.solutions import solve
from doudizhu_engine.game.cards import DECK, RANKS, Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.scoring import score, settle
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver.driver import lease

ORACLE_BUDGET = 20_000  # nodes; positions that need more are skipped
BANNABLE = [each for each in PlayType if each not in (PlayType.PASS, PlayType.SINGLE)]


def random_rules(rng):
    return Rules(
        banned=frozenset(rng.sample(BANNABLE, rng.choice([0, 0, 1, 3, 6]))),
        kickers_may_repeat=rng.random() < 0.6,
        rocket_as_kickers=rng.random() < 0.4,
        bomb_as_kickers=rng.random() < 0.4,
        spring=rng.random() < 0.8,
        max_multiplier=rng.choice([None, None, None, 2, 4]),
        doubling=rng.choice(["per_farmer", "table"]),
    )


def random_game(rng, seats, most_cards, rules=None, landlord=None):
    """Often from a deck of few ranks, which makes bombs, planes and kickers common."""
    sizes = [rng.randint(most_cards // 3, most_cards) for _ in range(seats)]
    low, span = rng.randrange(9), rng.choice([4, 6, 8, 15])
    ranks = {*RANKS[low : low + span], *RANKS[rng.randint(12, 15) :]}
    deck = Cards.of(rank for rank in DECK if rank in ranks)
    hands = deal(rng, sizes, deck if len(deck) >= sum(sizes) else DECK)
    landlord = rng.randrange(seats) if landlord is None else landlord
    game = open_game(hands, rules or random_rules(rng), landlord)
    doubler = (game.position.landlord + 1) % seats
    stakes = Stakes(bid=rng.randint(1, 3), doubled=frozenset([doubler][: rng.randrange(2)]))
    game = game._replace(position=replace(game.position, stakes=stakes))
    for _ in range(rng.randrange(5)):
        following = game.after(rng.choice(game.moves()))
        game = game if following.position.finished else following
    return game


def exact_scores(minimax, game):
    at, value = game.position, minimax.value(game.packed, game.position)
    doublings = at.bombs + abs(value) - 1
    return settle(at.rules, at.stakes, at.landlord, value > 0, 1 << doublings, len(game.hands))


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
    ("seats", "most_cards", "objective", "count"),
    [
        (2, 7, "win", 300),
        (2, 13, "win", 300),
        (3, 5, "win", 500),
        (3, 9, "win", 500),
        (2, 8, "score", 400),
        (3, 5, "score", 400),
    ],
)
def test_agrees_with_minimax(minimax, seats, most_cards, objective, count):
    rng = random.Random(f"{seats} {most_cards} {objective}")
    while count:
        game = random_game(rng, seats, most_cards)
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


@pytest.mark.parametrize(("seats", "most_cards"), [(2, 8), (3, 5)])
def test_results_carry_over_soundly_between_deals(minimax, seats, most_cards):
    """One table serves many deals, so most results are inferred from those of other hands."""
    rng = random.Random(f"shared {seats}")
    for _ in range(4):
        rules = random_rules(rng)
        with lease(rules, 0) as solver:
            for _ in range(600):
                game = random_game(rng, seats, most_cards, rules, landlord=0)
                minimax.start(game.position)
                expected = minimax.value(game.packed, game.position) > 0
                assert ask(solver, game).landlord_wins == expected, game
