"""Wild cards, two players and the rooms' options."""

import json

from playwright.sync_api import expect

from doudizhu_engine import PRESETS, deal
from tests.board.positions import FARMER

WILD = {"rules": "wild", "wild": "7"}


def first_to_bid(preset):
    rules = PRESETS[preset]
    seed = next(seed for seed in range(1, 99) if deal(seed, rules=rules).first_bidder == 0)
    return {"tab": "play", "rules": preset, "seed": seed}, deal(seed, rules=rules)


def test_every_preset_opens_in_every_tab(board):
    board.open()
    assert board.page.locator("header option").evaluate_all(
        "all => all.map((one) => one.value)"
    ) == [*PRESETS]
    for tab, shown in (("Analyse", ".estimate"), ("Puzzle", ".verdict .primary")):
        board.page.get_by_role("navigation").get_by_text(tab).click()
        for preset in ("two_wilds", "two_player", *["shanghai"] * (tab == "Analyse"), "classic"):
            board.settle().moved_by(lambda preset=preset: board.choose_preset(preset))
            assert board.page.locator(shown).count(), (tab, preset, board.alert.all_inner_texts())


def test_four_players_have_an_example_and_no_puzzle(board):
    expect(board.open(rules="shanghai").status).to_contain_text("Beat the single")
    expect(board.press("Puzzle").page.locator("#form")).to_contain_text("two or three players")
    expect(board.press("Classic rules").page.locator(".verdict h2")).to_contain_text("wins")


def test_a_selection_with_several_readings_asks_which_is_meant(board):
    page = board.open(**WILD, hand="3 7 8 9 10 J K", next=9, previous=9).page
    assert board.ranks() == "7KJT983"
    assert board.ranks(".hand [data-wild]") == "7"
    board.pick("789TJ")
    expect(page.locator(".readings button")).to_have_text(
        ["straight (7 8 9 10 J)", "straight (8 9 10 J Q)"]
    )
    expect(board.button("Play cards")).to_be_disabled()
    board.press("straight (7 8 9 10 J)")
    board.moved_by(lambda: board.keys("Enter"))
    assert board.fields()["as"] == "789TJ*straight*J"
    page.reload()
    assert board.settle().ranks(".held .card") == "K3"


def test_only_the_readings_that_beat_the_table_are_offered(board):
    board.open(**WILD, hand="3 999 7", last="KKK4")
    board.pick("9997")
    expect(board.status).to_have_text("bomb (9 9 9 9)")
    expect(board.page.locator(".readings button")).to_have_count(0)


def test_the_reading_of_a_play_to_beat_can_be_chosen(board):
    board.open(**WILD, hand="3 8 9 10 J Q", last="789TJ")
    expect(board.button("Can't beat")).to_be_visible()
    expect(board.press("straight (7 8 9 10 J)").button("Don't play")).to_be_visible()
    board.open(**WILD, tab="puzzle", hand0="89TJQ", hand1="3", last="789TJ")
    expect(board.page.locator(".verdict h2")).to_contain_text("loses")
    expect(board.press("straight (7 8 9 10 J)").page.locator(".verdict h2")).to_contain_text(
        "wins in 1 play"
    )


def test_a_chosen_reading_outlasts_every_later_edit(board):
    board.open(**WILD, **FARMER, history="QQQ7").press("trio with a single (7 Q Q Q)")
    board.submit(history="3 / pass / pass / 7QQQ / pass / pass / 2")
    expect(board.page.locator(".chip").first).to_have_text("Base 1 · ×1")
    board.enter("", "").press("Undo")
    expect(board.page.locator(".chip").first).to_have_text("Base 1 · ×1")
    board.open(**WILD, tab="puzzle", hand0="3 JJJ 4", hand1="5 6", last="7799")
    board.press("trio with a single (7 9 9 9)").submit(hand1="5 8")
    expect(board.page.locator(".verdict h2")).to_contain_text("wins in")


def test_another_seats_reading_is_asked_for_or_taken_from_its_name(board):
    board.open(**WILD, **FARMER).pick("QQQ7").press("trio with a single (7 Q Q Q)")
    board.moved_by(lambda: board.keys("Enter"))
    expect(board.button("Don't play")).to_be_visible()
    board.open(**WILD, **FARMER, history="地主：三带一 QQQ7").enter("KKK3")
    assert board.fields()["as"] == "7QQQ*trio_single*Q"


def test_chained_bombs_in_a_room_that_does_not_shuffle(board):
    room = {"rules": "no_shuffle", "options": '{"chain_bombs":"above_rocket"}'}
    board.open(**room, way="history", seat=2, hand="3333 4444 5555 6666 K").pick("77778888")
    expect(board.status).to_contain_text("chain")
    board.moved_by(lambda: board.keys("Enter"))
    expect(board.panel("Multiplier")).to_contain_text("Chained bombs×4")
    expect(board.enter("").panel("The other hands")).to_contain_text("9-10")


def test_an_earlier_soft_bomb_is_paid_as_one(board):
    board.open(**WILD, hand="34 9997", next=9, previous=9, turns="9997 / pass / pass")
    expect(board.panel("Multiplier")).to_contain_text("Soft bombs×2Shared multiplier×2")
    assert (board.unseen()["9"], board.unseen()["7"]) == (1, 3)


