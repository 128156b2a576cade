"""Times a proof by whichever release is on the path, so it uses only what the last one has too.

Each line in is a JSON position, and each line out its `Proof`.
"""

import json
import sys
import time
from typing import NamedTuple

from benchmarks.solver_deals import OpenGame, open_game
from doudizhu_engine import PlayType, Rules
from doudizhu_engine.kernels.deadline import deadline_at
from doudizhu_engine.kernels.machine import clock_ns
from doudizhu_engine.solver.driver import lease


class Proof(NamedTuple):
    landlord_wins: bool | None
    ms: float  # of processor time
    nodes: int


def prove(game: OpenGame, time_ms: int) -> Proof:
    """Only the result, from the landlord's lead, with no line and no length."""
    at = game.position
    with lease(at.rules, at.landlord, at.wild, at.handicap) as solver:
        deadline, start = deadline_at(clock_ns() + time_ms * 10**6), time.thread_time()
        answer = solver.ask(game.packed, at.seat, deadline=deadline)
    return Proof(answer.landlord_wins, (time.thread_time() - start) * 1e3, answer.nodes)


if __name__ == "__main__":
    for hands, banned, time_ms in map(json.loads, sys.stdin):
        puzzle = open_game(hands, Rules(banned=frozenset(map(PlayType, banned))))
        print(json.dumps(prove(puzzle, time_ms)), flush=True)
