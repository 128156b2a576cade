from math import prod
from random import Random

import pytest

from doudizhu_engine import Rules, read_table, score
from tests.random_games import random_game
from tests.table.test_snapshots import forget_some, read, table_of
from tests.traffic import history_table, random_rules, snapshot_table


def settle_by_hand(game):
    """The rules applied to the raw record of a game."""
    rules, calls, end = game.rules, game.calls, len(game.plays)
    won = game.seat(end - 1) == game.landlord
    farmers = [game.seat(1), game.seat(2)]
    made = [len(game.plays_by(seat, end)) for seat in (game.landlord, *farmers)]
    doublings = sum(play.is_bomb for play in game.plays) + calls.count("rob")
    doublings += calls[0] == "blind" or calls[:3] == ["look", "pass", "pass"]
    doublings += rules.spring and (made[1:] == [0, 0] if won else made[0] == 1)
    said = calls[-3:] if "double" in calls else ["pass"] * 3
    stake = rules.unit * max([int(call) for call in calls if call.isdigit()], default=1)
    points = [0, 0, 0]
    for farmer, call in zip(farmers, said, strict=False):
        own = (call == "double") * (1 + (said[2] == "redouble"))
        raised = 3 - said.count("pass") if rules.doubling == "table" else own
        multiplier = min(2 ** (doublings + raised), rules.max_multiplier or 2**99)
        points[farmer] = stake * multiplier * (-1 if won else 1)
    points[game.landlord] = -sum(points)
    return tuple(points)


def test_whole_games_settle_by_the_rules():
    random = Random(1)
    for _ in range(400):
        game = random_game(random, random_rules(random))
        end = len(game.plays)
        result = score(read_table(table_of(history_table(game, end)), game.rules))
        assert (result.scores, result.exact) == (settle_by_hand(game), True)
        assert sum(result.scores) == 0
        for farmer in (game.seat(1), game.seat(2)):
            uncapped = prod(factor.times for factor in result.factors if farmer in factor.seats)
            multiplier = min(uncapped, result.cap or uncapped)
            assert abs(result.scores[farmer]) == game.rules.unit * result.base * multiplier
        partial = forget_some(random, snapshot_table(game, end))
        guessed = score(read_table(table_of(partial), game.rules))
        assert not (guessed.finished and guessed.exact) or guessed.scores == result.scores, partial


@pytest.mark.parametrize(
    ("fields", "factors", "exact"),
    [
        ({"cards_left": [0, 17, 17]}, ["spring"], True),
        ({"cards_left": [0, 17, 16]}, [], True),
        ({"cards_left": [0, 17, None]}, [], False),
        ({"cards_left": [19, 0, 5]}, ["anti_spring"], True),
        ({"cards_left": [15, 0, 5]}, [], False),
        ({"cards_left": [7, 0, 5]}, [], True),
        ({"cards_left": [15, 0, 5], "played": ["34568", None, None]}, [], True),
        ({"cards_left": [15, 0, 5], "plays_made": [1, None, None]}, ["anti_spring"], True),
        ({"cards_left": [15, 3, 5]}, [], True),
    ],
)
def test_springs_from_counts(fields, factors, exact):
    result = score(read(bombs=0, **fields))
    assert [factor.reason for factor in result.factors] == factors
    assert result.exact is exact


def test_bombs_not_given_make_the_score_inexact():
    result = score(read(last_play="BR"))
    assert [(factor.reason, factor.times) for factor in result.factors] == [("rocket", 2)]
    assert [guess.pointer for guess in result.assumptions] == ["/table/bombs"]
    assert not result.exact


def test_a_cap_holds_each_farmer_but_not_the_factors():
    rules = Rules(doubling="per_farmer", max_multiplier=6)
    result = score(read_table(table_of({"bombs": 2, "doubled": [2]}), rules))
    assert (result.multiplier, result.cap, result.if_landlord_wins) == (4, 6, (10, -4, -6))
