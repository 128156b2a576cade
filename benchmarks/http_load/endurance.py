"""The rows that count faults, and so hold on a busy machine too."""

import os
import signal
import sys
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from contextlib import closing
from itertools import cycle, islice
from random import Random

import orjson

from benchmarks.http_load import servers, speed
from benchmarks.http_load.clients import FAILED, send, threaded_load
from benchmarks.http_load.contract import breaches
from benchmarks.http_load.speed import Row
from benchmarks.http_load.traffic import Request, damage, real_requests

_CLIENTS = 6
_DAMAGED_SHARE = 0.8
_DISTINCT_REQUESTS = 20_000
_CHECKPOINTS = 5


def _mixed(seed: int, damaged_share: float) -> Iterator[Request]:
    random = Random(seed)
    for request in real_requests(random):
        yield damage(random, request) if random.random() < damaged_share else request


def _busy_mix(seed: int) -> list[Request]:
    return speed.following(seed)[1][:90] + speed.searches(seed, "normal", _CLIENTS)


def generated(options: Namespace) -> Iterator[Row]:
    """Each fault is printed with its request."""
    statuses: Counter[int] = Counter()
    outside = 0
    with servers.service() as service, closing(service.connect()) as connection:
        for request in islice(_mixed(options.seed, _DAMAGED_SHARE), options.generated):
            _, _, status, media_type, body = send(connection, request)
            statuses[status] += 1
            faults = breaches("POST", request.path, status, media_type, orjson.loads(body or "0"))
            if faults:
                outside += 1
                print(request.path, request.encoded().decode(), faults, file=sys.stderr)
    answers = ", ".join(f"{times:,} × {status}" for status, times in sorted(statuses.items()))
    yield (
        f"{options.generated:,} generated requests, most of them damaged",
        f"{answers}; {statuses[FAILED]} unanswered; {outside} outside the spec",
    )


def killed(options: Namespace) -> Iterator[Row]:
    with servers.service() as service:
        servers.wait_until(lambda: len(service.workers()) == 2)
        with threaded_load(service, _busy_mix(options.seed), _CLIENTS) as outcomes:
            time.sleep(options.seconds / 3)
            victim = service.workers()[0]
            os.kill(victim, signal.SIGKILL)
            killed_at = time.monotonic()
            servers.wait_until(lambda: len(set(service.workers()) - {victim}) == 2)
            replaced = time.monotonic() - killed_at
            time.sleep(options.seconds / 3)
    failed = [outcome for outcome in outcomes if outcome.status != 200]
    later = sum(outcome.started > killed_at for outcome in failed)
    yield (
        f"A worker killed under {_CLIENTS} clients",
        f"{len(failed)} of {len(outcomes):,} requests failed, {later} of them sent after the kill; "
        f"replaced in {replaced:.1f} s",
    )


def replica(options: Namespace) -> Iterator[Row]:
    with (
        servers.service(workers=1) as first,
        servers.service(workers=1) as second,
        servers.nginx([first, second]) as balancer,
        threaded_load(balancer, _busy_mix(options.seed), _CLIENTS) as outcomes,
    ):
        time.sleep(options.seconds / 3)
        first.process.terminate()
        first.process.wait()
        time.sleep(options.seconds / 3)
    failed = sum(outcome.status != 200 for outcome in outcomes)
    yield (
        "A replica stopped under load, behind nginx",
        f"{failed} of {len(outcomes):,} requests failed",
    )


def memory(options: Namespace) -> Iterator[Row]:
    """One worker takes every request. Its resident size includes what it shares with others."""
    requests = cycle(islice(_mixed(options.seed, 0.2), _DISTINCT_REQUESTS))
    step, sizes = options.mixed // _CHECKPOINTS, []
    with servers.service(workers=1) as service, closing(service.connect()) as connection:
        # Long searches first, so that the search memory is all in use.
        hands = ["3344556789TTJQKKA22R", "345667789TJJQQKA2", "345678899TJQKAA2B"]
        send(connection, Request("/v1/solve", {"hands": hands, "every_move": True}))
        send(connection, speed.searches(options.seed, "deep", 1)[0])
        [worker] = service.workers()
        for _ in range(_CHECKPOINTS):
            for request in islice(requests, step):
                send(connection, request)
            sizes.append(f"{servers.resident_megabytes(worker):.0f}")
    yield (
        f"A worker's memory over {options.mixed:,} mixed requests",
        f"{', '.join(sizes)} MB, read after every {step:,}",
    )
