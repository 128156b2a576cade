import pytest

from benchmarks.arena.players import decisions_of, make_player
from benchmarks.arena.referee import after_auction, opening, play_game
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
    assert {one.position.seat for one in decisions_of(landlord)} == {0}
    assert {one.position.seat for one in decisions_of(farmer)} == {1}
    assert decisions_of(hint) == []


def test_an_auction_leaves_a_landlord_to_lead(compiled):
    games = [after_auction(PRESETS["classic"], 1, number) for number in range(8)]
    assert all(game.view().calls and len(game.hands[game.seat]) == 20 for game in games)
    assert len({game.seat for game in games}) > 1


def test_a_player_is_told_what_its_name_says(compiled):
    player = make_player("instant+opponents=3+teammate=7+fair", "win", 0)
    play_game(opening(PRESETS["no_shuffle"], 1, 0), (make_player("hint", "win", 0), player, player))
    tables = {one.position.skills for one in decisions_of(player)}
    assert tables == {(3, 7, 7)}
    assert all(one.position.rules.bombs_per_deal is None for one in decisions_of(player))
