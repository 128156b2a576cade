"""The position on show is the one that was meant, or the form says what is wrong with it."""

import re

from playwright.sync_api import expect

from tests.board.positions import POSITION

API_TERMS = re.compile(r"[a-z]_[a-z]|table/|notation|douzero|botzone|Bearer|null")


def test_a_puzzle_says_who_made_the_play_to_beat(board):
    board.open(tab="puzzle", hand0="3", hand1="4", hand2="56", seat=2, last="K")
    expect(board.page.locator(".verdict h2")).to_contain_text("can force a win")
    board.field("by").select_option("Seat 0")
    expect(board.press("Solve").page.locator(".verdict h2")).to_contain_text("loses")


def test_a_history_that_ends_on_another_seats_turn_says_so(board):
    board.open(hand="3456789TJQKA22QQK", history="3").field("history").fill("3, pass")
    expect(board.press("Analyse").alert).to_contain_text("it is not your turn")
    board.field("history").fill("3, pass, pass, 4")
    expect(board.press("Analyse").page.locator(".who.own")).to_contain_text("Seat 1")
    assert board.ranks(".seat.previous .card") == "4"


def test_playing_on_keeps_the_bottom_cards_and_guesses_as_guesses(board):
    board.open(hand="33 44 55 66 77 88 99 TT J", seat=1, last="Q", bottom="2BR")
    board.moved_by(lambda: board.keys("p"))
    partner, landlord = (body["hand"] for body in board.sent("suggest"))
    assert set("2BR") <= set(landlord)
    assert not set("BR") & set(partner)
    mine = board.sent("analyze")[-1]["table"]
    assert (sorted(mine["bottom"]), mine["cards_left"]) == ([*"2BR"], [None, 17, None])
    expect(board.page.locator(".seat.next")).to_contain_text("about")


def test_the_turns_of_a_link_are_checked_and_can_be_taken_back(board):
    for turns in ("-", "K.6"):
        board.open(tab="puzzle", hand0="335579TKBR", hand1="699TTJA", turns=turns)
        expect(board.alert).to_contain_text("link is damaged")
    expect(board.alert).to_contain_text("move 2: 6 does not beat K")
    expect(board.press("Take the moves back").page.locator(".verdict")).to_contain_text("Seat 0")


def test_a_fault_is_named_by_the_label_of_its_one_field(board):
    faults = [
        ("next", "99"),
        ("previous", "19"),
        ("last", "pass"),
        ("last", "KKKK"),
        ("bombs", "9"),
        ("hand", "33XD"),
    ]
    for lang in ("en", "zh"):
        board.open(**POSITION, lang=lang)
        for name, text in faults:
            board.field(name).fill(text)
            board.moved_by(lambda name=name: board.field(name).press("Enter"))
            message = board.alert.inner_text()
            assert board.marked() == [name]
            assert message.startswith(board.field(name).locator("..").inner_text())
            assert not re.search(API_TERMS if lang == "en" else "[a-z]{2}", message)
            board.field(name).fill(str(POSITION.get(name, "")))
    assert "小王写 B" in message


def test_cards_are_read_as_the_api_reads_them(board):
    board.open(hand="对3 三个5 双王 ♠K", last="3到7")
    assert (board.ranks(), board.ranks(".seat.previous .card")) == ("RBK55533", "34567")
    expect(board.page.get_by_role("button", name="K of spades").first).to_be_visible()


def test_the_example_is_in_the_language_of_the_page(board):
    expect(board.open().press("中文").field("history")).to_have_value(re.compile("^34567 / 不出 /"))


def test_a_link_of_format_1_keeps_its_meaning(board):
    board.open(hand="3456789TJQKA22QQK", history="3,4,5,6,7", seat=2, last="9")
    assert board.ranks(".seat.previous .card") == "34567"
    assert [board.fields()[name] for name in ("v", "way", "seat")] == ["2", "history", "1"]
    expect(board.open(v=3).alert).to_contain_text("newer version")
