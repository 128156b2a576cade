import pytest

from doudizhu_engine import PRESETS, Cards, legal_plays
from doudizhu_engine.advice import CALL_REASONS, PLAY_REASONS, SearchOptions, advise_call, suggest
from tests.search.positions import endgame, snapshot, turns_of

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


@pytest.mark.parametrize("code", PLAY_REASONS)
def test_a_plays_reason_appears_only_where_it_holds(code):
    holds, fails = PLAYS[code]
    assert code in play_codes(*holds)
    assert code not in play_codes(*fails)


@pytest.mark.parametrize("code", CALL_REASONS)
def test_a_calls_reason_appears_only_where_it_holds(code):
    holds, fails = CALLS[code]
    assert code in call_codes(*holds)
    assert code not in call_codes(*fails)


def test_reasons_in_real_games_are_published_and_true_of_the_real_hands():
    unbeatable = 0
    for seed in range(8):
        for position, hands in turns_of(seed):
            for one in suggest(position, SearchOptions(level="instant")).suggestions:
                codes = {reason.code for reason in one.reasons}
                assert codes <= PLAY_REASONS.keys()
                assert all(reason.text.en != reason.text.zh for reason in one.reasons)
                if "unbeatable" in codes:
                    unbeatable += 1
                    enemies = [
                        seat for seat in range(3) if not position.teammates(seat, position.seat)
                    ]
                    assert not any(legal_plays(hands[seat], one.play) for seat in enemies)
    assert unbeatable > 10
