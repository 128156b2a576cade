import argparse

import numpy as np
import torch

from doudizhu_engine.model.archive import load_weights
from doudizhu_engine.model.weights import IDENTITY, SHIPPED_WEIGHTS, load_network
from tests.search.positions import turns_of
from tests.search.test_network import outputs
from training.play.__main__ import train
from training.play.model import Bags, Model


def test_a_run_resumes_and_writes_weights_that_the_engine_loads(tmp_path, capsys):
    def run(steps):
        schedule = {"rate": (1e-3, 1e-3), "temperature": (0.03, 0.03), "save_every": 1000}
        where = {"folder": tmp_path, "start_from": None, "device": "cpu"}
        train(argparse.Namespace(steps=steps, seed=0, **schedule, **where))
        return capsys.readouterr().err, np.load(tmp_path / "weights.npz")["move_head"]

    (_, early), (progress, late) = run(5), run(10)
    assert "5/10" in progress
    assert "0/10" not in progress.replace("10/10", "")
    assert (early != late).any()
    assert (load_network(tmp_path / "weights.npz")["move_head"] == late).all()


def test_the_kernels_compute_what_pytorch_does():
    model, exact, packed = Model(), [], []
    arrays = load_weights(SHIPPED_WEIGHTS, IDENTITY)
    model.weights.load_state_dict({name: torch.tensor(array) for name, array in arrays.items()})
    for position, hands in turns_of(4):
        work, rows = outputs(position, hands)
        seen, move, opened = (Bags(torch.tensor(one), torch.tensor([0, len(one)])) for one in rows)
        policy = model.move_head(model.trunk(seen), move, torch.tensor([0]))
        exact.append([*policy[0, :4].tolist(), *model.open_head(opened)[0, :3].tolist()])
        packed.append([*work["move_head"][:4], *work["open_head"][:3]])
    # Rounding the weights may move each output by a small share of its range.
    assert (np.abs(np.subtract(packed, exact)) < 0.05 * np.ptp(exact, axis=0)).all()
