"""The Play and Puzzle tabs."""

import json

from playwright.sync_api import expect

from doudizhu_engine import deal
from tests.board.positions import FIRST_TO_BID, LAST_TURN


def test_a_game_runs_from_the_bidding_to_the_review(board, api):
    page = board.open(tab="play", seed=FIRST_TO_BID).page
    expect(page.locator(".estimate")).to_have_count(4)
    assert len(board.ranks()) == 17
    assert len(board.press("Bid 3").ranks()) == 20
    while not page.locator(".settlement").count():
        board.take_a_turn()

    with page.expect_download() as download:
        page.get_by_role("link", name="Save the game").click()
    game = json.loads(download.value.path().read_text())
    review = api("/v1/review", game)
    points = [f"{score:+}".replace("-", "−") for score in review["score"]["scores"]]
    expect(page.locator(".settlement b")).to_have_text(points)
    expect(page.locator(".chart .dot")).to_have_count(len(review["turns"]))
    expect(page.locator(".call")).to_contain_text(
        [f"YouBid 3{review['calls'][0]['verdict'].title()}"]
    )
    accuracies = [f"{int(seat['accuracy'] * 100 + 0.5)}%" for seat in review["summary"]]
    expect(page.locator("tbody td:nth-child(2)")).to_have_text(accuracies)
    page.locator(".turn").first.click()
    assert board.ranks() == game["hands"][0]
    assert board.ranks(".seat.next .card") == game["hands"][1]


def test_the_review_marks_a_mistake(board):
    def with_a_blunder(review):
        for turn in review["turns"]:
            turn["verdict"] = "best"
        review["turns"][3] |= {
            "verdict": "blunder",
            "loss": 4.0,
            "why_worse": [{"text": "Too soon"}],
        }
        review["summary"][0]["costliest_turn"] = 3

    board.rewrite("review", with_a_blunder).open(**LAST_TURN).take_a_turn()
    expect(board.panel("Multiplier")).to_contain_text("Rocket×2Spring×2Shared multiplier×4")
    expect(board.page.locator(".chart .dot text")).to_have_text(["??"])
    board.page.locator(".chart .blunder").click()
    expect(board.page.locator(".turn[aria-current=true]")).to_contain_text("Too soonCost 4.0 pts")
    board.press("Back to the result").press("Turn 4")
    assert board.sent("review")[0]["hands"][1:] == [None, None]
    assert board.ranks() == "RBAKQJT9876"


def test_a_blind_call_is_made_with_the_cards_face_down(board):
    board.open(tab="play", seed=FIRST_TO_BID, rules="chengdu", advice="off")
    expect(board.page.locator(".hand .card.back")).to_have_count(17)
    expect(board.panel("Suggestions")).to_have_count(0)
    assert len(board.press("Take blind").ranks()) == 20
    assert board.fields()["calls"].startswith("blind / ")


def test_a_blind_landlords_bottom_is_turned_up_at_the_end(board):
    seed = next(seed for seed in range(1, 99) if deal(seed).first_bidder == 1)
    board.open(tab="play", seed=seed, rules="chengdu", calls="blind pass pass", advice="off")
    expect(board.page.locator(".stakes .card.back")).to_have_count(3)
    while not board.page.locator(".settlement").count():
        board.take_a_turn()
    bottom = board.sent("review")[0]["table"]["bottom"]
    assert sorted(board.ranks(".stakes .card")) == sorted(bottom)
    board.page.locator(".turn").first.click()
    assert sorted(board.ranks(".stakes .card")) == sorted(bottom)


def test_a_void_deal_is_dealt_again(board):
    board.open(tab="play", seed=FIRST_TO_BID, calls="pass pass pass")
    expect(board.status).to_contain_text("void")
    assert board.press("New deal").fields()["seed"] != str(FIRST_TO_BID)


def test_a_puzzle_is_solved_and_explored(board):
    page = board.open().press("Puzzle").page
    verdict, moves = page.locator(".verdict h2"), board.panel("Every move")
    expect(verdict).to_have_text(
        f"Seat 0 (landlord) wins in {board.last_reply('solve')['plays_to_win']} plays"
    )
    expect(moves.get_by_text("Wins in")).to_have_count(1)
    assert board.ranks("[data-raised]") == "7"
    moves.get_by_role("button").last.click()
    expect(verdict).to_contain_text("Seat 1 (farmer) wins in")
    board.press("Undo")
    page.get_by_label("Seat 0's hand").fill("AA")
    page.get_by_label("Seat 2's hand").fill("34")
    board.press("Solve").press("Make the best move")
    expect(verdict).to_have_text("Seat 0 has gone out: the landlord wins")
