from dataclasses import replace

import numpy as np
import pytest

from doudizhu_engine import PRESETS, Cards
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.jit import kernel
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.model.archive import load_weights, save_weights
from doudizhu_engine.model.feature_layout import MAX_ACTIVE
from doudizhu_engine.model.features import (
    clue_features,
    move_features,
    open_features,
    view_features,
)
from doudizhu_engine.model.network import evaluate, look, weigh_move
from doudizhu_engine.model.weights import (
    IDENTITY,
    WEIGHTS_FILES,
    from_stored,
    load_network,
    network_for,
    network_name,
)
from doudizhu_engine.model.workspace import new_workspace
from tests.search.positions import from_landlord, random_turns


@kernel
def run_layers(catalog, net, work, game, move, rows):
    threats = look(net, work, game)
    weigh_move(catalog, net, work, game, threats, move)
    evaluate(catalog, net, work, game)
    for part in range(4):
        if part == 0:
            count = view_features(work, game, threats)
        elif part == 1:
            count = move_features(catalog, work, game, threats, move)
        elif part == 2:
            count = open_features(catalog, work, game)
        else:
            count = clue_features(work, game, view_features(work, game, threats))
        for index in range(count):
            rows[part, index] = work.rows[index]


def outputs(game, move):
    """The workspace after each network has run, and the rows that each was given."""
    position, work, rows = game.view(), new_workspace(), np.full((4, MAX_ACTIVE), -1)
    state, (hands, _) = read_view(position, position.hand, True).game, from_landlord(game)
    state["untracked"] -= sum(hands) - state["hands"].sum()
    state["hands"][: len(hands)] = hands
    run_layers(catalog_for(game.rules), network_for(game.rules), work, state, encode(move), rows)
    return work, [part[part >= 0] for part in rows]


@pytest.mark.parametrize("variant", ["classic", "wild", "two_player", "shanghai"])
def test_the_vector_layers_agree_with_plain_matrix_arithmetic(variant):
    weights = from_stored(load_weights(WEIGHTS_FILES[network_name(PRESETS[variant])], IDENTITY))

    def through(values, *layers):
        for name in layers:
            values = np.maximum(values, 0) @ weights[name] + weights[f"{name}_bias"]
        return values

    exact, packed = [], []
    for game, play, _ in random_turns(4, PRESETS[variant], shown=[1]):
        work, (seen, move, opened, _) = outputs(game, play)
        context = through(weights["seen"][seen].sum(0) + weights["seen_bias"], "trunk", "context")
        policy = through(context + weights["move"][move].sum(0), "move_hidden", "move_head")
        value = weights["open"][opened].sum(0) + weights["open_bias"]
        value = through(value, "open_hidden", "open_deep", "open_head")
        exact.append([*policy[:4], *value[:3]])
        packed.append([*work["move_head"][:4], *work["open_head"][:3]])
    # Rounding the weights may move each output by a small share of its range.
    assert (np.abs(np.subtract(packed, exact)) < 0.05 * np.ptp(exact, axis=0)).all()


@pytest.mark.parametrize("preset", ["classic", "two_wilds", "two_player", "four_player"])
def test_the_policy_cannot_tell_how_the_hidden_cards_lie(preset):
    """Rollouts hold every hand in one record, so this is what keeps each seat honest."""
    changed = 0
    for game, play, _ in random_turns(6, PRESETS[preset]):
        pool, hands = list(game.view().unseen), list(game.hands)
        for seat in set(range(len(hands))) - {game.seat}:
            hands[seat] = Cards.of(pool.pop() for _ in hands[seat])
        (real, (*_, clues)), (imagined, (*_, imagined_clues)) = (
            outputs(game, play),
            outputs(replace(game, hands=tuple(hands)), play),
        )
        assert (real["move_head"] == imagined["move_head"]).all()
        assert clues.tolist() == imagined_clues.tolist()
        changed += (real["open_head"] != imagined["open_head"]).any()
    assert changed > 10


@pytest.mark.parametrize("part", ["format", "network", "input version", "layout", "widths"])
def test_weights_made_for_other_code_are_refused_by_cause(part, tmp_path):
    reordered = {name: kinds[::-1] for name, kinds in IDENTITY["layout"].items()}
    other = IDENTITY | {part: reordered if part == "layout" else 0}
    save_weights(tmp_path / "other.npz", other, load_weights(WEIGHTS_FILES["classic"], IDENTITY))
    with pytest.raises(ValueError, match=f"does not fit this engine: its {part}"):
        load_network(tmp_path / "other.npz")


def test_the_weights_are_small_plain_arrays():
    package = WEIGHTS_FILES["classic"].parent.parent
    assert sum(path.stat().st_size for path in package.rglob("*.npz")) < 15_000_000
    for path in WEIGHTS_FILES.values():
        assert all(np.isfinite(array).all() for array in load_weights(path, IDENTITY).values())
