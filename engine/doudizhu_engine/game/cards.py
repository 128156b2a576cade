"""Ranks and sets of cards. Suits never affect a play, so they live in `notation` alone."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from enum import IntEnum

from doudizhu_engine.errors import ImpossibleError, UnreadableError
from doudizhu_engine.text import Text

LETTERS = "3456789TJQKA2BR"
RANK_COUNT = len(LETTERS)

# A set of cards packs into one word, four bits a rank. A count never passes 7, which leaves each
# rank's top bit free to show a borrow, so one subtraction compares all fifteen ranks.
ONES = 0x111111111111111
GUARDS = 8 * ONES
PACKED_DECK = 0x114444444444444
_EVEN_RANKS = 0x0F0F0F0F0F0F0F0F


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
_ONE_CARD: dict[str | int, int] = {
    key: 1 << 4 * rank for rank in RANKS for key in (rank, str(rank))
}
_HEADROOM = 7 * ONES - PACKED_DECK  # added to packed cards, it sets a guard bit at one too many


def _spellings(first: int) -> dict[int, str]:
    """The letters for every way to hold the four ranks from `first`, by their sixteen bits."""
    spellings = {0: ""}
    for place, letter in enumerate(LETTERS[first : first + 4]):
        spellings = {
            bits | count << 4 * place: text + letter * count
            for bits, text in spellings.items()
            for count in range(5)
        }
    return spellings


_LOW, _MIDDLE, _HIGH, _TOP = map(_spellings, range(0, RANK_COUNT, 4))


def size_of(packed: int) -> int:
    return ((packed & _EVEN_RANKS) + (packed >> 4 & _EVEN_RANKS)) % 255


def without(packed: int, other: int) -> int:
    """Packed cards less those of `other` that are among them."""
    difference = (packed | GUARDS) - other
    return difference & (difference >> 3 & ONES) * 7


def too_many(rank: Rank, count: int) -> Text:
    """Name `count` cards of a rank, as in "five 7s", for an error message."""
    words = ("two", "three", "four", "five", "six", "seven", "eight")
    number = words[count - 2] if 2 <= count < 2 + len(words) else str(count)
    if rank >= Rank.SMALL_JOKER:
        en, zh = ("big", "大王") if rank is Rank.BIG_JOKER else ("small", "小王")
        return Text(f"{number} {en} jokers", f"{count} 张{zh}")
    name = "10" if rank is Rank.TEN else str(rank)
    return Text(f"{number} {name}s", f"{count} 张 {name}")


@dataclass(frozen=True, slots=True, repr=False)
class Cards:
    """Cards of one deck, without suits or order. Make them with `Cards.of`."""

    packed: int = 0

    @classmethod
    def of(cls, ranks: str | Iterable[int]) -> "Cards":
        """From standard letters (`"33TBR"`) or ranks. `parse_cards` reads other notations."""
        items = ranks if isinstance(ranks, str | list) else list(ranks)
        packed = 0
        for item in items:
            if item not in _ONE_CARD:
                raise UnreadableError(
                    Text(f"{item!r} is not one of {LETTERS}", f"{item!r} 不是 {LETTERS} 中的牌")
                )
            packed += _ONE_CARD[item]
            if (packed + _HEADROOM) & GUARDS:
                rank = RANKS[_ONE_CARD[item].bit_length() // 4]
                excess = too_many(rank, sum(other == item for other in items))
                raise ImpossibleError(
                    Text(f"{excess}: more than a deck holds", f"{excess.zh}：一副牌里没有这么多")
                )
        return cls(packed)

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
        return ((self.packed | GUARDS) - other.packed) & GUARDS == GUARDS

    def __add__(self, other: "Cards") -> "Cards":
        if other not in Cards(PACKED_DECK - self.packed):
            return Cards.of([*self, *other])  # raises, naming the rank
        return Cards(self.packed + other.packed)

    def __sub__(self, other: "Cards") -> "Cards":
        """What is left without `other`. Cards of `other` that are not here are ignored."""
        return Cards(without(self.packed, other.packed))

    def __str__(self) -> str:
        bits = self.packed
        low, middle, high = bits & 0xFFFF, bits >> 16 & 0xFFFF, bits >> 32 & 0xFFFF
        return _LOW[low] + _MIDDLE[middle] + _HIGH[high] + _TOP[bits >> 48]

    def __repr__(self) -> str:
        return f"Cards.of({str(self)!r})"


NO_CARDS = Cards()
DECK = Cards(PACKED_DECK)
ROCKET = Cards.of("BR")
JOKERS = ROCKET.packed
CHAIN_RANKS = ONES & (1 << 4 * Rank.TWO) - 1  # the lowest bit of each rank that a chain may use
