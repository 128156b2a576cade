import subprocess
import sys

import numpy as np
import pytest

from doudizhu_engine.model.weights import load_network

pytest.importorskip("torch", reason="training needs PyTorch, which `make test` does not install")


def test_a_run_resumes_and_writes_weights_that_the_engine_loads(tmp_path):
    def train(steps):
        command = [
            sys.executable,
            "-m",
            "training.play",
            tmp_path,
            "--steps",
            str(steps),
            "--device",
            "cpu",
        ]
        output = subprocess.run(command, capture_output=True, text=True, check=True)
        return output, np.load(tmp_path / "weights.npz")["move_head"]

    (_, early), (output, late) = train(5), train(10)
    assert "5/10" in output.stderr
    assert "0/10" not in output.stderr.replace("10/10", "")
    assert (early != late).any()
    assert (load_network(tmp_path / "weights.npz")["move_head"] == late).all()
