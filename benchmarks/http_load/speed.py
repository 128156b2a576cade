"""The rows that are timings, and so need a quiet machine."""

import statistics
import tempfile
import time
from argparse import Namespace
from collections import Counter, defaultdict
from collections.abc import Collection, Iterator, Mapping
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, closing
from itertools import islice, product
from random import Random

import orjson

from benchmarks.http_load import servers
from benchmarks.http_load.clients import Outcome, send, wrk
from benchmarks.http_load.games import Game, random_game
from benchmarks.http_load.traffic import Request, history_table
from doudizhu_engine import Rules

Row = tuple[str, str]
_Load = tuple[servers.Running, list[Request], int]  # with the number of connections

DENSEST_HAND = "333444555666789TJQKA"
_POSITIONS = 500
_RUNS = 5
_STARTS = 3
_CONNECTIONS = 4
_SEARCH_CLIENTS = 32
_CROWD = 100
_DRAIN_SECONDS = 1  # for the searches that a run leaves in the queue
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
    """One worker each, and each checkout against its own echo, which neither logs nor counts."""
    classify, hints = following(options.seed)
    echoes = [Request("/echo", body) for _, body in hints]
    routes = {"`/v1/classify`": classify, "A following `/v1/hints`": hints}
    loads: dict[tuple[str, str], _Load] = {}
    with ExitStack() as stack:
        for label, root in options.checkouts.items():
            loads[label, "echo"] = stack.enter_context(servers.echo(root)), echoes, _CONNECTIONS
            service = stack.enter_context(servers.service(workers=1, root=root))
            loads |= {(label, name): (service, sent, _CONNECTIONS) for name, sent in routes.items()}
        rates = _interleaved(loads, options, allowed={200})
    for name, label in product(routes, options.checkouts):
        figure = _ratio(rates[label, name], rates[label, "echo"])
        yield f"{name} against a bare Flask echo{label}", figure


def refused(options: Namespace) -> Iterator[Row]:
    """Searches answered to a crowd that retries at once, against a few who fill the slots."""
    requests = searches(options.seed, "normal")
    loads: dict[tuple[str, str], _Load] = {}
    with ExitStack() as stack:
        for label, root in options.checkouts.items():
            service = stack.enter_context(servers.service(root=root))
            loads[label, "few"] = service, requests, _CONNECTIONS
            loads[label, "crowd"] = service, requests, _CROWD
        rates = _interleaved(loads, options, allowed={200, 503}, rest=_DRAIN_SECONDS)
    for label in options.checkouts:
        yield (
            f"`normal` suggestions to {_CROWD} clients that ignore `Retry-After`, "
            f"against {_CONNECTIONS} clients{label}",
            _ratio(rates[label, "crowd"], rates[label, "few"]),
        )


def _interleaved(
    loads: Mapping[tuple[str, str], _Load], options: Namespace, allowed: set[int], rest: float = 0
) -> dict[tuple[str, str], list[float]]:
    """Successes a second, by load and run. The loads take turns, so drift touches all alike."""
    seconds = max(1, options.seconds // 3)
    for load in loads.values():
        wrk(*load, 1)  # fills the caches
    rates = defaultdict(list)
    for _, (key, load) in product(range(_RUNS), loads.items()):
        time.sleep(rest)
        rates[key].append(_successes(wrk(*load, seconds), allowed) / seconds)
    return rates


def _ratio(rates: list[float], baseline: list[float]) -> str:
    ratios = sorted(rate / base for rate, base in zip(rates, baseline, strict=True))
    return (
        f"{statistics.median(ratios):.0%}, runs from {ratios[0]:.0%} to {ratios[-1]:.0%} "
        f"({statistics.median(rates):,.0f} against {statistics.median(baseline):,.0f} a second)"
    )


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
    _successes(Counter(probe.status for probe in probes))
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
            answered = _successes(wrk(service, requests, _CONNECTIONS, options.seconds))
            rates.append(answered / options.seconds)
    figure = f"{rates[1] / rates[0]:.2f} times ({rates[1]:.1f} against {rates[0]:.1f})"
    yield "`normal` suggestions a second, two workers against one", figure


def first_start(options: Namespace) -> Iterator[Row]:
    with tempfile.TemporaryDirectory() as empty, servers.service(cache_dir=empty) as service:
        yield "Time to ready, the first time", f"{service.seconds_to_ready:.1f} s"


def start(options: Namespace) -> Iterator[Row]:
    seconds = []
    for _ in range(_STARTS):  # the median passes over a first round that had to compile
        with servers.service() as service:
            seconds.append(service.seconds_to_ready)
    yield "Time to ready, once compiled", f"{statistics.median(seconds):.1f} s"


def _successes(statuses: Counter[int], allowed: Collection[int] = (200,)) -> int:
    if not statuses or not all(status in allowed for status in statuses):
        raise RuntimeError(f"expected only statuses {allowed}, but got {dict(statuses)}")
    return statuses[200]
