"""Typed text and games in progress are never lost."""

import json

import pytest
from playwright.sync_api import expect

from tests.board.positions import BIDDING, OPENING, POSITION


def set_option(board, label, value):
    board.press("Options").page.get_by_role("dialog").get_by_label(label, exact=True).fill(value)
    return board.moved_by(board.button("Apply").click)


@pytest.mark.parametrize(
    ("tab", "name", "cards"),
    [("Analyse", "hand", ".hand"), ("Puzzle", "hand0", ".open-seat.active")],
)
def test_typed_text_outlasts_every_change_of_the_page(board, tab, name, cards):
    def leave_and_return():
        board.press("Play").page.get_by_role("navigation").get_by_text(tab).click()
        board.settle()

    board.open(tab=tab.lower(), **{name: "K"}, hand1="A")
    board.field(name).fill("3")
    assert board.press("中文").press("English").ranks(f"{cards} .card") == "3"
    changes = [
        lambda: board.choose_preset("casual"),
        lambda: set_option(board, "Points per point bid", "5"),
        leave_and_return,
    ]
    for hand, change in zip(["4", "5", "8"], changes, strict=True):
        board.field(name).fill(hand)
        change()
        expect(board.page.locator(f"{cards} .card")).to_have_attribute("data-rank", hand)
        expect(board.field(name)).to_have_value(hand)


def test_typed_text_outlasts_a_move_a_reload_and_a_failure(board):
    board.open(**POSITION).field("hand").fill("AA")
    expect(board.page.locator("#table")).to_have_attribute("inert", "")
    board.panel("The table").click(force=True)
    board.settle().enter("")
    board.page.route("**/v1/score", lambda route: route.abort(), times=1)
    board.page.reload()
    expect(board.settle().field("hand")).to_have_value("AA")
    board.field("hand").fill("222")
    assert board.press("Try again").ranks(".held .card") == "222"
    assert board.submit(hand="22").turns() == [""]


def test_a_blank_hand_and_a_hidden_field_lose_nothing(board):
    board.open(way="history", hand="33", history="5 / 6 / 7").submit(hand=" ")
    expect(board.status).to_contain_text("Tap in your hand")
    board.field("hand").fill("44")
    board.field("way").select_option("snapshot")
    assert board.press("Analyse").ranks() == "44"
    board.field("way").select_option("history")
    expect(board.field("history")).to_have_value("5 / 6 / 7")


def test_options_outlast_a_new_preset_and_starting_over_until_they_are_reset(board):
    board.open(tab="puzzle", hand0="3", hand1="4", turns="A", options='{"unit":5}')
    board.press("Start over").moved_by(lambda: board.choose_preset("rob"))
    assert (board.fields()["rules"], board.fields()["options"]) == ("rob", '{"unit":5}')
    board.press("Options").press("Reset to the preset").moved_by(board.button("Apply").click)
    assert "options" not in board.fields()


def test_a_game_goes_on_under_rules_that_allow_it_and_otherwise_the_user_is_asked(board):
    turns = board.open(**OPENING).take_a_turn().turns()
    assert set_option(board, "Points per point bid", "10").turns() == turns
    assert json.loads(board.fields()["options"]) == {"unit": 10}

    board.choose_preset("chengdu").answer("Keep the game")
    expect(board.page.locator("header select")).to_have_value("classic")
    assert board.turns() == turns
    board.choose_preset("chengdu").moved_by(board.button("Restart").click)
    expect(board.button("Take blind")).to_be_visible()


def test_a_game_outlasts_a_visit_to_another_tab(board):
    game = board.open(**BIDDING).press("Bid 3").take_a_turn().fields()
    board.page.get_by_role("navigation").get_by_text("Analyse").click()
    board.settle().page.reload()
    board.settle().moved_by(lambda: board.choose_preset("rob"))
    assert board.press("Play").fields() == game
