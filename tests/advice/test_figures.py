"""What the figures beside a suggestion promise."""

import sys
from dataclasses import replace

import numpy as np
import pytest
from numba.core.dispatcher import Dispatcher

from doudizhu_engine import PASS, PRESETS, Cards, IllegalError, Table, legal_plays, read_table
from doudizhu_engine.advice import SearchOptions, Stop, suggest
from doudizhu_engine.search import turn
from tests.advice.test_suggestions import MID_GAME, UNHURRIED
from tests.search.positions import endgame, random_turns, snapshot

EVERY_PLAY = replace(UNHURRIED, top=100)


@pytest.mark.parametrize("objective", ["win", "score"])
@pytest.mark.parametrize("level", ["instant", "normal"])
def test_a_long_list_is_in_the_order_of_its_own_figures(level, objective):
    position = snapshot("3334455667789TJQQKA2", cards_left=[20, 17, 17])
    found = suggest(position, replace(EVERY_PLAY, level=level, objective=objective)).suggestions
    figures = [one.win_probability if objective == "win" else one.expected_score for one in found]
    assert figures == sorted(figures, reverse=True)
    assert len(figures) > 70
    # Nothing is lowered to match a better play, so only the tiniest chances can round alike.
    assert max(figures.count(figure) for figure in figures[:30]) <= 2
    assert all(0 < one.win_probability < 1 for one in found)
    assert all(one.searched == (one.margin is not None) for one in found)
    assert (found[0].searched, found[-1].searched) == (level == "normal", False)


def test_a_play_that_calibration_puts_first_is_searched_too(monkeypatch):
    def lift_one_outsider(found):
        if not lifted:
            lifted.append(np.isnan(found.margins).argmax())
            found.prospects[lifted[0]] = 0.999, 1, 0.001

    position, lifted = snapshot("3334455667789TJQQKA2", cards_left=[20, 17, 17]), []
    usual = suggest(position, EVERY_PLAY).suggestions
    monkeypatch.setattr(turn, "calibrate", lift_one_outsider)
    found = suggest(position, EVERY_PLAY).suggestions
    assert found[0].searched
    assert found[0].win_probability < 0.999
    assert sum(one.searched for one in found) > sum(one.searched for one in usual)


def test_an_even_chance_played_out_reads_even():
    """The 9 wins if the teammate holds the K, and loses if the landlord does."""
    position = endgame(["K", "39", "4"], seat=1)
    found = suggest(position, UNHURRIED, [Cards.of("9")]).considered[0]
    assert (found.win_probability, found.searched) == (0.5, True)
    assert 0 < found.margin < 0.03


def test_a_late_position_with_one_telling_layout_reads_the_same_on_every_seed():
    turns = "T Q - 2 - - J - Q 2 - - 6 7 8 2 - - 99 TT - QQ AA - - 45678 - - 88"
    history = [Cards.of(turn.strip("-")) for turn in turns.split()]
    table = Table(landlord=1, bottom=Cards.of("Q35"), robs=0, history=history)
    position = read_table(table, PRESETS["rob"], Cards.of("3334456799TJJJ2"))
    deep = suggest(position, replace(UNHURRIED, level="deep")).suggestions[0]
    found = [suggest(position, replace(UNHURRIED, seed=seed)).suggestions[0] for seed in range(3)]
    chances, margin = [one.win_probability for one in found], min(one.margin for one in found)
    assert np.ptp(chances) < margin
    assert chances == pytest.approx([deep.win_probability] * 3, abs=margin + deep.margin)


def test_the_margin_is_about_the_spread_over_seeds():
    play = Cards.of("TT")
    runs = [
        suggest(MID_GAME, replace(UNHURRIED, seed=seed), [play]).considered[0] for seed in range(16)
    ]
    spread = np.std([one.win_probability for one in runs], ddof=1)
    assert 0.5 < 1.96 * spread / np.mean([one.margin for one in runs]) < 1.5


def test_considered_plays_are_searched_as_fully_as_the_best():
    asked = [Cards.of("22"), PASS, Cards.of("22")]
    advice = suggest(MID_GAME, EVERY_PLAY, asked)
    assert [str(one.play) for one in advice.considered] == ["22", "pass", "22"]
    assert all(one.searched and one in advice.suggestions for one in advice.considered)
    assert advice.considered[0].margin < 1.5 * advice.suggestions[0].margin


@pytest.mark.parametrize(
    ("cards", "cause"), [("55", "does not beat"), ("QQ", "lacks Q"), ("35", "not a play")]
)
def test_an_illegal_play_cannot_be_considered(cards, cause):
    with pytest.raises(IllegalError, match=cause) as raised:
        suggest(MID_GAME, UNHURRIED, [Cards.of("TT"), Cards.of(cards)])
    assert raised.value.pointer == "/consider/1"


def test_any_legal_play_with_wilds_can_be_considered():
    rules, wild, hand = PRESETS["wild"], Cards.of("7"), Cards.of("3477999KK")
    position = read_table(Table(wild=wild, cards_left=[9, 6, 6]), rules, hand)
    asked = legal_plays(hand, None, rules, wild)[::9][:10]
    assert [one.play for one in suggest(position, UNHURRIED, asked).considered] == asked


def test_a_stop_ends_a_search_as_its_time_would():
    stop = Stop()
    stop.set()
    advice = suggest(MID_GAME, replace(UNHURRIED, level="deep", stop=stop))
    assert (advice.search.stopped_by, advice.search.worlds) == ("time", 0)


@pytest.mark.parametrize("preset", ["classic", "two_wilds", "two_player"])
def test_a_beginner_slips_less_at_each_skill_and_never_absurdly(preset):
    slips = dict.fromkeys((1, 5, 9), 0)
    for seed in (2, 4):
        for game, _, _ in random_turns(seed, PRESETS[preset]):
            at = game.view()
            best = suggest(at, SearchOptions(level="instant")).suggestions[0].play
            for skill in slips:
                advice = suggest(at, SearchOptions(skill=skill))
                play = advice.suggestions[0].play
                ended = game.after(play).finished
                slips[skill] += play != best
                assert advice.search.worlds == 0
                if play != best and not ended:
                    assert not (
                        play.is_bomb and at.last_play and at.teammates(at.seat, at.last_seat)
                    )
                    assert best.cards != at.hand
    assert slips[1] > slips[5] > slips[9] == 0


def test_no_variant_needs_a_kernel_that_warming_up_left_out():
    def compiled():
        modules = [one for name, one in sys.modules.items() if name.startswith("doudizhu_engine")]
        kernels = {
            one
            for module in modules
            for one in vars(module).values()
            if isinstance(one, Dispatcher) and one.targetoptions.get("nogil")
        }
        return {one.__name__: len(one.signatures) for one in kernels}

    for preset in ("two_wilds", "two_player"):
        for game, _, _ in list(random_turns(2, PRESETS[preset], shown=[0]))[::4]:
            suggest(game.view(), UNHURRIED)
    assert set(compiled().values()) == {1}, compiled()


def test_breaking_the_rocket_shows_its_better_odds_when_playing_for_points():
    position = read_table(Table(last_play=Cards.of("9")), hand=Cards.of("344555TJQKABR"))
    for level in ("instant", "normal"):
        found = suggest(position, replace(EVERY_PLAY, level=level, objective="score")).suggestions
        chances = {str(one.play): one.win_probability for one in found}
        assert min(chances["B"], chances["R"]) > chances["pass"]
