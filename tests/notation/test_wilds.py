"""Wild cards with marks, and with what they stand for."""

import pytest

from doudizhu_engine import PRESETS, Cards, UnreadableError, judge
from doudizhu_engine.notation.turns import read_play

SEVEN = Cards.of("7")


def ruled(source):
    turn = read_play(source, wild=SEVEN).turn
    return judge(turn.cards, None, PRESETS["wild"], SEVEN, as_type=turn.type, as_rank=turn.rank)


WRITTEN = {
    ("79", "pair", "9"): "9 7(9)/97（9）/9 7 (9)/7[9] 9/9 7=9/7→9 9/9 7->9/9 7当9/9 7 as 9/"
    "9 7(as 9)/9 7 = 99/97=99/97 as 99/9 7 = 9 9/9 7 (99)/97(9 9)/9 7 = 对9 (pair)/"
    "9 *7/9 7*/9*7/★7 9/9 癞子7/9 7(癞)/9 *7(9)/9 7*(9)/9 癞子/9 *",
    ("7999", "bomb", "9"): "软炸 9997/9997软炸/9 9 9 7炸/癞子炸：9997/999 7(9)/9997 (soft bomb)",
    ("7999", "trio_single", "9"): "9997 = 9997/999 7(3)/999带7当K/9 9 9 7 (三带一)",
    ("789TJ", "straight", "J"): "7(7) 8 9 10 J/789TJ = 789TJ/7 8 9 T J (straight)",
    ("789TJ", "straight", "Q"): "8 9 10 J 7(Q)/8 9 10 J 7 = 8 9 10 J Q/顺子 789TJ",
    ("5667", "trio_single", "6"): "*7 6 6 5/66*75/667(6)带5",
}


@pytest.mark.parametrize("meant", WRITTEN, ids=" ".join)
def test_reads(meant):
    for text in WRITTEN[meant].split("/"):
        play = ruled(text).play
        assert (str(play.cards), play.type, str(play.rank)) == meant, text


def test_a_lists_items_tell_of_their_own_wilds():
    assert str(ruled(["7(7)", "8", "9", "10", "J"]).play.rank) == "J"


@pytest.mark.parametrize("stands_for", ["33333", "789TK", "34567", "6789T", "789TJQ", "B89TJ"])
def test_cards_are_not_valid_as_what_they_cannot_be(stands_for):
    assert ruled({"cards": "789TJ", "stands_for": stands_for}).reason.code == "wrong_reading"


@pytest.mark.parametrize(
    ("source", "cause"),
    [
        ("*6 6", r"its own rank \(7\)"),
        ("9 9=7", "its own rank"),
        ("7=99", "its own rank"),
        ("9 7 癞子", "its own rank"),
        ("9 9(7)", "one more card in brackets"),
        ("999(7)", "one more card in brackets"),
        ("9 7 =", "both sides"),
        ("硬炸 9997", "does not fit"),
        ({"cards": "789TJ", "stands_for": "Q"}, "every card"),
        ({"cards": "789TJ", "stands_for": "789TJ", "rank": "Q"}, "cannot stand for"),
    ],
)
def test_refuses(source, cause):
    with pytest.raises(UnreadableError, match=cause):
        ruled(source)
