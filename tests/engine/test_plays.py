from collections import Counter
from dataclasses import replace
from random import Random

import pytest
from rlcard.games.doudizhu.judger import DoudizhuJudger
from rlcard.games.doudizhu.utils import ACTION_2_ID, CARD_TYPE, get_gt_cards

from doudizhu_engine import (
    PRESETS,
    Cards,
    IllegalError,
    PlayType,
    Rules,
    classify,
    judge,
    legal_plays,
    readings,
)
from doudizhu_engine.game.cards import DECK
from tests.traffic import random_rules

EVERY_PLAY = legal_plays(DECK)


def random_hand(random):
    """Half of the hands come from a few neighbouring ranks, where plays are dense."""
    low, width = (0, 15) if random.random() < 0.5 else (random.randrange(8), 8)
    pool = [rank for rank in DECK if low <= rank < low + width]
    return Cards.of(random.sample(pool, random.randint(8, 20)))


class RlcardPlayer:
    """As much of RLCard's player as its generator of responses reads."""

    class Card:
        def __init__(self, letter):
            self.rank, self.suit = ("", f"{letter}J") if letter in "BR" else (letter, "S")

    def __init__(self, cards):
        self.current_hand = [self.Card(letter) for letter in str(cards)]
        self.played_cards = str(cards)


def test_counts_by_type():
    assert Counter(play.type for play in EVERY_PLAY) == {
        "single": 15,
        "pair": 13,
        "trio": 13,
        "trio_single": 182,
        "trio_pair": 156,
        "straight": 36,
        "pair_chain": 52,
        "plane": 45,
        "plane_singles": 21_822,
        "plane_pairs": 2_939,
        "four_singles": 1_326,
        "four_pairs": 858,
        "bomb": 13,
        "rocket": 1,
    }


def test_the_plays_are_rlcards_action_table():
    assert len(EVERY_PLAY) == 27_471
    assert {str(play) for play in EVERY_PLAY} == set(ACTION_2_ID) - {"pass"}


def test_shapes_and_ranks_agree_with_rlcard():
    readings = {}
    for play in EVERY_PLAY:
        [(kind, weight)] = CARD_TYPE[0][str(play)]
        readings.setdefault((play.type, play.length), set()).add((kind, int(weight) - play.rank))
    assert all(len(reading) == 1 for reading in readings.values())


def test_responses_agree_with_rlcard():
    random = Random(1)
    for _ in range(3000):
        hand, last = random_hand(random), random.choice(legal_plays(random_hand(random)))
        theirs = get_gt_cards(RlcardPlayer(hand), RlcardPlayer(last.cards))
        ours = [str(play) for play in legal_plays(hand, last)]
        assert sorted(ours) == sorted(set(theirs) - {"pass"}), (hand, last)


def test_leads_agree_with_rlcard():
    random = Random(2)
    for _ in range(1000):
        hand = random_hand(random)
        # RLCard's generator offers a few kickers that its own table does not have.
        theirs = DoudizhuJudger.playable_cards_from_hand(str(hand)) & ACTION_2_ID.keys()
        assert {str(play) for play in legal_plays(hand)} == theirs, hand


def test_responses_are_the_leads_that_beat_under_any_rules():
    random = Random(3)
    for _ in range(500):
        rules, hand = random_rules(random), random_hand(random)
        last = random.choice(legal_plays(random_hand(random), None, rules))
        leads = legal_plays(hand, None, rules)
        assert legal_plays(hand, last, rules) == [play for play in leads if play.beats(last)]
        assert all(classify(play.cards, rules) == play for play in leads)


@pytest.mark.parametrize(
    ("cards", "option", "kind", "rank"),
    [
        ("666777BR", "rocket_as_kickers", "plane_singles", "7"),
        ("3333BR", "rocket_as_kickers", "four_singles", "3"),
        ("33334444", "bomb_as_kickers", "four_pairs", "4"),
        ("3334445555", "bomb_as_kickers", "plane_pairs", "4"),
    ],
)
def test_options_allow_more_kickers(cards, option, kind, rank):
    refusal = judge(Cards.of(cards)).reason
    assert refusal.code == "kickers_not_allowed"
    assert option in refusal.text.en
    play = classify(Cards.of(cards), replace(Rules(), **{option: True}))
    assert (play.type, str(play.rank)) == (kind, rank)


@pytest.mark.parametrize(
    ("cards", "last", "code"),
    [
        ("35", None, "not_a_play"),
        ("44499", None, "banned"),
        ("", None, "must_lead"),
        ("", "3", "passes"),
        ("44", "3", "wrong_type"),
        ("456789", "34567", "wrong_length"),
        ("3", "5", "too_low"),
        ("2222", "BR", "too_low"),
    ],
)
def test_a_refusal_gives_its_reason(cards, last, code):
    to_beat = last and classify(Cards.of(last))
    assert judge(Cards.of(cards), to_beat, PRESETS["chengdu"]).reason.code == code


def plane_tops(cards):
    """With any wings: the top of each run of trios that is a quarter of the cards long."""
    length, held = len(cards) // 4, Counter(cards)
    tops = range(length - 1, 12) if length > 1 and len(cards) % 4 == 0 else ()
    return [top for top in tops if all(held[top - step] >= 3 for step in range(length))]


def test_any_wings_are_any_cards():
    random, rules = Random(4), Rules(any_wings=True, rocket_as_kickers=True, bomb_as_kickers=True)
    for _ in range(400):
        length = random.randint(2, 5)
        low = random.randint(0, 12 - length)
        body = Cards.of(list(range(low, low + length)) * 3)
        near = [rank for rank in DECK - body if low - 2 < rank <= low + length or rank > 12]
        cards = body + Cards.of(random.sample(near, length))
        found = readings(cards, rules)
        assert [play.rank for play in found if play.type == "plane_singles"] == plane_tops(cards)
        assert [play for play in legal_plays(cards, None, rules) if play.cards == cards] == found


def test_a_refusal_of_odd_wings_names_their_option():
    refusal = judge(Cards.of("666777888899")).reason
    assert (refusal.code, "any_wings" in refusal.text.en) == ("kickers_not_allowed", True)


def test_undeclared_wings_are_read_to_beat_the_last_play():
    cards, rules = Cards.of("777888999TTT"), Rules(any_wings=True)
    for last, kind in (("333444555JQK", "plane_singles"), ("333444555666", "plane")):
        to_beat = classify(Cards.of(last))
        ruling = judge(cards, to_beat, rules)
        assert (ruling.play.type, str(ruling.play.rank), len(ruling.readings)) == (kind, "T", 3)


@pytest.mark.parametrize("kind", ["plane_singles", "four_singles"])
def test_kickers_may_repeat_in_some_types(kind):
    rules = Rules(kickers_may_repeat=frozenset({PlayType(kind)}))
    plays = [classify(Cards.of(cards), rules) for cards in ("33344455", "333355")]
    assert [play.type for play in plays if play] == [kind]


@pytest.mark.parametrize(
    ("options", "pointer"),
    [
        ({"kickers_may_repeat": frozenset({PlayType.PAIR})}, "/rules/kickers_may_repeat"),
        ({"players": 5}, "/rules/players"),
        ({"players": 2}, "/rules/bidding"),
        ({"wilds": 3}, "/rules/wilds"),
        ({"base_handicap": 17}, "/rules/base_handicap"),
    ],
)
def test_rules_that_cannot_be_played(options, pointer):
    with pytest.raises(IllegalError) as refusal:
        Rules(**options)
    assert refusal.value.pointer == pointer
