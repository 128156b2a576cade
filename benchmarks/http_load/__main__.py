"""Measure the service on loopback, and print a Markdown table. Needs wrk and a quiet machine."""

import argparse

from benchmarks.http_load import servers
from benchmarks.http_load.rows import ROWS


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m benchmarks.http_load", description=__doc__)
    parser.add_argument("--rows", nargs="+", choices=ROWS, default=list(ROWS))
    parser.add_argument("--seconds", type=int, default=12, help="the length of each load")
    parser.add_argument(
        "--code", default=str(servers.ROOT), help="the git revision or folder that serves"
    )
    options = parser.parse_args()
    print("| Measure | Result |\n|---|---|", flush=True)
    with servers.checkout(options.code) as root:
        for name in options.rows:
            for measure, result in ROWS[name](root, options.seconds):
                print(f"| {measure} | {result} |", flush=True)


if __name__ == "__main__":
    main()
