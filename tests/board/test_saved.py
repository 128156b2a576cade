"""Links and games that were saved from earlier boards open whole.

Each sample in `saved/` was made on the board of its format, with what the API then answered.
"""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect

from doudizhu_service.cli import main

LINKS, GAMES = (
    json.loads((Path(__file__).parent / f"saved/{name}.json").read_text(encoding="utf-8"))
    for name in ("links", "games")
)


def like(reply, saved):
    """The part of `reply` that `saved` has. A turn or a move was saved as its ranks."""
    if isinstance(saved, dict) and reply:
        return {name: like(reply[name], part) for name, part in saved.items()}
    if isinstance(reply, list) and reply and isinstance(reply[0], dict):
        return [item["play"]["ranks"] for item in reply]
    return reply


@pytest.mark.parametrize("saved", GAMES, ids=lambda saved: f"format {saved['format']}")
def test_a_saved_game_is_reviewed_whole(compiled, saved, tmp_path, capsys):
    file = tmp_path / "game.json"
    file.write_text(json.dumps(saved["game"]))
    assert main(["review", str(file), "--json"]) == 0
    assert like(json.loads(capsys.readouterr().out), saved["reply"]) == saved["reply"]


@pytest.mark.parametrize("link", LINKS, ids=lambda link: f"format {link['format']}")
def test_a_link_opens_the_same_position_and_so_does_its_upgrade(board, link):
    assert board.open_link(link["fragment"]).fields()["v"] == "3"
    table = board.page.locator(".felt .who").all_inner_texts(), board.ranks(".felt .card")
    assert like(board.last_reply(link["route"]), link["reply"]) == link["reply"]
    expect(board.page.locator("html")).to_have_attribute("lang", link["language"])
    expect(board.alert).to_have_count(0)
    board.open(**{"level": "", "skill": ""} | board.fields())
    assert (board.page.locator(".felt .who").all_inner_texts(), board.ranks(".felt .card")) == table


def test_a_link_of_format_1_keeps_its_meaning(board):
    board.open(v="", hand="3456789TJQKA22QQK", history="3,4,5,6,7", seat=2, last="9")
    assert board.ranks(".seat.previous .card") == "34567"
    assert [board.fields()[name] for name in ("way", "seat")] == ["history", "1"]
    expect(board.open(v=4).alert).to_contain_text("newer version")


def test_the_advisors_answers_in_a_link_of_format_2_are_a_trial(board):
    board.open(v=2, hand="4 7 99 K", last="6", previous=8, next=9, turns="s7.dA.R")
    assert board.ranks(".invented .card") == "RA"
    assert board.press("Back to the real game").ranks() == "K9974"
