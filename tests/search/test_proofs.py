"""`proof` against a brute force over explicit layouts, which shares nothing with the prover."""

import random
from collections import Counter
from dataclasses import replace
from functools import cache
from itertools import combinations

import pytest

from doudizhu_engine import PRESETS, Cards, legal_plays
from doudizhu_engine.advice import SearchOptions, suggest
from doudizhu_engine.game.cards import DECK
from doudizhu_engine.game.plays import PASS
from tests.search.positions import CLASSIC, endgame, snapshot


class BruteForce:
    def __init__(self, position):
        self.rules, self.hero = position.rules, position.seat
        self.sure, self.open = cache(self._sure), cache(self._open)
        one, other = (self.hero + 1) % 3, (self.hero + 2) % 3
        bottom = (position.bottom or Cards()) - position.played[0]
        layouts = set()
        for cards in combinations(position.unseen, position.cards_left[one]):
            hands = {self.hero: position.hand, one: Cards.of(cards)}
            hands[other] = position.unseen - hands[one]
            if bottom in hands[0]:
                layouts.add((hands[0], hands[1], hands[2]))
        self.layouts = frozenset(layouts)
        self.trick = (self.hero, position.last_play, position.last_seat)

    def ours(self, seat):
        return (seat == 0) == (self.hero == 0)

    def choices(self, hands, trick):
        seat, last, _ = trick
        return legal_plays(hands[seat], last, self.rules) + ([PASS] if last else [])

    def after(self, layouts, trick, play):
        seat, last, holder = trick
        last, holder = (last, holder) if play.is_pass else (play, seat)
        following = (seat + 1) % 3
        kept = frozenset(
            tuple(hand - play.cards if at == seat else hand for at, hand in enumerate(hands))
            for hands in layouts
            if play.cards in hands[seat]
        )
        return kept, (following, None if following == holder else last, holder)

    def _sure(self, layouts, trick):
        """The bombs that the hero can be sure to win with, or -1, against both other seats."""
        hands = next(iter(layouts))
        if not all(hands):
            return 0 if self.ours(hands.index(Cards())) else -1
        plays = {play for hands in layouts for play in self.choices(hands, trick)}
        pick = max if trick[0] == self.hero else min
        return pick(self.sure_after(layouts, trick, play) for play in plays)

    def sure_after(self, layouts, trick, play):
        value = self.sure(*self.after(layouts, trick, play))
        return value + (value >= 0 and play.is_bomb)

    def _open(self, layouts, trick):
        (hands,) = layouts
        if not all(hands):
            return self.ours(hands.index(Cards()))
        results = (
            self.open(*self.after(layouts, trick, play)) for play in self.choices(hands, trick)
        )
        return any(results) if self.ours(trick[0]) else all(results)

    def proof(self, play):
        if self.sure_after(self.layouts, self.trick, play) >= 0:
            return "win"
        alive = (self.open(*self.after({hands}, self.trick, play)) for hands in self.layouts)
        return None if any(alive) else "loss"


def small_position(source, rules):
    seat, ranks = source.randrange(3), source.sample(range(15), 6)
    cards = [rank for rank in DECK if rank in ranks]
    source.shuffle(cards)
    sizes = [source.randint(2, 5) if at == seat else source.randint(1, 3) for at in range(3)]
    hands = [Cards.of(cards.pop() for _ in range(size)) for size in sizes]
    last = Cards.of([cards.pop()]) if source.random() < 0.4 else None
    holder = (seat - source.randint(1, 2)) % 3 if last else None
    position = endgame(hands, seat, last, holder, rules)
    if source.random() < 0.3:
        played = list(position.played[0])
        position = replace(position, bottom=Cards.of([min(hands[0]), played[0], played[-1]]))
    return position


@pytest.mark.parametrize("rules", [CLASSIC, PRESETS["chengdu"]])
def test_proofs_and_sure_scores_equal_brute_force(rules):
    source, seen = random.Random(7), Counter()
    for _ in range(70):
        position = small_position(source, replace(rules, spring=False))
        brute, stake = BruteForce(position), (2 if position.seat == 0 else 1) << position.bombs
        plain = suggest(position, SearchOptions(level="instant", top=100)).suggestions
        assert all(brute.proof(one.play) == one.proof for one in plain if one.proof)
        for one in suggest(position, SearchOptions(top=100, time_ms=1e6)).suggestions:
            assert one.proof == brute.proof(one.play), (position, one)
            seen[one.proof] += 1
            if one.proof == "win":
                bombs = brute.sure_after(brute.layouts, brute.trick, one.play)
                assert (one.win_probability, one.expected_score) == (1, stake << bombs)
            elif one.proof == "loss":
                assert one.win_probability == 0
                assert one.expected_score <= -stake
    assert min(seen["win"], seen["loss"], seen[None]) > 15


@pytest.mark.parametrize("level", ["instant", "normal"])
def test_a_long_run_of_unbeatable_plays_is_found(level):
    position = snapshot("334455667789TJJQQKKA", cards_left=[20, 17, 17])
    assert suggest(position, SearchOptions(level=level)).suggestions[0].proof is None
    position = snapshot("33445566789TJQKK", cards_left=[16, 1, 1])
    assert suggest(position, SearchOptions(level=level)).suggestions[0].proof == "win"


def test_guessed_counts_prove_nothing_but_going_out():
    assert {one.proof for one in suggest(snapshot("3BR")).suggestions} == {None}
    assert suggest(snapshot("3BR")).suggestions[0].play.cards == Cards.of("BR")
    assert suggest(snapshot("33")).suggestions[0].proof == "win"
