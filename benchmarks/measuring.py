"""What the benchmarks of strength share: parallel runs, intervals and tables."""

import argparse
import os
import signal
import time
from collections.abc import Callable, Iterator, Sequence
from contextlib import contextmanager, suppress
from multiprocessing import get_context
from typing import TypeVar

import numpy as np
from tqdm import tqdm

from doudizhu_engine import advice
from doudizhu_engine.kernels.jit import Array

_Result = TypeVar("_Result")
_Z = 1.96


class _Help(argparse.ArgumentDefaultsHelpFormatter, argparse.RawDescriptionHelpFormatter):
    """Shows the defaults, and keeps a description's layout."""


def new_parser(description: str | None, deals: int, jobs: bool = True) -> argparse.ArgumentParser:
    """With no `jobs`, the benchmark takes timings on one core."""
    parser = argparse.ArgumentParser(description=description, formatter_class=_Help)
    parser.add_argument("--deals", type=int, default=deals, help="how many deals")
    parser.add_argument("--seed", type=int, default=0, help="which deals; tune on another seed")
    if jobs:
        parser.add_argument("--jobs", type=int, default=os.cpu_count(), help="processes")
    return parser


def run_deals(play: Callable[[int], _Result], options: argparse.Namespace) -> list[_Result]:
    """`play` for each deal's number, in order. Ctrl-C keeps the deals finished so far."""
    advice.warm_up()
    results: list[_Result] = []
    with (
        get_context("fork").Pool(options.jobs, _ignore_interrupts) as pool,
        suppress(KeyboardInterrupt),
    ):
        for result in tqdm(pool.imap(play, range(options.deals)), total=options.deals, unit="deal"):
            results.append(result)
    if not results:
        raise SystemExit("no deal was finished")
    return results


def _ignore_interrupts() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


@contextmanager
def timed(milliseconds: list[float]) -> Iterator[None]:
    """Append the processor time that the block takes, which a busy machine changes little."""
    start = time.thread_time()
    yield
    milliseconds.append((time.thread_time() - start) * 1e3)


def interval(samples: Array, digits: int = 3) -> str:
    """The mean of independent samples, with its 95% interval."""
    margin = _Z * np.std(samples, ddof=1) / np.sqrt(len(samples)) if len(samples) > 1 else np.nan
    return f"{np.mean(samples):.{digits}f} ± {margin:.{digits}f}"


def print_table(header: Sequence[str], rows: Sequence[Sequence[object]]) -> None:
    for row in (header, ["---"] * len(header), *rows):
        print("|", " | ".join(map(str, row)), "|")
    print()


def print_times(name: str, milliseconds: Sequence[float]) -> None:
    if not milliseconds:
        return
    median, p99 = np.percentile(milliseconds, (50, 99))
    print(
        f"{name}: {len(milliseconds)} timed, median {median:.2f} ms, "
        f"mean {np.mean(milliseconds):.2f} ms, p99 {p99:.2f} ms\n"
    )


def print_calibration(games: Sequence[Sequence[tuple[float, float]]]) -> None:
    """Forecasts against outcomes, by decile. Forecasts of one game count as one in the interval."""
    sums = np.zeros((10, len(games), 3))
    for game, forecasts in enumerate(games):
        for chance, won in forecasts:
            sums[min(int(chance * 10), 9), game] += 1, chance, won
    rows, worst = [], 0.0
    for decile, by_game in enumerate(sums):
        count, said, won = by_game.sum(axis=0)
        if count:
            gaps = by_game[:, 2] - by_game[:, 1] - by_game[:, 0] * (won - said) / count
            margin = _Z * np.sqrt(np.square(gaps).sum()) / count
            worst = max(worst, abs(won - said) / count - margin)
            label = f"{decile / 10:.1f} to {(decile + 1) / 10:.1f}"
            rows.append(
                (label, int(count), f"{said / count:.3f}", f"{won / count:.3f} ± {margin:.3f}")
            )
    print_table(("win_probability", "forecasts", "mean", "won"), rows)
    print(f"The worst decile is off by {100 * worst:.1f} points beyond its interval.\n")
