"""The estimates that need no rollouts."""

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards, Game, Table, read_table
from doudizhu_engine.beliefs.posterior import Beliefs
from doudizhu_engine.beliefs.skills import draw_alike
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.kernels.deadline import NO_DEADLINE, deadline_at
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.first_look import first_look
from doudizhu_engine.search.prospects import to_logs
from doudizhu_engine.search.rollouts import roll_out_for_seat
from doudizhu_engine.search.second_look import (
    DEPTH,
    FIRST_WORLDS,
    MOST_MOVES,
    PRIOR_WORLDS,
    REACH,
    _is_close,
    second_look,
)
from tests.search.positions import CLASSIC, from_landlord, random_turns


def looks(shown=(), deadline=NO_DEADLINE, for_score=True):
    for game, _, _ in random_turns(2, CLASSIC, shown):
        view = read_view(game.with_skills([10] * 3).view(), game.view().hand, for_score)
        with lease(CLASSIC, 0, deadline) as scratch:
            yield game, scratch, first_look(scratch, view)


def test_the_favourite_of_a_policy_that_plays_to_win_has_the_best_prior_chance():
    chances = [found.prospects[:, 0] for _, _, found in looks(for_score=False)]
    assert all(one.argmax() == 0 for one in chances)
    assert max(map(len, chances)) > 10


def test_with_open_hands_a_second_look_blends_in_the_true_deals_rollouts():
    refined = 0
    for game, scratch, found in looks(shown=[0, 1, 2]):
        priors, close = found.prospects.copy(), (found.preferences[:MOST_MOVES] > -REACH).sum()
        second_look(scratch, found)
        deal = np.array([from_landlord(game)[0]])
        players, moves = draw_alike(scratch.work, found.view.kinds, 1), found.moves[:close]
        (values,) = roll_out_for_seat(scratch, found.view, deal, players, moves, DEPTH)
        share = FIRST_WORLDS / (FIRST_WORLDS + PRIOR_WORLDS) if close > 1 else 0
        assert found.prospects[:close] == pytest.approx(
            share * values + (1 - share) * priors[:close]
        )
        before, after = (
            to_logs(one[close:]) - to_logs(one[0]) for one in (priors, found.prospects)
        )
        assert after == pytest.approx(before, abs=1e-4)
        refined += close > 1
    assert refined > 5


def test_a_second_look_spends_more_only_where_the_worlds_disagree():
    level, apart = np.array([0.5, 0.49]), np.array([0.7, 0.3])
    agreeing, disagreeing = np.tile(level, (14, 1)), np.array([[1.0, 0], [0, 1]] * 7)
    assert _is_close(disagreeing, level)
    assert not _is_close(agreeing, level)
    assert not _is_close(disagreeing, apart)


def test_a_second_look_with_no_time_says_so_and_changes_nothing():
    ends = set()
    for _, scratch, found in looks(deadline=deadline_at(0)):
        priors = found.prospects.copy()
        second_look(scratch, found)
        assert (found.prospects == priors).all()
        ends.add(found.stopped_by)
    assert ends == {"work", "time"}


def test_a_game_remembers_the_groups_that_each_seat_played_above():
    history = [Cards.of(cards) for cards in ("55", "99", "", "", "JJJ6")]
    position = read_table(Table(history=history), hand=Cards.of("334477888TTQQKKAA"))
    skipped = read_view(position, position.hand, True).game["skipped"].tolist()

    def ranks(seat, bit):
        return "".join(one for at, one in enumerate(LETTERS) if skipped[seat] >> 4 * at + bit & 1)

    assert [ranks(0, bit) for bit in range(4)] == ["", "", "", "34"]
    assert [ranks(1, bit) for bit in range(4)] == ["", "678", "345", ""]


def test_weighing_a_lead_from_a_large_hand_counts_as_more_work():
    game = Game.deal(1, PRESETS["four_player"]).after("3")
    position = game.after(game.legal_moves()[0]).view()
    view = read_view(position, position.hand, True)
    with lease(position.rules, 0, NO_DEADLINE) as scratch:
        first_look(scratch, view)
        Beliefs(scratch, view).draw(20)
        assert scratch.work["nodes"] > 5 * 20
