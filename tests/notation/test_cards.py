from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from doudizhu_engine import (
    Cards,
    DoudizhuError,
    ImpossibleError,
    UnreadableError,
    deal,
    parse_cards,
)
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.notation.reading import NOTATIONS, read_cards, write_deck


@pytest.mark.parametrize(
    ("source", "notation", "ranks"),
    [
        ("rb2akqjt9", "standard", "9TJQKA2BR"),
        ("101010+4", "standard", "4TTT"),
        ("\ufeff3\t4\r\n5\u30006\u00a07", "standard", "34567"),
        ("３，４、１０＋ｊＱ", "standard", "34TJQ"),
        ("♠️3♥️3 ♢3 3♣︎ ❤️4", "standard", "33334"),
        ("3s3hD3C3br", "standard", "3333BR"),
        ("♠345", "standard", "345"),
        ("红桃3 黑桃10 方块A", "standard", "3TA"),
        ("勾圈尖 王炸", "standard", "JQABR"),
        ("BJ", "standard", "JB"),
        ([3, "10", 2, "小王", " k "], "standard", "3TK2B"),
        ("3txD", "douzero", "3TBR"),
        ([3, 10, 11, 14, 17, 20, "30"], "douzero", "3TJA2BR"),
        ("14 17 20", "douzero", "A2B"),
        (["SA", "HT", "BJ", "rj"], "rlcard", "TABR"),
        ("33TBR", "rlcard", "33TBR"),
        ([0, 3, 4, 51, 52, 53], "botzone", "3342BR"),
        ("0, 1, 53", "botzone", "33R"),
        ("[0|1]。", "botzone", "33"),
        ([3, 14, 15, "16", 17], "ranks", "3A2BR"),
        ("[15, 15, 11]", "ranks", "J22"),
        ([0, 13, 26, 39, 12, 52, 53], "openspiel", "33332BR"),
        ("0 13 26", "openspiel", "333"),
        (["26", "39"], "openspiel", "33"),
        ("33", "openspiel", "33"),
        ("333444-56", "openspiel", "33344456"),
        ("KKKAAA-2(BWJ)", "openspiel", "KKKAAA2B"),
        ("333444-5X", "douzero", "3334445B"),
        ("0 1 (pair)", "botzone", "33"),
        ("X D (王炸)", "douzero", "BR"),
        (["SJ", "CJ"], "standard", "JJ"),
        (["H3", "SJ", "BJ"], "rlcard", "3JB"),
        (7, "standard", "7"),
        (53, "botzone", "R"),
        ("3332(BWJ)(CJ)", "openspiel", "3332BR"),
        ("C3 CJ (CJ)", "openspiel", "3JR"),
        *((word, "standard", "") for word in ("pass", " PASS ", "", [], ["Pass"], "不出", "过")),
        ("pass", "botzone", ""),
    ],
)
def test_reads(source, notation, ranks):
    assert str(parse_cards(source, notation)) == ranks


@pytest.mark.parametrize(
    ("source", "notation", "advice"),
    [
        ("X", "standard", "douzero"),
        ("3 D", "standard", "douzero"),
        ("333D", "standard", "douzero"),
        (["BJ"], "standard", "rlcard"),
        ("3 BJ RJ", "standard", "rlcard"),
        ([11], "standard", "ranks if 11 to 14 are J to A"),
        (["33"], "standard", "own map"),
        ("3 12 13", "standard", "douzero"),
        ("3 ♠", "standard", "3456789TJQKA2BR"),
        (["3", ""], "standard", "3456789TJQKA2BR"),
        ("BR", "douzero", "XD"),
        ([33], "douzero", "XD"),
        ([2], "douzero", "17"),
        ([54], "botzone", "0 to 53"),
        ("K", "botzone", "0 to 53"),
        ([-3], "standard", "own map"),
        ([0], "standard", "own map"),
        ("(BWJ)(CJ)", "standard", "openspiel"),
        ([2], "ranks", "15 for the 2"),
        ("3-7", "ranks", "15 for the 2"),
        ([54], "openspiel", "0 to 53"),
        ("BR", "openspiel", "BWJ"),
        ("3-7", "openspiel", "BWJ"),
        (["SJ", "BJ"], "rlcard", "a joker or a jack"),
        ("3 4 5 6 7", "openspiel", "numbers or their ranks"),
        ("33", "poker", "not a map or one of standard"),
    ],
)
def test_refuses_and_says_what_to_change(source, notation, advice):
    with pytest.raises(UnreadableError, match=advice):
        parse_cards(source, notation)


