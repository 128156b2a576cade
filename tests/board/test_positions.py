"""The position on show is the one that was meant, or the form says what is wrong with it."""

import re

from playwright.sync_api import expect

from tests.board.positions import FARMER, POSITION

API_TERMS = re.compile(r"[a-z]_[a-z]|table/|notation|douzero|botzone|Bearer|null")


def test_a_puzzle_says_who_made_the_play_to_beat(board):
    board.open(tab="puzzle", hand0="3", hand1="4", hand2="56", seat=2, last="K")
    expect(board.page.locator(".verdict h2")).to_contain_text("wins in")
    board.field("by").select_option("Seat 0")
    expect(board.press("Solve").page.locator(".verdict h2")).to_contain_text("loses")


def test_playing_on_keeps_the_bottom_cards_and_guesses_as_guesses(board):
    board.open(hand="33 44 55 66 77 88 99 TT J", seat=1, last="Q", bottom="2BR").press("Try it out")
    board.moved_by(lambda: board.keys("p"))
    *_, partner, landlord = (body["hand"] for body in board.sent("suggest"))
    assert set("2BR") <= set(landlord)
    assert not set("BR") & set(partner)
    mine = board.sent("analyze")[-1]["table"]
    assert (sorted(mine["bottom"]), mine["cards_left"]) == ([*"2BR"], [None, 17, None])
    expect(board.page.locator(".seat.next")).to_contain_text("about")


def test_the_turns_of_a_link_are_checked_and_can_be_taken_back(board):
    for turns in ("pass", "K / 6"):
        board.open(tab="puzzle", hand0="335579TKBR", hand1="699TTJA", turns=turns)
        expect(board.alert).to_contain_text("do not fit")
    expect(board.alert).to_contain_text("turn 2: 6 does not beat K")
    expect(board.press("Take the moves back").page.locator(".verdict")).to_contain_text("Seat 0")


def test_a_fault_is_named_by_the_label_of_its_one_field(board):
    faults = [
        ("next", "99"),
        ("previous", "19"),
        ("last", "pass"),
        ("last", "KKKK"),
        ("bombs", "9"),
    ]
    for lang in ("en", "zh"):
        board.open(**POSITION, lang=lang)
        for name, text in faults:
            message = board.submit(**{name: text}).alert.inner_text()
            assert board.marked() == [name]
            assert message.startswith(board.field(name).locator("..").inner_text())
            assert not re.search(API_TERMS if lang == "en" else "[a-z]{2}", message)
            board.field(name).fill(str(POSITION.get(name, "")))


def test_what_cannot_be_read_gets_the_apis_own_message(board, api):
    for link, name in ((POSITION, "hand"), (POSITION, "last"), ({"tab": "puzzle"}, "hand1")):
        detail = api("/v1/classify", {"cards": "3 4 王"}, 422)["detail"]
        expect(board.open(**link).submit(**{name: "3 4 王"}).alert).to_contain_text(detail)
        assert board.marked() == [name]
    assert board.open(**POSITION).submit(hand="3 4 大 小").ranks() == "RB43"


def test_fewer_players_leave_no_seat_that_is_not_there(board):
    board.open(hand="5 9 K K", last="6", seat=2, by="next", previous=4, next=9)
    board.moved_by(lambda: board.choose_preset("two_player"))
    expect(board.field("seat")).to_have_value("1")
    expect(board.page.locator(".who.own")).to_contain_text("Seat 1Farmer")
    board.open(tab="puzzle", hand0="5 6", hand1="7 8 9", hand2="J", seat=2, landlord=2, last="6")
    board.moved_by(lambda: board.choose_preset("two_player"))
    expect(board.page.locator(".verdict h2")).to_contain_text("Seat 1 (landlord)")


def test_no_card_is_shown_with_a_suit_that_it_was_not_given(board):
    board.open(**FARMER | {"hand": "♠3 ♥4 ♠4 55 66 88 99 10 J KKK A"}, history="3", level="normal")
    suited = ".card:not(.plain, .joker)"
    assert board.ranks(f".felt {suited}") == "443"
    expect(board.panel("Likely next turns").locator(".card").first).to_be_visible()
    line = board.panel("Likely next turns").locator(suited).all_inner_texts()
    assert len(line) == len(set(line))


def test_cards_are_read_as_the_api_reads_them(board):
    board.open(hand="对3 三个5 双王 ♠K", last="3到7")
    assert (board.ranks(), board.ranks(".seat.previous .card")) == ("RBK55533", "34567")
    expect(board.page.get_by_role("button", name="K of spades").first).to_be_visible()


def test_the_example_is_in_the_language_of_the_page(board):
    expect(board.open().press("中文").field("history")).to_have_value(re.compile("^34567 / 不出 /"))
