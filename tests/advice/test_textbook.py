"""Positions that teach one idea each, with the play that it calls for. They are model-labelled."""

import pytest

from doudizhu_engine import PRESETS, Cards
from doudizhu_engine.advice import SearchOptions, suggest
from tests.search.positions import cards, endgame, snapshot

TWO, WILD = PRESETS["two_player"], PRESETS["wild"]


def two(hand, last=None, **fields):
    return snapshot(hand, last, TWO, robs=1, **fields)  # a handicap of 2


def wild(hand, last=None, **fields):
    return snapshot(hand, last, WILD, wild=Cards.of("9"), **fields)


# The position, the plays that are right, and the idea. Seat 0 is the landlord. In an `endgame` the
# seat sees which cards are still out, but not who holds them.
TEXTBOOK = {
    "go out": (snapshot("JJ", "99", cards_left=[2, 5, 5]), "JJ", "goes_out"),
    "cash the winner first": (endgame(["3R", "4", "9"]), "R", "goes_out_next"),
    "run the winners": (endgame(["3AA2", "4", "5"]), "AA A 2", "sure_win"),
    "rocket before the last card": (endgame(["3BR", "4", "5"]), "BR", "doubles_sure_win"),
    "lead the whole straight": (endgame(["345678K", "9A", "T2"]), "345678", "goes_out_next"),
    "shed the straight on a free lead": (
        endgame(["589TJQ2", "569A", "QQB"]),
        "89TJQ",
        "leads_chain",
    ),
    "feed a last card": (endgame(["TTA", "5K", "8"], 1), "5", "feeds_teammate"),
    "feed a last pair": (endgame(["6679", "449", "3T"], 1), "44", "feeds_pair"),
    "break a pair to feed": (endgame(["6AA2", "33KK", "8"], 1), "3", "feeds_teammate"),
    "break a straight to feed": (endgame(["6789TJ2", "56789K", "7"], 1), "5", "breaks_chain"),
    "bomb to feed": (endgame(["AA", "346666", "T"], 1, "22"), "6666", "wins_lead_to_feed"),
    "joker to feed": (endgame(["K", "346R", "T"], 1, "2"), "R", "wins_lead_to_feed"),
    "block a last card": (endgame(["J", "TQ", "6AA"], 2, "5", 0), "A", "blocks_landlord"),
    "pairs against a last card": (endgame(["J", "TQK", "44779"], 2), "44 77", "blocks_landlord"),
    "the landlord's pairs": (endgame(["35599", "K", "4A"]), "55 99", "blocks_farmer"),
    "singles against a last pair": (endgame(["88", "99", "33A"], 2), "3 A", "avoids_pair"),
    "lead high before the landlord": (
        endgame(["J", "TA", "5JQ"], 2),
        "J Q",
        "blocks_before_landlord",
    ),
    "block before the landlord": (
        snapshot("333456688JJQQK9A2", history=cards("3 -")),
        "J Q K A 2",
        "blocks_before_landlord",
    ),
    "lead low after the landlord": (endgame(["8JK2", "9Q", "TQ"], 1), "9", "leads_low_to_teammate"),
    "do not overtake": (endgame(["8Q", "33TTTJ", "K"], 1, "T", 2), "pass", "yields_to_teammate"),
    "do not bomb a teammate": (
        endgame(["39J", "4", "567777"], 2, "2"),
        "pass",
        "yields_to_teammate",
    ),
    "leave it to a teammate": (endgame(["56", "448", "K"], 1, "5"), "pass", "leaves_to_teammate"),
    "lead low and keep the 2": (endgame(["352", "46K", "79A"]), "3 5", "keeps_way_back"),
    "draw out the joker": (endgame(["38R", "48T2", "5699992"], 2, "J", 0), "2", "draws_out_trump"),
    "lead the best pair": (endgame(["5QQ2", "367Q", "TJBR"]), "QQ", "top_of_type"),
    "follow with a spare card": (
        endgame(["QQR", "69J2", "35TTTT"], 2, "4"),
        "5",
        "follows_with_spare",
    ),
    "split the 2s": (endgame(["5", "3422", "66"], 1, "A"), "2", "splits_trumps"),
    "break a straight to stop the landlord": (
        endgame(["4", "33", "TJQKA"], 2, "K", 0),
        "A",
        "breaks_chain",
    ),
    "split the rocket": (endgame(["34BR", "2A", "5K"], 0, "2"), "B R", "breaks_bomb"),
    "keep the bomb whole": (endgame(["358888", "46K", "79A"]), "3 5", "keeps_bomb"),
    "save the stake": (endgame(["3455557", "A", "2"], 0, "R"), "pass", "saves_stake"),
    "bomb the last chance": (endgame(["66669", "3", "45"], 0, "R", 1), "6666", "goes_out_next"),
    "lead what the landlord passed on": (
        snapshot("446699TTQQKKAA", history=cards("3456789TJQKA - - 3 R - - 55 - -")),
        "44 66 99 TT",
        "leads_passed_type",
    ),
    "reach the handicap": (two("5KKA", "99", seat=1, cards_left=[6, 4]), "KK", "goes_out"),
    "block at the handicap": (two("577R", "6", cards_left=[4, 3]), "R", "blocks_handicap"),
    "fill the straight with a wild": (wild("3467892", cards_left=[7, 3, 3]), "346789", "uses_wild"),
}


@pytest.mark.parametrize("name", TEXTBOOK)
def test_the_advisor_finds_the_play_and_names_the_idea(name):
    position, plays, idea = TEXTBOOK[name]
    best = suggest(position, SearchOptions(time_ms=60_000)).suggestions[0]
    assert str(best.play) in plays.split()
    assert idea in [reason.code for reason in best.reasons]
