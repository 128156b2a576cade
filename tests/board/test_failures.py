"""A server that fails, and a browser that lacks something."""

import re

import pytest
from playwright.sync_api import expect

from tests.board.positions import FARMER, FINISHED, OPENING, POSITION

# Lets the test run out the time of every request under way.
DEADLINES = """{
    window.deadlines = [];
    AbortSignal.timeout = (ms) => {
        deadlines.push([ms, new AbortController()]);
        return deadlines.at(-1)[1].signal;
    };
}"""


def test_a_server_that_never_answers_is_reported(new_board):
    board = new_board()
    board.page.add_init_script(DEADLINES)
    held = []
    board.open(**POSITION).page.route("**/v1/analyze", lambda route: held.append(route), times=1)
    with board.page.expect_request("**/v1/analyze"):
        board.button("Analyse").last.click()
    waits = board.page.evaluate("deadlines.map(([ms, deadline]) => (deadline.abort(), ms))")
    assert 10_000 < max(waits) < 20_000
    expect(board.alert).to_contain_text("not answering")
    held[0].abort()
    assert board.press("Try again").ranks() == "K9974"


def test_cards_picked_while_the_server_was_away_can_be_played(board):
    board.open(**POSITION).page.route("**/v1/classify", lambda route: route.abort(), times=1)
    board.page.locator(".hand [data-rank=K]").click(position={"x": 10, "y": 20})
    expect(board.status).to_contain_text("cannot be reached")
    assert board.moved_by(board.button("Play cards").click).turns()[0] == "K"


@pytest.mark.parametrize(
    ("link", "route", "move"),
    [
        (OPENING, "suggest", lambda board: board.take_a_turn()),
        (FARMER, "analyze", lambda board: board.enter("7")),
        ({"tab": "puzzle"}, "solve", lambda board: board.press("Make the best move")),
    ],
)
def test_a_failure_in_mid_game_leaves_the_table_and_can_be_retried(board, link, route, move):
    board.open(**link).page.route(f"**/v1/{route}", lambda one: one.fulfill(status=502), times=1)
    expect(move(board).alert).to_contain_text("status 502")
    expect(board.page.locator(".felt .card").first).to_be_visible()
    made = board.turns() + board.turns("history")
    expect(board.press("Try again").alert).to_have_count(0)
    assert (board.turns() + board.turns("history"))[:1] == made != []


def test_a_turn_or_a_call_can_be_made_while_the_advice_fails(board):
    def busy(route):
        if "hand" not in route.request.post_data_json:
            return route.continue_()
        return route.fulfill(status=502)

    board.page.route(re.compile("/v1/(analyze|bid)"), busy)
    expect(board.open(**POSITION).alert).to_contain_text("No advice")
    assert board.enter("7").turns() == ["7"]
    expect(board.open(way="calls", hand=FARMER["hand"]).alert).to_contain_text("No advice")
    assert board.press("Bid 1").fields()["calls"] == "1"


def test_a_failed_review_leaves_the_settlement(board):
    board.page.route("**/v1/review", lambda route: route.fulfill(status=503, json={"code": "busy"}))
    expect(board.open(**FINISHED).alert).to_contain_text("The review failed. The server is busy.")
    expect(board.page.locator(".settlement")).to_contain_text("You win")
    board.page.unroute("**/v1/review")
    expect(board.press("Try again").page.locator(".chart")).to_be_visible()


def test_with_no_clipboard_as_on_plain_http_the_text_is_left_selected(new_board):
    board = new_board()
    board.page.add_init_script("delete Navigator.prototype.clipboard")
    board.open(**POSITION).press("Copy link")
    assert board.page.evaluate("getSelection().toString()") == board.page.url


def test_settings_that_the_server_refuses_can_be_reset_alone(board):
    for damage in (
        {"rules": "poker"},
        {"options": "{"},
        {"options": '{"unit":0}'},
        {"level": "top"},
    ):
        assert board.open(**POSITION | damage).press("Reset the options").ranks() == "K9974"
