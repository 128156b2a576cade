import itertools
from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    DoudizhuError,
    PlayType,
    Rank,
    Rules,
    Table,
    best_split,
    classify,
    count_cards,
    hints,
    judge,
    legal_plays,
    read_table,
    readings,
)
from doudizhu_engine.game.cards import DECK
from tests.engine.oracle import (
    TIERS,
    natural_reading,
    oracle_readings,
    reading_of,
    subsets,
    wild_hand,
    wild_rules,
)

WILD, TWO_WILDS = PRESETS["wild"], PRESETS["two_wilds"]
SEVEN, FIVE_NINE = Cards.of("7"), Cards.of("59")


def position(hand, last, rules, wild):
    return replace(read_table(Table(), hand=hand), rules=rules, wild=wild, last_play=last)


def wilds_in(cards, wild):
    return sum(wild.count(rank) for rank in cards)


def near_a_play(random, by_shape, wild):
    """A natural play with some cards swapped for wilds, and now and then one for any card."""
    ranks = list(random.choice(random.choice(by_shape)).cards)
    size = len(ranks)
    ranks = random.sample(ranks, max(size - random.choice((0, 1, 1, 2, 2, 3)), 0))
    while len(ranks) < size:
        left = list(DECK - Cards.of(ranks))
        wilds = [rank for rank in left if wild.count(rank)]
        ranks.append(random.choice(wilds if wilds and random.random() < 0.9 else left))
    return Cards.of(ranks)


def test_readings_agree_with_the_oracle():
    random, by_shape, seen = Random(1), {}, Counter()
    for play in legal_plays(DECK):
        by_shape.setdefault((play.type, play.length), []).append(play)
    for number in range(3000):
        rules, wild = wild_rules(random)
        cards = near_a_play(random, list(by_shape.values()), wild)
        if number % 3 == 0:
            cards = wild_hand(random, wild, random.randint(1, 8), 8 if number % 100 == 0 else 3)
        if wilds_in(cards, wild) > 3 and number % 20:
            continue  # the oracle is slow there
        found = readings(cards, rules, wild)
        assert len(found) == len(set(map(reading_of, found)))
        assert set(map(reading_of, found)) == oracle_readings(cards, rules, wild), (cards, wild)
        assert found == sorted(found, key=lambda p: (list(PlayType).index(p.type), p.rank))
        for play in found:
            seen[play.type] += 1
            assert (play.cards, play.body in cards) == (cards, True)
            if not play.tier:
                kind, body = natural_reading(play.stands_for or str(cards), rules)
                assert (kind, body[-1]) == (play.type, str(play.rank))
                changed = cards - Cards.of(play.stands_for or cards)
                assert wilds_in(changed, wild) == len(changed)
                assert (play.stands_for is None) == (
                    natural_reading(str(cards), rules) == (kind, body)
                )
    assert len(seen) == 14


def small_positions(seed, count):
    """Hands with every play that they hold, found by reading each subset."""
    random = Random(seed)
    for _ in range(count):
        rules, wild = wild_rules(random)
        rules = replace(rules, any_wings=random.random() < 0.2)
        hand = wild_hand(random, wild, random.randint(3, 10))
        last = None
        if random.random() < 0.5:
            other = wild_hand(random, wild, 6, 2)
            last = random.choice(legal_plays(other, None, rules, wild))
        every = [play for cards in subsets(hand) for play in readings(cards, rules, wild)]
        yield position(hand, last, rules, wild), every


def test_legal_plays_are_the_readings_of_every_subset():
    for at, every in small_positions(2, 80):
        legal = legal_plays(at.hand, at.last_play, at.rules, at.wild)
        assert Counter(legal) == Counter(p for p in every if p.beats(at.last_play or PASS)), at


def test_hints_agree_with_brute_force():
    def kind(play):
        return len(play.cards), *reading_of(play)

    for at, every in small_positions(3, 150):
        held, wild = Counter(at.hand), at.wild
        rocket = {13, 14} if held[13] and held[14] and "rocket" not in at.rules.banned else set()

        def cost(play, held=held, wild=wild, rocket=rocket):
            kickers = Counter(rank for rank in play.kickers if not wild.count(rank))
            splits = sum(kickers[r] < held[r] for r in kickers) + (len(rocket & set(kickers)) == 1)
            breaks = any(held[rank] == 4 or rank in rocket for rank in kickers)
            return wilds_in(play.cards, wild), breaks, splits, sorted(kickers.elements())[::-1]

        legal, cheapest = [play for play in every if play.beats(at.last_play or PASS)], {}
        for play in sorted(legal, key=cost):
            cheapest.setdefault(kind(play), cost(play))
        cycle = hints(at).responses
        assert set(cycle) <= set(legal), at
        assert Counter(map(kind, cycle)) == Counter(cheapest.keys()), at
        assert {kind(play): cost(play) for play in cycle} == cheapest, at
        groups = [
            0 if p.cards == at.hand else 3 if p.is_bomb else 1 + bool(p.stands_for) for p in cycle
        ]
        assert groups == sorted(groups), at
        bombs = [play for play, group in zip(cycle, groups, strict=True) if group == 3]
        assert all(later.beats(one) for one, later in itertools.pairwise(bombs))


