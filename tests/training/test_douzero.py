import pytest
import torch
from douzero.dmc.models import model_dict

from benchmarks.arena.douzero_table import check, play_against
from benchmarks.arena.players import make_player
from benchmarks.arena.referee import shuffle


def test_the_arena_plays_douzero_from_a_folder_of_checkpoints(compiled, tmp_path):
    opponent = f"douzero:{tmp_path}"
    with pytest.raises(ValueError, match=r"landlord\.ckpt"):
        check(opponent)
    torch.manual_seed(0)
    for position, network in model_dict.items():
        torch.save(network().state_dict(), tmp_path / f"{position}.ckpt")
    check(opponent)
    torch.save({"module.lstm": torch.zeros(1)}, tmp_path / "other.ckpt")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(
            "benchmarks.arena.douzero_table._checkpoint", lambda *_: tmp_path / "other.ckpt"
        )
        with pytest.raises(ValueError, match="is not DouZero's landlord model"):
            check(opponent)
    player = make_player("instant", "win", 0)
    games = [play_against(opponent, shuffle(0, n), player, n % 2 == 0, "") for n in range(6)]
    assert sum(won for won, _ in games) >= 5  # the networks are untrained
