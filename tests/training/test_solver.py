"""The ordering network's fit: it learns, and PyTorch and the kernel compute the same network."""

import numpy as np
import pytest
import torch

from doudizhu_engine.kernels.jit import kernel
from doudizhu_engine.solver.features import head_of, list_features
from doudizhu_engine.solver.node import OWNER, TURN
from doudizhu_engine.solver.ordering import WEIGHTS_FILE, judge
from doudizhu_engine.solver.pruning.bounds import UNDECIDED, sure_winner
from doudizhu_engine.solver.scratch import new_scratch
from training.solver.__main__ import fit
from training.solver.games import SAMPLE, random_deals, self_play
from training.solver.model import Ordering


@kernel
def judged(scratch, node):
    undecided = sure_winner(scratch, node) == UNDECIDED
    judge(scratch, node)
    return undecided, head_of(node), list_features(scratch, node)


def test_pytorch_agrees_with_the_kernel():
    scratch, model, samples, expected = new_scratch(), Ordering(), [], []
    model.restore(np.load(WEIGHTS_FILE))
    node = scratch["nodes"][0]
    for number, hands in enumerate(random_deals(np.random.default_rng(0), 300)):
        seat = number % np.count_nonzero(hands)
        node["hands"], node["state"] = hands, seat << TURN | seat << OWNER
        undecided, head, count = judged(scratch, node)
        if undecided:
            samples.append((0, head, count, scratch["features"].copy()))
            expected.append(node["guess"].copy())
    outputs = model(np.array(samples, SAMPLE)).detach().numpy()[:, :3]
    assert len(expected) > 200
    assert outputs == pytest.approx(np.array(expected), abs=0.02)
    for name, exported in model.export().items():
        assert (exported == np.load(WEIGHTS_FILE)[name]).all()


def test_a_new_network_learns_the_shipped_one_s_labels():
    torch.manual_seed(0)
    torch.set_num_threads(1)
    model, rng, samples = Ordering(), np.random.default_rng(0), np.zeros(4096, SAMPLE)
    self_play(new_scratch(), rng, samples)
    held_out = samples[samples["count"] > 0]
    before = model.loss(held_out).item()
    fit(model, 2, 0.004, rng)
    assert model.loss(held_out).item() < 0.9 * before
