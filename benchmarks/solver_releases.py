"""This solver beside an earlier release's. Each runs in its own process, and they take turns."""

import json
import os
import statistics
import subprocess
import sys
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from benchmarks.http_load.servers import ROOT, checkout
from benchmarks.measuring import print_table
from benchmarks.solver_deals import OpenGame

_HEADER = ("positions", "release", "solved", "median ms", "total ms", "nodes", "ms for both")
_QUICK_MS, _REPEATS = 100, 15  # a set that takes less is timed this often, and the median counts

Set = tuple[str, Sequence[OpenGame], int]  # a name, positions, and the time allowed for each
_Results = list[tuple[str, float, int]]


@contextmanager
def _worker(root: Path) -> Iterator[Any]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("solver_worker.py"))]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root / "engine", root)))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True) as worker:
        yield worker


def _solve(worker: Any, games: Sequence[OpenGame], time_ms: int) -> _Results:
    asked = [(list(map(str, hands)), list(at.rules.banned), time_ms) for hands, at in games]
    print(json.dumps(asked), file=worker.stdin, flush=True)
    results: _Results = json.loads(worker.stdout.readline())
    return results


def _total(results: _Results) -> float:
    return sum(elapsed for _, elapsed, _ in results)


def _run(workers: Sequence[Any], games: Sequence[OpenGame], time_ms: int) -> list[_Results]:
    turns = [[_solve(worker, [game], time_ms)[0] for worker in workers] for game in games]
    runs = [list(results) for results in zip(*turns, strict=True)]
    if max(map(_total, runs)) > _QUICK_MS:
        return runs
    repeats = [[_solve(worker, games, time_ms) for worker in workers] for _ in range(_REPEATS)]
    return [sorted(each, key=_total)[_REPEATS // 2] for each in zip(*repeats, strict=True)]


def compare(release: str, sets: Sequence[Set]) -> None:
    """Print a table. Its last column is the time on the positions that both solved."""
    rows = []
    with checkout(release) as root, _worker(ROOT) as ours, _worker(root) as theirs:
        for worker in (ours, theirs):
            _solve(worker, *sets[0][1:])  # loads the kernel, and maps its memory
        for name, games, time_ms in sets:
            runs = _run((ours, theirs), games, time_ms)
            verdicts = [{one[0], other[0]} for one, other in zip(*runs, strict=True)]
            if {"win", "loss"} in verdicts:
                hands = games[verdicts.index({"win", "loss"})].hands
                raise SystemExit(f"the releases disagree on {hands}")
            for label, run in zip(("this", release), runs, strict=True):
                results, times, nodes = zip(*run, strict=True)
                both = sum(ms for ms, v in zip(times, verdicts, strict=True) if "unknown" not in v)
                solved = f"{len(games) - results.count('unknown')} of {len(games)}"
                figures = (f"{ms:,.1f}" for ms in (statistics.median(times), sum(times)))
                rows.append((name, label, solved, *figures, f"{sum(nodes):,}", f"{both:,.1f}"))
    print_table(_HEADER, rows)
