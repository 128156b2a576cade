"""Dropping moves between rounds."""

import numpy as np
import pytest

from doudizhu_engine.beliefs.posterior import Beliefs, Sample
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.first_look import first_look
from doudizhu_engine.search.limits import Effort
from doudizhu_engine.search.race import Race
from tests.search.positions import CLASSIC, snapshot

POSITION = snapshot("46778899JJ", cards_left=[10, 9, 11])
MOVES = [0, 1, 2]


def two_rounds(later_weight, drop):
    """The moves recalled after the second round, and the figures then."""
    with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
        found = first_look(scratch, read_view(POSITION, POSITION.hand, False))
        beliefs = Beliefs(scratch, found.view)
        worlds, race = beliefs.draw(40).worlds, Race(scratch, found, beliefs, Effort())
        race.run_some(Sample(worlds[:20], np.ones(20)), 20, MOVES)
        running = [race.leader] if drop else MOVES
        race.run_some(Sample(worlds[20:], np.full(20, later_weight)), 20, running)
        for move in (recalled := race.misjudged()):
            race.recall(move)
        assert not race.misjudged()
        return recalled, np.column_stack([found.prospects, found.margins])[MOVES]


def test_a_move_dropped_on_light_worlds_ends_as_if_it_had_stayed():
    recalled, figures = two_rounds(100.0, drop=True)
    assert recalled
    assert figures == pytest.approx(two_rounds(100.0, drop=False)[1])


def test_a_move_dropped_on_worlds_like_the_rest_stays_out():
    recalled, figures = two_rounds(1.0, drop=True)
    assert not recalled
    assert figures != pytest.approx(two_rounds(1.0, drop=False)[1])
