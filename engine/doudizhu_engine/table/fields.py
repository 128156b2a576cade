"""The table as a caller states it, and the checks on each field alone."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.players import check_one_each
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import RoomFactor
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.notation.turns import Turn
from doudizhu_engine.text import Text


@dataclass(frozen=True, slots=True, kw_only=True)
class Table:
    """What the seat on turn can see. `None`, as a field or as a seat's item, is "not given"."""

    landlord: int | None = None
    bottom: Cards | None = None
    wild: Cards | None = None  # one card of each wild rank known so far
    shown: Sequence[Cards | None] | None = None  # the hands now held face up
    factors: Sequence[RoomFactor] | None = None
    skills: Sequence[float | None] | None = None  # from 0, which moves at random, to 10
    balances: Sequence[int | None] | None = None  # the most that each seat can lose
    # The bidding as it went...
    first_bidder: int | None = None
    calls: Sequence[str | int] | str | None = None
    # ...or just its outcome.
    bid: int | None = None
    blind: bool | None = None
    forced: bool | None = None
    robs: int | None = None
    doubled: Sequence[int] | None = None
    redoubled: bool | None = None
    doubles: Sequence[int] | None = None
    # The play as it went, with no cards for a pass, or as a log in the standard notation...
    history: Sequence[Cards | Turn | Play] | str | None = None
    # ...or a snapshot of it.
    seat: int | None = None
    last_play: Cards | Turn | Play | None = None
    last_seat: int | None = None
    cards_left: Sequence[int | None] | None = None
    played: Sequence[Cards | None] | None = None
    plays_made: Sequence[int | None] | None = None
    bombs: int | None = None
    bombs_made: Sequence[int | None] | None = None


class Setting(NamedTuple):
    """What is fixed before the first lead."""

    rules: Rules
    wild: Cards
    landlord: int
    handicap: int
    dealt: tuple[int, ...]  # by seat; in a puzzle only a bound
    quotas: tuple[int | None, ...] = ()  # the bomb quotas, if the table fixes them

    def quota(self, seat: int) -> int | None:
        return self.quotas[seat] if self.quotas else None

    @property
    def is_puzzle(self) -> bool:
        """Whether it is two hands under rules for three players, which come from no deal."""
        return len(self.dealt) != self.rules.players


def as_turn(given: Cards | Turn | Play) -> Turn:
    if isinstance(given, Cards):
        return Turn(given)
    return given if isinstance(given, Turn) else Turn(given.cards, None, given.type, given.rank)


def impossible(pointer: str, en: str, zh: str) -> ImpossibleError:
    return ImpossibleError(Text(en, zh), pointer)


def empty_hand(pointer: str) -> ImpossibleError:
    return impossible(pointer, "a hand cannot be empty", "手牌不能为空")


def check_fields(table: Table, rules: Rules, seats: int) -> None:
    """Refuse a seat that is not at this table, a list of the wrong length, or a negative count."""
    for name in ("landlord", "first_bidder", "seat", "last_seat"):
        if (seat := getattr(table, name)) is not None:
            check_seat(seat, seats, f"/table/{name}")
    for index, seat in enumerate(table.doubled or ()):
        check_seat(seat, seats, f"/table/doubled/{index}")
    for name in ("cards_left", "played", "plays_made", "bombs_made", "shown", "doubles"):
        if (items := getattr(table, name)) is not None:
            _check_by_seat(items, seats, name)
    if table.bottom is not None and len(table.bottom) != (size := rules.shape.bottom_size):
        raise impossible(
            "/table/bottom",
            f"give all {size} bottom cards, played or not; there are {len(table.bottom)}",
            f"底牌应给全 {size} 张（含已打出的），现在是 {len(table.bottom)} 张",
        )
    last = table.last_play
    if last is not None and not (last if isinstance(last, Cards) else last.cards):
        raise impossible(
            "/table/last_play",
            "last_play cannot be a pass: give the play to beat with its last_seat, "
            "or leave it out for a free lead",
            "last_play 不能是“不出”：请给出要管的那手牌和 last_seat；自由出牌时省略即可",
        )


def check_seat(seat: int, seats: int, pointer: str) -> None:
    if not 0 <= seat < seats:
        raise impossible(
            pointer,
            f"there is no seat {seat}: the seats are 0 to {seats - 1}",
            f"没有 {seat} 号位：座位号是 0 到 {seats - 1}",
        )


def _check_by_seat(items: Sequence[object], seats: int, name: str) -> None:
    check_one_each(items, seats, name)
    for seat, item in enumerate(items):
        if isinstance(item, int) and item < 0:
            raise impossible(f"/table/{name}/{seat}", "a count cannot be negative", "数量不能为负")
