"""`solve` as a caller sees it: known puzzles, time limits, repeatability and bad hands."""

import os
import random
import resource
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from itertools import count
from unittest.mock import ANY

import pytest

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.advice import SearchOptions, solve
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import classify
from doudizhu_engine.game.rules import CLASSIC, Multipliers, Rules
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver import analysis, driver, lines, transpositions
from doudizhu_engine.solver.goals import Goal

PATIENT = SearchOptions(time_ms=600_000)
PUZZLE = open_game(["448999TJJQQAR", "336688TAA22B"])
HARD = open_game(["4689TJJJQAR", "3355678JKA2", "34678TA222"])


def untimed(solution):
    return replace(solution, search=replace(solution.search, elapsed_ms=0))


def play_out(game, line):
    for step in line:
        assert step.seat == game.position.seat
        assert step.play in game.moves()
        game = game.after(step.play)
    return game.position


def test_only_the_eight_wins():
    solution = solve(*PUZZLE, PATIENT, every_move=True)
    assert (solution.result, str(solution.best), solution.scores) == ("win", "8", None)
    assert [str(move.play) for move in solution.moves if move.result != "loss"] == ["8"]
    assert solution.search.stopped_by == "proof"


@pytest.mark.parametrize(
    ("hands", "rules", "scores"),
    [
        pytest.param("3AA 45 67", CLASSIC, (4, -2, -2), id="spring"),
        pytest.param("3AA 45 67", Rules(spring=False), (2, -1, -1), id="springs off"),
        pytest.param("3AAAABR 45 67", CLASSIC, (16, -8, -8), id="bombs are played whole"),
        pytest.param("3AAAABR 45 67", Rules(max_multiplier=2), (4, -2, -2), id="cap"),
        pytest.param(
            "3AAAABR 45 67",
            Rules(multipliers=Multipliers(bomb=3, rocket=5, spring=7)),
            (210, -105, -105),
            id="the room's multipliers",
        ),
        pytest.param(
            "7777JJJJKKKKAAAA2222 3",
            Rules(multipliers=Multipliers(bomb=100, rocket=97, spring=100)),
            (10**12, -(10**12)),
            id="the greatest multipliers",
        ),
        pytest.param("33334444 BR", Rules(chain_bombs="above_rocket"), (8, -8), id="a chain"),
        pytest.param(
            "333344445 6BR", Rules(chain_bombs="above_rocket"), (8, -8), id="over the rocket"
        ),
        pytest.param(
            "33334444 5",
            Rules(chain_bombs="below_rocket", multipliers=Multipliers(chain_bomb={8: 6})),
            (12, -12),
            id="a chain's factor by its cards",
        ),
        pytest.param(
            "7777JJJJQQQQKKKKAAAA 3",
            Rules(
                chain_bombs="above_rocket",
                multipliers=Multipliers(bomb=7, chain_bomb={8: 997, 12: 991, 16: 983, 20: 17}),
            ),
            (7 * 997 * 997 * 2, -7 * 997 * 997 * 2),
            id="two short chains pay most",
        ),
        pytest.param("34 5555", CLASSIC, (-4, 4), id="a bomb and an anti-spring"),
    ],
)
def test_scores(hands, rules, scores):
    game = open_game(hands.split(), rules)
    assert solve(*game, replace(PATIENT, objective="score")).scores == scores


@pytest.mark.parametrize(
    ("balances", "cap_winnings", "scores", "plays"),
    [
        pytest.param((1, 3, None), False, (19, -3, -16), 4, id="only a loser's balance counts"),
        pytest.param((None, 2, 2), False, (4, -2, -2), 3, id="no bomb for farmers who are all in"),
        pytest.param((6, None, 8), True, (6, -4, -2), 4, id="the last bomb changes who pays"),
    ],
)
def test_scores_follow_the_balances(balances, cap_winnings, scores, plays):
    hands, at = open_game(["3AAAA2222BR", "45", "67"], Rules(cap_winnings=cap_winnings))
    at = replace(at, stakes=replace(at.stakes, balances=balances))
    solution = solve(hands, at, replace(PATIENT, objective="score"))
    assert (solution.scores, solution.plays_to_win) == (scores, plays)


