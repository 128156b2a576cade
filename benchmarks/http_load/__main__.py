"""Measure the service on loopback, and print a Markdown table. Needs Linux, wrk and nginx."""

import argparse
from contextlib import ExitStack

from benchmarks.http_load import endurance, servers, speed

_TIMINGS = (
    speed.start,
    speed.cheap,
    speed.dense,
    speed.burst,
    speed.refused,
    speed.scaling,
    speed.first_start,
)
_FAULTS = (endurance.generated, endurance.killed, endurance.replica, endurance.memory)


def main() -> None:
    groups = {row.__name__: (row,) for row in _TIMINGS + _FAULTS}
    choices = {"all": _TIMINGS + _FAULTS, "timings": _TIMINGS, "faults": _FAULTS, **groups}
    parser = argparse.ArgumentParser(prog="python -m benchmarks.http_load", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=choices, default=["all"])
    parser.add_argument("--seconds", type=int, default=12, help="the length of each load")
    parser.add_argument("--generated", type=int, default=50_000, help="requests in that row")
    parser.add_argument("--mixed", type=int, default=100_000, help="requests in the memory row")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--beside", metavar="REVISION_OR_FOLDER", help="also run cheap and refused on this code"
    )
    options = parser.parse_args()
    options.checkouts = {"": servers.ROOT}  # by the words that end the name of a measure
    with ExitStack() as stack:
        if other := options.beside:
            options.checkouts[f", at {other}"] = stack.enter_context(servers.checkout(other))
        print("| Measure | Result |\n|---|---|", flush=True)
        for row in (row for name in options.rows for row in choices[name]):
            for measure, result in row(options):
                print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
