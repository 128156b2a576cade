"""An app's own map as the notation."""

import pytest

from doudizhu_engine import ImpossibleError, UnreadableError, deal, parse_cards
from doudizhu_engine.game.cards import DECK, LETTERS

NUMBERS = {str(n): "A23456789TJQK"[n % 13] for n in range(52)} | {"52": "R", "53": "B"}
SUITED = {f"{s}_{r}": s[0] + r for s in ("spade", "heart", "club", "diamond") for r in LETTERS[:13]}
SUITED |= {"small joker": "B", "big joker": "R"}
LETTERED = dict(zip("34567890JQKA2wW", "3456789TJQKA2BR", strict=True))


@pytest.mark.parametrize(
    ("source", "notation", "ranks"),
    [
        ([0, 13, "26", 39], NUMBERS, "AAAA"),
        ("[0, 13 52]", NUMBERS, "AAR"),
        ([1, 1], {1: 10}, "TT"),
        ("spade_3, big joker", SUITED, "3R"),
        ("3300 wW", LETTERED, "33TTBR"),
        ("过", NUMBERS, ""),
        ([], NUMBERS, ""),
        ("P", {"P": "Q"}, "Q"),
    ],
)
def test_reads(source, notation, ranks):
    assert str(parse_cards(source, notation)) == ranks


@pytest.mark.parametrize(
    ("source", "notation"),
    [([54], NUMBERS), ("54", NUMBERS), ("j", LETTERED), ("112", {"1": "A", "11": "J", "2": "2"})],
)
def test_a_card_that_the_map_lacks_is_not_guessed(source, notation):
    with pytest.raises(UnreadableError, match="not in the notation's map"):
        parse_cards(source, notation)


@pytest.mark.parametrize(("source", "notation"), [([0, 0], NUMBERS), ("club_3 club_3", SUITED)])
def test_one_card_of_a_deck_is_in_one_place(source, notation):
    with pytest.raises(ImpossibleError, match="twice"):
        parse_cards(source, notation)


@pytest.mark.parametrize("card", ["AA", "", "X", 14, "pass"])
def test_a_value_is_one_standard_card(card):
    with pytest.raises(UnreadableError) as refused:
        parse_cards([], {"a/b": card})
    assert refused.value.pointer == "/notation/a~1b"


@pytest.mark.parametrize(("notation", "distinct"), [(NUMBERS, 54), (SUITED, 54), (LETTERED, 15)])
def test_a_deal_is_in_the_apps_cards(notation, distinct):
    dealt = deal(5, notation=notation)
    cards = sum(dealt.hands, dealt.bottom)
    assert (parse_cards(cards, notation), len(set(cards))) == (DECK, distinct)
    assert {type(card) for card in cards} == {int if notation is NUMBERS else str}
    assert parse_cards(dealt.hands[2], notation) == parse_cards(deal(5).hands[2])


@pytest.mark.parametrize(("notation", "key"), [(NUMBERS, "0"), (SUITED, "club_A"), (LETTERED, "A")])
def test_a_deal_needs_the_whole_deck(notation, key):
    with pytest.raises(ImpossibleError, match=r"covers the deck.* A$"):
        deal(5, notation={one: card for one, card in notation.items() if one != key})
