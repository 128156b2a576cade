from dataclasses import replace

import pytest

from doudizhu_engine import PRESETS, Cards, Table, classify, read_table
from doudizhu_engine.advice import PLAY_REASONS, SearchOptions, suggest
from doudizhu_engine.advice.reasons import why_worse
from doudizhu_engine.advice.reasons.wording import reason
from doudizhu_engine.advice.replay import replay
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.limits import NO_SEARCH
from doudizhu_engine.search.turn import assess
from tests.search.positions import cards, endgame, random_game, snapshot

TWO = PRESETS["two_player"]
SEARCHED = {
    "teammate_may_go_out",
    "harder_to_beat",
    "saves_higher_play",
    "likely_to_hold",
    "wins_more",
    "scores_more",
    "lost_anyway",
    "sure_loss",
}


def wild(hand, last=None):
    return snapshot(hand, last, PRESETS["wild"], wild=Cards.of("9"))


# A code; a position and move that must have it; and one like it that must not.
PLAYS = {
    "goes_out": ((snapshot("33"), "33"), (snapshot("33"), "3")),
    "doubles_sure_win": (
        (snapshot("3BR", cards_left=[3, 5, 5]), "BR"),
        (snapshot("3R", cards_left=[2, 1, 1]), "R"),
    ),
    "sure_win": (
        (snapshot("3R", cards_left=[2, 3, 3]), "R"),
        (snapshot("3R", cards_left=[2, 4, 3]), "R"),
    ),
    "starts_run": (
        (endgame(["Q", "34567J2", "KKKK"], 1, "T", 0), "2"),
        (endgame(["R", "34567J2", "KKKK"], 1, "T", 0), "2"),
    ),
    "goes_out_next": ((snapshot("399"), "3"), (snapshot("399"), "9")),
    "feeds_teammate": (
        (snapshot("379K", seat=1, cards_left=[9, 4, 1]), "3"),
        (snapshot("379K", seat=1, cards_left=[9, 4, 2]), "3"),
    ),
    "blocks_landlord": (
        (snapshot("379K", seat=2, cards_left=[1, 9, 4]), "K"),
        (snapshot("379K", seat=2, cards_left=[1, 9, 4]), "7"),
    ),
    "blocks_farmer": (
        (snapshot("3779K", cards_left=[5, 1, 9]), "77"),
        (snapshot("3779K", cards_left=[5, 2, 9]), "77"),
    ),
    "unbeatable": (
        (endgame(["357A", "4689", "TJQK"]), "A"),
        (endgame(["357A", "4689", "TJQ2"]), "A"),
    ),
    "keeps_bomb": ((snapshot("359999K", "4"), "K"), (snapshot("359999K", "T"), "9999")),
    "fewer_plays": ((snapshot("3557K", "4"), "7"), (snapshot("3557K", "9"), "K")),
    "yields_to_teammate": (
        (snapshot("35K", "9", seat=2), "pass"),
        (snapshot("35K", "9", seat=1), "pass"),
    ),
    "keeps_combinations": ((snapshot("345678", "7"), "pass"), (snapshot("34567T", "7"), "pass")),
    "saves_high_cards": ((snapshot("352", "K"), "pass"), (snapshot("35K2", "Q"), "pass")),
    "sheds_lowest": ((snapshot("3579K"), "3"), (snapshot("33579K"), "3")),
    "only_move": ((snapshot("35", "K"), "pass"), (snapshot("35A", "K"), "pass")),
    "nears_handicap": (
        (snapshot("56799", seat=1, rules=TWO, robs=1, cards_left=[9, 5]), "5"),
        (snapshot("5679K", seat=1, rules=TWO, robs=1, cards_left=[9, 5]), "5"),
    ),
    "blocks_handicap": (
        (snapshot("579K", rules=TWO, robs=1, cards_left=[4, 3]), "K"),
        (snapshot("579K", rules=TWO, robs=0, cards_left=[4, 3]), "K"),
    ),
    "feeds_pair": (
        (snapshot("44799K", seat=1, cards_left=[9, 6, 2]), "44"),
        (snapshot("44799K", seat=1, cards_left=[9, 6, 2]), "99"),
    ),
    "wins_lead_to_feed": (
        (snapshot("357777", "2", seat=1, cards_left=[9, 6, 1]), "7777"),
        (snapshot("357777", "2", seat=1, cards_left=[9, 6, 3]), "7777"),
    ),
    "avoids_pair": (
        (snapshot("3779K", cards_left=[5, 2, 9]), "3"),
        (snapshot("3779K", cards_left=[5, 2, 9]), "77"),
    ),
    "stops_opponent": (
        (snapshot("35K", "9", seat=1, cards_left=[3, 3, 9]), "K"),
        (snapshot("35K", "9", seat=1, cards_left=[9, 3, 9]), "K"),
    ),
    "blocks_before_landlord": (
        (snapshot("358JK", "4", seat=2), "K"),
        (snapshot("358JK", "4", seat=1), "K"),
    ),
    "overtakes_to_block": (
        (snapshot("35577K", "4", seat=2), "7"),
        (snapshot("35577K", "4", seat=2, last_seat=0), "7"),
    ),
    "overtakes_to_run": (
        (snapshot("558A", "4", seat=1, last_seat=2), "A"),
        (snapshot("3558JA", "4", seat=1, last_seat=2), "A"),
    ),
    "overtakes_for_lead": (
        (snapshot("3558J2", "4", seat=1, last_seat=2), "2"),
        (snapshot("3558J2", "4", seat=1, last_seat=2), "8"),
    ),
    "leads_low_to_teammate": ((snapshot("58K", seat=1), "5"), (snapshot("58K", seat=2), "5")),
    "top_of_type": ((snapshot("3522"), "22"), (snapshot("35AA"), "AA")),
    "draws_out_trump": ((snapshot("352"), "2"), (snapshot("35K"), "K")),
    "keeps_way_back": ((snapshot("3572"), "3"), (snapshot("357K"), "3")),
    "leads_passed_type": (
        (snapshot("3456699TJJQKKAA22B", history=cards("44 - -")), "66"),
        (snapshot("3456699TJJQKKAA22B", history=cards("44 - -")), "3"),
    ),
    "returns_teammates_type": (
        (snapshot("3556899TJQQKK22", history=cards("3 R - - 44 AA - -")), "55"),
        (snapshot("3556899TJQQKK22", history=cards("3 R - - 44 AA - -")), "3"),
    ),
    "leads_chain": ((snapshot("3456799K"), "34567"), (snapshot("3456799K"), "99")),
    "carries_low_cards": ((snapshot("3999KA"), "3999"), (snapshot("3999KA"), "999K")),
    "follows_with_spare": ((snapshot("3558K", "4"), "8"), (snapshot("3558K", "4"), "5")),
    "denies_free_lead": (
        (snapshot("355", "4", seat=2, last_seat=0), "5"),
        (snapshot("355", "4", seat=1, last_seat=0), "5"),
    ),
    "breaks_bomb": ((snapshot("34555567"), "34567"), (snapshot("35555"), "5")),
    "breaks_chain": (
        (endgame(["4", "33", "TJQKA"], 2, "K", 0), "A"),
        (snapshot("3789TJ"), "J"),
    ),
    "splits_trumps": ((snapshot("3522", "K"), "2"), (snapshot("352", "K"), "2")),
    "raises_stake": (
        (snapshot("35555AAAA2BR", "2", cards_left=[12, 17, 16]), "5555"),
        (snapshot("3455557", "2", cards_left=[7, 1, 1]), "5555"),
    ),
    "saves_stake": (
        (snapshot("3455557", "2", cards_left=[7, 1, 1]), "pass"),
        (snapshot("345557", "2", cards_left=[6, 1, 1]), "pass"),
    ),
    "uses_wild": ((wild("3457K9"), "34579"), (wild("34567K9"), "34567")),
    "keeps_wilds": ((wild("359JJK", "TT"), "JJ"), (wild("35JJKK", "TT"), "JJ")),
    "saves_wilds": ((wild("359K", "TT"), "pass"), (wild("359KK", "TT"), "pass")),
    "leaves_to_teammate": (
        (snapshot("35K", "9", seat=1), "pass"),
        (snapshot("35K", "9", seat=2, last_seat=0), "pass"),
    ),
    "plays_left": ((snapshot("3579K"), "7"), (snapshot("3579K"), "3")),
}


