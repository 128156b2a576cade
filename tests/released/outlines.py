"""What a release promises, in forms that can be recorded and compared.

`released.json` holds requests, saved games and board links, with what 0a28207 made of them.
"""

import dataclasses
import enum
import inspect
import io
import json
import re
from collections.abc import Mapping
from contextlib import redirect_stdout, suppress
from importlib import import_module
from pathlib import Path
from typing import is_typeddict

from doudizhu_service.cli import main

FILE = Path(__file__).with_name("released.json")
RELEASED = json.loads(FILE.read_text(encoding="utf-8"))

MODULES = ("doudizhu_engine", "doudizhu_engine.advice", "doudizhu_client")
# Wording, estimates and guesses may change: under these keys only the fields are promised.
FREE = {
    *("best", "detail", "line", "loss", "message", "open_hand", "reasons", "search", "suggestions"),
    *("summary", "text", "thrown_away_at", "title", "value", "verdict", "version", "win_rates"),
    *("stopped_by", "win_probability"),
}
KINDS = {bool: "<flag>", int: "<number>", float: "<number>", str: "<text>", type(None): None}


def send(client, case):
    response = client.open(
        case["path"],
        method="POST" if {"json", "data"} & case.keys() else "GET",
        **{name: case[name] for name in ("json", "data", "headers") if name in case},
    )
    reply = response.get_json(silent=True)
    if case["path"].endswith("/predict") and "result" in reply:  # its keys are the plays chosen
        reply |= {name: list(reply[name].values()) for name in ("result", "win_rates")}
        reply["result"] = outline(reply["result"], free=True)
    return {"status": response.status_code, "type": response.mimetype, "reply": outline(reply)}


def outline(value, free=False):
    """A reply, with each free value replaced by its kind and each free list by its first item."""
    if isinstance(value, dict):
        return {key: outline(item, free or key in FREE) for key, item in value.items()}
    if isinstance(value, list):
        return [outline(item, free) for item in (value[:1] if free else value)]
    return KINDS[type(value)] if free else value


def breaches(now, then, path="", free=False):
    """Where the outline `now` lacks or changes a part of `then`. It may add fields."""
    if free and (now in (None, []) or then in (None, [])):
        return []
    if isinstance(now, dict) and isinstance(then, dict):
        pairs = [(key, now.get(key, "<missing>"), item) for key, item in then.items()]
    elif isinstance(now, list) and isinstance(then, list) and len(now) == len(then):
        pairs = zip(range(len(then)), now, then, strict=True)
    else:
        return [] if now == then else [f"{path} was {then!r} and is {now!r}"]
    return [
        breach
        for key, new, old in pairs
        for breach in breaches(new, old, f"{path}/{key}", free or key in FREE)
    ]


def public_names():
    """Each public name and each public member of a class, with its parameters if it takes any."""
    found = {f"{name}.{one}": getattr(module, one) for name, module, one in _exports()}
    results = vars(found.pop("doudizhu_client.results"))
    found |= {
        f"doudizhu_client.results.{name}": value
        for name, value in results.items()
        if dataclasses.is_dataclass(value) and not name.startswith("_")
    }
    return {name: _describe(value) for name, value in found.items()}


def _exports():
    for name in MODULES:
        module = import_module(name)
        yield from ((name, module, one) for one in module.__all__)


def _describe(value):
    if is_typeddict(value):
        return {"members": sorted(value.__annotations__)}
    if isinstance(value, Mapping):
        return {"members": sorted(value)}
    if not inspect.isclass(value):
        return {"calls": {"": _parameters(value)}} if inspect.isfunction(value) else {}
    own = [base for base in value.__mro__ if base.__module__.startswith("doudizhu")]
    names = {name for base in own for name in (*vars(base), *inspect.get_annotations(base))}
    members = sorted(name for name in names if not name.startswith("_"))
    calls = {
        name: _parameters(method)
        for name in members
        if inspect.isfunction(method := getattr(value, name, None)) or inspect.ismethod(method)
    }
    if not issubclass(value, enum.Enum):
        with suppress(ValueError):  # a built-in constructor has no signature
            calls[""] = _parameters(value)
    return {"members": members, "calls": calls}


def _parameters(function):
    """Names in order, with `*` before those that are only keywords and `=` after the optional."""
    return [
        "*" * (one.kind in (one.KEYWORD_ONLY, one.VAR_KEYWORD))
        + name
        + "=" * (one.default is not one.empty or one.kind in (one.VAR_POSITIONAL, one.VAR_KEYWORD))
        for name, one in inspect.signature(function).parameters.items()
    ]


def flags(command):
    """The options that a command's help lists."""
    with redirect_stdout(io.StringIO()) as shown, suppress(SystemExit):
        main([*command.split(), "--help"])
    return sorted(set(re.findall(r"(?:^  |, )(--?[a-z][a-z-]*)", shown.getvalue(), re.MULTILINE)))


def open_link(page, url):
    """Open a board link. Gives a function that lists what the page has asked and been told so far.

    A position is read from that traffic, so that the layout is free to change.
    """
    finished = []
    page.on("requestfinished", lambda request: finished.append(request))
    page.goto(url)
    page.wait_for_selector("main:not([aria-busy]) [data-rank]")
    return lambda: [_exchange(page, one) for one in tuple(finished) if one.method == "POST"]


def _exchange(page, request):
    sent = request.post_data_json
    return {
        "language": page.locator("html").get_attribute("lang"),
        "route": request.url.rpartition("/")[2],
        "rules": sent.get("rules"),
        "options": {name: sent.get("search", {}).get(name) for name in ("level", "objective")},
        "reply": outline(request.response().json()),
    }