def test_too_many_multiples_leave_only_the_score_unproved():
    odd = Multipliers(bomb=97, soft_bomb=7, pure_bomb=11, long_bomb=13, chain_bomb={8: 997, 12: 17})
    rules = Rules(multipliers=odd, chain_bombs="above_rocket", wilds=2, long_bombs=True)
    game = open_game(["33334444555566667777", "8", "AAA222TTTTJJJJ"], rules, wild=Cards.of("A2"))
    solution = solve(*game, replace(PATIENT, objective="score"))
    assert (solution.result, solution.scores, solution.search.stopped_by) == ("win", None, "work")


def test_a_line_goes_out_when_it_can():
    solution = solve(*open_game(["TJQKA", "34"]), PATIENT)
    assert [str(step.play) for step in solution.line] == ["TJQKA"]


@pytest.mark.parametrize(
    ("hands", "objective", "plays", "first"),
    [
        pytest.param("334567 44", "win", 2, "34567", id="a straight is not taken apart"),
        pytest.param("34AAAA 5", "win", 1, "34AAAA", id="speed alone"),
        pytest.param("KKAAAA 5", "score", 2, ANY, id="points come before speed"),
    ],
)
def test_the_quickest_win(hands, objective, plays, first):
    solution = solve(*open_game(hands.split()), replace(PATIENT, objective=objective))
    assert (solution.plays_to_win, str(solution.best)) == (plays, first)
    assert sum(step.seat == 0 and not step.play.is_pass for step in solution.line) == plays


def test_the_loser_plays_on_rather_than_giving_up():
    line = solve(*PUZZLE, PATIENT).line
    assert sum(len(step.play.cards) for step in line if step.seat == 1) >= 4


@pytest.mark.parametrize("sizes", [(13, 12, 12), (20, 17, 17), (20, 20)])
@pytest.mark.parametrize("objective", ["win", "score"])
def test_large_deals_give_a_whole_line_or_unknown(sizes, objective):
    rng = random.Random(f"large {sizes}")
    for _ in range(8):
        game = open_game(deal(rng, sizes))
        solution = solve(*game, SearchOptions(time_ms=30, objective=objective))
        if solution.result == "unknown":
            assert (solution.line, solution.search.stopped_by) == ((), "time")
        else:
            end = play_out(game, solution.line)
            assert end.finished
            assert (end.cards_left[0] == 0) == (solution.result == "win")


def test_costs_that_overflow_do_not_stop_the_search():
    """Under these bans the root's sum passes any bound within a few thousand nodes."""
    banned = ["straight", "pair_chain", "plane_singles", "four_singles", "four_pairs"]
    rules = Rules(banned=frozenset(map(PlayType, banned)))
    game = open_game(["344567778889TTJQQKAB", "45667899TJJQQKA2R", "33345569TJKKAA222"], rules)
    lead, goal = classify(Cards.of("B")), Goal(False, 2, 1)
    with driver.lease(rules, 0) as solver:
        solver.list_multiples(game.packed)
        answer = solver.ask(game.after(lead).packed, 1, encode(lead), 0, budget=20_000, goal=goal)
    assert answer.landlord_wins is not None or answer.nodes == 20_000


def test_a_reserved_solver_has_its_memory_after_a_fork():
    solve(*PUZZLE, PATIENT)
    if (child := os.fork()) == 0:
        driver.reserve(1)
        with driver.lease(CLASSIC, 0) as solver:
            before = resource.getrusage(resource.RUSAGE_SELF).ru_minflt
            solver.ask(PUZZLE.packed, 0)
            os._exit(resource.getrusage(resource.RUSAGE_SELF).ru_minflt - before > 1000)
    assert os.waitpid(child, 0)[1] == 0


