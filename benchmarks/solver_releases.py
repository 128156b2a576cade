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
from benchmarks.solver_worker import Proof

_HEADER = ("positions", "release", "solved", "median ms", "total ms", "nodes", "ms for both")

Set = tuple[str, Sequence[OpenGame], int]  # a name, positions, and the time allowed for each


@contextmanager
def _worker(root: Path) -> Iterator[Any]:
    command = [sys.executable, "-P", str(Path(__file__).with_name("solver_worker.py"))]
    env = os.environ | {"PYTHONPATH": os.pathsep.join(map(str, (root / "engine", root)))}
    pipe = subprocess.PIPE
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, env=env, text=True) as worker:
        yield worker


def _prove(worker: Any, game: OpenGame, time_ms: int) -> Proof:
    asked = list(map(str, game.hands)), list(game.position.rules.banned), time_ms
    print(json.dumps(asked), file=worker.stdin, flush=True)
    return Proof(*json.loads(worker.stdout.readline()))


def compare(release: str, sets: Sequence[Set]) -> None:
    """Print a table. Its last column is the time on the positions that both solved."""
    rows = []
    with checkout(release) as root, _worker(ROOT) as ours, _worker(root) as theirs:
        for worker in (ours, theirs):
            _prove(worker, sets[0][1][0], sets[0][2])  # loads the kernel
        for name, games, time_ms in sets:
            pairs = [[_prove(worker, game, time_ms) for worker in (ours, theirs)] for game in games]
            winners = [{proof.landlord_wins for proof in pair} for pair in pairs]
            if {True, False} in winners:
                hands = games[winners.index({True, False})].hands
                raise SystemExit(f"the releases disagree on {hands}")
            for label, proofs in zip(("this", release), zip(*pairs, strict=True), strict=True):
                results, times, nodes = zip(*proofs, strict=True)
                both = sum(ms for ms, won in zip(times, winners, strict=True) if None not in won)
                solved = f"{len(games) - results.count(None)} of {len(games)}"
                figures = (f"{ms:,.1f}" for ms in (statistics.median(times), sum(times)))
                rows.append((name, label, solved, *figures, f"{sum(nodes):,}", f"{both:,.1f}"))
    print_table(_HEADER, rows)
