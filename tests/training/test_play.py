import argparse

import numpy as np
import pytest
import torch

from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.archive import load_weights
from doudizhu_engine.model.feature_layout import LAYOUT
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.model.weights import IDENTITY, from_stored, load_network, shipped_weights
from doudizhu_engine.search.first_look import first_look
from tests.search.positions import CLASSIC, random_turns
from tests.search.test_network import outputs
from training.play.__main__ import train
from training.play.batches import KEPT, PLAYED, _keep
from training.play.losses import guess_loss
from training.play.model import Bags, Model


def bag(rows):
    return Bags(torch.tensor(rows), torch.tensor([0, len(rows)]))


def test_a_run_resumes_and_writes_weights_that_the_engine_loads(tmp_path, capsys):
    def run(steps):
        schedule = {"rate": (1e-3, 1e-3), "temperature": (0.03, 0.03), "save_every": 1000}
        where = {"folder": tmp_path, "start_from": None, "variant": "two_player", "device": "cpu"}
        train(argparse.Namespace(steps=steps, seed=0, **schedule, **where))
        return capsys.readouterr().err, np.load(tmp_path / "weights.npz")["move_head"]

    (_, early), (progress, late) = run(2), run(5)
    assert "2/5" in progress
    assert "0/5" not in progress
    assert (early != late).any()
    assert (load_network(tmp_path / "weights.npz")["move_head"] == late).all()


def test_the_kernels_compute_what_pytorch_does():
    model, exact, packed = Model(), [], []
    arrays = from_stored(load_weights(shipped_weights("classic"), IDENTITY))
    model.weights.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    for game, play, _ in random_turns(4, CLASSIC):
        work, rows = outputs(game, play)
        seen, move, opened, _ = map(bag, rows)
        policy = model.move_head(model.trunk(seen), move, torch.tensor([0]))
        exact.append([*policy[0, :4].tolist(), *model.open_head(opened)[0, :3].tolist()])
        packed.append([*work["move_head"][:4], *work["open_head"][:3]])
    # Rounding the weights may move each output by a small share of its range.
    assert (np.abs(np.subtract(packed, exact)) < 0.05 * np.ptp(exact, axis=0)).all()


def test_the_kernels_guess_hands_as_pytorch_does():
    model = Model()
    model.take_over(from_stored(load_weights(shipped_weights("classic"), IDENTITY)), LAYOUT)
    game, play, _ = list(random_turns(2, CLASSIC))[9]
    view = read_view(game.view(), game.view().hand, True)
    _, (seen, _, _, clued) = outputs(game, play)
    with lease(CLASSIC, 0, NO_DEADLINE) as scratch:
        first_look(scratch, view)
        worlds, tilts = sample_worlds(scratch, view, 20)
    assert len(clued) > len(seen)
    trunk, clues = model.trunk(bag(seen)), bag(clued)
    hands = torch.tensor(worlds[:, view.others[0]] - view.known[view.others[0]])
    pool = torch.tensor([view.pool])
    losses = [guess_loss(model, trunk, clues, pool, hand[None]) for hand in hands]
    assert [-loss.item() for loss in losses] == pytest.approx(tilts, abs=0.1)


def test_the_kept_decisions_stand_for_all_that_were_played():
    luck = np.random.default_rng(0)
    pull, figure = luck.exponential(1, PLAYED) ** 3, luck.random(PLAYED)
    picks = [_keep(pull, luck) for _ in range(100)]
    assert all(pull.argmax() in places and len(places) <= KEPT for places, _ in picks)
    for measure in (figure, figure * pull):
        means = [weights @ measure[places] for places, weights in picks]
        assert np.mean(means) == pytest.approx(measure.mean(), rel=0.01)


def test_a_larger_network_takes_over_from_a_smaller_one():
    arrays, grown = from_stored(load_weights(shipped_weights("classic"), IDENTITY)), Model()
    (_, dropped), *kept = LAYOUT["open"]
    small = {"open": arrays["open"][dropped:, :100], "open_bias": arrays["open_bias"][:100]}
    grown.take_over(small, {"open": kept})
    assert (grown.arrays()["open"][dropped:, :100] == small["open"]).all()
    assert not grown.arrays()["open"][:dropped, :100].any()
