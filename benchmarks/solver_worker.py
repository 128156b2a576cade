"""Times the solver of whichever release is on the path, so it uses only what all of them have.

Each line in is a JSON list of positions, and each line out their results, times and nodes.
"""

import json
import sys
import time

from benchmarks.solver_deals import open_game
from doudizhu_engine import PlayType, Rules
from doudizhu_engine.advice import SearchOptions, solve


def main() -> None:
    for line in sys.stdin:
        replies = []
        for hands, banned, time_ms in json.loads(line):
            game = open_game(hands, Rules(banned=frozenset(map(PlayType, banned))))
            options, start = SearchOptions(time_ms=time_ms), time.thread_time()
            solution = solve(*game, options)
            elapsed = (time.thread_time() - start) * 1e3
            replies.append((solution.result, elapsed, solution.search.nodes))
        print(json.dumps(replies), flush=True)


if __name__ == "__main__":
    main()
