"""Solve random deals, and save a sample of the positions proved on the way.

python -m training.solver_samples runs/solver/1.npy --seed 1 --nodes 20000000
"""

import argparse
import random
from pathlib import Path

import numpy as np

from benchmarks.solver_deals import deal, open_game
from doudizhu_engine.cards import ONES
from doudizhu_engine.plays import row_of
from doudizhu_engine.rules import CLASSIC
from doudizhu_engine.search.jit import Array, Record
from doudizhu_engine.search.solver.driver import Solver, lease
from doudizhu_engine.search.solver.node import LANDLORD, STATE_BITS
from doudizhu_engine.search.solver.table import MAX_WORK, WORK_BITS

SAMPLE = np.dtype(
    [("hands", np.int64, 3), ("state", np.int32), ("work", np.int32), ("landlord_wins", np.bool_)]
)
_NODES_PER_TABLE = 700_000
_ALWAYS_KEPT = 30  # smaller proofs are kept in proportion to their work


def _sizes(rng: random.Random) -> list[int]:
    if rng.random() < 0.2:
        return [rng.randint(9, 20), rng.randint(9, 20)]
    played = rng.choice([0, 0, 2, 4, 6])
    return [size - rng.randint(played // 2, played * 3 // 2) for size in (20, 17, 17)]


def _explore(solver: Solver, rng: random.Random, budget: int) -> None:
    """Walk through a game, also solving moves that the search would not have chosen."""
    game = open_game(deal(rng, _sizes(rng)))
    while not game.position.finished:
        at = game.position
        answer = solver.ask(game.packed, at.seat, row_of(at.last_play), at.last_seat, budget=budget)
        moves = game.moves()
        best = next(play for play in moves if row_of(play) == answer.move)
        game = game.after(best if rng.random() < 0.6 else rng.choice(moves))


def _harvest(scratch: Record, rng: np.random.Generator) -> Array:
    table = scratch["table"]
    current = table["tag"] >> WORK_BITS + STATE_BITS == scratch["epoch"]
    lucky = rng.random(len(table)) * _ALWAYS_KEPT < table["tag"] & MAX_WORK
    entries = table[current & lucky & (table["cost"].min(axis=1) == 0)]
    low, high = entries["low"], entries["high"]
    fours = low >> 2 & low & ONES
    samples = np.zeros(len(entries), SAMPLE)
    samples["hands"][:, 0] = low & 7 * (ONES ^ fours)
    samples["hands"][:, 1] = high & 7 * ONES
    samples["hands"][:, 2] = low >> 3 & ONES | high >> 2 & 2 * ONES | fours << 2
    samples["state"] = entries["tag"] >> WORK_BITS & (1 << STATE_BITS) - 1
    samples["work"] = entries["tag"] & MAX_WORK
    samples["landlord_wins"] = entries["cost"][:, LANDLORD] == 0
    return samples


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("out", type=Path)
    parser.add_argument("--seed", type=int, required=True)
    parser.add_argument("--nodes", type=int, default=20_000_000, help="in all")
    parser.add_argument("--budget", type=int, default=5000, help="nodes for one position")
    args = parser.parse_args()
    rng, parts, games = random.Random(f"samples {args.seed}"), [], 0
    for _ in range(max(args.nodes // _NODES_PER_TABLE, 1)):
        with lease(CLASSIC, 0) as solver:
            while solver.nodes < _NODES_PER_TABLE:
                _explore(solver, rng, args.budget)
                games += 1
            parts.append(_harvest(solver.scratch, np.random.default_rng(rng.getrandbits(64))))
    args.out.parent.mkdir(parents=True, exist_ok=True)
    np.save(args.out, np.concatenate(parts))
    print(f"{sum(map(len, parts)):,} positions from {games:,} games")


if __name__ == "__main__":
    main()
