"""Ranks and sets of cards. Suits never affect a play, so they live in `notation` alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum
from operator import mul

from doudizhu_engine.errors import ImpossibleError, UnreadableError
from doudizhu_engine.text import Text

LETTERS = "3456789TJQKA2BR"
RANK_COUNT = len(LETTERS)

# A set of cards packs into one word, four bits a rank. A count below 8 leaves each rank's top bit
# free to show a borrow, so one subtraction compares all fifteen ranks. Only two decks have an 8.
ONES = 0x111111111111111
GUARDS = 8 * ONES
PACKED_DECK = 0x114444444444444
MAX_DECKS = 2
_EVEN_RANKS = 0x0F0F0F0F0F0F0F0F
BORROWS = ONES << 4  # where a rank borrows from the next


class Rank(IntEnum):
    """The ranks from low to high. `str()` gives the standard letter."""

    THREE = 0
    FOUR = 1
    FIVE = 2
    SIX = 3
    SEVEN = 4
    EIGHT = 5
    NINE = 6
    TEN = 7
    JACK = 8
    QUEEN = 9
    KING = 10
    ACE = 11
    TWO = 12
    SMALL_JOKER = 13
    BIG_JOKER = 14

    def __str__(self) -> str:
        return LETTERS[self]

    def __format__(self, spec: str) -> str:
        return format(str(self), spec)

    @property
    def copies(self) -> int:
        """How many cards of this rank a deck holds."""
        return 1 if self >= Rank.SMALL_JOKER else 4


RANKS = tuple(Rank)
LOW_ACE, LOW_TWO = -2, -1  # their places in a chain that starts under the 3
_ONE_CARD: dict[str | int, int] = {
    key: 1 << 4 * rank for rank in RANKS for key in (rank, str(rank))
}


def _spellings(first: int) -> dict[int, str]:
    """The letters for up to four each of the four ranks from `first`, by their sixteen bits."""
    spellings = {0: ""}
    for place, letter in enumerate(LETTERS[first : first + 4]):
        spellings = {
            bits | count << 4 * place: text + letter * count
            for bits, text in spellings.items()
            for count in range(5)
        }
    return spellings


_LOW, _MIDDLE, _HIGH, _TOP = map(_spellings, range(0, RANK_COUNT, 4))


def in_chain(place: int) -> Rank:
    """The rank at this place, which may be `LOW_ACE` or `LOW_TWO`."""
    return RANKS[place if place >= 0 else place + Rank.SMALL_JOKER]


def size_of(packed: int) -> int:
    return ((packed & _EVEN_RANKS) + (packed >> 4 & _EVEN_RANKS)) % 255


def without(packed: int, other: int) -> int:
    """Packed cards, less those of `other` that are among them. Eight of a rank count as none."""
    difference = (packed | GUARDS) - other
    return difference & (difference >> 3 & ONES) * 7


def guarded(packed: int) -> int:
    """Packed cards with the guard bits set, from which to take up to seven of a rank."""
    return packed - (packed >> 3 & ONES) | GUARDS


def too_many(rank: Rank, count: int) -> Text:
    """Name `count` cards of a rank, as in "five 7s", for an error message."""
    words = ("two", "three", "four", "five", "six", "seven", "eight")
    number = words[count - 2] if 2 <= count < 2 + len(words) else str(count)
    if rank >= Rank.SMALL_JOKER:
        en, zh = ("big", "大王") if rank is Rank.BIG_JOKER else ("small", "小王")
        return Text(f"{number} {en} jokers", f"{count} 张{zh}")
    name = "10" if rank is Rank.TEN else str(rank)
    return Text(f"{number} {name}s", f"{count} 张 {name}")


def beyond_decks(rank: Rank, count: int, decks: int) -> Text:
    excess = too_many(rank, count)
    en, zh = ("a deck holds", "一") if decks == 1 else ("two decks hold", "两")
    return Text(f"{excess}: more than {en}", f"{excess.zh}：{zh}副牌里没有这么多")


@dataclass(frozen=True, slots=True, repr=False)
class Cards:
    """Cards of up to two decks, without suits or order. Make them with `Cards.of`."""

    packed: int = 0

    @classmethod
    def of(cls, ranks: str | Iterable[int], decks: int = MAX_DECKS) -> "Cards":
        """From standard letters (`"33TBR"`) or ranks. `parse_cards` reads other notations."""
        items = ranks if isinstance(ranks, str | list) else list(ranks)
        left = decks * PACKED_DECK
        for item in items:
            if item not in _ONE_CARD:
                raise UnreadableError(
                    Text(f"{item!r} is not one of {LETTERS}", f"{item!r} 不是 {LETTERS} 中的牌")
                )
            card = _ONE_CARD[item]
            if not left & 15 * card:
                rank, count = RANKS[card.bit_length() // 4], sum(other == item for other in items)
                raise ImpossibleError(beyond_decks(rank, count, decks))
            left -= card
        return cls(decks * PACKED_DECK - left)

    @property
    def counts(self) -> tuple[int, ...]:
        """How many of each rank, from the 3s up."""
        return tuple(self.packed >> shift & 15 for shift in range(0, 4 * RANK_COUNT, 4))

    def count(self, rank: int) -> int:
        return self.packed >> 4 * rank & 15

    def __len__(self) -> int:
        return size_of(self.packed)

    def __bool__(self) -> bool:
        return self.packed != 0

    def __iter__(self) -> Iterator[Rank]:
        return (rank for rank, count in zip(RANKS, self.counts, strict=True) for _ in range(count))

    def __contains__(self, other: "Cards") -> bool:
        mine, theirs = self.packed, other.packed
        return not (mine - theirs ^ mine ^ theirs) & BORROWS

    def __add__(self, other: "Cards") -> "Cards":
        if other not in Cards(MAX_DECKS * PACKED_DECK - self.packed):
            return Cards.of([*self, *other])  # raises, naming the rank
        return Cards(self.packed + other.packed)

    def __sub__(self, other: "Cards") -> "Cards":
        """What is left without `other`. Cards of `other` that are not here are ignored."""
        difference = (self.packed | GUARDS) - other.packed
        eights = self.packed >> 3 & ONES
        return Cards(difference & ((difference >> 3 & ONES) * 7 | eights * 15))

    def __str__(self) -> str:
        bits = self.packed
        low, middle, high = bits & 0xFFFF, bits >> 16 & 0xFFFF, bits >> 32 & 0xFFFF
        try:
            return _LOW[low] + _MIDDLE[middle] + _HIGH[high] + _TOP[bits >> 48]
        except KeyError:  # more than four of a rank
            return "".join(map(mul, LETTERS, self.counts))

    def __repr__(self) -> str:
        return f"Cards.of({str(self)!r})"


NO_CARDS = Cards()
DECK = Cards(PACKED_DECK)
ROCKET = Cards.of("BR")
JOKERS = ROCKET.packed
CHAIN_RANKS = ONES & (1 << 4 * Rank.TWO) - 1  # the lowest bit of each rank that a chain may use
