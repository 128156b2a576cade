"""The fewest plays that use up a hand with wilds. All cards here are packed.

Such a hand has too many plays to try each, so chains are chosen first, by their bodies alone. What
is left makes plays of one rank and kickers. There ranks hardly matter, so a search that ignores
them says quickly whether the rest can fit, and then guides the choice of real cards.

A body always takes the natural cards that are left for it. That loses nothing: if it used a wild
while another play held that card, the two could swap.
"""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from doudizhu_engine.game.cards import GUARDS, JOKERS, ONES, Cards, Rank, size_of, without
from doudizhu_engine.game.catalog import SHAPES, Shape
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play, bodies_above, classify
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.game.wilds import groups, lowest

_FIRST_RANKS = [ONES & (1 << 4 * count) - 1 for count in range(Rank.SMALL_JOKER + 1)]


class _Draft(NamedTuple):
    """A play in the making."""

    naturals: int
    wilds: int  # how many
    kickers: int  # how many it still lacks
    kicker_width: int


class _Forms(NamedTuple):
    """The shapes of one rank that the rules allow: width, kickers and their width."""

    shapes: tuple[tuple[int, int, int], ...]
    largest: int


def split_with_wilds(hand: Cards, rules: Rules, wild: Cards) -> list[Play]:
    wilds = hand.packed & 15 * wild.packed
    splitter, plays = _Splitter(wilds, rules, wild), 1
    while (drafts := splitter.split(hand.packed - wilds, plays)) is None:
        plays += 1
    split = []
    for draft in drafts:
        spent = lowest(wilds, draft.wilds)
        wilds -= spent
        split.append(classify(Cards(draft.naturals + spent), rules, wild))
    return [play for play in split if play]


def _bodies(naturals: int, wilds: int, forms: _Forms, alike: bool) -> Iterator[_Draft]:
    """Each start of a play of one rank. If ranks are `alike`, one stands for all of its count."""
    for unit, count in (*_groups(naturals, alike), (0, 0)):
        for width, kickers, kicker_width in forms.shapes:
            taken = min(count, width)
            if width - taken <= wilds and (width == 1 or not unit & JOKERS):
                yield _Draft(taken * unit, width - taken, kickers, kicker_width)


def _kickers(naturals: int, wilds: int, width: int, alike: bool) -> Iterator[tuple[int, int]]:
    """Each way to make one kicker: its natural cards, and how many wilds it takes."""
    for unit, count in (*_groups(naturals, alike), (0, 0)):
        taken = min(count, width)
        if width - taken <= wilds and (width == 1 or not unit & JOKERS):
            yield taken * unit, width - taken


def _groups(naturals: int, alike: bool) -> list[tuple[int, int]]:
    if not alike:
        return list(groups(naturals))
    return list({(n, unit & JOKERS): (unit, n) for unit, n in groups(naturals)}.values())


def _may_fit(
    naturals: int, wilds: int, singles: int, pairs: int, plays: int, forms: _Forms
) -> bool:
    """Whether the cards could be these kickers and then `plays` plays, were any kickers allowed."""
    if plays < 0:
        return False
    ranks = naturals & ~JOKERS
    at_least = [((ranks + (8 - count) * ONES) & GUARDS).bit_count() for count in (1, 2, 3, 4)]
    # A play takes one rank, and one more for each trio, four or wild that lets it carry a kicker.
    if at_least[0] > plays + singles + pairs + at_least[2] + at_least[3] + wilds:
        return False
    in_order = sum([_FIRST_RANKS[count] for count in at_least]) + (naturals & JOKERS)
    return _fits(in_order, wilds, singles, pairs, plays, forms)


@lru_cache(maxsize=1 << 14)
def _fits(naturals: int, wilds: int, singles: int, pairs: int, plays: int, forms: _Forms) -> bool:
    spare = size_of(naturals) + wilds - singles - 2 * pairs
    if not 0 <= spare <= plays * min(forms.largest, max(8, BOMB_SIZE + wilds)):
        return False
    if singles or pairs:
        width, singles, pairs = (2, singles, pairs - 1) if pairs else (1, singles - 1, 0)
        return any(
            _may_fit(naturals - taken, wilds - spent, singles, pairs, plays, forms)
            for taken, spent in _kickers(naturals, wilds, width, True)
        )
    return not spare or any(
        _may_fit(naturals - taken, wilds - spent, n * (w == 1), n * (w == 2), plays - 1, forms)
        for taken, spent, n, w in _bodies(naturals, wilds, forms, True)
    )


