"""Following a game that is played elsewhere."""

import random
import re
from collections import Counter

import pytest
from playwright.sync_api import expect

from doudizhu_engine import PRESETS, Cards
from tests.board.conftest import PHONE
from tests.board.positions import FARMER, POSITION

HAND = "34455668899TJKKKA"
INSTANT = {"level": "instant"}


def correct(board, entry):
    board.panel("So far").get_by_role("button").nth(entry).click()
    return board.settle()


def test_a_game_is_followed_by_thumb_from_the_first_call_to_the_review(phone):
    page = phone.open().press("Follow a game").page
    phone.pick(HAND).press("Done", "Previous", "Bid 1")
    expect(page.locator(".estimate")).to_have_count(3)
    phone.press("Pass", "Bid 2").pick("3QR").press("Done")
    expect(page.locator(".seat.next")).to_contain_text("Landlord · 20 cards")
    expect(page.locator(".felt")).to_be_in_viewport(ratio=0.99)
    phone.enter("3456789TJQ", "")
    expect(page.locator(".advised")).to_be_in_viewport()
    phone.enter("", "3", "4", "A", "R", "", "", "2222", "", "")
    expect(page.locator(".chip")).to_have_text("Base 2 · ×2")
    expect(page.locator(".seat.next")).to_contain_text("4 cards")
    assert [phone.unseen()[rank] for rank in "R2QK3"] == [0, 0, 3, 1, 1]
    expect(page.get_by_role("button", name="2", exact=True)).to_be_disabled()
    phone.enter("QQQ7")
    expect(page.locator(".settlement b")).to_have_text(["−4", "+8", "−4"])
    expect(page.locator(".turn .tag")).to_have_count(len(phone.turns("history")))
    [game] = phone.sent("review")
    assert game["table"]["calls"] == ["1", "pass", "2"]
    assert sum(map(Cards.of, game["hands"]), Cards.of("")) == PRESETS["classic"].shape.deck
    assert not phone.sent("suggest")[1:]  # no turn was invented
    estimate = phone.last_reply("review")["summary"][2]["skill"]
    expect(phone.panel("Accuracy and mistakes")).to_contain_text(f"Next {estimate:.1f} (")
    skill = phone.press("Use these skills from now on").page.get_by_label("Skill · Next")
    expect(skill).to_have_value(str(int(estimate + 0.5)))
    assert page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


@pytest.mark.parametrize("preset", PRESETS)
def test_every_preset_is_followed_through_its_calls_to_the_first_trick(phone, api, preset):
    shape, choice = PRESETS[preset].shape, random.Random(preset).choice
    dealt = api("/v1/deal", {"rules": preset, "seed": 3})
    hands = [[card[-1] for card in hand] for hand in (*dealt["hands"], dealt["bottom"])]
    bottom, wild, calls = hands.pop(), list(dealt.get("wild", "")), []
    phone.open(rules=preset, way="calls", lang=choice(["en", "zh"]))
    while True:
        state = api("/v1/bid", {"rules": preset, "table": {"calls": calls}, "search": INSTANT})
        asked = phone.status.inner_text()
        hand = hands[0] + bottom * (state["landlord"] == 0)
        keys = {"your hand|你的手牌": hand, "bottom|底牌": bottom, "wild|癞子": wild[:1]}
        if cards := next((one for name, one in keys.items() if re.search(name, asked)), None):
            wild = wild[cards == wild[:1] :]
            phone.keys(*cards).moved_by(lambda: phone.keys("Enter"))
        elif state["phase"] == "play":
            break
        else:
            call = choice(state["legal_calls"][not calls :])
            calls.append(call)
            buttons = phone.page.locator(".mine .actions button")
            phone.moved_by(buttons.nth(state["legal_calls"].index(call)).click)  # no double tap
    hands[state["landlord"]] += bottom
    phone.enter(hands[state["landlord"]][0], *[""] * (shape.seats - 1))
    expect(phone.alert).to_have_count(0)
    assert len(phone.ranks(":is(.hand, .held) .card")) == len(hands[0]) - (state["landlord"] == 0)
    assert sum(phone.unseen().values()) == len(shape.deck) - len(hands[0]) - bool(state["landlord"])
    assert phone.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]


