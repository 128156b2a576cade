from dataclasses import replace
from itertools import product
from math import prod
from random import Random

import pytest

from doudizhu_engine import (
    PASS,
    PRESETS,
    Cards,
    Game,
    Multipliers,
    PlayType,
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
    score,
)
from doudizhu_engine.game.cards import DECK, LETTERS, NO_CARDS
from tests.engine.oracle import subsets

ABOVE, BELOW = Rules(chain_bombs="above_rocket"), Rules(chain_bombs="below_rocket")
PRICES = {8: 6, 12: 18, 16: 48, 20: 108}


def is_chain(cards, wild=NO_CARDS):
    ranks = str(cards)[::4]
    fours = str(cards) == "".join(rank * 4 for rank in ranks)
    return fours and len(ranks) > 1 and ranks in LETTERS[:12] and not set(ranks) & set(str(wild))


def beats_by_hand(play, last, rules):
    """Where either is a chain. The rest is the game without them."""
    if "chain_bomb" not in (play.type, last.type):
        return play.beats(last)
    rocket = 1 if rules.chain_bombs == "above_rocket" else 3
    level = {"rocket": rocket, "chain_bomb": 2}
    mine, theirs = ((level.get(p.type, 0), len(p.cards), max(p.cards)) for p in (play, last))
    return mine > theirs


def some_rules(random):
    rules = replace(
        PRESETS[random.choice(("classic", "classic", "wild", "two_wilds"))],
        chain_bombs=random.choice(("above_rocket", "below_rocket")),
        bomb_as_kickers=random.random() < 0.5,
        any_wings=random.random() < 0.3,
        banned=frozenset(random.choice(([], [], [PlayType.BOMB], [PlayType.ROCKET]))),
    )
    return rules, Cards.of(random.sample(range(13), rules.wilds))


def clumped_hand(random):
    low = random.randrange(10)
    fours = random.sample(range(low, low + 4), random.randint(2, 4))
    return Cards.of(fours * 4) + Cards.of(random.choice(("", "B", "BR")))