def play_codes(position, move):
    suggestions = suggest(position, SearchOptions(level="instant", top=100)).suggestions
    return next([r.code for r in one.reasons] for one in suggestions if str(one.play) == move)


@pytest.mark.parametrize("code", sorted(PLAY_REASONS.keys() - SEARCHED))
def test_a_plays_reason_appears_only_where_it_holds(code):
    holds, fails = PLAYS[code]
    assert code in play_codes(*holds)
    assert code not in play_codes(*fails)


def reasons_of(position, move, **options):
    found = suggest(position, SearchOptions(top=100, time_ms=1e6, **options)).suggestions
    return next(one.reasons for one in found if str(one.play) == move)


def test_a_chained_bomb_is_kept_and_broken_as_one():
    chains = replace(PRESETS["classic"], chain_bombs="above_rocket")
    at = snapshot("355556666K2", "9", chains)
    said = {one.code: one for one in reasons_of(at, "K", level="instant")}
    assert said["keeps_bomb"].values == {"kept": "55556666"}
    assert "bomb 5-5-5-5-6-6-6-6" in said["keeps_bomb"].text.en
    view = read_view(at, at.hand, True)
    with lease(chains, 0, NO_DEADLINE) as scratch:
        found = assess(scratch, view, NO_SEARCH)
        made, better = (found.place_of(classify(Cards.of(cards))) for cards in ("5555", "K"))
        faults = {one.code: one.values for one in why_worse(scratch, found, made, better)}
    assert faults["wrecks_bomb"] == {"broken": "55556666"}


