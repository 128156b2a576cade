"""The plays of two decks, against an oracle that knows only letters and counts."""

from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations, product
from random import Random

import pytest

from doudizhu_engine import (
    PRESETS,
    Cards,
    ImpossibleError,
    PlayType,
    Table,
    best_split,
    classify,
    hints,
    judge,
    legal_plays,
    read_table,
)
from doudizhu_engine.aids.odd_plays import odd_runs

ORDER = "3456789TJQKA2BR"
CARDS = ORDER[:13] * 8 + "BBRR"
COMMON, SHANGHAI = PRESETS["four_player"], PRESETS["shanghai"]
LOOSEST = replace(COMMON, low_chains=True)
RULES = [COMMON, SHANGHAI, LOOSEST, replace(SHANGHAI, low_chains=False)]


def spelt(letters):
    return "".join(sorted(letters, key=ORDER.index))


def top_of_run(ranks, rules):
    """The place of the run's top in `A23456789TJQKA`, or None if the ranks are no run."""
    line, size = "A23456789TJQKA", len(ranks)
    starts = range(0 if rules.low_chains else 2, len(line) - size + 1)
    return max(
        (s + size for s in starts if sorted(line[s : s + size]) == sorted(ranks)), default=None
    )


def oracle(letters, rules):
    """The type and the strength of some cards, or None."""
    counts = Counter(letters)
    by_count = {n: [rank for rank in counts if counts[rank] == n] for n in counts.values()}
    if counts == Counter("BBRR"):
        return "rocket", (9, 0)
    if len(counts) == 1:
        size, rank = len(letters), ORDER.index(letters[0])
        return ("bomb", (size, rank)) if size > 3 else (("single", "pair", "trio")[size - 1], rank)
    for width, shortest, name in (1, 5, "straight"), (2, 3, "pair_chain"), (3, 2, "plane"):
        if set(by_count) == {width} and len(counts) >= shortest:
            return (top := top_of_run(list(counts), rules)) and (name, top)
    if set(by_count) != {2, 3} or len(by_count[2]) != len(by_count[3]):
        return None
    if len(by_count[3]) == 1:
        return "trio_pair", ORDER.index(by_count[3][0])
    if rules.consecutive_wings and not top_of_run(by_count[2], rules):
        return None
    return (top := top_of_run(by_count[3], rules)) and ("plane_pairs", top)


def oracle_beats(one, other, rules):
    (kind, power), (its_kind, its_power) = oracle(one, rules), oracle(other, rules)
    bomb, its_bomb = (name in ("bomb", "rocket") for name in (kind, its_kind))
    if bomb or its_bomb:
        return bomb and (not its_bomb or power > its_power)
    return (kind, len(one)) == (its_kind, len(other)) and power > its_power


@cache
def candidates(hand):
    """The plays among the parts of a hand with one count to each rank, or a pair to each trio."""
    counts = Counter(hand)

    def sets(width, size, taken=()):
        return combinations([r for r in counts if counts[r] >= width and r not in taken], size)

    found = [ranks * n for n in range(1, 9) for size in range(1, 14) for ranks in sets(n, size)]
    for size in range(1, 7):
        found += [t * 3 + p * 2 for t in sets(3, size) if is_tight(t) for p in sets(2, size, t)]
    return [spelt(cards) for cards in found if oracle(cards, LOOSEST)]


def is_tight(ranks):
    """Whether the ranks have no gap between them, going round from the 2 to the 3."""
    return "".join(ranks) in ORDER or any(
        spelt((ORDER[:13] * 2)[s : s + len(ranks)]) == spelt(ranks) for s in range(13)
    )


def oracle_plays(hand, rules):
    return {cards for cards in candidates(hand) if oracle(cards, rules)}


def random_hand(random, size):
    """From a stretch of ranks, which may go round the top, so that it is rich in plays."""
    start, width = random.randrange(15), random.randint(6, 15)
    ranks, most = (ORDER * 2)[start : start + width], random.choice((3, 4, 8))
    pool = [rank for rank in ranks for _ in range(min(most, CARDS.count(rank)))]
    return spelt(random.sample(pool, min(size, len(pool))))


HANDS = [
    "333444555666777888999TTJJQQKKAA22",
    "33445566778899TTJJQQKKAA22BBRR",
    "333444555666777888999TTTJJJAAA222",
    "3333333344444444AAAAAAAA22222222R",
    *(random_hand(Random(seed), size) for seed, size in enumerate([33] * 6 + [25, 17, 9] * 2)),
]


