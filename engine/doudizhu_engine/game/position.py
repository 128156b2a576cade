"""The one validated, immutable view of a game that the rest of the engine works from."""

from dataclasses import dataclass

from doudizhu_engine.game.cards import DECK, Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.text import Text

SEATS = 3
FARMER_CARDS = 17
BOTTOM_CARDS = 3
LANDLORD_CARDS = FARMER_CARDS + BOTTOM_CARDS


@dataclass(frozen=True, slots=True)
class Assumption:
    """A fact that was not given and had to be guessed."""

    pointer: str
    value: object
    text: Text


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """The outcome of the bidding and the doubling."""

    bid: int = 1
    blind: bool = False
    robs: int = 0
    doubled: frozenset[int] = frozenset()
    redoubled: bool = False


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """What the seat on turn can see. Tuples run by seat: three, or two in a two-hand puzzle."""

    rules: Rules
    landlord: int
    seat: int
    hand: Cards | None
    last_play: Play | None  # the play to beat; None on a free lead
    last_seat: int | None
    cards_left: tuple[int, ...]
    counts_guessed: bool  # some of `cards_left` is an assumption
    played: tuple[Cards, ...]  # the cards known to be played, `last_play` included; maybe not all
    plays_made: tuple[int, ...]
    bombs: int
    bottom: Cards | None  # all three, if this seat may see them
    history: tuple[Play, ...] | None  # None for a snapshot
    first_bidder: int
    calls: tuple[str, ...] | None  # None if only the outcome was given
    stakes: Stakes
    assumptions: tuple[Assumption, ...] = ()

    @property
    def unseen(self) -> Cards:
        """The cards that are neither in `hand` nor known to be played."""
        return DECK - sum(self.played, self.hand or Cards())

    @property
    def finished(self) -> bool:
        return 0 in self.cards_left

    def teammates(self, one: int, other: int) -> bool:
        """Whether two seats win and lose together."""
        return (one == self.landlord) == (other == self.landlord)

    def assumed(self, *fields: str) -> tuple[Assumption, ...]:
        """The assumptions made about these fields of the table."""
        pointers = [f"/table/{field}" for field in fields]
        return tuple(guess for guess in self.assumptions if guess.pointer in pointers)
