"""The multiplier, factor by factor, and the settlement."""

from collections.abc import Iterator
from dataclasses import dataclass
from math import prod
from typing import Literal

from doudizhu_engine.game.multipliers import BombKind
from doudizhu_engine.game.position import Assumption, Position, Stakes
from doudizhu_engine.game.rules import Rules

FactorReason = Literal[
    "blind",
    "take",
    "rob",
    "double",
    "redouble",
    "super_double",
    "room",
    BombKind,
    "spring",
    "anti_spring",
]
Side = Literal["landlord", "farmers"]


@dataclass(frozen=True, slots=True)
class Factor:
    """One cause that multiplies the stakes of `seats` by `times`, before any cap."""

    reason: FactorReason
    times: int
    seats: tuple[int, ...]
    name: str | None = None  # the room's own name for it


@dataclass(frozen=True, slots=True, kw_only=True)
class Score:
    """What a game is worth. Tuples run by seat. The defaults are a void deal's."""

    finished: bool
    winner: Side | None = None
    base: int = 0
    multiplier: int = 1  # the one that all seats share, after any cap
    factors: tuple[Factor, ...] = ()
    cap: int | None = None  # the rules' `max_multiplier`, if it lowered a stake
    scores: tuple[int, ...] | None = None  # None until finished
    if_landlord_wins: tuple[int, ...] | None = None  # None once finished
    if_farmers_win: tuple[int, ...] | None = None
    exact: bool = True  # no factor had to be assumed
    assumptions: tuple[Assumption, ...] = ()
    handicap: int | None = None  # in the two-player game


def shared_multiplier(rules: Rules, stakes: Stakes, taken: bool = True) -> int:
    """The multiplier that all seats share before play. `taken` is false until a seat has taken."""
    shared = (times for _, times, seat, _ in _raises(rules, stakes, taken) if seat is None)
    return _capped(rules, prod(shared))


def settle(
    rules: Rules,
    stakes: Stakes,
    landlord: int,
    landlord_won: bool,
    multiple: int,
    seats: int | None = None,
) -> tuple[int, ...]:
    """Points by seat. `multiple` is the product of the bombs, the rocket and any spring."""
    raised = _by_farmer(list(_raises(rules, stakes)), landlord, multiple, seats or rules.players)
    won = _if_landlord_wins(rules, stakes, landlord, raised)
    return won if landlord_won else _negated(won)


def score(position: Position) -> Score:
    """The settlement of a finished game, or what is at stake in one under way."""
    rules, stakes, landlord = position.rules, position.stakes, position.landlord
    seats, finished = len(position.cards_left), position.finished
    landlord_won = position.cards_left[landlord] == 0
    raises = [*_raises(rules, stakes)]
    raises += [(kind, times, None, None) for kind, times in position.bomb_factors().items()]
    if finished and rules.spring and (spring := _spring(position)):
        raises.append((spring, getattr(rules.multipliers, spring), None, None))
    raised = _by_farmer(raises, landlord, 1, seats)
    won, highest = _if_landlord_wins(rules, stakes, landlord, raised), max(raised)
    lost = _negated(won)
    counted = position.assumed("bombs", "plays_made") if finished else position.assumed("bombs")
    read = tuple(one for one in position.assumed("history", "last_play") if one.value is not None)
    return Score(
        finished=finished,
        winner=("landlord" if landlord_won else "farmers") if finished else None,
        base=stakes.bid,
        multiplier=_capped(rules, prod([times for _, times, seat, _ in raises if seat is None])),
        factors=_factors(raises, landlord, seats),
        cap=rules.max_multiplier if _capped(rules, highest) < highest else None,
        scores=(won if landlord_won else lost) if finished else None,
        if_landlord_wins=None if finished else won,
        if_farmers_win=None if finished else lost,
        exact=not (counted or any(one.priced for one in read)),
        assumptions=read + counted,
        handicap=position.handicap if rules.players == 2 else None,
    )


# A reason, its factor, the seat whose stake it raises or None for all, and the room's name for it.
# The landlord's stake is that of every farmer.
_Raise = tuple[FactorReason, int, int | None, str | None]


def _raises(rules: Rules, stakes: Stakes, taken: bool = True) -> Iterator[_Raise]:
    """The factors that do not come from the play."""
    if stakes.blind:
        yield "blind", 2, None, None
    elif taken and rules.bidding != "points":
        yield "take", rules.multipliers.take, None, None
    if stakes.robs:
        yield "rob", rules.multipliers.rob**stakes.robs, None, None
    if stakes.doubled:
        doublers, shared = sorted(stakes.doubled), rules.doubling == "table"
        yield from (("double", 2, None if shared else seat, None) for seat in doublers)
        if stakes.redoubled:
            yield from (("redouble", 2, seat, None) for seat in ([None] if shared else doublers))
    for seat, times in enumerate(stakes.doubles):
        yield "super_double" if times > 2 else "double", times, seat, None
    for factor in stakes.factors:
        yield "room", factor.times, factor.seat, factor.name


def _by_farmer(raises: list[_Raise], landlord: int, multiple: int, seats: int) -> list[int]:
    """Each farmer's multiplier before the cap, and 0 for the landlord."""
    raised = [multiple] * seats
    for _, times, seat, _ in raises:
        for farmer in range(seats) if seat is None or seat == landlord else (seat,):
            raised[farmer] *= times
    raised[landlord] = 0
    return raised


def _if_landlord_wins(
    rules: Rules, stakes: Stakes, landlord: int, raised: list[int]
) -> tuple[int, ...]:
    points = [-rules.unit * stakes.bid * _capped(rules, multiplier) for multiplier in raised]
    points[landlord] = -sum(points)
    return tuple(points)


def _negated(points: tuple[int, ...]) -> tuple[int, ...]:
    return tuple([-each for each in points])


def _capped(rules: Rules, multiplier: int) -> int:
    return min(multiplier, rules.max_multiplier or multiplier)


def _spring(position: Position) -> FactorReason | None:
    by_landlord = position.plays_made[position.landlord]
    if position.cards_left[position.landlord] == 0:
        return "spring" if sum(position.plays_made) == by_landlord else None
    return "anti_spring" if by_landlord == 1 else None


def _factors(raises: list[_Raise], landlord: int, seats: int) -> tuple[Factor, ...]:
    """Those that raise anything, and all of the room's own. One redouble is one factor."""
    factors: list[Factor] = []
    for reason, times, seat, name in raises:
        whose = tuple(range(seats)) if seat is None else (seat,)
        if seat == landlord:
            whose = tuple(farmer for farmer in range(seats) if farmer != landlord)
        if reason == "redouble" and factors[-1].reason == reason:
            whose = factors.pop().seats + whose
        if times > 1 or reason == "room":
            factors.append(Factor(reason, times, whose, name))
    return tuple(factors)
