import pytest

from doudizhu_engine import PRESETS, Cards
from doudizhu_engine.advice import CALL_REASONS, PLAY_REASONS, SearchOptions, advise_call, suggest
from tests.search.positions import cards, endgame, snapshot

TWO = PRESETS["two_player"]
SEARCHED = {
    "teammate_may_go_out",
    "harder_to_beat",
    "saves_higher_play",
    "likely_to_hold",
    "wins_more",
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
    "fewer_plays": ((snapshot("3557K", "9"), "K"), (snapshot("3557K", "9"), "pass")),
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
        (snapshot("58K", "4", seat=2), "K"),
        (snapshot("58K", "4", seat=1), "K"),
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

STRONG, WEAK = "3456789TJQKA222BR", "33445567889TJJQKA"
CALLS = {
    "only_call": (("chengdu", ["look"], STRONG, "take"), ("chengdu", ["look"], WEAK, "take")),
    "unseen_hand": (("chengdu", [], STRONG, "look"), ("classic", [], STRONG, "3")),
    "likely_win": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "likely_loss": (("classic", [], WEAK, "3"), ("classic", [], STRONG, "3")),
    "redeal": (("classic", ["pass"] * 2, WEAK, "pass"), ("casual", ["pass"] * 2, WEAK, "pass")),
    "holds_bombs": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "holds_wilds": (("two_wilds", [], STRONG, "take", "2"), ("two_wilds", [], STRONG, "take", "3")),
    "strong_trumps": (("classic", [], STRONG, "3"), ("classic", [], WEAK, "3")),
    "weak_trumps": (("classic", [], WEAK, "pass"), ("classic", [], STRONG, "pass")),
    "plays_needed": (("classic", [], WEAK, "pass"), ("chengdu", [], WEAK, "look")),
}


def play_codes(position, move):
    suggestions = suggest(position, SearchOptions(level="instant", top=100)).suggestions
    return next([r.code for r in one.reasons] for one in suggestions if str(one.play) == move)


def call_codes(preset, calls, hand, call, wild=""):
    advice = advise_call(PRESETS[preset], 0, calls, Cards.of(hand), wild=Cards.of(wild))
    suggestions = advice.suggestions
    return next([r.code for r in one.reasons] for one in suggestions if one.call == call)


@pytest.mark.parametrize("code", sorted(PLAY_REASONS.keys() - SEARCHED))
def test_a_plays_reason_appears_only_where_it_holds(code):
    holds, fails = PLAYS[code]
    assert code in play_codes(*holds)
    assert code not in play_codes(*fails)


@pytest.mark.parametrize("code", CALL_REASONS)
def test_a_calls_reason_appears_only_where_it_holds(code):
    holds, fails = CALLS[code]
    assert code in call_codes(*holds)
    assert code not in call_codes(*fails)
