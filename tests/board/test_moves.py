"""The only move that is made is the one that was chosen, and its result is in sight."""

import re

from playwright.sync_api import expect

from tests.board.positions import BIDDING, FARMER, FINISHED, LAST_TURN, OPENING, POSITION


def double_click(board, control):
    """Click twice on one spot, with the page redrawn in between."""
    control.hover()
    board.moved_by(lambda: (board.page.mouse.down(), board.page.mouse.up()))
    board.page.mouse.down(click_count=2)
    board.page.mouse.up(click_count=2)
    return board.settle()


def test_enter_plays_the_hint_whatever_was_clicked_last(board):
    def hint_is_played():
        before = len(board.turns() + board.turns("trial"))
        expect(board.keys("h").status).to_have_attribute("data-tone", "right")
        hinted = board.picked()
        board.moved_by(lambda: board.keys("Enter"))
        played = (board.turns() + board.turns("trial"))[before]
        assert sorted(played) == sorted(hinted)

    board.open(**POSITION | {"hand": "4 7 99 K 2222 BR"}).press("Try it out")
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
    seed = board.press("New deal").answer("Leave it").fields()["seed"]
    assert board.keys("Enter").settle().fields()["seed"] == seed


def test_a_double_click_makes_one_move(board):
    board.open(**BIDDING, rules="chengdu")
    assert double_click(board, board.button("Look")).fields()["calls"] == "look"
    board.open(tab="puzzle")
    assert double_click(board, board.panel("Every move").get_by_role("button").first).turns() == [
        "7"
    ]


def test_typing_the_name_of_a_choice_makes_only_that_choice(new_board):
    board = new_board()
    board.open(**POSITION).page.clock.install()
    board.page.locator("header select").focus()
    board.page.keyboard.type("hap")
    board.moved_by(lambda: board.page.clock.run_for(1000))
    assert (board.fields()["rules"], board.turns()) == ("happy", [])
    board.open(**OPENING).press("Hint").page.wait_for_selector(".hand [aria-pressed=true]")
    board.page.get_by_label("Robots' skill").focus()
    assert board.keys("c", "p").picked()


def test_two_taps_in_one_place_make_two_moves_or_one_but_never_another(phone):
    def tap_twice(name):
        phone.button(name).scroll_into_view_if_needed()
        box = phone.button(name).bounding_box()
        for _ in range(2):
            phone.page.touchscreen.tap(box["x"] + box["width"] / 2, box["y"] + box["height"] / 2)

    phone.open(tab="puzzle").page.locator(".felt").scroll_into_view_if_needed()
    tap_twice("Make the best move")
    expect(phone.page).to_have_url(re.compile("turns=7[^&]*%2F"))
    assert len(phone.settle().turns()) == 2
    phone.open(**LAST_TURN | {"hand": "333444555 BR 6789TJQKA", "history": ""}).enter("BR")
    tap_twice("Pass")
    expect(phone.status).to_contain_text("Your lead")
    assert phone.turns("history") == ["BR", "", ""]
    phone.open(**FARMER | {"seat": 2}).enter("7")
    tap_twice("Pass")
    expect(phone.button("Don't play")).to_be_visible()
    assert phone.settle().turns("history") == ["7", ""]


def test_a_game_under_way_is_not_left_without_asking(board):
    for link, button in (
        (OPENING, "New deal"),
        (LAST_TURN, "Follow a game"),
        (LAST_TURN, "Deal a hand"),
    ):
        game = board.open(**link).fields()
        assert board.press(button).answer("Keep the game").fields() == game
        assert board.press(button).moved_by(board.button("Leave it").click).fields() != game
    assert "history" not in board.open(**FINISHED).press("Follow a game").fields()


def test_the_focus_stays_on_the_page(board):
    expect(board.open(tab="puzzle").press("Solve").button("Solve")).to_be_focused()
    expect(board.press("Options").answer("Apply").button("Options")).to_be_focused()
    board.panel("Every move").get_by_role("button").first.press("Enter")
    expect(board.page.locator(".verdict h2")).to_be_focused()


def test_a_phone_shows_the_table_after_a_tap_and_has_room_for_a_finger(phone):
    page = phone.open(tab="puzzle").page
    phone.panel("Every move").get_by_role("button").last.tap()
    expect(phone.settle().page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    phone.open(**FINISHED).page.locator(".turn").last.tap()
    expect(page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    controls = page.locator("button:not(.card), select, input, textarea, summary").filter(
        visible=True
    )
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
