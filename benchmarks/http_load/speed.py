"""The rows that are timings, and so need a quiet machine."""

import statistics
import sys
import tempfile
import time
from argparse import Namespace
from collections import Counter
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from itertools import islice
from random import Random

import orjson

from benchmarks.http_load import servers
from benchmarks.http_load.clients import Outcome, send, wrk
from benchmarks.http_load.games import Game, random_game
from benchmarks.http_load.traffic import Request, history_table
from doudizhu_engine import Rules

Row = tuple[str, str]

DENSEST_HAND = "333444555666789TJQKA"
_POSITIONS = 500
_ROUNDS = 3
_CONNECTIONS = 4
_SEARCH_CLIENTS = 32
_PROBE_GAP_SECONDS = 0.01


def _turns(seed: int) -> Iterator[tuple[Game, int]]:
    random = Random(seed)
    while True:
        game = random_game(random, Rules())
        yield game, random.randrange(len(game.plays))


def following(seed: int) -> tuple[list[Request], list[Request]]:
    """Classify and hints requests, all different, each with a play to beat."""
    classify, hints = [], []
    replies = (
        (game, turn) for game, turn in _turns(seed) if turn and not game.plays[turn - 1].is_pass
    )
    for game, turn in islice(replies, _POSITIONS):
        seat, last = game.seat(turn), str(game.plays[turn - 1])
        table = {"landlord": game.landlord, "seat": seat, "last_play": last}
        hand = str(game.held(seat, turn))
        cards = str(game.plays[turn].cards) or hand[0]
        classify.append(Request("/v1/classify", {"cards": cards, "table": table}))
        hints.append(Request("/v1/hints", {"hand": hand, "table": table}))
    return classify, hints


def searches(seed: int, level: str, count: int = 40) -> list[Request]:
    """Suggestions for leads in the first half of a game, where there is a choice to search."""
    leads = (
        (game, turn)
        for game, turn in _turns(seed)
        if turn < len(game.plays) / 2 and all(play.is_pass for play in game.plays[:turn][-2:])
    )
    return [
        Request(
            "/v1/suggest",
            {
                "hand": str(game.held(game.seat(turn), turn)),
                "table": history_table(game, turn),
                "search": {"level": level},
            },
        )
        for game, turn in islice(leads, count)
    ]


def cheap(options: Namespace) -> Iterator[Row]:
    """One worker each, in alternating rounds. The service also logs and counts every request."""
    classify, hints = following(options.seed)
    port, seconds = servers.free_port(), max(1, options.seconds // _ROUNDS)
    command = [sys.executable, "-m", "benchmarks.http_load.echo", str(port)]
    with servers.run(command, port) as bare, servers.service(workers=1) as service:
        loads = {
            "echo": (bare, [Request("/echo", body) for _, body in hints]),
            "`/v1/classify`": (service, classify),
            "A following `/v1/hints`": (service, hints),
        }
        rates: dict[str, list[float]] = {name: [] for name in loads}
        for _ in range(_ROUNDS):
            for name, (server, requests) in loads.items():
                rates[name].append(_only_ok(wrk(server, requests, _CONNECTIONS, seconds)) / seconds)
    echo = statistics.median(rates.pop("echo"))
    for name, measured in rates.items():
        rate = statistics.median(measured)
        figure = f"{rate / echo:.0%} ({rate:,.0f} against {echo:,.0f} requests a second)"
        yield f"{name} against a bare Flask echo", figure


def dense(options: Namespace) -> Iterator[Row]:
    request = Request("/v1/hints", {"hand": DENSEST_HAND})
    with servers.service(workers=1) as service, closing(service.connect()) as connection:
        outcomes = [send(connection, request) for _ in range(200)]
    plays = len(orjson.loads(outcomes[0].body)["responses"])
    median = statistics.median(outcome.seconds for outcome in outcomes)
    yield f"`/v1/hints` for `{DENSEST_HAND}`, with {plays} leads", f"median {median * 1000:.1f} ms"


def burst(options: Namespace) -> Iterator[Row]:
    """The searching clients ignore `Retry-After`, which is the worst that they can do."""
    _, hints = following(options.seed)
    deep = searches(options.seed, "deep")
    probes: list[Outcome] = []
    with servers.service() as service, ThreadPoolExecutor(1) as pool:
        load = pool.submit(wrk, service, deep, _SEARCH_CLIENTS, options.seconds)
        with closing(service.connect()) as connection:
            while not load.done():
                probes.append(send(connection, hints[len(probes) % len(hints)]))
                time.sleep(_PROBE_GAP_SECONDS)
    _only_ok(Counter(probe.status for probe in probes))
    cuts = statistics.quantiles([probe.seconds * 1000 for probe in probes], n=100)
    answers = ", ".join(f"{times:,} × {status}" for status, times in sorted(load.result().items()))
    yield (
        f"`/v1/hints` while {_SEARCH_CLIENTS} clients send `deep` searches",
        f"median {cuts[49]:.0f} ms, p99 {cuts[98]:.0f} ms; the searches got {answers}",
    )


def scaling(options: Namespace) -> Iterator[Row]:
    requests, rates = searches(options.seed, "normal", 10), []
    for workers in (1, 2):
        with servers.service(workers) as service:
            answered = _only_ok(wrk(service, requests, _CONNECTIONS, options.seconds))
            rates.append(answered / options.seconds)
    figure = f"{rates[1] / rates[0]:.2f} times ({rates[1]:.1f} against {rates[0]:.1f})"
    yield "`normal` suggestions a second, two workers against one", figure


def first_start(options: Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as empty, servers.service(cache_dir=empty) as service:
        yield "Time to ready, the first time", f"{service.seconds_to_ready:.1f} s"


def start(options: Namespace) -> Iterator[Row]:
    seconds = []
    for _ in range(_ROUNDS):  # the median passes over a first round that had to compile
        with servers.service() as service:
            seconds.append(service.seconds_to_ready)
    yield "Time to ready, once compiled", f"{statistics.median(seconds):.1f} s"


def _only_ok(statuses: Counter[int]) -> int:
    if set(statuses) != {200}:
        raise RuntimeError(f"expected only status 200, but got {dict(statuses)}")
    return statuses[200]
