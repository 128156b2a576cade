"""Requests from seeded deals, and sending them with wrk."""

import json
import re
import subprocess
import tempfile
from collections import Counter
from collections.abc import Sequence
from pathlib import Path

from benchmarks.http_load.servers import Running
from doudizhu_engine import Game
from doudizhu_service.problems import Json

Request = tuple[str, Json]  # a path and a body

_HANDS = [Game.deal(seed).after(3).hands for seed in range(200)]
_LEADS = [str(max(hands, key=len)) for hands in _HANDS]
_FOLLOWS = [(str(min(hands, key=len)), str(max(hands, key=len))[0]) for hands in _HANDS]
_WILD = {"rules": "two_wilds", "table": {"wild": "34"}}
_INSTANT = {"search": {"level": "instant"}}

CLASSIFY = [("/v1/classify", {"cards": a[-1], "table": {"last_play": b}}) for a, b in _FOLLOWS]
HINTS = [("/v1/hints", {"hand": hand, "table": {"last_play": led}}) for hand, led in _FOLLOWS]
# The dearest requests that take no slot, and some that do for all their quick level.
SLOTLESS: list[Request] = [
    ("/v1/hints", {"hand": "333444555666789TJQKA"}),
    ("/v1/hints", {"hand": "3333444456789TJQKA2R"} | _WILD),
    ("/v1/analyze", {"hand": "333444555666789TJQKA", "search": {"level": "instant", "top": 10}}),
    ("/v1/analyze", {"hand": "5566677789TJQKA2"} | _WILD | _INSTANT),
    ("/v1/bid", {"hand": "3455678TTJQKAA22R"} | _INSTANT),
]
DEAR: list[Request] = [
    ("/v1/analyze", {"hand": "3333444456789TJQKA2R", "search": {"skill": 1, "top": 100}} | _WILD),
    ("/v1/bid", {"hand": "3455678TTJQKAA22R", "rules": {"doubling": "everyone"}} | _INSTANT),
]


def suggestions(level: str) -> list[Request]:
    return [("/v1/suggest", {"hand": hand, "search": {"level": level}}) for hand in _LEADS[:20]]


def wrk(server: Running, requests: Sequence[Request], clients: int, seconds: int) -> Counter[int]:
    """Count the replies by status. The clients keep their connections, and retry at once."""
    with tempfile.NamedTemporaryFile("w") as lines:
        lines.writelines(f"{path} {json.dumps(body)}\n" for path, body in requests)
        lines.flush()
        script = Path(__file__).with_name("replay.lua")
        options = ["-t1", f"-c{clients}", f"-d{seconds}s", "--timeout=30s", f"-s{script}"]
        report = subprocess.check_output(["wrk", *options, server.url, "--", lines.name], text=True)
    found = re.findall(r"^status (\d+) (\d+)$", report, re.MULTILINE)
    statuses = +Counter({int(status): int(times) for status, times in found})
    if not statuses[200] or statuses.keys() - {200, 503}:
        raise RuntimeError(f"the load was not answered: {dict(statuses)}")
    return statuses