def test_the_second_wild_rank_is_kept_from_the_bidders(board):
    link, dealt = first_to_bid("two_wilds")
    first, second = (str(rank).replace("T", "10") for rank in dealt.wild)
    board.open(**link).press("Copy as curl")
    expect(board.page.locator(".chip.wild")).to_have_text(f"Wild: {first}")
    expect(board.page.locator("pre")).to_contain_text(f'"wild":"{dealt.wild[0]}"')
    board.open(**link, calls="take pass pass").take_a_turn()
    expect(board.page.locator(".chip.wild")).to_have_text(f"Wild: {first}, {second}")


def test_two_players_play_to_the_handicap(board):
    board.open(**first_to_bid("two_player")[0], calls="take rob rob pass").take_a_turn()
    expect(board.page.locator(".seat")).to_contain_text(["Opponent"])
    expect(board.page.locator(".chips")).to_have_text("The farmer wins at 3 cards")
    expect(board.page.locator(".counter div")).to_have_count(13)
    board.open(rules="two_player", hand="5 9 K", seat=1, next=6, robs=1).take_a_turn()
    expect(board.page.locator(".settlement")).to_contain_text("handicap of 2 cards")
    board.open(rules="two_player", tab="puzzle", hand0="5 9", hand1="6 7", seat=1, turns="6")
    expect(board.page.locator(".verdict h2")).to_have_text(
        "Seat 1 is down to 1 card: the farmer wins"
    )


def test_four_players_fit_a_phone_and_are_settled_and_reviewed(phone):
    hand = "3333333 44444444 55555555 66666666 RR"
    phone.open(rules="four_player", way="history", hand=hand)
    expect(phone.page.locator(".seat b")).to_contain_text(["Previous", "Opposite", "Next"])
    expect(phone.page.locator(".hand .card")).to_have_count(33)
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375
    assert [phone.unseen()[rank] for rank in "347BR"] == [1, 0, 8, 2, 0]
    phone.submit(history="RR / pass / 7777 / pass").enter("3333333", "", "", "")
    assert phone.turns("history")[2] == "7777"
    phone.submit(history="地主：RR\n对家：7777\n地主：3333333\n地主：44444444\n地主：55555555")
    phone.enter("", "", "", "66666666")
    expect(phone.page.locator(".settlement b")).to_have_text(["+48", "−16", "−16", "−16"])
    turns = phone.last_reply("review")["turns"]
    assert [turn["seat"] for turn in turns] == [at % 4 for at in range(17)]
    assert {turn["seat"] for turn in turns if turn["verdict"]} == {0}
    expect(phone.page.locator(".turn")).to_have_count(len(turns))
    assert phone.page.evaluate("document.documentElement.scrollWidth") == 375


def test_a_shanghai_farmer_is_held_to_its_bombs_and_not_asked_for_the_bottom(board):
    link = {"rules": "shanghai", "way": "calls", "calls": "1 3"}
    expect(board.open(**link, hand="3333 4444 55555 666666 777777").status).to_contain_text("lead")
    board.submit(history="A2345 / pass / pass / 3333 / pass / pass / pass").pick("4444")
    expect(board.status).to_have_attribute("data-tone", "wrong")
    board.open(
        rules="shanghai", seat=1, hand="3333 4444 5", last="9", next=9, opposite=9, previous=9
    )
    board.enter("3333", "", "", "").pick("4444")
    expect(board.status).to_have_attribute("data-tone", "wrong")


def test_a_trusted_odd_play_keeps_its_place_in_the_review(board):
    history = "34 / pass / pass / 55566678 / pass / pass"
    trusting = {"way": "history", "options": '{"trust_history":true}'}
    board.open(**trusting, hand="3456789TJQ", history=history).take_a_turn()
    expect(board.page.locator(".turn")).to_have_count(7)
    assert board.ranks(".rows li:nth-child(4) .turn > .play .card") == "55566678"


def test_super_doubling_counts_at_once(board):
    board.open(**first_to_bid("happy")[0], calls="take pass pass double pass")
    expect(board.page.locator(".chip")).to_have_text("Base 1 · ×2 / ×1")
    expect(board.press("Super double").page.locator(".chip")).to_have_text("Base 1 · ×8 / ×4")
    board.open(rules="happy", hand="345", double0=2, double2=4)
    expect(board.panel("Multiplier")).to_contain_text("You win / lose+10 / −10")


def test_the_dialog_has_every_option_and_keeps_only_the_changes(board, client):
    dialog, names = board.page.get_by_role("dialog"), []
    for preset in ("two_player", "shanghai", "classic"):
        board.open(rules=preset, way="calls").press("Options")
        names += dialog.locator(".groups [name]").evaluate_all("all => all.map((one) => one.name)")
        assert "options" not in board.answer("Apply").fields()
    board.press("Options")
    classic = client.get("/v1/rules").json["presets"]["classic"]
    factors = {f"multipliers.{name}" for name in classic.pop("multipliers")}
    assert set(names) == {*classic, *factors} - {"players"}
    dialog.get_by_label("Rocket ×").fill("8")
    dialog.get_by_label("Chained bombs ×").fill("8:6 12:18")
    dialog.get_by_label("Kickers may share a rank").select_option("Only in a plane")
    assert json.loads(board.moved_by(board.button("Apply").click).fields()["options"]) == {
        "kickers_may_repeat": ["plane_singles"],
        "multipliers": {"rocket": 8, "chain_bomb": {"8": 6, "12": 18}},
    }
    expect(board.page.get_by_label("Options in force")).to_contain_text("Rocket ×: 8")
