"""The shape of a game: its seats, its deck, its deal and the order of its bombs."""

from dataclasses import dataclass
from enum import StrEnum

from doudizhu_engine.game.cards import DECK, ROCKET, Cards


class Tier(StrEnum):
    """The kinds of bomb, weakest first. More cards win, then the higher tier, then the rank."""

    SOFT = "soft"  # cards of one rank, and wilds
    HARD = "hard"  # four or more of a rank that is not wild
    MIXED = "mixed"  # only wilds, of both ranks
    PURE = "pure"  # the four cards of one wild rank


@dataclass(frozen=True, slots=True)
class GameShape:
    seats: int
    deck: Cards  # all the cards in the game
    hand_size: int  # as dealt
    bottom_size: int  # any cards beyond the hands and the bottom stay unseen
    decks: int = 1
    rocket: Cards = ROCKET

    @property
    def landlord_size(self) -> int:
        return self.hand_size + self.bottom_size

    def dealt(self, landlord: int | None) -> tuple[int, ...]:
        """By seat, how many cards it holds before the first lead."""
        return tuple(self.hand_size + self.bottom_size * (s == landlord) for s in range(self.seats))


THREE_PLAYERS = GameShape(seats=3, deck=DECK, hand_size=17, bottom_size=3)
TWO_PLAYERS = GameShape(seats=2, deck=DECK - Cards.of("33334444"), hand_size=17, bottom_size=3)
FOUR_PLAYERS = GameShape(
    seats=4, deck=DECK + DECK, hand_size=25, bottom_size=8, decks=2, rocket=ROCKET + ROCKET
)
SHAPE_FOR = {shape.seats: shape for shape in (TWO_PLAYERS, THREE_PLAYERS, FOUR_PLAYERS)}
BOMB_SIZE = 4  # only wilds or a second deck make a longer bomb
TIER_INDEX = {tier: index for index, tier in enumerate(Tier)}
