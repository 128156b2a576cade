"""Train one of the playing networks by self-play. Run it again with the same folder to resume."""

import argparse
import os
import signal
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

import numpy as np
import torch
from tqdm import tqdm

from doudizhu_engine import PRESETS
from doudizhu_engine.kernels.jit import new_record
from doudizhu_engine.model.archive import open_weights, save_weights
from doudizhu_engine.model.weights import (
    IDENTITY,
    NETWORK,
    fill_network,
    from_stored,
    load_network,
    to_stored,
)
from doudizhu_engine.model.workspace import new_workspace
from training.optimizer import Soap
from training.play.batches import Batch, make_batch
from training.play.deals import MIXES
from training.play.duel import win_shares
from training.play.losses import batch_loss
from training.play.model import Model
from training.play.players import Players

WARM_UP_STEPS = 100  # while the optimizer's statistics settle
WEIGHT_DECAY = 0.05
AVERAGE_EVERY, AVERAGE_RATE = 5, 0.04  # the saved weights are a running average of recent ones
DUEL_DEALS = 1000


def _arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        "python -m training.play",
        description=__doc__,
        formatter_class=argparse.ArgumentDefaultsHelpFormatter,
    )
    add = parser.add_argument
    add("network", choices=MIXES)
    add("folder", type=Path, help="where the checkpoint and weights.npz go")
    add("--jobs", type=int, default=os.cpu_count(), help="threads of self-play")
    add("--steps", type=int, default=12_000, help="batches in the whole run")
    add("--seed", type=int, default=0)
    add("--start-from", type=Path, help="weights to begin with, even from a smaller network")
    add("--rate", type=float, nargs=2, default=(1.5e-3, 2e-5), help="first and last learning rate")
    add("--temperature", type=float, nargs=2, default=(0.037, 0.015), help="and entropy bonus")
    add("--save-every", type=int, default=1000, help="steps between checkpoints")
    add("--device", default="cuda" if torch.cuda.is_available() else "cpu")
    return parser.parse_args()


class Run:
    """A model, its optimizer and its average, saved together."""

    def __init__(self, options: argparse.Namespace) -> None:
        torch.manual_seed(options.seed)
        self.options, self.device = options, torch.device(options.device)
        self.model, self.average = Model().to(self.device), Model().to(self.device)
        self.optimizer = Soap(self.model.parameters(), options.rate[0], WEIGHT_DECAY)
        self.parts = {"model": self.model, "average": self.average, "optimizer": self.optimizer}
        self.checkpoint = options.folder / "checkpoint.pt"
        self.step = 0
        if self.checkpoint.exists():
            saved = torch.load(self.checkpoint, map_location=self.device)
            self.step = saved["step"]
            for name, part in self.parts.items():
                part.load_state_dict(saved[name])
            return
        if options.start_from:
            made_for, stored = open_weights(options.start_from)
            self.model.take_over(from_stored(stored), made_for["layout"])
        self.average.load_state_dict(self.model.state_dict())

    def learn(self, batch: Batch) -> dict[str, float]:
        rate, temperature = (
            float(np.interp(self.step, (0, self.options.steps), ends))
            for ends in (self.options.rate, self.options.temperature)
        )
        self.step += 1
        self.optimizer.param_groups[0]["lr"] = rate * min(1, self.step / WARM_UP_STEPS)
        loss, figures = batch_loss(self.model, batch, temperature, self.device)
        self.optimizer.zero_grad()
        loss.backward()
        self.optimizer.step()
        if self.step % AVERAGE_EVERY == 0:
            for mean, now in zip(self.average.parameters(), self.model.parameters(), strict=True):
                mean.data.lerp_(now.data, max(AVERAGE_RATE, min(1, 40 / self.step)))
        return {name: value.item() for name, value in figures.items()}

    def save(self) -> Path:
        """Write the checkpoint and the weights, each whole or not at all."""
        folder: Path = self.options.folder
        folder.mkdir(parents=True, exist_ok=True)
        states = {name: part.state_dict() for name, part in self.parts.items()}
        torch.save({"step": self.step, **states}, folder / "partial.pt")
        (folder / "partial.pt").replace(self.checkpoint)
        save_weights(folder / "partial.npz", IDENTITY, to_stored(self.average.arrays()))
        return (folder / "partial.npz").replace(folder / "weights.npz")


def train(options: argparse.Namespace, stopping: Sequence[int] = ()) -> None:
    """Learn from each step's games while the next are played, until `stopping` has a signal."""
    run = Run(options)
    work, net, first = new_workspace(), new_record(NETWORK), load_network.__wrapped__(run.save())
    generator = np.random.default_rng([options.seed, run.step])
    with (
        ThreadPoolExecutor(options.jobs) as executor,
        tqdm(initial=run.step, total=options.steps, mininterval=10) as bar,
    ):
        players = Players(net, first, options.network, executor, options.jobs)
        fill_network(net, run.model.arrays())
        playing = players.start(generator)
        while run.step < options.steps and not stopping:
            parts = [part.result() for part in playing]
            fill_network(net, run.model.arrays())
            playing = players.start(generator)
            batch = make_batch(parts, PRESETS[options.network], work, generator)
            bar.set_postfix(run.learn(batch), refresh=False)
            bar.update()
            if run.step % options.save_every == 0:
                latest = load_network.__wrapped__(run.save())
                shares = (
                    f"{preset} {win_shares(latest, first, preset, DUEL_DEALS).mean():.3f}"
                    for preset in MIXES[options.network]
                )
                bar.write(f"step {run.step}, against the first weights: {', '.join(shares)}")
    print(f"step {run.step}: saved {run.save()}")


if __name__ == "__main__":
    torch.set_num_threads(1)
    torch.set_flush_denormal(True)
    signals: list[int] = []
    for number in (signal.SIGINT, signal.SIGTERM):
        signal.signal(number, lambda number, _: signals.append(number))
    train(_arguments(), signals)
