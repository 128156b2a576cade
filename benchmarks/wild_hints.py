"""The time and memory of /v1/hints and /v1/classify on a lead from 20 cards with eight wilds."""

import random
import tracemalloc

from benchmarks.measuring import new_parser, print_table, timed
from doudizhu_service.app import create_app
from doudizhu_service.settings import Settings

_RANKS = "3456789TJQKA2"
_REPEATS = 3  # a hand's time is the least of these, which leaves out the machine's noise


def _hand(source: random.Random) -> tuple[str, str]:
    """The wild ranks and a hand. Twelve different natural cards give the most plays."""
    wild = source.sample(_RANKS, 2)
    pool = [rank for rank in _RANKS if rank not in wild] * source.choice((1, 1, 2, 4))
    return "".join(wild), "".join(wild * 4 + source.sample([*pool, "B", "R"], 12))


def main() -> None:
    options = new_parser(__doc__, deals=200).parse_args()
    client, source = (
        create_app(Settings(access_log=False)).test_client(),
        random.Random(options.seed),
    )
    hands, rows = [_hand(source) for _ in range(options.deals)], []
    for path, field in (("/v1/hints", "hand"), ("/v1/classify", "cards")):
        bodies = [{"rules": "two_wilds", "table": {"wild": wild}, field: h} for wild, h in hands]
        times = []
        for body in bodies:
            spent = list[float]()
            for _ in range(_REPEATS):
                with timed(spent):
                    assert client.post(path, json=body).status_code == 200
            times.append(min(spent))
        tracemalloc.start()
        client.post(path, json=bodies[times.index(max(times))])
        _, peak = tracemalloc.get_traced_memory()
        tracemalloc.stop()
        rows.append((path, f"{sum(times) / len(times):.1f}", f"{max(times):.1f}", peak // 1024))
    print_table(("route", "mean ms", "worst ms", "peak KiB of the worst"), rows)


if __name__ == "__main__":
    main()