def test_out_of_time_is_unknown():
    solution = solve(*HARD, SearchOptions(time_ms=0.001, objective="score"), every_move=True)
    assert (solution.result, solution.best, solution.scores) == ("unknown", None, None)
    assert [move.play for move in solution.moves] == HARD.moves()
    assert solution.search.stopped_by == "time"


def test_what_is_proved_in_time_is_kept(monkeypatch):
    """The clock runs out after one round, by which time some moves are known to lose."""
    readings = count()
    monkeypatch.setattr(analysis, "expired", lambda _: next(readings) >= len(HARD.moves()))
    solution = solve(*HARD, PATIENT, every_move=True)
    assert solution.result == "unknown"
    assert {move.result for move in solution.moves} == {"loss", "unknown"}


def test_a_line_is_finished_after_the_deadline(monkeypatch):
    for module in (analysis, lines):
        monkeypatch.setattr(module, "expired", lambda _: True)
    solution = solve(*PUZZLE, PATIENT)
    assert (solution.result, solution.plays_to_win) == ("win", None)
    assert play_out(PUZZLE, solution.line).cards_left[0] == 0


def test_an_unfinished_question_resumes():
    with driver.lease(CLASSIC, 0) as solver:
        answers = [solver.ask(PUZZLE.packed, 0, budget=100) for _ in range(100)]
    assert (answers[0].landlord_wins, answers[0].nodes) == (None, 100)
    assert answers[-1].landlord_wins


def test_node_signature():
    """Any change to the search or its weights shows here. Measure it before updating this."""
    rng = random.Random("signature")
    games = [open_game(deal(rng, sizes)) for sizes in [(15, 15), (9, 8, 8)] for _ in range(20)]
    proofs = 0
    for game in games:
        with driver.lease(CLASSIC, 0) as solver:
            proofs += solver.ask(game.packed, 0).nodes
    assert (proofs, sum(solve(*game, PATIENT).search.nodes for game in games)) == (77_265, 400_834)


def test_the_same_answer_whatever_runs_before_or_beside():
    hands = ["34567QQ", "8K"]
    banned = Rules(banned=frozenset([PlayType.STRAIGHT]))
    games = [PUZZLE, open_game(hands), open_game(hands, banned)]
    alone = [untimed(solve(*game, PATIENT)) for game in games]
    assert [solution.result for solution in alone] == ["win", "win", "loss"]
    with ThreadPoolExecutor(3) as pool:
        together = pool.map(lambda game: untimed(solve(*game, PATIENT)), games * 8)
        assert list(together) == alone * 8


def test_entries_do_not_outlive_the_epoch_counter():
    for _ in range(2):
        with driver.lease(CLASSIC, 0) as solver:
            solver.scratch["epoch"] = transpositions.EPOCHS - 1
        with driver.lease(CLASSIC, 0) as solver:
            assert solver.ask(PUZZLE.packed, 0).nodes > 1


@pytest.mark.parametrize(
    ("hands", "pointer", "cause"),
    [
        (["KKK3", "KK4"], "/hands", "five Ks"),
        (["R3", "R4"], "/hands", "two big jokers"),
        (["34", ""], "/hands/1", "empty"),
        (["333344445555666677778", "9"], "/hands/0", "at most 20"),
        (["3", "4", "5"], "/hands", "2 hands, not 3"),
    ],
)
def test_impossible_hands(hands, pointer, cause):
    with pytest.raises(ImpossibleError, match=cause) as error:
        solve([Cards.of(hand) for hand in hands], PUZZLE.position)
    assert error.value.pointer == pointer


@pytest.mark.parametrize("hands", [[1], [3, 3], [1, -1], [1, 9], [1, 1 << 60], [1] * 4])
def test_the_kernel_is_never_given_impossible_hands(hands):
    with driver.lease(CLASSIC, 0) as solver, pytest.raises(ValueError, match="hand"):
        solver.ask(hands, 0)