@pytest.mark.parametrize(
    ("code", "balances", "said"),
    [
        ("raises_stake", [1, None, None], True),
        ("raises_stake", [None, 1, 1], False),
        ("saves_stake", [None, 1, 1], True),
        ("saves_stake", [2, None, None], False),
    ],
)
def test_the_stake_is_a_reason_only_if_more_can_be_won_or_lost(code, balances, said):
    at, move = PLAYS[code][0]
    limited = replace(at, stakes=replace(at.stakes, balances=tuple(balances)))
    assert (code in play_codes(limited, move)) == said


@pytest.mark.parametrize(
    ("balances", "multiples"), [((None, 1, 1), []), ((None, 1, 2), [1.5]), ((1, 9, 9), [2])]
)
def test_a_sure_win_is_multiplied_only_as_far_as_the_others_can_pay(balances, multiples):
    at = endgame(["3BR", "4", "5"], balances=balances)
    said = reasons_of(at, "BR", level="instant")
    assert [one.values["multiple"] for one in said if one.code == "doubles_sure_win"] == multiples


def test_a_lost_game_saves_nothing_for_later():
    lost = endgame(["342", "A", "R"], 0, "K", 2)
    assert [one.code for one in reasons_of(lost, "pass")] == ["lost_anyway"]
    avoidable = endgame(["32", "A", "K"], 0, "Q", 2)
    assert [one.code for one in reasons_of(avoidable, "pass")] == ["sure_loss"]


def test_a_higher_chance_is_a_reason_only_beyond_the_margins_that_are_shown():
    said = 0
    for seed in range(3):
        hands, _, history = random_game(seed)
        for turn in replay(hands, read_table(Table(history=history)))[-24:]:
            best, *others = suggest(turn.position, SearchOptions(time_ms=1e6)).suggestions
            if "wins_more" in [one.code for one in best.reasons]:
                gap = best.win_probability - others[0].win_probability
                assert gap > best.margin + others[0].margin - 0.0002
                said += 1
    assert said


@pytest.mark.parametrize(
    ("cards", "en", "zh"),
    [
        ("T", "the 10", "单 10"),
        ("2", "the 2", "单 2"),
        ("B", "the small joker", "小王"),
        ("55", "the pair of 5s", "对 5"),
        ("AAA8", "the trio of aces with an 8", "三个 A 带单 8"),
        ("TTTR", "the trio of 10s with the big joker", "三个 10 带大王"),
        ("TJQKA", "the straight 10-J-Q-K-A", "顺子 10-J-Q-K-A"),
        ("3334446K", "the plane 3-3-3-4-4-4 with a 6 and a king", "飞机 3-3-3-4-4-4 带单 6 和单 K"),
        ("QQQQ33", "the four queens with a pair of 3s", "四个 Q 带对 3"),
        ("TTTT", "the bomb 10-10-10-10", "炸弹 10-10-10-10"),
        ("BR", "the rocket", "王炸"),
        ("9K", "the pair of kings (using a wild)", "对 K（用癞子）"),
        ("7799", "the bomb 7-7-7-7 (using 2 wilds)", "炸弹 7-7-7-7（用癞子）"),
    ],
)
def test_cards_are_named_as_a_player_would(cards, en, zh):
    play = classify(Cards.of(cards), PRESETS["wild"], Cards.of("9"))
    named = reason("code", "Plays {play}", "出 {play}", play=play)
    assert (named.text.en, named.text.zh) == (f"Plays {en}", f"出{zh}")
    assert Cards.of(named.values["play"]) == Cards.of(cards)
    assert named.values.get("play_stands_for") == play.stands_for


def test_a_farmer_is_named_by_its_place_and_given_by_its_seat():
    for seat, words in ((1, "the farmer after you"), (2, "the farmer before you")):
        left = [4, 9, 9]
        left[seat] = 3
        at = snapshot("357K", "9", last_seat=seat, cards_left=left)
        (stops,) = (r for r in reasons_of(at, "K", level="instant") if r.code == "stops_opponent")
        assert words in stops.text.en
        assert stops.values == {"opponents": [seat], "count": 3}