def test_the_best_split_is_as_short_as_brute_force_finds():
    random = Random(4)
    for _ in range(80):
        rules, wild = wild_rules(random)
        hand = wild_hand(random, wild, random.randint(5, 11))
        split = best_split(hand, rules, wild)
        plays = {play.cards for play in legal_plays(hand, None, rules, wild)}

        @cache
        def fewest(cards, plays=frozenset(plays)):
            lowest = Cards.of(str(cards)[:1])
            taken = (play for play in plays if lowest in play and play in cards)
            return min((1 + fewest(cards - play) for play in taken), default=0)

        naturals = Cards.of(rank for rank in hand if not wild.count(rank))
        aside = [play for play in legal_plays(naturals, None, rules) if play.is_bomb]
        assert sum((play.cards for play in split), Cards()) == hand
        assert all(play in readings(play.cards, rules, wild) for play in split)
        assert set(aside) <= set(split)
        rest = hand - sum((bomb.cards for bomb in aside), Cards())
        assert len(split) == len(aside) + fewest(rest), (hand, wild, rules)


def test_a_cycle_of_selections_comes_round():
    random = Random(5)
    for _ in range(8):
        rules, wild = wild_rules(random)
        at = position(wild_hand(random, wild, 7), None, rules, wild)
        cycle = hints(at).responses
        assert [hints(at, play).next for play in cycle] == [*range(1, len(cycle)), 0]
        shown, place = [], 0
        while not shown or place:
            shown.append(cycle[place].cards)
            place = hints(at, shown[-1]).next
        assert Counter(shown) == Counter({play.cards for play in cycle})


def test_the_order_of_bombs():
    weakest_first = "3335 KK59 2229 3333 2222 5599 5555 9999 33335 22259 55599 333355599 BR"
    bombs = [classify(Cards.of(cards), TWO_WILDS, FIVE_NINE) for cards in weakest_first.split()]
    for one in bombs:
        for other in bombs:
            assert one.beats(other) == (bombs.index(one) > bombs.index(other))
    assert tuple(dict.fromkeys(bomb.tier for bomb in bombs[:8])) == TIERS
    assert [bomb.factor(TWO_WILDS) for bomb in bombs] == [2] * 3 + [4] * 10
    assert [bomb.stands_for for bomb in bombs[4:9]] == [None, "9999", None, None, "33333"]


@pytest.mark.parametrize(
    ("cards", "last", "declared", "reading", "code"),
    [
        ("789TJ", None, {}, "straight Q", None),
        ("789TJ", None, {"as_rank": Rank.JACK}, "straight J", None),
        ("789TJ", None, {"as_rank": Rank.ACE}, None, "wrong_reading"),
        ("9997", "8883", {}, "bomb 9", None),
        ("9997", "8883", {"as_type": PlayType.TRIO_SINGLE}, "trio_single 9", None),
        ("9997", "3333", {}, "bomb 9", "too_low"),
        ("889977", "333444", {}, "plane 9", None),
        ("889977", "QQQKKK", {}, "plane 9", "too_low"),
        ("7B", None, {}, None, "not_a_play"),
        ("99997", None, {}, None, "not_a_play"),
        ("9997BR", None, {}, None, "kickers_not_allowed"),
    ],
)
def test_rulings(cards, last, declared, reading, code):
    ruling = judge(Cards.of(cards), last and classify(Cards.of(last)), WILD, SEVEN, **declared)
    assert (ruling.play and f"{ruling.play.type} {ruling.play.rank}") == reading
    assert (ruling.reason and ruling.reason.code) == code


@pytest.mark.parametrize(
    ("rules", "wild", "message"),
    [
        (Rules(), "7", "no wild cards"),
        (WILD, "B", "joker"),
        (WILD, "59", "one wild rank"),
        (TWO_WILDS, "55", "once"),
        (replace(PRESETS["two_player"], wilds=1), "3", "has no 3"),
    ],
)
def test_wild_ranks_must_fit_the_rules(rules, wild, message):
    for function in (classify, best_split):
        with pytest.raises(DoudizhuError, match=message):
            function(Cards.of("88"), rules, Cards.of(wild))


def test_the_counter_knows_soft_bombs():
    hand = Cards.of("3344556677889TJQKA2B")
    bombs = count_cards(position(hand, None, WILD, SEVEN)).possible_bombs
    assert (
        " ".join(map(str, bombs)) == "3377 4477 5577 6677 7788 7999 7TTT 7JJJ 7QQQ 7KKK 7AAA 7222"
    )
