"""The best way to split a hand into plays."""

from collections.abc import Sequence
from operator import itemgetter

from doudizhu_engine.game.cards import GUARDS, RANK_COUNT, Cards
from doudizhu_engine.game.catalog import BOMB_SHAPE, SHAPES, catalog
from doudizhu_engine.game.plays import Play, legal_rows, play_at
from doudizhu_engine.game.rules import CLASSIC, Rules

_Option = tuple[int, int, int]  # a play's size, packed cards and row
_SIZES = [shape.size for shape in SHAPES]
_MOST_BOMBS = 14  # they are the last rows of any list of leads


def lowest_rank(packed: int) -> int:
    return ((packed & -packed).bit_length() - 1) // 4


def best_split(hand: Cards, rules: Rules = CLASSIC) -> tuple[Play, ...]:
    """The fewest plays that use up `hand`, by their lowest card, then its bombs and rocket whole.

    Between splits of one length, the play that takes the lowest card decides: more cards first,
    then the order of types, then the lower rank, then the lower kickers. And so on for the rest.
    """
    return split_among(hand, legal_rows(hand, None, rules))


def split_among(hand: Cards, leads: Sequence[int]) -> tuple[Play, ...]:
    """`best_split`, for a caller that has already listed the catalog rows of the hand's leads."""
    bodies = catalog().body
    bombs = [play_at(row) for row in leads[-_MOST_BOMBS:] if bodies[row].shape >= BOMB_SHAPE]
    rest = Cards(hand.packed - sum(bomb.cards.packed for bomb in bombs))
    splitter, plays = _Splitter(rest, leads), 0
    while (rows := splitter.split(rest.packed, len(rest), plays)) is None:
        plays += 1
    return (*map(play_at, rows), *bombs)


class _Splitter:
    """A depth-limited search. Some play must take the lowest card, so only those are tried."""

    def __init__(self, hand: Cards, leads: Sequence[int]) -> None:
        cards, bodies, held = catalog().cards, catalog().body, hand.packed | GUARDS
        self.row_of = {cards[row]: row for row in leads if (held - cards[row]) & GUARDS == GUARDS}
        options = [(_SIZES[bodies[row].shape], packed, row) for packed, row in self.row_of.items()]
        options.sort(key=itemgetter(0), reverse=True)
        self.by_lowest: list[list[_Option]] = [[] for _ in range(RANK_COUNT)]
        for option in options:
            self.by_lowest[lowest_rank(option[1])].append(option)
        self.largest = [0] * (RANK_COUNT + 1)  # the largest play with no card below each rank
        for rank in reversed(range(RANK_COUNT)):
            own = self.by_lowest[rank][0][0] if self.by_lowest[rank] else 0
            self.largest[rank] = max(own, self.largest[rank + 1])
        self.too_few: dict[int, int] = {}  # cards -> a number of plays that cannot use them up

    def split(self, cards: int, size: int, plays: int) -> list[int] | None:
        """The rows of the first split of `cards` into at most `plays` plays, if there is one."""
        if not cards:
            return []
        if plays == 1:
            return [self.row_of[cards]] if cards in self.row_of else None
        if self.too_few.get(cards, 0) >= plays:
            return None
        lowest = lowest_rank(cards)
        needed = size - (plays - 1) * self.largest[lowest]
        guarded = cards | GUARDS
        for taken, packed, row in self.by_lowest[lowest]:
            if taken < needed:
                break
            if (guarded - packed) & GUARDS == GUARDS:
                rest = self.split(cards - packed, size - taken, plays - 1)
                if rest is not None:
                    return [row, *rest]
        self.too_few[cards] = plays
        return None
