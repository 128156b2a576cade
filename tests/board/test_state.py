"""What is in force, and what is at stake, can be read off the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.board.positions import BIDDING, FINISHED, LAST_TURN, POSITION

VERDICTS = ["forced", "best", "unclear", "inaccuracy", "mistake", "blunder"]
# WCAG's ratio of each element's text to its own background, laid over its row's.
CONTRASTS = """(all) => all.map((tag) => {
    const pixel = new OffscreenCanvas(1, 1).getContext("2d");
    const luminance = (...layers) => {
        for (pixel.fillStyle of layers) pixel.fillRect(0, 0, 1, 1);
        const [r, g, b] = [...pixel.getImageData(0, 0, 1, 1).data].map((byte) => byte / 255)
            .map((v) => (v <= 0.04045 ? v / 12.92 : ((v + 0.055) / 1.055) ** 2.4));
        return 0.2126 * r + 0.7152 * g + 0.0722 * b + 0.05;
    };
    const [own, row] = [tag, tag.parentElement].map((one) => getComputedStyle(one));
    const ratio = luminance(own.color) / luminance(row.backgroundColor, own.backgroundColor);
    return Math.max(ratio, 1 / ratio);
})"""


def test_bans_options_the_unit_and_the_cap_are_shown(board):
    options = {"unit": 10, "max_multiplier": 2, "spring": False, "banned": ["plane"]}
    board.open(**POSITION, bid=3, bombs=2, options=json.dumps(options))
    expect(board.page.get_by_label("Options in force").get_by_role("listitem")).to_have_text(
        [
            "Highest multiplier: 2",
            "Points per point bid: 10",
            "A spring counts: No",
            "Banned plays: Plane",
            "Strength: Instant",
        ]
    )
    expect(board.panel("Multiplier")).to_contain_text(
        "Base score3Points per point bid10Bombs×4Shared multiplier×2You win / lose+120 / −120"
        "The multiplier stops at the cap of 2."
    )


def test_the_chip_has_the_users_own_double(board):
    board.open(**POSITION, rules="chengdu", seat=1, doubled="1")
    expect(board.page.locator(".chip")).to_have_text("Base 1 · ×2")
    board.open(**BIDDING, rules="chengdu", calls="look take double pass")
    expect(board.page.locator(".chip")).to_have_text("Base 1 · ×2 / ×1")


@pytest.mark.parametrize("scheme", ["light", "dark"])
def test_a_review_starts_before_the_first_turn_and_is_easy_to_read(new_board, scheme):
    def with_every_verdict(review):
        for turn, verdict in zip(review["turns"], ["blunder", *VERDICTS], strict=True):
            turn |= {"verdict": verdict, "win_probability": 0.01, "best": turn["play"], "loss": 1}

    board = new_board(color_scheme=scheme).rewrite("review", with_every_verdict).open(**FINISHED)
    start, first = board.page.locator(".chart .line").get_attribute("points").split()[:2]
    assert float(start.split(",")[1]) < float(first.split(",")[1])
    assert min(board.page.locator(".turn .tag").evaluate_all(CONTRASTS)) >= 4.5
    expect(board.page.locator(".turn").nth(3).locator(".card i")).to_have_text(["☆", "★"])


def test_the_counter_names_the_ranks_as_the_cards_do(board):
    for lang, jokers in (("en", "★☆"), ("zh", "大小")):
        names = board.open(**POSITION, lang=lang).page.locator(".counter dt")
        expect(names).to_have_text([*jokers, *"2AKQJ", "10", *"9876543"])


def test_a_refusal_names_the_cards_as_they_look(board):
    board.open(hand="10 3", last="B").pick("T")
    expect(board.status).to_have_text("10 does not beat small joker")
    board.open(**LAST_TURN | {"hand": "333444555 BR 6789TJQKA", "history": "R / 10"})
    expect(board.alert).to_contain_text("10 does not beat big joker")


def test_the_dialog_offers_no_rules_that_cannot_be_played(board):
    dialog = board.open(rules="two_player").press("Options").page.get_by_role("dialog")
    expect(dialog.locator("[name=players], [name=bidding]")).to_have_count(0)
    dialog.get_by_label("Bombs ×", exact=True).fill("3:2")
    expect(board.press("Apply").alert).to_be_visible()
    assert "options" not in board.answer("Cancel").fields()
    board.open(options='{"bidding":"chengdu","unit":5}')
    board.moved_by(lambda: board.choose_preset("two_player"))
    assert board.fields()["options"] == '{"unit":5}'


def test_back_closes_a_dialog_and_nothing_else(board):
    board.open(**POSITION).enter("7").press("Options").page.go_back()
    expect(board.page.locator("dialog")).to_have_count(0)
    assert board.settle().turns() == ["7"]
    board.press("Options").answer("Cancel").moved_by(board.page.go_back)
    assert board.ranks() == "K9974"


def test_the_room_reaches_the_advice_and_the_settlement(board):
    page = board.open(**LAST_TURN).page
    page.get_by_text("Stakes and players").click()
    page.get_by_label("Skill · Next").select_option("3")
    board.settle().submit(**{"balance-me": "100", "balance-previous": "5", "times0": "3"})
    board.submit(factor0="Bottom bonus", **{"shown-next": "3 4 5 666 777 888 999 TT"})
    table = board.sent("analyze")[-1]["table"]
    assert (table["skills"], table["balances"]) == ([None, 3, None], [100, None, 5])
    assert table["shown"] == [None, board.ranks(".seat.next .card"), None]
    expect(board.take_a_turn().page.locator(".settlement b")).to_have_text(["+17", "−12", "−5"])
    expect(board.panel("Multiplier")).to_contain_text("Bottom bonus×3")
    expect(board.panel("Multiplier").locator(".note")).to_contain_text("5")
    fields = board.press("Follow the next game").fields()
    assert (fields["skill-next"], fields["balance-me"]) == ("3", "117")
