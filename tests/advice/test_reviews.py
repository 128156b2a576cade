from dataclasses import replace
from itertools import islice

import pytest

from doudizhu_engine import Cards, DoudizhuError, Table, read_table
from doudizhu_engine.advice import OpenHand, SearchOptions, review, solve, suggest
from doudizhu_engine.advice.replay import replay
from tests.search.positions import random_game

UNHURRIED = SearchOptions(time_ms=1e6)
HANDS = [
    Cards.of(hand) for hand in ("33445566778899TTJJ4R", "356789TJQKAAA222B", "3456789TJQQQKKKA2")
]


def game(*history):
    return read_table(Table(history=[Cards.of(cards) for cards in history]))


@pytest.fixture(scope="module")
def reviewed():
    hands, bottom, history = random_game(3, landlord=2)
    position = read_table(Table(landlord=2, bottom=bottom, history=history))
    return replay(hands, position), review(hands, position, UNHURRIED)


def test_each_turn_is_judged_against_the_best_play_that_its_seat_could_see(reviewed):
    turns, result = reviewed
    assert [(one.seat, one.play) for one in result.turns] == [
        (t.position.seat, t.play) for t in turns
    ]
    for one in result.turns:
        assert one.loss >= 0
        assert (one.verdict in ("forced", "best")) == (one.play == one.best)
        assert one.play != one.best or one.loss == 0
    for seat, summary in enumerate(result.summary):
        verdicts = [one.verdict for one in result.turns if one.seat == seat]
        assert summary.blunders == verdicts.count("blunder")
        assert summary.decisions == len(verdicts) - verdicts.count("forced")
    assert sum(one.mistakes + one.blunders + one.inaccuracies for one in result.summary) > 0


def test_the_open_hand_results_are_the_solvers(reviewed):
    turns, result = reviewed
    for turn, one in list(zip(turns, result.turns, strict=True))[-15:]:
        solution = solve(turn.hands, turn.position, UNHURRIED, every_move=True)
        after = next(move.result for move in solution.moves if move.play == turn.play)
        assert one.open_hand == OpenHand(solution.result, after)


def sure_wins_thrown_away():
    for seed in range(40):
        hands, _, history = random_game(seed)
        for index, turn in list(enumerate(replay(hands, read_table(Table(history=history)))))[-9:]:
            if suggest(turn.position, SearchOptions(level="instant")).suggestions[0].proof:
                for move in solve(turn.hands, turn.position, UNHURRIED, every_move=True).moves:
                    if move.result == "loss":
                        yield hands, [*history[:index], move.play.cards]
                        break


def test_throwing_a_sure_win_away_is_blamed_at_that_turn():
    games = list(islice(sure_wins_thrown_away(), 4))
    assert len(games) == 4
    for hands, history in games:
        result = review(
            hands, read_table(Table(history=history)), replace(UNHURRIED, level="instant")
        )
        assert result.turns[-1].open_hand == OpenHand("win", "loss")
        assert result.turns[-1].verdict in ("mistake", "blunder")
        assert result.turns[-1].loss > 0
        assert result.thrown_away_at == len(history) - 1


def test_a_review_out_of_time_still_covers_every_turn():
    result = review(HANDS, game("33", "AA", ""), SearchOptions(time_ms=0.01))
    assert [one.stopped_by for one in result.turns] == ["time"] * 3
    assert review(HANDS, game()).turns == ()


@pytest.mark.parametrize(
    ("hands", "position", "pointer", "words"),
    [
        (
            HANDS,
            game("33", "55"),
            "/table/history/1",
            "turn 2: seat 1 plays 55, but its hand lacks 5",
        ),
        (HANDS[::-1], game(), "/hands/0", "20 cards"),
        (HANDS[:2], game(), "/hands", "three hands"),
        ([HANDS[0], HANDS[1], HANDS[1]], game(), "/hands/2", "in hands"),
        (HANDS, read_table(Table()), "/table/history", "needs the history"),
        (HANDS, read_table(Table(history=[], bottom=Cards.of("34A"))), "/table/bottom", "lacks A"),
    ],
)
def test_a_record_that_cannot_be_true_names_the_cause(hands, position, pointer, words):
    with pytest.raises(DoudizhuError, match=words) as caught:
        review(hands, position)
    assert caught.value.pointer == pointer
