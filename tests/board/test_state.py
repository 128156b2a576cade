"""What is in force, and what is at stake, can be read off the page."""

import json

import pytest
from playwright.sync_api import expect

from tests.board.positions import BIDDING, FINISHED, POSITION

VERDICTS = ["forced", "best", "good", "inaccuracy", "mistake", "blunder"]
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
    board.open(**BIDDING, rules="chengdu", calls="look.take.double.pass")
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
    expect(board.page.locator(".turn").nth(3).locator(".card i")).to_have_text(["B", "R"])
