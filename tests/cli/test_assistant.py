"""`doudizhu mcp`, through the SDK's own client."""

import json
import os
import sys
from concurrent.futures import ThreadPoolExecutor

import anyio
import jsonschema_rs
import pytest
from mcp import Client, MCPError, StdioServerParameters

from doudizhu_service.cli import main
from doudizhu_service.cli.asking import answer
from doudizhu_service.cli.assistant.server import build_server
from tests.search.positions import random_game

HANDS, _, HISTORY = random_game(3)
GAME = {"history": [str(cards) or "pass" for cards in HISTORY]}
INSTANT = {"level": "instant"}
ASKED = {
    "suggest": {"hand": "33445566778899TTJJ4R", "consider": ["R"], "search": INSTANT},
    "classify": {"cards": "789TJ", "rules": "wild", "table": {"wild": "7", "last_play": "34567"}},
    "bid": {"hand": "3455678TTJQKAA22R", "table": {"calls": ["1"]}, "search": INSTANT},
    "solve": {"hands": ["33445566778899TTJJ4R", "3"], "every_move": True},
    "score": {"table": GAME | {"bid": 3}},
    "review": {"hands": [str(HANDS[0]), None, str(HANDS[2])], "table": GAME, "search": INSTANT},
}


def converse(server, talk):
    async def run():
        async with Client(server()) as client:
            return await talk(client)

    with ThreadPoolExecutor(1) as pool:  # the browser's driver keeps a loop on the main thread
        return pool.submit(anyio.run, run).result()


def in_process():
    return build_server(lambda route, body: answer(route, body, None, "en", lambda: None))


@pytest.fixture(scope="module")
def digests(compiled):
    async def talk(client):
        tools = (await client.list_tools()).tools
        return {one.name: (one, await client.call_tool(one.name, ASKED[one.name])) for one in tools}

    return converse(in_process, talk)


@pytest.mark.parametrize("name", ASKED)
def test_a_tool_describes_its_input_and_answers_briefly(digests, name):
    tool, result = digests[name]
    jsonschema_rs.validate(tool.input_schema, ASKED[name])
    assert set(ASKED[name]) <= set(tool.input_schema["properties"])
    assert not result.is_error
    assert len(result.content[0].text.encode()) < 2048
    assert len(json.dumps(tool.input_schema)) < 3300


def test_the_digests_say_what_the_api_does(digests, api):
    said = {name: json.loads(result.content[0].text) for name, (_, result) in digests.items()}
    full = {name: api(f"/v1/{name}", body) for name, body in ASKED.items()}
    best, first = said["suggest"]["suggestions"][0], full["suggest"]["suggestions"][0]
    assert best["play"].split()[0] == first["play"]["ranks"]
    assert best["win_probability"] == first["win_probability"]
    assert said["suggest"]["considered"][0]["play"] == "R (single)"
    assert (said["classify"]["beats"], said["classify"]["also_reads_as"]) == (
        True,
        ["789TJ (straight)"],
    )
    assert said["bid"]["suggestions"][0]["call"] == full["bid"]["suggestions"][0]["call"]
    winning = sum(move["result"] == "win" for move in full["solve"]["moves"])
    assert said["solve"]["moves"]["win"][-1] == f"and {winning - 30} more"
    assert said["score"]["scores"] == full["score"]["scores"]
    assert [seat["seat"] for seat in said["review"]["seats"]] == [0, 2]
    worst = said["review"]["worst"][0]
    turn = full["review"]["turns"][worst["turn_number"] - 1]
    assert (worst["verdict"], worst["better"].split()[0]) == (
        turn["verdict"],
        turn["best"]["ranks"] or "pass",
    )


def test_the_command_serves_on_its_streams_and_outlasts_bad_input(compiled):
    code = "import sys; from doudizhu_service.cli import main; sys.exit(main())"
    arguments = ["-c", code, "mcp", "--lang", "zh"]

    async def talk(client):
        with pytest.raises(MCPError, match="use suggest"):
            await client.call_tool("deal", {})
        asked = ({"hands": ["33333", "4"]}, {"hnads": 1}, {"hands": ["34567", "8"]})
        return [await client.call_tool("solve", one) for one in asked]

    command = StdioServerParameters(command=sys.executable, args=arguments, env=dict(os.environ))
    too_many, misspelt, solved = converse(lambda: command, talk)
    assert (too_many.is_error, misspelt.is_error, solved.is_error) == (True, True, False)
    assert "/hands/0" in too_many.content[0].text
    assert "hands" in misspelt.content[0].text
    assert json.loads(solved.content[0].text)["best"] == "34567 (顺子)"


def test_without_the_sdk_it_says_what_to_install(monkeypatch, capsys):
    monkeypatch.setitem(sys.modules, "mcp", None)
    assert main(["mcp"]) == 1
    assert "[mcp]" in capsys.readouterr().err
