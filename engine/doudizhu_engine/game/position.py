"""The one validated, immutable view of a game that the rest of the engine works from."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from math import prod
from typing import get_args

from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import RANKS, Cards, beyond_decks
from doudizhu_engine.game.multipliers import BombKind
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.text import Text


@dataclass(frozen=True, slots=True)
class Assumption:
    """A fact that was not given and had to be guessed."""

    pointer: str
    value: object
    text: Text
    priced: bool = False  # it chose between readings that multiply the stake differently


@dataclass(frozen=True, slots=True)
class RoomFactor:
    """A multiplier of the room's own, such as a bonus for the bottom cards."""

    name: str
    times: int
    seat: int | None = None  # the one farmer whose stake it raises


@dataclass(frozen=True, slots=True, kw_only=True)
class Stakes:
    """The outcome of the bidding and the doubling, the room's own factors, and the balances."""

    bid: int = 1
    blind: bool = False
    forced: bool = False  # everyone passed, and the first bidder had to be the landlord
    robs: int = 0
    doubled: frozenset[int] = frozenset()
    redoubled: bool = False
    doubles: tuple[int, ...] = ()  # each seat's factor, when everyone may double
    factors: tuple[RoomFactor, ...] = ()
    balances: tuple[int | None, ...] = ()  # by seat, None for no limit; empty if nobody has one
    opening_bonus: bool = False  # the landlord wins one more than the bid
    hidden_bottom: bool = False  # the rules keep it from the farmers
    bomb_quotas: tuple[int | None, ...] = ()  # by seat, the most that it may play; like `balances`

    @property
    def bottom_shown(self) -> bool:
        """Whether the farmers see the bottom cards."""
        return not (self.blind or self.hidden_bottom)

    def base(self, landlord_won: bool) -> int:
        return self.bid + (self.opening_bonus and landlord_won)


@dataclass(frozen=True, slots=True, kw_only=True)
class Position:
    """What the seat on turn can see. Tuples run by seat; a two-hand puzzle has two seats."""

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
    bombs: int  # a rocket or a chained bomb counts as one
    known_bombs: tuple[Play, ...]  # those of `bombs` whose cards are known
    bombs_made: tuple[int, ...]  # those of `bombs` whose seat is known
    bottom: Cards | None  # all of it, if this seat may see them
    history: tuple[Play, ...] | None  # None for a snapshot
    # The turns, in place of `history`, if `trust_history` let in a play that the rules refuse.
    # One that no options could read is just its cards.
    trusted: tuple[Play | Cards, ...] | None = None
    first_bidder: int
    calls: tuple[str, ...] | None  # None if only the outcome was given
    stakes: Stakes
    skills: tuple[float | None, ...]  # from 0 to 10, None if unknown; empty if none is known
    wild: Cards  # one card of each wild rank
    shown: tuple[Cards | None, ...]  # the hands now held face up; empty if there are none
    handicap: int  # a farmer wins on coming down to this many cards
    assumptions: tuple[Assumption, ...]

    @property
    def unseen(self) -> Cards:
        """The cards that are neither in `hand` nor known to be played, shown ones included."""
        return self.rules.shape.deck - sum(self.played, self.hand or Cards())

    @property
    def finished(self) -> bool:
        return is_over(self.cards_left, self.landlord, self.handicap)

    @property
    def play_multiplier(self) -> int:
        """The product of the factors of the bombs played so far."""
        return prod(self.bomb_factors().values())

    def bomb_factors(self) -> dict[BombKind, int]:
        """`play_multiplier` by kind of bomb. One whose cards are not known counts as `bomb`."""
        if not self.bombs:
            return {}
        seen, factors = self.known_bombs, dict.fromkeys(get_args(BombKind), 1)
        factors["bomb"] = self.rules.multipliers.factor("bomb") ** (self.bombs - len(seen))
        for play in seen:
            factors[play.bomb_kind] *= play.factor(self.rules)
        return {kind: times for kind, times in factors.items() if times > 1}

    def bombs_left(self, seat: int) -> int | None:
        """How many more bombs a seat may play, or None for no limit."""
        return bombs_left(self.stakes, self.bombs_made, seat)

    @property
    def may_bomb(self) -> bool:
        """False once the seat on turn has used up its quota."""
        return not self.stakes.bomb_quotas or self.bombs_left(self.seat) != 0

    @property
    def seat_rules(self) -> Rules:
        """The rules by which the seat on turn may play now."""
        return self.rules if self.may_bomb else without_bombs(self.rules)

    def teammates(self, one: int, other: int) -> bool:
        """Whether two seats win and lose together."""
        return (one == self.landlord) == (other == self.landlord)

    def assumed(self, *fields: str) -> tuple[Assumption, ...]:
        """The assumptions made about these fields of the table, or about their items."""
        return tuple([one for one in self.assumptions if one.pointer.split("/")[2] in fields])


def bombs_left(stakes: Stakes, made: Sequence[int], seat: int) -> int | None:
    quota = stakes.bomb_quotas[seat] if stakes.bomb_quotas else None
    return None if quota is None else max(quota - made[seat], 0)


def without_bombs(rules: Rules) -> Rules:
    return replace(rules, banned=rules.banned | {PlayType.BOMB, PlayType.ROCKET})


def is_over(cards_left: Sequence[int], landlord: int, handicap: int) -> bool:
    """Whether the landlord is out, or a farmer is down to the handicap."""
    return 0 in cards_left or (
        handicap > 0 and any(n <= handicap for seat, n in enumerate(cards_left) if seat != landlord)
    )


def check_hands(hands: Sequence[Cards], position: Position) -> None:
    """Refuse open hands that this game, still under way, could not hold."""
    seats, most = len(position.cards_left), position.rules.shape.landlord_size
    if len(hands) != seats:
        en = f"the table has {seats} seats, so it needs {seats} hands, not {len(hands)}"
        zh = f"牌桌有 {seats} 个座位，需要 {seats} 手牌，而不是 {len(hands)} 手"
        raise ImpossibleError(Text(en, zh), "/hands")
    for seat, hand in enumerate(hands):
        if not hand:
            text = Text("this hand is empty, so the game is over", "这手牌是空的，牌局已经结束")
            raise ImpossibleError(text, f"/hands/{seat}")
        if seat != position.landlord and len(hand) <= position.handicap:
            en = f"the farmer wins at {position.handicap} cards, so the game is over"
            zh = f"农民剩 {position.handicap} 张即获胜，牌局已经结束"
            raise ImpossibleError(Text(en, zh), f"/hands/{seat}")
        if len(hand) > most:
            en = f"a hand holds at most {most} cards, not {len(hand)}"
            zh = f"一手牌最多 {most} 张，这里有 {len(hand)} 张"
            raise ImpossibleError(Text(en, zh), f"/hands/{seat}")
    for rank, *counts in zip(RANKS, *(hand.counts for hand in hands), strict=True):
        if sum(counts) > position.rules.shape.deck.count(rank):
            excess = beyond_decks(rank, sum(counts), position.rules.shape.decks)
            text = Text(f"the hands hold {excess}", f"各家手牌共有 {excess.zh}")
            raise ImpossibleError(text, "/hands")
