from collections import Counter

import pytest

from doudizhu_engine import PRESETS, Game, ImpossibleError, UnreadableError, deal, parse_cards
from doudizhu_engine.notation.reading import NOTATIONS

RULES = PRESETS["four_player"]
ONE_DECK = {n: "A23456789TJQK"[n % 13] for n in range(52)} | {52: "B", 53: "R"}
TWO_DECKS = {n: ONE_DECK[n % 54] for n in range(108)}


@pytest.mark.parametrize(
    ("text", "ranks"),
    [
        ("♠3 ♠3", "33"),
        ("六个8", "888888"),
        ("对大王", "RR"),
        ("大小王", "BR"),
        ("王炸", "BBRR"),
        ("四个王", "BBRR"),
        ("天王炸 BBRR", "BBRR"),
        ("B B R R (rocket)", "BBRR"),
        ("77777炸", "77777"),
        ("顺子 A到5", "345A2"),
        ("连对2到4", "334422"),
        ("AAA222飞机", "AAA222"),
        ("777带对小王", "777BB"),
    ],
)
def test_reads(text, ranks):
    assert str(parse_cards(text, decks=2)) == ranks


@pytest.mark.parametrize(
    ("source", "notation", "error", "cause"),
    [
        ("♠3 ♠3 ♠3", "standard", ImpossibleError, "three times"),
        ("RRR", "standard", ImpossibleError, "more than two decks"),
        ([7, 7, 7], ONE_DECK, ImpossibleError, "three times"),
        ([7, 7], TWO_DECKS, ImpossibleError, "twice"),
        ([53, 53], TWO_DECKS, ImpossibleError, "twice"),
        ("对王", "standard", UnreadableError, "two small jokers or"),
        ("三带一 7773", "standard", UnreadableError, "does not fit"),
    ],
)
def test_refuses(source, notation, error, cause):
    with pytest.raises(error, match=cause):
        parse_cards(source, notation, decks=2)


@pytest.mark.parametrize("notation", [*NOTATIONS, ONE_DECK, TWO_DECKS])
def test_a_deal_is_the_games_in_any_notation(notation):
    dealt, game = deal(5, None, notation, RULES), Game.deal(5, RULES)
    assert tuple(parse_cards(hand, notation, decks=2) for hand in dealt.hands) == game.hands
    assert [*map(len, dealt.hands), len(dealt.bottom)] == [25, 25, 25, 25, 8]
    assert dealt.face_up in dealt.hands[dealt.first_bidder]
    cards = sum(dealt.hands, dealt.bottom)
    assert parse_cards(cards, notation, decks=2) == RULES.shape.deck
    if isinstance(notation, dict):
        assert Counter(cards) == dict.fromkeys(notation, 108 // len(notation))