class _Splitter:
    def __init__(self, wilds: int, rules: Rules, wild: Cards) -> None:
        self._wilds, self._rules, self._wild = wilds, rules, wild
        count = size_of(wilds)
        shapes = [shape for shape in SHAPES if shape.length == 1]
        if rules.long_bombs:
            shapes += [Shape(PlayType.BOMB, BOMB_SIZE + more, 1) for more in range(1, count + 1)]
        shapes = [shape for shape in shapes if shape.type not in rules.banned]
        shapes.sort(key=lambda shape: -shape.size)
        forms = tuple((shape.width, shape.kickers, shape.kicker_width) for shape in shapes)
        self._forms = _Forms(forms, shapes[0].size)
        self._chains = [
            (shape.size, body.cards, shape)
            for body in bodies_above(None)
            if (shape := SHAPES[body.shape]).length > 1 and shape.type not in rules.banned
        ]
        self._chains.sort(key=lambda chain: -chain[0])
        self._failed: set[tuple[int, int, int, tuple[_Draft, ...]]] = set()

    def split(self, naturals: int, plays: int) -> list[_Draft] | None:
        """A split into at most `plays` plays, if there is one."""
        wilds = size_of(self._wilds)
        size = size_of(naturals) + wilds
        return self._add_chains(naturals, wilds, size, plays, (), self._chains)

    def _add_chains(
        self,
        naturals: int,
        wilds: int,
        size: int,
        plays: int,
        drafts: tuple[_Draft, ...],
        chains: list[tuple[int, int, Shape]],
    ) -> list[_Draft] | None:
        """Complete `drafts` with more of `chains`, or none. `size` cards have no place yet."""
        if (found := self._complete(naturals, wilds, plays, drafts)) is not None or not plays:
            return found
        least, largest = size if plays == 1 else 0, self._forms.largest
        if size > largest * plays:  # then the next chain is the largest play still to come
            least = -(-size // plays)
        chains = [
            chain
            for chain in chains
            if (least if plays == 1 else 0) <= chain[0] <= size
            and size_of(without(chain[1], naturals)) <= wilds
        ]
        for index, (taking, body, shape) in enumerate(chains):
            if taking < least:
                break
            lacking = without(body, naturals)
            new = _Draft(body - lacking, size_of(lacking), shape.kickers, shape.kicker_width)
            left = naturals - new.naturals, wilds - new.wilds, size - taking, plays - 1
            if (found := self._add_chains(*left, (*drafts, new), chains[index:])) is not None:
                return found
        return None

    def _complete(
        self, naturals: int, wilds: int, plays: int, drafts: tuple[_Draft, ...]
    ) -> list[_Draft] | None:
        """Give `drafts` their kickers, and make the other cards into plays of one rank."""
        lacking = [0, 0, 0]
        for draft in drafts:
            lacking[draft.kicker_width] += draft.kickers
        if not _may_fit(naturals, wilds, lacking[1], lacking[2], plays, self._forms):
            return None
        if (state := (naturals, wilds, plays, drafts)) in self._failed:
            return None
        self._failed.add(state)  # a success ends the search, so only failures are met again
        steps: Iterator[tuple[int, int, int, tuple[_Draft, ...]]]
        if not drafts:
            if not naturals and not wilds:
                return []
            steps = (
                (naturals - new.naturals, wilds - new.wilds, plays - 1, (new,))
                for new in _bodies(naturals, wilds, self._forms, False)
            )
        elif drafts[0].kickers:
            (own, spent, kickers, width), rest = drafts[0], drafts[1:]
            steps = (
                (naturals - taken, wilds - more, plays, (grown, *rest))
                for taken, more in _kickers(naturals, wilds, width, False)
                for grown in [_Draft(own + taken, spent + more, kickers - 1, width)]
            )
        else:
            cards = Cards(drafts[0].naturals + lowest(self._wilds, drafts[0].wilds))
            if classify(cards, self._rules, self._wild) is None:
                return None
            others = self._complete(naturals, wilds, plays, drafts[1:])
            return None if others is None else [drafts[0], *others]
        for step in steps:
            if (found := self._complete(*step)) is not None:
                return found
        return None
