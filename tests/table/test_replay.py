"""A review's replay, which needs no search."""

from dataclasses import replace

import pytest

from doudizhu_engine import PRESETS, Cards, ImpossibleError, Table, read_table
from doudizhu_engine.advice.replay import replay
from tests.table.games import random_games, table_of

HANDS = [
    Cards.of(hand) for hand in ("3334445556789TJQKABR", "366778899TTJJQQK2", "456789TJQKKAAA222")
]


def test_each_turn_is_what_its_seat_saw_whichever_hands_are_known():
    for random, states in random_games(4, 25):
        first, shown = states[0], random.randrange(2)
        states = [game.show(shown) for game in states[:-1]]
        end = states[-1].view()
        table = table_of(states[-1], history=end.history, shown=end.shown)
        position = read_table(table, first.rules)
        as_dealt = [hand - first.bottom if len(hand) == 20 else hand for hand in first.hands]
        own = [hand if seat == 1 else None for seat, hand in enumerate(as_dealt)]
        for hands in (first.hands, as_dealt, own):
            for turn, game in zip(replay(hands, position), states[:-1], strict=True):
                known = hands[game.seat] is not None
                assert turn.can_be_judged == known
                assert turn.position == (game.view() if known else replace(game.view(), hand=None))
                assert turn.hands[1] == game.hands[1]


def test_a_trusted_play_and_its_answers_are_not_judged():
    rules = replace(PRESETS["chengdu"], trust_history=True)
    position = read_table(Table(history="6,,,33344,,,57,,,8,9"), rules)
    turns = replay(HANDS, position)
    assert [str(turn.play) for turn in turns if turn.play.cards] == ["6", "33344", "8", "9"]
    assert [turn.can_be_judged for turn in turns] == [True] * 3 + [False] * 5 + [True] * 2
    assert (turns[2].position.history is None, turns[-1].position.history) == (False, None)


@pytest.mark.parametrize(
    ("hands", "fields", "pointer"),
    [
        ([None] * 3, {}, "/hands"),
        (HANDS[:2], {}, "/hands"),
        ([HANDS[0] - Cards.of("ABR"), *HANDS[1:]], {}, "/hands/0"),
        ([HANDS[0] - Cards.of("ABR"), None, None], {"bottom": Cards.of("33R")}, "/table/bottom"),
        ([None, HANDS[1], None], {"history": "3,R"}, "/table/history/1"),
        ([None, None, HANDS[2]], {"history": "22"}, "/hands/2"),
        ([None, None, HANDS[2]], {"bottom": Cards.of("322")}, "/table/bottom"),
        (HANDS, {"shown": [None, HANDS[2], None]}, "/table/shown/1"),
    ],
)
def test_hands_that_do_not_fit_are_refused(hands, fields, pointer):
    with pytest.raises(ImpossibleError) as refusal:
        replay(hands, read_table(Table(**{"history": []} | fields)))
    assert refusal.value.pointer == pointer