@pytest.mark.parametrize(
    ("source", "notation", "message"),
    [
        ("♠3 3s", "standard", "twice"),
        ([7, 7], "botzone", "twice"),
        ("3" * 17, "standard", "17 3s"),
        ("R 王炸", "standard", "two big jokers"),
    ],
)
def test_refuses_more_than_a_deck_holds(source, notation, message):
    with pytest.raises(ImpossibleError, match=message):
        parse_cards(source, notation)


@pytest.mark.parametrize(
    ("source", "offered"),
    [
        ([0, 13, 26, 39], []),
        ("[0, 13, 26, 39]", []),
        ([14, 1], []),
        ([3, 15, 16], ["ranks"]),
        ([17, 20, 30], ["douzero"]),
        ("11 17", ["douzero", "ranks"]),
        ("33XD", ["douzero"]),
        ("XB", []),
        ("3s 4h X", []),
    ],
)
def test_an_error_offers_only_a_notation_that_fits_every_card(source, offered):
    with pytest.raises(UnreadableError) as refused:
        parse_cards(source)
    for sentence in (refused.value.text.en, refused.value.text.zh):
        assert [name for name in NOTATIONS[1:] if name in sentence] == offered


def test_keeps_the_callers_spelling():
    tokens = [card.token for card in read_cards("♥️j，１０ 3s 王炸").each]
    assert tokens == ["♥️j", "１０", "3s", "小王", "大王"]


@pytest.mark.parametrize("notation", NOTATIONS)
def test_order_and_suits_never_matter(notation):
    random, ranks, deck = Random(1), list(DECK), write_deck(DECK, notation)
    for _ in range(200):
        numbers = random.sample(range(54), random.randint(1, 20))
        tokens = [deck[number] for number in numbers]
        expected = Cards.of([ranks[number] for number in numbers])
        assert parse_cards(tokens, notation) == expected
        if notation != "openspiel":  # whose text is in letters
            assert parse_cards(" ".join(map(str, tokens)), notation) == expected


PIECES = [
    *"0123456789TJQKAtjaBRXDSHCs♠♥\ufe0f ,+、３小大王炸勾ßİ²\ud800对三十个带到-~()。:",
    *("顺子", "飞机", "三带一", "red joker", "(CJ)", "(BWJ)", "火箭", "pass", "🃏", "癞子", " as "),
    *"*=→当",
]
WORDS = st.lists(st.sampled_from(PIECES), max_size=7).map("".join)
WILDS = st.sampled_from(["", "7", "3T"]).map(Cards.of)


@settings(max_examples=600, derandomize=True, deadline=None, database=None)
@given(
    WORDS | st.text() | st.lists(WORDS | st.integers(), max_size=4),
    st.sampled_from(NOTATIONS),
    WILDS,
)
def test_anything_is_refused_cleanly_or_reads_back(source, notation, wild):
    try:
        written = read_cards(source, notation, wild=wild)
    except DoudizhuError:
        return
    tokens = [card.token for card in written.each]
    assert read_cards(tokens, notation, wild=wild).cards == written.cards


@pytest.mark.parametrize("notation", NOTATIONS)
def test_a_deal_is_the_whole_deck(notation):
    dealt = deal(5, notation=notation)
    assert [len(cards) for cards in (*dealt.hands, dealt.bottom)] == [17, 17, 17, 3]
    assert parse_cards(sum(dealt.hands, dealt.bottom), notation) == DECK
    assert parse_cards(dealt.hands[1], notation) == parse_cards(deal(5).hands[1])


def test_the_face_up_card_picks_the_first_bidder_and_then_the_turn_rotates():
    deals = [deal(seed) for seed in range(60)]
    assert all(dealt.face_up in dealt.hands[dealt.first_bidder] for dealt in deals)
    assert {dealt.first_bidder for dealt in deals} == {0, 1, 2}
    later = [deal(previous_first_bidder=seat) for seat in range(3)]
    assert [(dealt.first_bidder, dealt.face_up) for dealt in later] == [
        (1, None),
        (2, None),
        (0, None),
    ]
    assert later[0].hands != later[1].hands
