import numpy as np
import pytest

from benchmarks.arena.referee import after_auction, opening
from doudizhu_engine import PRESETS
from doudizhu_engine.advice import SearchOptions, suggest
from doudizhu_engine.game.position import Stakes
from doudizhu_engine.search.calibration import CALL_TERMS, TERMS, WILD_TERMS, terms
from training.calibration import Forecast, fit


def test_a_fit_finds_the_map_that_made_the_outcomes():
    generator, true, games = np.random.default_rng(0), np.zeros((5, len(TERMS))), []
    true[:, 0], true[:, 1] = (1.2, -0.4, 0.3, 0.8, 1.2), (-0.1, 0.2, 0, 0.1, 0)
    for _ in range(24_000):
        held, as_landlord = np.zeros(len(TERMS)), generator.random() < 0.5
        held[:2] = 1, generator.random() < 0.5
        logs = np.array([generator.normal(0, 2), *generator.uniform(0, 1.5, 2)])
        slope, landlord, farmer, *powers = true @ held
        odds = np.exp(slope * logs[0] + (landlord if as_landlord else farmer))
        won = generator.random() < odds / (1 + odds)
        mean = np.exp(logs[1 if won else 2] * powers[int(won != as_landlord)])
        scored = mean * generator.gamma(4, 1 / 4) * (1 if won else -1)
        games.append([(Forecast(0, as_landlord, logs, held, 1), scored)])
    assert fit(games) == pytest.approx(true, abs=0.12)


@pytest.mark.parametrize(
    ("skills", "seat", "opponents", "teammates"),
    [
        ((), 0, (0, 0), (0, 0)),
        ((1, 10, None), 0, (0, 0), (0, 0)),
        ((1, None, 10), 1, (0, 0), (1, 2)),
        ((None, 1, 1), 1, (1, 2), (0, 0)),
        ((1, None, 1), 2, (0.5, 1), (0, 0)),
        ((None, 9.5, 9), 0, (1, 0), (0.5, 0)),
    ],
)
def test_weakness_counts_by_side_and_never_the_seats_own(skills, seat, opponents, teammates):
    held = dict(zip(TERMS, terms(PRESETS["classic"], skills, seat, 2, 0, True), strict=True))
    assert (held["plain opponents"], held["weak opponents"]) == opponents
    assert (held["plain teammates"], held["weak teammates"]) == teammates


@pytest.mark.parametrize(
    ("preset", "skill", "turns", "expected"),
    [
        ("classic", 1, 15, (0.5, 2)),
        ("happy", 9, 60, (1, 0)),
        ("classic", None, 15, (0, 0)),
        ("wild", 1, 0, (0, 0)),
        ("no_shuffle", 1, 15, (0.5, 0)),
        ("four_player", 1, 15, (0.25, 0)),
    ],
)
def test_weak_opponents_count_by_the_stage_and_the_kind_of_game(preset, skill, turns, expected):
    rules = PRESETS[preset]
    skills = [skill] * rules.players
    held = dict(zip(TERMS, terms(rules, skills, 0, 0, turns, True), strict=True))
    assert (held["turns against plain opponents"], held["weak opponents in classic"]) == expected


@pytest.mark.parametrize(
    ("preset", "skill", "called", "expected"),
    [
        ("rob", None, None, [0, 0, 0]),
        ("classic", None, Stakes(bid=3), [1, 0, 0]),
        ("rob", 9, Stakes(), [1, 1, 0]),
        ("rob", 1, Stakes(), [0, 0, 0]),
        ("wild", None, Stakes(), [1, 0, 0]),
        ("happy", None, Stakes(doubles=(2, 1, 1)), [1, 1, 0]),
        ("happy", None, Stakes(doubles=(1, 2, 2)), [1, 1, 1]),
    ],
)
def test_calls_count_only_from_strong_players(preset, skill, called, expected):
    found = terms(PRESETS[preset], [skill] * 3, 1, 0, 0, True, called)
    held = dict(zip(TERMS, found, strict=True))
    assert [held[term] for term in CALL_TERMS] == expected


@pytest.mark.parametrize(
    ("preset", "for_score", "expected"),
    [("classic", False, [0, 0]), ("wild", False, [1, 0]), ("two_wilds", True, [0, 0.5])],
)
def test_the_objective_counts_only_with_wild_cards(preset, for_score, expected):
    held = dict(zip(TERMS, terms(PRESETS[preset], (), 0, 0, 15, for_score), strict=True))
    assert [held[term] for term in WILD_TERMS] == expected


def best_at_both_levels(position):
    return [
        suggest(position, SearchOptions(level=level, time_ms=10_000)).suggestions[0]
        for level in ("instant", "normal")
    ]


def test_the_levels_expect_points_of_one_size_from_an_opening_with_two_wilds():
    openings = (opening(PRESETS["two_wilds"], 3, number).view() for number in range(30))
    points = [[one.expected_score for one in best_at_both_levels(at)] for at in openings]
    quick, searched = np.abs(points).sum(axis=0)
    assert quick == pytest.approx(searched, rel=0.2)


def test_after_a_take_a_farmers_quick_chance_is_that_of_a_search():
    gaps = []
    for number in range(40):
        game = after_auction(PRESETS["rob"], 3, number)
        game = game.after(suggest(game.view(), SearchOptions(level="instant")).suggestions[0].play)
        quick, searched = best_at_both_levels(game.view())
        gaps.append(quick.win_probability - searched.win_probability)
    assert np.mean(gaps) == pytest.approx(0, abs=0.06)