def test_a_farmer_waits_for_the_lead_and_types_each_turn(board):
    expect(board.open(**FARMER).status).to_have_text("What did the previous player lead?")
    board.keys("7").moved_by(lambda: board.keys("Enter")).enter("8")
    expect(board.submit(history="7 / 8 / Q").status).to_contain_text("previous player play")
    expect(board.submit(history="7 / 8 / Q / pass").page.locator(".estimate").first).to_be_visible()
    assert sorted(board.ranks()) == sorted(HAND.replace("8", "", 1))
    assert board.submit(hand=HAND.replace("A", "2")).turns("history") == ["7", "8", "Q", ""]


@pytest.mark.parametrize(
    "log",
    [
        "对3,88,,,44,,77",
        "3,3 / 8,8 / 不要 / 过 / ♠4 ♥4; P\n7 7\n",
        "地主：对3\n下家出牌： 88\n下家：44\nlandlord 77",
        "1: 33\n2: 88\n2: 44\n1: 77",
        "[20:01:02] 王：33（剩18张）\n我：88\n李：不出\n王：过\n我：44\n李：要不起\n王：77",
    ],
)
def test_a_log_is_read_in_any_form_that_the_api_reads(board, log):
    board.open(**FARMER).submit(history=log).enter("99")
    assert board.turns("history") == ["33", "88", "", "", "44", "", "77", "99"]


def test_typed_calls_are_read_and_a_wrong_one_is_asked_for_again(board):
    board.open(way="calls", seat=1, hand=HAND).submit(calls="叫1分 不叫 Bid 3", bottom="3QR")
    expect(board.page.locator(".chip")).to_have_text("Base 3 · ×1")
    expect(board.submit(calls="2, 1, 3").alert).to_contain_text("all 2")
    assert board.press("Pass").fields()["calls"] == "2 / pass / 3"


def test_the_hand_may_be_given_as_it_is_now(board):
    now = HAND.replace("88", "")
    board.open(**FARMER | {"hand": now}, history="33 / 88 / QQ").press("Undo", "Undo")
    assert sorted(board.ranks()) == sorted(HAND)
    board.submit(history="33 / 88", hand=now[1:])
    expect(board.alert).to_contain_text("it has 14 cards, but play began with 17, and these turns")
    assert board.marked() == ["hand"]


def test_a_slip_is_corrected_in_place(board):
    board.open(**FARMER, history="3 / 8 / Q / pass")
    assert correct(board, 1).enter("7").turns("history") == ["7", "8", "Q", ""]
    assert correct(board, 2).enter("J").turns("history") == ["7", "J", "Q", ""]
    assert correct(board, 3).press("Cancel").turns("history") == ["7", "J", "Q", ""]
    expect(correct(board, 1).enter("2").alert).to_contain_text("urn 2: J does not beat 2")
    assert board.enter("").turns("history") == ["2", "", "Q", ""]
    assert board.press("Delete from here").turns("history") == ["2", ""]
    correct(board, 0).keys("Backspace", "7").press("Done")
    assert board.fields()["hand"] != FARMER["hand"]
    expect(board.submit(history="KK").alert).to_contain_text("no K is left")


def test_undo_goes_back_through_the_wild_the_bottom_and_the_calls(board):
    entries = {"calls": "take pass pass", "bottom": "3QR", "wild": "7", "history": "3"}
    board.open(rules="wild", way="calls", seat=1, hand=HAND, **entries)
    for asked in ("lead", "wild rank", "bottom", "next player call", "Your call"):
        expect(board.press("Undo").status).to_contain_text(asked)


def test_a_trial_is_marked_and_leaves_the_real_game_as_it_was(board):
    real = board.open(**FARMER, history="3 / 8").fields()
    expect(board.press("Try it out").page.locator(".felt.trial")).to_contain_text("Trial")
    expect(board.page.locator(".said.invented")).to_have_count(2)
    hands = Counter("".join(body["hand"] for body in board.sent("suggest")) + HAND + "3")
    assert hands == Counter(str(PRESETS["classic"].shape.deck))
    tried = board.take_a_turn().fields()
    board.page.reload()
    assert board.settle().fields() == tried
    assert board.press("Back to the real game").fields() == real
    expect(board.page.locator(".trial, .invented")).to_have_count(0)


def test_a_game_is_joined_at_its_last_play(board):
    board.open(**POSITION | {"next": 2, "previous": ""}).enter("7", "A", "")
    expect(board.page.locator(".seat.previous")).to_contain_text("about")
    assert board.sent("analyze")[-1]["table"]["cards_left"] == [4, 1, None]
    expect(board.enter("", "3").page.locator(".settlement")).to_contain_text("You lose")