@pytest.mark.parametrize("rules", RULES)
def test_any_cards_have_the_oracles_type(rules):
    random = Random(1)
    near_plays = [
        "".join(rank * n for rank, n in zip(ranks, counts, strict=True))
        for ranks in ("KA234", "A2345", "3456B")
        for counts in product(range(4), repeat=5)
    ]
    for cards in {*near_plays, *(random_hand(random, random.randint(1, 33)) for _ in range(300))}:
        if cards and not Counter(cards) - Counter(CARDS):
            ruling, expected = judge(Cards.of(cards), rules=rules), oracle(cards, rules)
            assert (ruling.play and ruling.play.type) == (expected and expected[0]), cards
            assert bool(ruling.reason) == (expected is None)


@pytest.mark.parametrize("rules", RULES)
def test_hints_list_each_of_the_oracles_plays_once(rules):
    random = Random(2)
    for hand in HANDS:
        expected = oracle_plays(hand, rules)
        leads = hints(read_table(Table(), rules, Cards.of(hand))).responses
        assert sorted(map(str, leads)) == sorted(expected), hand
        assert all(play.type == oracle(str(play), rules)[0] for play in leads)
        one_of_each = [*{(p.type, p.length): p for p in reversed(leads)}.values()]
        for last in (*random.choices(one_of_each, k=3), random.choice(leads)):
            answers = {cards for cards in expected if oracle_beats(cards, str(last), rules)}
            assert sorted(map(str, legal_plays(Cards.of(hand), last, rules))) == sorted(answers)
            assert {str(play) for play in leads if play.beats(last)} == answers


def test_low_chains_rank_under_the_others():
    planes = [classify(Cards.of(cards), SHANGHAI) for cards in ("AAA222", "222333", "KKKAAA")]
    assert [str(plane.rank) for plane in planes] == ["2", "3", "A"]
    for (place, one), (other_place, other) in product(enumerate(planes), repeat=2):
        assert one.beats(other) == (place > other_place)
        assert (one in legal_plays(one.cards, other, SHANGHAI)) == (place > other_place)


@pytest.mark.parametrize("preset", [COMMON, SHANGHAI])
def test_the_best_split_is_as_short_as_any(preset):
    rules, random = replace(preset, banned={PlayType.BOMB, PlayType.ROCKET}), Random(3)
    for _ in range(25):
        hand = random_hand(random, 16)
        kinds = {cards: oracle(cards, rules)[0] for cards in oracle_plays(hand, rules)}
        plays = [Counter(cards) for cards, kind in kinds.items() if kind not in rules.banned]

        @cache
        def fewest(cards, plays=plays):
            if not cards:
                return 0
            held = Counter(cards)
            rests = (held - play for play in plays if cards[0] in play and play <= held)
            least = 1 + min(fewest(spelt(rest.elements())) for rest in rests)
            assert odd_runs(Cards.of(cards).packed, rules.low_chains) <= least
            return least

        split = best_split(Cards.of(hand), rules)
        assert (len(split), spelt("".join(map(str, split)))) == (fewest(hand), hand)


def test_the_best_split_keeps_whole_bombs_of_any_size():
    split = best_split(Cards.of("33333333455555666BBRR"), COMMON)
    assert [*map(str, split)] == ["4", "666", "55555", "33333333", "BBRR"]


@pytest.mark.parametrize(
    ("hand", "last", "order"),
    [
        ("44555666666RR", "33", "44 RR 55 66 6666 66666 666666"),
        ("4BBRR", "3", "4 B R BBRR"),
        ("4444445555", "3333", "4444 5555 44444 444444"),
    ],
)
def test_hints_spoil_the_least_first(hand, last, order):
    position = read_table(Table(last_play=Cards.of(last)), COMMON, Cards.of(hand))
    assert [*map(str, hints(position).responses)] == order.split()


def test_cards_add_up_as_multisets_do():
    random = Random(4)
    for _ in range(500):
        one, other = ("".join(r * random.choice((0, 1, 4, 7, 8)) for r in "34A2") for _ in "ab")
        mine, theirs = Cards.of(one), Cards.of(other)
        assert (str(mine), len(mine)) == (one, len(one))
        assert str(mine - theirs) == spelt((Counter(one) - Counter(other)).elements())
        assert (theirs in mine) == (Counter(other) <= Counter(one))
        if max(Counter(one + other).values(), default=0) > 8:
            with pytest.raises(ImpossibleError, match="more than two decks"):
                mine + theirs
        else:
            assert str(mine + theirs) == spelt(one + other)


@pytest.mark.parametrize("cards", ["33333", "33333333", "BB"])
def test_one_deck_has_no_such_cards(cards):
    held = Cards.of(cards)
    assert "more than a deck" in judge(held).reason.text.en
    assert classify(held + Cards.of("7"), PRESETS["two_wilds"], Cards.of("79")) is None
    for refuses in (legal_plays, best_split, lambda hand: read_table(Table(), hand=hand)):
        with pytest.raises(ImpossibleError):
            refuses(held)