def test_chains_are_the_only_plays_that_the_option_adds():
    random = Random(1)
    lasts = [None, *(classify(Cards.of(one), ABOVE) for one in ("9", "2222", "BR"))]
    for _ in range(40):
        (rules, wild), hand = some_rules(random), clumped_hand(random)
        plain, leads = replace(rules, chain_bombs="off"), []
        for cards in subsets(hand):
            if len(cards) % 4 == 0:
                found, others = readings(cards, rules, wild), readings(cards, plain, wild)
                assert (found[: len(others)], len(found)) == (
                    others,
                    len(others) + is_chain(cards, wild),
                )
            if is_chain(cards, wild):
                leads.append(chain := classify(cards, rules, wild))
                assert (chain, chain.type, chain.is_bomb) == (found[-1], "chain_bomb", True)
                assert (chain.rank, chain.length) == (max(cards), len(cards) // 4)
        leads += legal_plays(hand, None, plain, wild)
        assert len(legal_plays(hand, None, rules, wild)) == len(leads)
        for last in (*lasts, classify(Cards.of("66667777"), rules)):
            expected = {play for play in leads if last is None or beats_by_hand(play, last, rules)}
            assert set(legal_plays(hand, last, rules, wild)) == expected


@pytest.mark.parametrize(
    ("rules", "ladder"),
    [
        (ABOVE, "99993344 3333 2222 BR 33334444 KKKKAAAA 333344445555 33334444555566667777"),
        (BELOW, "99993344 3333 2222 33334444 KKKKAAAA 333344445555 33334444555566667777 BR"),
    ],
)
def test_the_order_of_bombs(rules, ladder):
    plays = [classify(Cards.of(cards), rules) for cards in ladder.split()]
    for (mine, play), (theirs, last) in product(enumerate(plays), repeat=2):
        ruling = judge(play.cards, last, rules)
        assert ruling.beats == (mine > theirs)
        assert ruling.beats or not mine or ruling.reason.code == "too_low"


def test_a_chain_beats_the_longest_bomb_of_wilds():
    rules, wild = replace(PRESETS["two_wilds"], chain_bombs="below_rocket"), Cards.of("59")
    longest = classify(Cards.of("555599992222"), rules, wild)
    assert classify(Cards.of("33334444"), rules, wild).beats(longest)


@pytest.mark.parametrize(
    ("cards", "rules", "wild", "words"),
    [
        ("33334444", Rules(), "", "needs the option chain_bombs"),
        ("33334444", replace(ABOVE, banned={PlayType.CHAIN_BOMB}), "", "banned"),
        ("QQQQKKKKAAAA2222", ABOVE, "", "never holds a 2"),
        ("333344446666", ABOVE, "", "not in a row"),
        ("33334444555566667777", replace(ABOVE, wilds=1), "3", "never holds a wild"),
    ],
)
def test_a_refusal_says_why(cards, rules, wild, words):
    assert words in judge(Cards.of(cards), None, rules, Cards.of(wild)).reason.text.en


@pytest.mark.parametrize(
    ("hand", "rules", "wild", "split"),
    [
        ("3333444455557777BR9", ABOVE, "", "9 7777 BR 333344445555"),
        ("3333444466667777BR", BELOW, "", "33334444 66667777 BR"),
        ("KKKKAAAA2222", ABOVE, "", "2222 KKKKAAAA"),
        ("333344445555", replace(ABOVE, wilds=1), "5", "5555 33334444"),
    ],
)
def test_the_best_split_keeps_a_chain_whole(hand, rules, wild, split):
    assert list(map(str, best_split(Cards.of(hand), rules, Cards.of(wild)))) == split.split()


def test_clumped_games_agree_with_their_hints_counters_and_scores():
    random, chains = Random(2), 0
    for _ in range(25):
        rules, wild = some_rules(random)
        prices = random.choice((None, 5, PRICES))
        rules = replace(rules, spring=False, multipliers=Multipliers(chain_bomb=prices))
        deck, cut = list(DECK), random.randrange(54)
        deck = deck[cut:] + deck[:cut]
        hands = [Cards.of(deck[:20]), Cards.of(deck[20:37]), Cards.of(deck[37:])]
        game = Game.resume(read_table(Table(wild=wild, history=[]), rules), hands)
        while not game.finished:
            view = game.view()
            cycle = hints(view).responses
            held = {play for play in game.legal_moves() if play.type == "chain_bomb"}
            assert {play for play in cycle if play.type == "chain_bomb"} == held
            possible = {play.cards for play in count_cards(view).possible_bombs}
            for seat, hand in enumerate(game.hands):
                fours = Cards.of([rank for rank in hand if hand.count(rank) == 4])
                chained = (
                    p.cards for p in legal_plays(fours, None, ABOVE) if is_chain(p.cards, wild)
                )
                assert seat == game.seat or set(chained) <= possible
            game = game.after(
                random.choice([*cycle[:1], *cycle[-3:], *[PASS] * bool(view.last_play)])
            )
        history, result = game.view().history, game.score()
        sizes = [len(play.cards) for play in history if play.type == "chain_bomb"]
        paid = [PRICES[size] if prices is PRICES else prices or 2 ** (size // 4) for size in sizes]
        assert {one.reason: one.times for one in result.factors}.get("chain_bomb", 1) == prod(paid)
        assert score(read_table(Table(wild=wild, history=history), rules)) == result
        counted = Table(wild=wild, played=game.view().played, bombs=game.view().bombs)
        guessed = score(read_table(counted, rules))
        assert not guessed.exact or guessed.scores == result.scores
        chains += len(sizes)
    assert chains > 10


@pytest.mark.parametrize(
    ("fields", "multiplier", "exact"),
    [
        ({"bombs": 1}, 4, False),  # or an earlier play was the bomb
        ({"bombs": 0}, 1, True),
        ({"bombs": 2}, 8, False),
    ],
)
def test_a_snapshot_counts_a_chain_as_one_bomb(fields, multiplier, exact):
    table = Table(last_play=Cards.of("33334444"), **fields)
    result = score(read_table(table, replace(ABOVE, bomb_as_kickers=True)))
    assert (result.multiplier, result.exact) == (multiplier, exact)


def test_rules_with_factors_by_size_are_hashable():
    one, other = (Rules(multipliers=Multipliers(chain_bomb=dict(PRICES))) for _ in range(2))
    assert len({one, other, Rules()}) == 2
