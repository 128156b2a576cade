"""The only move that is made is the one that was chosen, and its result is in sight."""

from playwright.sync_api import expect

from tests.board.positions import BIDDING, FINISHED, OPENING, POSITION


def double_click(board, control):
    """Click twice on one spot, with the page redrawn in between."""
    control.hover()
    board.moved_by(lambda: (board.page.mouse.down(), board.page.mouse.up()))
    board.page.mouse.down(click_count=2)
    board.page.mouse.up(click_count=2)
    return board.settle()


def test_enter_plays_the_hint_whatever_was_clicked_last(board):
    def hint_is_played():
        before = len(board.turns())
        expect(board.keys("h").status).to_have_attribute("data-tone", "right")
        hinted = board.picked()
        played = board.moved_by(lambda: board.keys("Enter")).turns()[before]
        assert sorted(played) == sorted(hinted)

    board.open(**POSITION | {"hand": "4 7 99 K 2222 BR"})
    board.moved_by(board.button("Don't play").click)
    hint_is_played()
    board.press("Undo")
    hint_is_played()
    board.open(**OPENING).page.get_by_label("Show advice").click()
    board.settle()
    hint_is_played()
    assert (
        board.open(**POSITION).press("Hint").moved_by(lambda: board.keys("Enter")).turns()[0] == "7"
    )


def test_enter_repeats_neither_a_deal_nor_a_call(board):
    board.open(**BIDDING, rules="chengdu").press("Look")
    expect(board.page.locator(".hand")).to_be_focused()
    assert board.keys("Enter").settle().fields()["calls"] == "look"
    seed = board.press("New deal").fields()["seed"]
    assert board.keys("Enter").settle().fields()["seed"] == seed


def test_a_double_click_makes_one_move(board):
    board.open(**BIDDING, rules="chengdu")
    assert double_click(board, board.button("Look")).fields()["calls"] == "look"
    board.open(tab="puzzle")
    assert double_click(board, board.panel("Every move").get_by_role("button").first).turns() == [
        "7"
    ]


def test_the_focus_stays_on_the_page(board):
    expect(board.open(tab="puzzle").press("Solve").button("Solve")).to_be_focused()
    expect(board.press("Options").press("Apply").button("Options")).to_be_focused()
    board.panel("Every move").get_by_role("button").first.press("Enter")
    expect(board.page.locator(".verdict h2")).to_be_focused()


def test_a_phone_shows_the_table_after_a_tap_and_has_room_for_a_finger(phone):
    page = phone.open(tab="puzzle").page
    phone.panel("Every move").get_by_role("button").last.tap()
    expect(phone.settle().page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    phone.open(**FINISHED).page.locator(".turn").last.tap()
    expect(page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    controls = page.locator("button:not(.card), select, input, summary").filter(visible=True)
    assert min(controls.evaluate_all("all => all.map((one) => one.offsetHeight)")) >= 44


def test_a_low_screen_shows_the_turn_that_is_picked_and_steps_from_it(new_board):
    board = new_board(viewport={"width": 1366, "height": 650}).open(**FINISHED)
    board.panel("Accuracy and mistakes").scroll_into_view_if_needed()
    board.page.locator(".chart .dot").nth(3).click()
    expect(board.page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    board.button("‹ Earlier").dblclick()
    expect(board.status).to_contain_text("Before turn 2 · Next: Pass")


def test_no_choice_is_cut_off(board):
    spare = """(all) => all.map((select) => {
        const width = select.offsetWidth;
        select.style.width = "max-content";
        return width - select.offsetWidth;
    })"""
    assert min(board.open(**POSITION).page.locator("form select").evaluate_all(spare)) >= 0
