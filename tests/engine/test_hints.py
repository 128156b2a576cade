from collections import Counter
from dataclasses import replace
from functools import cache
from random import Random

import pytest

from doudizhu_engine import (
    Cards,
    PlayType,
    Rules,
    Table,
    best_split,
    hints,
    legal_plays,
    read_table,
)
from tests.engine.test_plays import random_hand
from tests.traffic import random_rules


def position(hand, last=None, **table):
    return read_table(Table(last_play=last and Cards.of(last), **table), hand=Cards.of(hand))


def random_position(random):
    rules, hand = random_rules(random), random_hand(random)
    others = legal_plays(random_hand(random), None, rules)
    last = random.choice([None, random.choice(others), random.choice(others[:30])])
    return replace(read_table(Table(), rules, hand), last_play=last)


def published_key(play, hand, rules):
    """The order as docs/rules.md words it, written without the engine's bit tricks."""
    held, body, kickers = Counter(hand), Counter(play.body), Counter(play.kickers)
    jokers = {13, 14} if held[13] and held[14] and "rocket" not in rules.banned else set()
    precious = jokers | {rank for rank in held if held[rank] == 4}
    whole_four = body[play.rank] == 4
    if play.is_bomb:
        step = 4
    elif precious & set(kickers) or (precious & set(body) and not whole_four):
        step = 3
    elif play.length > 1 or held[play.rank] == body[play.rank]:
        step = 0
    else:
        step = held[play.rank] - 1
    splits = sum(kickers[rank] < held[rank] for rank in kickers) + (len(jokers & set(kickers)) == 1)
    kind = list(PlayType).index(play.type)
    return step, kind, play.length, play.rank, splits, sorted(play.kickers, reverse=True)


def test_the_order_is_the_published_one():
    random = Random(1)
    for _ in range(600):
        at = random_position(random)
        legal = legal_plays(at.hand, at.last_play, at.rules)
        split = [] if at.last_play else [p for p in best_split(at.hand, at.rules) if not p.is_bomb]
        expected = [
            *(play for play in legal if play.cards == at.hand),
            *sorted(split, key=lambda play: (min(play.cards), legal.index(play))),
            *sorted(legal, key=lambda play: published_key(play, at.hand, at.rules)),
        ]
        assert list(hints(at).responses) == list(dict.fromkeys(expected)), at


@pytest.mark.parametrize("kickers", ["all", "cheapest"])
def test_the_cycle_visits_each_play_once(kickers):
    random = Random(2)
    for _ in range(25):
        at = random_position(random)
        cycle, selected, visited = hints(at, None, kickers).responses, None, []
        for _ in range(len(cycle) + bool(cycle)):
            visited.append(cycle[hints(at, selected, kickers).next])
            selected = visited[-1].cards
        assert visited == [*cycle, *cycle[:1]]
        bodies = {(play.type, play.body) for play in legal_plays(at.hand, at.last_play, at.rules)}
        assert kickers == "all" or len(cycle) == len(bodies)


@pytest.mark.parametrize(
    ("selected", "following"), [("888K", 1), ("9994", 0), ("8883", 0), ("8", 0), ("", 0)]
)
def test_a_selection_stands_for_its_rank_only_if_it_is_legal(selected, following):
    cycle = hints(position("4888999K", "3335"), Cards.of(selected), "cheapest")
    assert [str(play) for play in cycle.responses] == ["4888", "4999"]
    assert cycle.next == following


@pytest.mark.parametrize(
    ("hand", "last", "holder", "advised"),
    [
        ("3K", "J", 1, False),
        ("3K", "Q", 1, True),
        ("3KK", "J", 1, True),
        ("35555", "4444", 1, True),
        ("34", "J", 1, True),
        ("K", "Q", 1, False),
        ("3K", "Q", 0, False),
    ],
)
def test_advice_to_leave_the_trick_to_a_teammate(hand, last, holder, advised):
    assert hints(position(hand, last, seat=2, last_seat=holder)).pass_advised is advised


def test_the_best_split_is_as_short_as_brute_force_finds():
    random = Random(3)
    for _ in range(60):
        rules, hand = random_rules(random), Cards.of(list(random_hand(random))[:11])

        @cache
        def fewest(cards, rules=rules):
            plays = legal_plays(cards, None, rules)
            return min((1 + fewest(cards - play.cards) for play in plays), default=0)

        bombs = [play for play in legal_plays(hand, None, rules) if play.is_bomb]
        rest = hand - sum((bomb.cards for bomb in bombs), Cards())
        split = best_split(hand, rules)
        assert sum((play.cards for play in split), Cards()) == hand
        assert set(bombs) <= set(split)
        assert len(split) == len(bombs) + fewest(rest)


@pytest.mark.parametrize(
    ("hand", "rules", "split"),
    [
        ("35559222", Rules(), "3555 9222"),
        ("34567789TJ", Rules(), "3456789TJ 7"),
        ("34567777BR", Rules(), "3 4 5 6 7777 BR"),
        ("3333BR", Rules(banned=frozenset({PlayType.BOMB, PlayType.ROCKET})), "3 333B R"),
    ],
)
def test_ties_between_splits(hand, rules, split):
    found = [str(play) for play in best_split(Cards.of(hand), rules)]
    assert sorted(found) == sorted(split.split())
