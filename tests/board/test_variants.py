"""Wild cards, two players and the rooms' options."""

import json

from playwright.sync_api import expect

from doudizhu_engine import PRESETS, deal

WILD = {"rules": "wild", "wild": "7"}


def first_to_bid(preset):
    rules = PRESETS[preset]
    seed = next(seed for seed in range(1, 99) if deal(seed, rules=rules).first_bidder == 0)
    return {"tab": "play", "rules": preset, "seed": seed}, deal(seed, rules=rules)


def pick(board, ranks):
    for rank in ranks:
        card = board.page.locator(f".hand [data-rank='{rank}'][aria-pressed=false]").first
        card.click(position={"x": 10, "y": 20})


def test_every_preset_opens_in_every_tab(board):
    board.open()
    assert board.page.locator("header option").evaluate_all(
        "all => all.map((one) => one.value)"
    ) == [*PRESETS]
    for tab, shown in (("Analyse", ".estimate"), ("Puzzle", ".verdict .primary")):
        board.page.get_by_role("navigation").get_by_text(tab).click()
        for preset in ("happy", "two_wilds", "wild", "two_player", "classic"):
            board.settle().moved_by(lambda preset=preset: board.choose_preset(preset))
            assert board.page.locator(shown).count(), (tab, preset, board.alert.all_inner_texts())


def test_a_selection_with_several_readings_asks_which_is_meant(board):
    page = board.open(**WILD, hand="3 7 8 9 10 J K", next=9, previous=9).page
    assert board.ranks() == "7KJT983"
    assert board.ranks(".hand [data-wild]") == "7"
    pick(board, "789TJ")
    expect(page.locator(".readings button")).to_have_text(
        ["straight (7 8 9 10 J)", "straight (8 9 10 J Q)"]
    )
    expect(board.button("Play cards")).to_be_disabled()
    board.press("straight (7 8 9 10 J)")
    board.moved_by(lambda: board.keys("Enter"))
    assert board.sent("score")[0]["table"]["last_play"] == {
        "cards": "789TJ",
        "type": "straight",
        "rank": "J",
    }
    page.reload()
    assert board.settle().ranks() == "K3"


def test_only_the_readings_that_beat_the_table_are_offered(board):
    board.open(**WILD, hand="3 999 7", last="KKK4")
    pick(board, "9997")
    expect(board.status).to_have_text("bomb (9 9 9 9)")
    expect(board.page.locator(".readings button")).to_have_count(0)


def test_the_reading_of_a_play_to_beat_can_be_chosen(board):
    board.open(**WILD, hand="3 8 9 10 J Q", last="789TJ")
    expect(board.button("Can't beat")).to_be_visible()
    expect(board.press("straight (7 8 9 10 J)").button("Don't play")).to_be_visible()
    board.open(**WILD, tab="puzzle", hand0="89TJQ", hand1="3", last="789TJ")
    expect(board.page.locator(".verdict h2")).to_contain_text("loses")
    expect(board.press("straight (7 8 9 10 J)").page.locator(".verdict h2")).to_contain_text(
        "can force"
    )


def test_an_earlier_soft_bomb_is_paid_as_one(board):
    board.open(**WILD, hand="34 9997", next=9, previous=9, turns="9997*bomb*9.-.-")
    expect(board.panel("Multiplier")).to_contain_text("Soft bombs×2Shared multiplier×2")
    expect(board.panel("Card counter")).to_contain_text("bombs: 3, 4, 5, 6, 8, 9, 10, J,")


def test_the_second_wild_rank_is_kept_from_the_bidders(board):
    link, dealt = first_to_bid("two_wilds")
    first, second = (str(rank).replace("T", "10") for rank in dealt.wild)
    board.open(**link).press("Copy as curl")
    expect(board.page.locator(".chip.wild")).to_have_text(f"Wild: {first}")
    expect(board.page.locator("pre")).to_contain_text(f'"wild":"{dealt.wild[0]}"')
    board.open(**link, calls="take.pass.pass").take_a_turn()
    expect(board.page.locator(".chip.wild")).to_have_text(f"Wild: {first}, {second}")


def test_two_players_play_to_the_handicap(board):
    board.open(**first_to_bid("two_player")[0], calls="take.rob.rob.pass").take_a_turn()
    expect(board.page.locator(".seat")).to_contain_text(["Opponent"])
    expect(board.page.locator(".chips")).to_have_text("The farmer wins at 3 cards")
    expect(board.page.locator(".counter div")).to_have_count(13)
    board.open(rules="two_player", hand="5 9 K", seat=1, next=6, robs=1).take_a_turn()
    expect(board.page.locator(".settlement")).to_contain_text("handicap of 2 cards")
    board.open(rules="two_player", tab="puzzle", hand0="5 9", hand1="6 7", seat=1, turns="6")
    expect(board.page.locator(".verdict h2")).to_have_text(
        "Seat 1 is down to 1 card: the farmer wins"
    )


def test_a_trusted_odd_play_keeps_its_place_in_the_review(board):
    history = "34 / pass / pass / 55566678 / pass / pass"
    board.open(hand="3456789TJQ", history=history, options='{"trust_history":true}').take_a_turn()
    expect(board.page.locator(".turn")).to_have_count(7)
    assert board.ranks(".rows li:nth-child(4) .turn > .play .card") == "55566678"


def test_super_doubling_counts_at_once(board):
    board.open(**first_to_bid("happy")[0], calls="take.pass.pass.double.pass")
    expect(board.page.locator(".chip")).to_have_text("Base 1 · ×2 / ×1")
    expect(board.press("Super double").page.locator(".chip")).to_have_text("Base 1 · ×8 / ×4")
    board.open(rules="happy", hand="345", double0=2, double2=4)
    expect(board.panel("Multiplier")).to_contain_text("You win / lose+10 / −10")


def test_the_dialog_has_every_option_and_keeps_only_the_changes(board, client):
    dialog = board.open(hand="345").press("Options").page.get_by_role("dialog")
    names = dialog.locator(".groups [name]").evaluate_all("all => all.map((one) => one.name)")
    classic = client.get("/v1/rules").json["presets"]["classic"]
    factors = {f"multipliers.{name}" for name in classic.pop("multipliers")}
    assert set(names) == {*classic, *factors}
    dialog.get_by_label("Rocket ×").fill("8")
    dialog.get_by_label("Kickers may share a rank").select_option("Only in a plane")
    assert json.loads(board.moved_by(board.button("Apply").click).fields()["options"]) == {
        "kickers_may_repeat": ["plane_singles"],
        "multipliers": {"rocket": 8},
    }
    expect(board.page.get_by_label("Options in force")).to_contain_text("Rocket ×: 8")
