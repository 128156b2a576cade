"""A program, a saved game or a link made for the release keeps working."""

import json
import os
import subprocess
import sys

import pytest

from doudizhu_service.cli import main
from doudizhu_service.settings import load_settings
from tests.released.outlines import (
    RELEASED,
    breaches,
    flags,
    open_link,
    outline,
    public_names,
    send,
)

NAMES = public_names()
LOOKS, PAUSE_MS = 60, 250


@pytest.mark.parametrize("case", RELEASED["requests"], ids=lambda case: case["path"])
def test_a_request_gets_the_same_fields_and_rule_results(client, case):
    assert not breaches(send(client, case), case["answer"])


def accepts(now, then):
    """Whether every call that fits the parameters `then` means the same with those of `now`."""

    def names(parameters):
        return [one.strip("*=") for one in parameters]

    def needed(parameters):
        return set(names(one for one in parameters if not one.endswith("=")))

    new, old = (names(one for one in each if not one.startswith("*")) for each in (now, then))
    kept = set(names(then)) <= set(names(now))
    return kept and new[: len(old)] == old and needed(now) <= needed(then)


@pytest.mark.parametrize("then", RELEASED["names"], ids=lambda then: then["name"])
def test_a_public_name_keeps_its_members_and_parameters(then):
    now = NAMES[then["name"]]
    assert set(then.get("members", ())) <= set(now.get("members", ()))
    for name, parameters in then.get("calls", {}).items():
        assert accepts(now["calls"][name], parameters), (name, now["calls"][name], parameters)


def test_a_broken_promise_is_noticed():
    then = {"seat": 1, "cards": ["3"], "search": {"worlds": "<number>"}}
    assert not breaches(
        outline({"seat": 1, "cards": ["3"], "search": {"worlds": 9}, "new": 0}), then
    )
    assert len(breaches(outline({"seat": 2, "cards": ["3", "4"], "search": {}}), then)) == 3
    assert accepts(["a", "b=", "c=", "d="], ["a", "b", "*c="])
    for now in (["b=", "a"], ["a"], ["a", "b"], ["a", "*b="], ["a", "b=", "*c"]):
        assert not accepts(now, ["a", "b="])


@pytest.mark.parametrize("command", RELEASED["flags"])
def test_a_command_keeps_its_flags(command):
    assert set(RELEASED["flags"][command]) <= set(flags(command))


@pytest.mark.parametrize(("variable", "text"), RELEASED["settings"].items())
def test_a_setting_is_still_read(variable, text):
    assert load_settings({variable: text}) != load_settings({})


def test_the_cache_goes_where_it_is_told(tmp_path):
    command = [sys.executable, "-c", "import doudizhu_engine.solver.search"]
    place = tmp_path / "cache"
    subprocess.run(command, env=os.environ | {"DOUDIZHU_CACHE_DIR": str(place)}, check=True)
    assert place.is_dir()


def test_the_command_line_sends_its_key(monkeypatch):
    sent = []

    def refuse(session, request, **_):
        sent.append(request.headers["X-API-Key"])
        raise KeyboardInterrupt

    monkeypatch.setattr("requests.Session.send", refuse)
    monkeypatch.setenv("DOUDIZHU_CLIENT_KEY", "secret")
    main(["bid", "--url", "http://127.0.0.1:8000"])
    assert sent == ["secret"]


@pytest.mark.parametrize("saved", RELEASED["games"])
def test_a_saved_game_is_reviewed_whole(compiled, saved, tmp_path, capsys):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(saved["game"]))
    assert main(["review", str(file), "--json"]) == 0
    assert not breaches(json.loads(capsys.readouterr().out), saved["review"])


@pytest.mark.parametrize("link", RELEASED["links"], ids=lambda link: link["fragment"][:40])
def test_a_link_opens_the_same_position(browser, server, link):
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        exchanges = open_link(page, f"{server.url}/{link['fragment']}")
        for _ in range(LOOKS):
            nearest = min((breaches(one, link["opens"]) for one in exchanges()), key=len)
            if not nearest:
                break
            page.wait_for_timeout(PAUSE_MS)
        assert not nearest
        assert not "".join(page.get_by_role("alert").all_inner_texts()).strip()
