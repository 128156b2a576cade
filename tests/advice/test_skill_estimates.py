import random

import numpy as np
import pytest

from benchmarks.arena.referee import opening
from doudizhu_engine import PRESETS, Cards, Table, read_table
from doudizhu_engine.advice import SearchOptions, review, suggest
from doudizhu_engine.advice.reviewing.summaries import estimate_skill

INSTANT = SearchOptions(level="instant", time_ms=1e6)


def robots_game(number, skills):
    game = opening(PRESETS["classic"], 1, number)
    hands = game.hands
    while not game.finished:
        skill = skills[game.seat]
        level = "instant" if skill else "random"
        options = SearchOptions(level=level, skill=skill or 10, seed=number, top=1)
        game = game.after(suggest(game.view(), options).suggestions[0].play)
    return hands, game.view()


def test_the_interval_covers_a_robots_skill_about_as_often_as_it_says():
    source, rows = random.Random(0), []
    for number in range(40):
        skills = [source.randrange(11) for _ in range(3)]
        summary = review(*robots_game(number, skills), INSTANT).summary
        rows += [
            (skill, one.skill, *one.skill_interval)
            for skill, one in zip(skills, summary, strict=True)
            if one.decisions
        ]
    truth, estimate, lowest, highest = np.array(rows).T
    assert ((lowest <= truth) & (truth <= highest)).mean() >= 0.88
    assert ((lowest <= estimate) & (estimate <= highest)).all()
    assert (highest - lowest).mean() < 7.5
    assert np.corrcoef(truth, estimate)[0, 1] > 0.6


def test_the_estimate_is_the_posteriors_mean_and_its_central_interval():
    flat, peaked = np.ones(11), np.where(np.arange(11) == 4, 1, 0.001)
    assert estimate_skill([flat]) == (5, (0, 10))
    skill, interval = estimate_skill([peaked] * 200)
    assert (skill, interval) == (4, pytest.approx((3.5, 4.5)))


def test_a_seat_with_no_choice_of_play_has_no_estimate():
    hands = [Cards.of("33445566778899TTJJ4R"), Cards.of("356789TJQKAAA222B"), None]
    table = Table(calls=["3"], history=[Cards.of("R"), Cards(), Cards()])
    summary = review(hands, read_table(table), INSTANT).summary
    assert [one.skill is None for one in summary] == [False, True, True]
    assert [one.skill_interval is None for one in summary] == [False, True, True]
