"""The parts of a request. Each is a plain dict, which the server checks."""

from collections.abc import Mapping, Sequence
from typing import Any, Literal, NotRequired, Protocol, TypeAlias, TypedDict

Cards: TypeAlias = str | Sequence[str | int]
Notation: TypeAlias = (
    Literal["standard", "douzero", "rlcard", "botzone", "ranks", "openspiel"] | Mapping[Any, str]
)
Kickers: TypeAlias = Literal["all", "cheapest"]


class Turn(TypedDict):
    """Cards, with the seat that played them or the way in which they are read."""

    cards: Cards
    seat: NotRequired[
        int | Literal["landlord", "landlord_down", "landlord_across", "landlord_up", "farmer"]
    ]
    type: NotRequired[str]
    rank: NotRequired[str | None]
    stands_for: NotRequired[str | None]


class _Replied(Protocol):
    """A `results.Play`."""

    @property
    def cards(self) -> Cards: ...


Move: TypeAlias = Cards | Turn | _Replied


class Multipliers(TypedDict, total=False):
    """What each event multiplies the stake by."""

    bomb: int | Mapping[Any, int]  # one factor, or one by number of cards
    rocket: int
    chain_bomb: int | Mapping[Any, int] | None
    spring: int
    anti_spring: int
    rob: int
    take: int
    forced_take: int | None
    soft_bomb: int
    pure_bomb: int
    long_bomb: int


class RuleOptions(TypedDict, total=False):
    """A preset, with any of its options overridden."""

    preset: str
    bidding: Literal["points", "chengdu", "rob"]
    all_pass: Literal["redeal", "first_bidder"]
    doubling: Literal["off", "per_farmer", "table", "everyone"]
    banned: Sequence[str]
    kickers_may_repeat: bool | Sequence[str]
    rocket_as_kickers: bool
    bomb_as_kickers: bool
    spring: bool
    max_multiplier: int | None
    unit: int
    three_twos_force: bool
    any_wings: bool
    multipliers: Multipliers
    passers_may_rob: bool
    last_word: bool | Literal["first_bidder"]
    max_robs: int
    trust_history: bool
    players: int
    base_handicap: int
    wilds: int
    wilds_alone: Literal["own", "any"]
    long_bombs: bool
    bombs_per_deal: float | None
    chain_bombs: Literal["off", "above_rocket", "below_rocket"]
    cap_winnings: bool
    low_chains: bool
    consecutive_wings: bool
    bomb_quota: bool
    opening_bonus: bool
    hidden_bottom: bool


Rules: TypeAlias = str | RuleOptions


class RoomFactor(TypedDict):
    """A multiplier of the room's own. With `seat`, it raises only that farmer's stake."""

    name: str
    times: int
    seat: NotRequired[int | None]


class Table(TypedDict, total=False):
    """What the seat on turn can see: the bidding and the play, as they went or as a snapshot."""

    landlord: int | None
    bottom: Cards | None
    wild: Cards | None
    shown: Sequence[Cards | None] | None
    first_bidder: int | None
    calls: str | Sequence[str | int] | None
    bid: int | None
    blind: bool | None
    forced: bool | None
    robs: int | None
    doubled: Sequence[int] | None
    redoubled: bool | None
    doubles: Sequence[int | None] | None
    factors: Sequence[RoomFactor] | None
    skills: Sequence[float | None] | None
    balances: Sequence[int | None] | None
    history: str | Sequence[Move] | None
    seat: int | None
    last_play: Move | None
    last_seat: int | None
    cards_left: Sequence[int | None] | None
    played: Sequence[Cards | None] | None
    plays_made: Sequence[int | None] | None
    bombs: int | None
    bombs_made: Sequence[int | None] | None


class Search(TypedDict, total=False):
    """How hard to look, and for what."""

    level: Literal["random", "instant", "normal", "deep"]
    time_ms: int
    objective: Literal["score", "win"]
    seed: int
    top: int
    skill: int
