import random
from dataclasses import replace

import numpy as np
import pytest

from benchmarks.arena.forecasts import refit
from benchmarks.arena.players import Decision, decisions_of, make_player
from benchmarks.arena.referee import after_auction, opening, play_game
from doudizhu_engine import PASS, PRESETS
from doudizhu_engine.search.calibration import Line


def test_a_players_name_gives_its_level_its_time_and_its_service():
    player = make_player("deep:250@http://127.0.0.1:8000/", "win", 0)
    assert (player.options.level, player.options.time_ms) == ("deep", 250)
    assert player.url == "http://127.0.0.1:8000"
    with pytest.raises(ValueError, match="shallow:5"):
        make_player("shallow:5", "win", 0)


def test_each_side_keeps_its_own_decisions(compiled):
    landlord, farmer, hint = (
        make_player(name, "win", 0) for name in ("instant", "instant", "hint")
    )
    play_game(opening(PRESETS["classic"], 1, 0), (landlord, farmer, hint))
    assert {one.as_landlord for one in decisions_of(landlord)} == {True}
    assert {one.as_landlord for one in decisions_of(farmer)} == {False}
    assert decisions_of(hint) == []


def test_an_auction_leaves_a_landlord_to_lead(compiled):
    games = [after_auction(PRESETS["classic"], 1, number) for number in range(8)]
    assert all(game.view().calls and len(game.hands[game.seat]) == 20 for game in games)
    assert len({game.seat for game in games}) > 1


def test_a_refit_finds_the_line_that_made_the_outcomes():
    shown, true = Line(1.2, -0.1, 0.3, -0.02), Line(0.8, -0.6, 0.4, 0.01)
    source, start, forecasts = random.Random(1), opening(PRESETS["classic"], 1, 0).view(), []

    def chance(line, log_odds, seat, turns):
        side = line.farmer if seat else line.landlord
        return 1 / (1 + np.exp(-(line.slope * log_odds + side + line.turn * turns)))

    for _ in range(20_000):
        log_odds, seat, turns = source.gauss(0, 2), source.randrange(3), source.randrange(30)
        position = replace(start, seat=seat, history=(PASS,) * turns)
        decision = Decision(position, chance(shown, log_odds, seat, turns), 0.05, 0)
        forecasts.append((decision, source.random() < chance(true, log_odds, seat, turns)))
    fitted = refit(shown, forecasts)
    assert fitted[:3] == pytest.approx(true[:3], abs=0.1)
    assert fitted.turn == pytest.approx(true.turn, abs=0.005)
