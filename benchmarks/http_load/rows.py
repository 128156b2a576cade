"""Each measure, of the code in a folder, with loads of so many seconds."""

import json
import tempfile
from collections.abc import Iterator, Sequence
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing
from pathlib import Path
from statistics import median, quantiles
from time import monotonic, sleep

from benchmarks.http_load import servers
from benchmarks.http_load.loads import CLASSIFY, DEAR, HINTS, SLOTLESS, Request, suggestions, wrk

Rows = Iterator[tuple[str, str]]

_FEW, _CROWD = 4, 100  # clients
_TURNS = 5
_PROBE_GAP_SECONDS = 0.01


def start(root: Path, _: int) -> Rows:
    with tempfile.TemporaryDirectory() as empty:
        for when in ("the first time", "once compiled"):
            with servers.service(root=root, cache_dir=empty) as service:
                yield f"Time to ready, {when}", f"{service.seconds_to_ready:.1f} s"


def cheap(root: Path, seconds: int) -> Rows:
    """One worker each. The two take turns, so that drift touches both alike."""
    each = max(seconds // _TURNS, 1)
    with servers.echo(root) as echo, servers.service(1, root=root) as service:
        for name, requests in ("`/v1/classify`", CLASSIFY), ("A following `/v1/hints`", HINTS):
            loads = (service, requests), (echo, [("/echo", body) for _, body in requests])
            rates = [[wrk(*one, _FEW, each)[200] / each for one in loads] for _ in range(_TURNS)]
            ours, bare = map(median, zip(*rates, strict=True))
            yield f"{name} against a bare Flask echo", _ratio(ours, bare)


def slotless(root: Path, _: int) -> Rows:
    with servers.service(1, root=root) as service:
        worst = max(median(_timed(service, *one) for _ in range(21)) for one in SLOTLESS)
    yield "The dearest request that takes no slot", f"{worst:.0f} ms"


def overload(root: Path, seconds: int) -> Rows:
    deep = suggestions("deep")
    with servers.service(root=root) as service:
        yield (
            f"`/v1/hints` while {_CROWD} clients send `deep` searches",
            _latency(service, deep, seconds, *HINTS[0]),
        )


def probes(root: Path, seconds: int) -> Rows:
    for name, requests in (
        ("hints", HINTS),
        ("the dearest requests that take no slot", SLOTLESS),
        ("those, dear `instant` ones and searches", [*SLOTLESS, *DEAR, *suggestions("deep")[:2]]),
    ):
        with servers.service(root=root) as service:
            latency = _latency(service, requests, seconds, "/healthz")
        yield f"`/healthz` while {_CROWD} clients send {name}", latency


def searches(root: Path, seconds: int) -> Rows:
    rates = []
    for workers, clients in (1, _FEW), (2, _FEW), (2, _CROWD):
        with servers.service(workers, root=root) as service:
            rates.append(wrk(service, suggestions("normal"), clients, seconds)[200] / seconds)
    yield "`normal` suggestions, two workers against one", _ratio(rates[1], rates[0])
    crowded = _ratio(rates[2], rates[1])
    yield f"The same to {_CROWD} clients that ignore `Retry-After`, against {_FEW}", crowded


def _ratio(rate: float, baseline: float) -> str:
    return f"{rate / baseline:.0%} ({rate:,.0f} against {baseline:,.0f} a second)"


def _latency(
    service: servers.Running, load: Sequence[Request], seconds: int, path: str, body: object = None
) -> str:
    times = []
    with ThreadPoolExecutor(1) as pool:
        crowd = pool.submit(wrk, service, load, _CROWD, seconds)
        while not crowd.done():
            times.append(_timed(service, path, body))
            sleep(_PROBE_GAP_SECONDS)
    crowd.result()
    p99 = quantiles(times, n=100, method="inclusive")[98]
    return f"median {median(times):.0f} ms, p99 {p99:.0f} ms"


def _timed(service: servers.Running, path: str, body: object) -> float:
    """Milliseconds, on a new connection as a probe's is."""
    started = monotonic()
    with closing(service.connect()) as connection:
        connection.request(*(("POST", path, json.dumps(body)) if body else ("GET", path)))
        if (status := connection.getresponse().status) != 200:
            raise RuntimeError(f"{path} answered {status}")
    return (monotonic() - started) * 1000


ROWS = {row.__name__: row for row in (start, cheap, slotless, overload, probes, searches)}
