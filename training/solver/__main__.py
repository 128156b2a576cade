"""Fit the solver's ordering network: `python -m training.solver --rounds 2000`.

Each round plays fresh games with the network as it stands, then takes Adam steps on their labels.
"""

import argparse
from pathlib import Path

import numpy as np
import torch
from tqdm import trange

from doudizhu_engine.model.archive import load_weights, save_weights
from doudizhu_engine.solver.ordering import IDENTITY, WEIGHTS_FILE, set_weights
from doudizhu_engine.solver.scratch import new_scratch
from training.solver.games import SAMPLE, self_play
from training.solver.model import Ordering

_ROUND = 32_768  # samples
_KEPT_ROUNDS = 16
_STEPS, _BATCH = 64, 1024  # each round


def fit(model: Ordering, rounds: int, rate: float, rng: np.random.Generator) -> None:
    scratch, samples = new_scratch(), np.zeros((_KEPT_ROUNDS, _ROUND), SAMPLE)
    optimizer = torch.optim.Adam(model.parameters(), rate, (0.9, 0.995), eps=1e-4, fused=True)
    for done in (progress := trange(rounds, unit="round")):
        optimizer.param_groups[0]["lr"] = rate * (1 - done / rounds)
        set_weights(scratch["network"], model.export())
        self_play(scratch, rng, samples[done % _KEPT_ROUNDS])
        for batch in rng.choice(np.flatnonzero(samples["count"]), (_STEPS, _BATCH)):
            optimizer.zero_grad()
            (loss := model.loss(samples.ravel()[batch])).backward()
            optimizer.step()
        progress.set_postfix(loss=loss.item(), refresh=False)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=2000, help=f"of {_ROUND:,} positions each")
    parser.add_argument("--rate", type=float, default=0.004, help="falls to zero over the run")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--resume", type=Path, help="weights to start from")
    parser.add_argument("--out", type=Path, default=WEIGHTS_FILE)
    args = parser.parse_args()
    torch.manual_seed(args.seed)
    torch.set_num_threads(1)  # the batches are too small to share
    model = Ordering()
    if args.resume:
        model.restore(load_weights(args.resume, IDENTITY))
    fit(model, args.rounds, args.rate, np.random.default_rng(args.seed))
    save_weights(args.out, IDENTITY, model.export())


if __name__ == "__main__":
    main()
