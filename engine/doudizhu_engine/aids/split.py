"""The best way to split a hand into plays."""

from collections.abc import Sequence
from operator import itemgetter

from doudizhu_engine.aids.odd_plays import lone_cards, odd_runs
from doudizhu_engine.aids.wild_split import split_with_wilds
from doudizhu_engine.game.cards import GUARDS, NO_CARDS, RANK_COUNT, Cards, guarded, size_of
from doudizhu_engine.game.plays import (
    Play,
    bomb_order,
    bombs_in,
    chain_bombs_in,
    check_deck,
    legal_plays,
)
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.game.wilds import groups

_Option = tuple[int, int, Play]  # a play's size and packed cards, and the play


def lowest_rank(packed: int) -> int:
    return ((packed & -packed).bit_length() - 1) // 4


def best_split(hand: Cards, rules: Rules = CLASSIC, wild: Cards = NO_CARDS) -> tuple[Play, ...]:
    """The fewest plays that use up `hand`, by their lowest card, then its bombs and rocket whole.

    Between splits of one length, the play that takes the lowest card decides: more cards first,
    then the order of types, then the lower rank, then the lower kickers. And so on for the rest.
    Wilds go wherever they save a play, and ties are then settled in no stated order.
    """
    check_deck(hand, rules)
    if wild:
        rules.check_wild(wild, complete=False)
    wilds = Cards(hand.packed & 15 * wild.packed)
    if not wilds:
        return split_among(hand, legal_plays(hand, None, rules), rules)
    bombs = _set_aside(hand - wilds, rules)
    plays = split_with_wilds(_less(hand, bombs), rules, wild)
    return (*sorted(plays, key=lambda play: lowest_rank(play.cards.packed)), *bombs)


def split_among(hand: Cards, leads: Sequence[Play], rules: Rules) -> tuple[Play, ...]:
    """`best_split` of natural cards, for a caller that has already listed the hand's leads."""
    bombs = _set_aside(hand, rules)
    rest = _less(hand, bombs)
    splitter = (
        _Splitter(rest, leads) if rules.shape.decks == 1 else _PairsSplitter(rest, leads, rules)
    )
    count = 0
    while (plays := splitter.split(rest.packed, len(rest), count)) is None:
        count += 1
    return (*plays, *bombs)


def _set_aside(naturals: Cards, rules: Rules) -> list[Play]:
    """The bombs and the rocket, weakest first. Fours in a row are chained if they may be."""
    bombs = []
    for bomb in reversed(bombs_in(naturals, rules) + chain_bombs_in(naturals, rules)):
        if bomb.cards in naturals:
            bombs.append(bomb)
            naturals -= bomb.cards
    return sorted(bombs, key=bomb_order)


def _less(hand: Cards, plays: Sequence[Play]) -> Cards:
    return Cards(hand.packed - sum(play.cards.packed for play in plays))


class _Splitter:
    """A depth-limited search. Some play must take the lowest card, so only those are tried."""

    def __init__(self, hand: Cards, leads: Sequence[Play]) -> None:
        held = guarded(hand.packed)
        self.play_of: dict[int, Play] = {}
        options: list[_Option] = []
        for play in leads:
            cards = play.cards.packed
            if (held - cards) & GUARDS == GUARDS and cards not in self.play_of:
                self.play_of[cards] = play
                options.append((size_of(cards), cards, play))
        options.sort(key=itemgetter(0), reverse=True)
        self.by_lowest: list[list[_Option]] = [[] for _ in range(RANK_COUNT)]
        for option in options:
            self.by_lowest[lowest_rank(option[1])].append(option)
        self.largest = [0] * (RANK_COUNT + 1)  # the largest play with no card below each rank
        for rank in reversed(range(RANK_COUNT)):
            own = self.by_lowest[rank][0][0] if self.by_lowest[rank] else 0
            self.largest[rank] = max(own, self.largest[rank + 1])
        self.too_few: dict[int, int] = {}  # cards -> a number of plays that cannot use them up

    def split(self, cards: int, size: int, plays: int) -> list[Play] | None:
        """The first split of `cards` into at most `plays` plays, if there is one."""
        if not cards:
            return []
        if plays == 1:
            return [self.play_of[cards]] if cards in self.play_of else None
        if self.too_few.get(cards, 0) >= plays:
            return None
        lowest = lowest_rank(cards)
        needed = size - (plays - 1) * self.largest[lowest]
        held = guarded(cards)
        for taken, packed, play in self.by_lowest[lowest]:
            if taken < needed:
                break
            if (held - packed) & GUARDS == GUARDS:
                rest = self.split(cards - packed, size - taken, plays - 1)
                if rest is not None:
                    return [play, *rest]
        self.too_few[cards] = plays
        return None


class _PairsSplitter(_Splitter):
    """The same search, cut short by what holds when every kicker is a pair, as with two decks."""

    def __init__(self, hand: Cards, leads: Sequence[Play], rules: Rules) -> None:
        super().__init__(hand, leads)
        self.low_chains = rules.low_chains

    def split(self, cards: int, size: int, plays: int) -> list[Play] | None:
        if self.too_few.get(cards, -1) >= plays or odd_runs(cards, self.low_chains) > plays:
            return None
        lone = lone_cards(cards, self.low_chains)
        count = lone.bit_count()
        if not lone:
            return _Splitter.split(self, cards, size, plays)
        if count > plays or (rest := self.split(cards - lone, size - count, plays - count)) is None:
            self.too_few[cards] = plays
            return None
        singles = [self.play_of[card] for card, _ in groups(lone)]
        return sorted(rest + singles, key=lambda play: lowest_rank(play.cards.packed))
