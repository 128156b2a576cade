"""The Analyse tab, and what the tabs share."""

import json
import shlex

from playwright.sync_api import expect

from tests.board.conftest import PHONE
from tests.board.positions import POSITION


def test_a_typed_position_is_analysed_and_kept_in_the_url(board):
    page = board.open().page
    page.get_by_label("Start from").select_option("The last play")
    board.settle().page.get_by_role("textbox", name="Your hand").fill("♠10 jh 尖尖 王炸")
    page.get_by_label("Play to beat").fill("9999")
    board.press("Analyse")
    page.reload()
    assert board.settle().ranks() == "RBAAJT"
    expect(page.get_by_role("button", name="J of hearts").first).to_be_visible()
    assert board.ranks(".seat.previous .card") == "9999"
    expect(page.locator(".estimate .bar")).to_have_count(2)
    expect(page.locator(".estimate .reasons").first).not_to_be_empty()
    expect(page.locator(".counter [data-rank=A] dd")).to_have_text("2")
    expect(board.panel("Multiplier")).to_contain_text("Base score1Bombs×2Shared multiplier×2")
    expect(board.panel("What was assumed")).to_be_visible()


def test_hint_cycles_and_clear_resets(board):
    board.open(**POSITION)
    for name, picked in zip(["Hint"] * 5 + ["Clear", "Hint"], [*"7K97K", "", "7"], strict=True):
        board.press(name)
        raised = board.page.locator(f".hand [aria-pressed=true][data-rank^='{picked}']")
        expect(raised if picked else board.status.get_by_text("Beat the single")).to_have_count(1)
        assert board.picked() == picked


def test_clicked_cards_are_named_and_the_pass_button_says_why(board):
    board.open(hand="4 7 99 K", last="66")
    first, second = board.page.locator(".hand [data-rank='9']").all()
    first.click(position={"x": 10, "y": 20})
    expect(board.status).to_contain_text("9 does not beat 66")
    expect(board.button("Play cards")).to_be_disabled()
    second.click(position={"x": 10, "y": 20})
    expect(board.status).to_have_text("pair")
    expect(board.button("Play cards")).to_be_enabled()
    expect(board.button("Don't play")).to_be_enabled()
    expect(board.open(hand="4 7 99 K", last="2").button("Can't beat")).to_be_enabled()


def test_a_turn_is_made_by_keyboard_and_taken_back(board):
    page = board.open(**POSITION).page
    for key in ("ArrowRight", "ArrowRight", "ArrowLeft", "Space", "Enter"):
        page.keyboard.press(key)
    expect(board.button("Undo")).to_be_enabled()
    assert (board.ranks(".held .card"), board.turns()) == ("9974", ["K"])
    page.go_back()
    expect(page.locator(".hand .card")).to_have_count(5)


def test_the_copied_command_is_a_request_that_works(new_board, api):
    board = new_board(permissions=["clipboard-read", "clipboard-write"]).open(**POSITION)
    board.press("Copy as curl")
    expect(board.button("Copied")).to_be_visible()
    command = board.page.evaluate("navigator.clipboard.readText()")
    expect(board.page.locator("pre")).to_have_text(command)
    program, url, flag, body = shlex.split(command.replace("\\\n", ""))
    assert (program, url, flag) == ("curl", f"{board.url}/v1/analyze", "-d")
    assert api("/v1/analyze", json.loads(body))["hand"]["ranks"] == "4799K"


def test_the_rules_and_their_options_apply(board):
    page = board.open(hand="33344").page
    expect(board.panel("Best split: 1 play")).to_be_visible()
    board.choose_preset("chengdu")
    expect(board.panel("Best split: 2 plays")).to_be_visible()
    board.press("Options")
    page.get_by_label("Trio with a pair").uncheck()
    board.answer("Apply")
    expect(board.panel("Best split: 1 play")).to_be_visible()
    assert json.loads(board.fields()["options"]) == {"banned": ["plane_pairs", "four_pairs"]}


def test_bad_input_is_shown_as_text_at_its_field(board):
    page = board.open(hand="<i>3</i>").page
    expect(page.get_by_role("alert")).to_contain_text("<i>3</i>")
    expect(board.field("hand")).to_have_attribute("aria-invalid", "true")
    board.open(tab="play", seed=1, calls="fold")
    expect(page.get_by_role("alert")).to_contain_text("link is damaged")
    assert board.press("Start over").ranks()


def test_a_busy_server_is_retried_and_a_key_is_asked_for(new_board):
    board = new_board()
    refusals, keys = [(503, "busy")], []

    def guard(route):
        keys.append(route.request.headers.get("x-api-key"))
        if keys[-1] and not refusals:
            return route.continue_()
        status, code = refusals.pop() if keys[-1] else (401, "unauthorized")
        return route.fulfill(status=status, json={"code": code, "detail": code})

    board.page.route("**/v1/*", guard)
    board.open(**POSITION).press("API key")
    board.page.get_by_role("dialog").get_by_label("API key").fill("secret")
    board.answer("Apply").press("Copy as curl")
    assert (board.ranks(), keys[:3]) == ("K9974", [None, "secret", "secret"])
    assert "secret" not in board.page.url + board.page.locator("pre").inner_text()


def test_a_chinese_phone_fits_a_full_hand_and_can_switch_language(new_board):
    board = new_board(locale="zh-CN", **PHONE).open().press("随机发一手")
    expect(board.page.locator(".hand .card")).to_have_count(20)
    assert board.page.evaluate("document.documentElement.scrollWidth") == PHONE["viewport"]["width"]
    board.page.locator(".hand .card").last.tap()
    expect(board.status).to_have_text("单张")
    expect(board.open(**POSITION | {"last": "2"}).button("要不起")).to_be_visible()
    expect(board.press("English").button("Can't beat")).to_be_visible()


def test_both_languages_have_the_same_words(board):
    script = """() => {
        const keys = (group) => Object.entries(group).map(([key, value]) =>
            [key, typeof value === "object" ? keys(value) : typeof value]);
        const load = (name) => import(`./board/scripts/words/${name}.js`);
        return Promise.all(["en", "zh"].map(async (name) => keys((await load(name)).default)));
    }"""
    english, chinese = board.open().page.evaluate(script)
    assert english == chinese
