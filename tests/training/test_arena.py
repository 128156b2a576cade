import pytest

from benchmarks.arena.players import decisions_of, make_player
from benchmarks.arena.referee import opening, play_game
from doudizhu_engine import PRESETS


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
