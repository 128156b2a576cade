import numpy as np
import pytest

from doudizhu_engine import Cards, legal_plays
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.kernels.jit import kernel
from doudizhu_engine.kernels.moves import compiled_catalog, encode
from doudizhu_engine.model.archive import load_weights, save_weights
from doudizhu_engine.model.features import move_features, open_features, view_features
from doudizhu_engine.model.network import evaluate, look, weigh_move
from doudizhu_engine.model.weights import (
    IDENTITY,
    SHIPPED_WEIGHTS,
    load_network,
)
from doudizhu_engine.model.workspace import new_workspace
from tests.search.positions import turns_of


@kernel
def run_layers(table, net, work, game, move, rows):
    threats = look(table, net, work, game)
    weigh_move(table, net, work, game, threats, move)
    evaluate(table, net, work, game)
    for part in range(3):
        if part == 0:
            count = view_features(table, work, game, threats)
        elif part == 1:
            count = move_features(table, work, game, threats, move)
        else:
            count = open_features(table, work, game)
        for index in range(count):
            rows[part, index] = work.rows[index]


def outputs(position, hands):
    game, work, rows = (
        read_view(position, position.hand, True).game,
        new_workspace(),
        np.full((3, 200), -1),
    )
    game["hands"], game["untracked"] = [hand.packed for hand in hands], 0
    plays = legal_plays(position.hand, position.last_play)
    run_layers(
        compiled_catalog(), load_network(), work, game, encode(plays[-1] if plays else None), rows
    )
    return work, [part[part >= 0] for part in rows]


def test_the_vector_layers_agree_with_plain_matrix_arithmetic():
    weights = {
        name: array.astype(float) for name, array in load_weights(SHIPPED_WEIGHTS, IDENTITY).items()
    }

    def through(values, *layers):
        for name in layers:
            values = np.maximum(values, 0) @ weights[name] + weights[f"{name}_bias"]
        return values

    exact, packed = [], []
    for position, hands in turns_of(4):
        work, (seen, move, opened) = outputs(position, hands)
        context = through(weights["seen"][seen].sum(0) + weights["seen_bias"], "trunk", "context")
        policy = through(context + weights["move"][move].sum(0), "move_hidden", "move_head")
        value = weights["open"][opened].sum(0) + weights["open_bias"]
        value = through(value, "open_hidden", "open_deep", "open_head")
        exact.append([*policy[:4], *value[:3]])
        packed.append([*work["move_head"][:4], *work["open_head"][:3]])
    # Rounding the weights may move each output by a small share of its range.
    assert (np.abs(np.subtract(packed, exact)) < 0.05 * np.ptp(exact, axis=0)).all()


def test_the_policy_cannot_tell_how_the_hidden_cards_lie():
    """Rollouts hold all three hands in one record, so this is what keeps each seat honest."""
    changed = 0
    for position, hands in turns_of(5):
        one, other = (position.seat + 1) % 3, (position.seat + 2) % 3
        pool, swapped = list(hands[one] + hands[other]), list(hands)
        swapped[one] = Cards.of(pool[: len(hands[one])])
        swapped[other] = Cards.of(pool[len(hands[one]) :])
        (real, _), (imagined, _) = outputs(position, hands), outputs(position, swapped)
        assert (real["move_head"] == imagined["move_head"]).all()
        changed += (real["open_head"] != imagined["open_head"]).any()
    assert changed > 20


@pytest.mark.parametrize("part", ["format", "network", "input version", "layout", "widths"])
def test_weights_made_for_other_code_are_refused_by_cause(part, tmp_path):
    other = IDENTITY["layout"][::-1] if part == "layout" else 0
    arrays = load_weights(SHIPPED_WEIGHTS, IDENTITY)
    save_weights(tmp_path / "other.npz", IDENTITY | {part: other}, arrays)
    with pytest.raises(ValueError, match=f"does not fit this engine: its {part}"):
        load_network(tmp_path / "other.npz")


def test_the_weights_are_small_plain_arrays():
    assert sum(path.stat().st_size for path in SHIPPED_WEIGHTS.parent.parent.rglob("*.npz")) < 1e7
    assert all(np.isfinite(one).all() for one in load_weights(SHIPPED_WEIGHTS, IDENTITY).values())
