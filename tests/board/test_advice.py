"""What the board shows of the advisor's search."""

from playwright.sync_api import expect

from tests.board.positions import BIDDING, OPENING

# A farmer, with two bottom cards still in the landlord's hand.
OPEN = {
    "way": "history",
    "seat": 2,
    "hand": "4 5 66 88 9 JJ QQ K A 2 333",
    "history": "3 / pass",
    "bottom": "3TR",
    "level": "normal",
}


def percent(share):
    return f"{int(share * 100 + 0.5)}%"


def test_margins_the_line_and_beliefs_are_the_apis(board):
    page = board.open(**OPEN).page
    advice = board.last_reply("analyze")["advice"]
    best = advice["suggestions"][0]
    margin = max(int(best["margin"] * 100 + 0.5), 1)
    expect(page.locator(".estimate .chance").first).to_have_text(
        f"{percent(best['win_probability'])}±{margin}"
    )
    line = "[aria-label='Likely next turns'] .card"
    assert sorted(board.ranks(line)) == sorted(
        "".join(step["play"]["ranks"] for step in best["line"])
    )
    landlord = page.get_by_role("list", name="Next")
    expect(landlord.locator("[data-rank=R]")).to_have_text("✓")
    expect(landlord.locator("[data-rank=B]")).to_have_text(
        percent(advice["beliefs"][0]["holds"]["B"])[:-1]
    )


def test_any_selection_gets_its_chance(board):
    page = board.open(**OPEN).page
    page.locator(".hand [data-rank='4']").first.click(position={"x": 10, "y": 20})
    expect(page.locator(".selection .chance")).to_be_visible()
    [considered] = board.last_reply("suggest")["considered"]
    assert considered["play"]["ranks"] == "4"
    expect(page.locator(".selection .chance b")).to_have_text(
        percent(considered["win_probability"])
    )
    expect(board.press("Clear").page.locator(".selection .chance")).to_be_hidden()


def test_the_skill_is_the_robots_alone_and_advice_can_be_turned_off(board):
    board.open(**OPENING, advice="off", level="random")
    board.moved_by(
        lambda: board.page.get_by_label("Robots' skill").select_option("3")
    ).take_a_turn()
    assert [body["search"] for body in board.sent("suggest")] == [{"skill": 3}] * 2
    assert board.sent("hints")[-1]["table"]["skills"] == [None, 3, 3]
    assert not board.sent("analyze")
    expect(board.page.locator(".chance, .belief")).to_have_count(0)
    board.open(**BIDDING, calls="pass", advice="off", skill=2)
    assert next(body["search"] for body in board.sent("bid") if "hand" in body) == {"skill": 2}
    assert board.open(**OPENING).sent("analyze")[-1]["search"] == {"level": "instant"}
