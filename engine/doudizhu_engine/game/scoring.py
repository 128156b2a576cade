"""The multiplier, factor by factor, and the settlement."""

from dataclasses import dataclass
from typing import Literal

from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.position import Assumption, Position, Stakes
from doudizhu_engine.game.rules import Rules

FactorReason = Literal[
    "blind", "rob", "double", "redouble", "bomb", "rocket", "spring", "anti_spring"
]
Side = Literal["landlord", "farmers"]


@dataclass(frozen=True, slots=True)
class Factor:
    """One cause that multiplies the stakes of `seats` by `times`, before any cap."""

    reason: FactorReason
    times: int
    seats: tuple[int, ...]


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


def shared_multiplier(rules: Rules, stakes: Stakes, doublings: int = 0) -> int:
    """The multiplier that all seats share. `doublings` counts those made in play."""
    return _capped(rules, _uncapped(rules, stakes, doublings))


def settle(
    rules: Rules,
    stakes: Stakes,
    landlord: int,
    landlord_won: bool,
    doublings: int,
    seats: int | None = None,
) -> tuple[int, ...]:
    """Points by seat. `doublings` counts the bombs, the rocket, and a spring or anti-spring."""
    stake = rules.unit * stakes.bid * (-1 if landlord_won else 1)
    points = [
        0 if seat == landlord else stake * _capped(rules, _uncapped(rules, stakes, doublings, seat))
        for seat in range(seats or rules.shape.seats)
    ]
    points[landlord] = -sum(points)
    return tuple(points)


def score(position: Position) -> Score:
    """The settlement of a finished game, or what is at stake in one under way."""
    rules, stakes, landlord = position.rules, position.stakes, position.landlord
    seats, finished = len(position.cards_left), position.finished
    landlord_won = position.cards_left[landlord] == 0
    spring = _spring(position) if finished and rules.spring else None
    doublings = position.bombs + (spring is not None)
    won, lost = (settle(rules, stakes, landlord, side, doublings, seats) for side in (True, False))
    highest = max(_uncapped(rules, stakes, doublings, seat) for seat in range(seats))
    assumptions = position.assumed("bombs", "plays_made") if finished else position.assumed("bombs")
    return Score(
        finished=finished,
        winner=("landlord" if landlord_won else "farmers") if finished else None,
        base=stakes.bid,
        multiplier=shared_multiplier(rules, stakes, doublings),
        factors=_factors(position, spring),
        cap=rules.max_multiplier if _capped(rules, highest) < highest else None,
        scores=(won if landlord_won else lost) if finished else None,
        if_landlord_wins=None if finished else won,
        if_farmers_win=None if finished else lost,
        exact=not assumptions,
        assumptions=assumptions,
    )


def _uncapped(rules: Rules, stakes: Stakes, doublings: int, farmer: int | None = None) -> int:
    doublings += stakes.blind + stakes.robs
    if rules.doubling == "table":
        doublings += len(stakes.doubled) + stakes.redoubled
    elif farmer in stakes.doubled:
        doublings += 1 + stakes.redoubled
    return 1 << doublings


def _capped(rules: Rules, multiplier: int) -> int:
    return min(multiplier, rules.max_multiplier or multiplier)


def _spring(position: Position) -> FactorReason | None:
    by_landlord = position.plays_made[position.landlord]
    if position.cards_left[position.landlord] == 0:
        return "spring" if sum(position.plays_made) == by_landlord else None
    return "anti_spring" if by_landlord == 1 else None


def _factors(position: Position, spring: FactorReason | None) -> tuple[Factor, ...]:
    stakes = position.stakes
    everyone = tuple(range(len(position.cards_left)))
    doublers = tuple(sorted(stakes.doubled))
    shared = position.rules.doubling == "table"
    plays = position.history or (position.last_play,)
    rockets = sum(play is not None and play.type is PlayType.ROCKET for play in plays)
    counted: list[tuple[FactorReason, int, tuple[int, ...]]] = [
        ("blind", stakes.blind, everyone),
        ("rob", stakes.robs, everyone),
        *(("double", 1, everyone if shared else (seat,)) for seat in doublers),
        ("redouble", stakes.redoubled, everyone if shared else doublers),
        ("bomb", position.bombs - rockets, everyone),
        ("rocket", rockets, everyone),
    ]
    if spring:
        counted.append((spring, 1, everyone))
    return tuple(Factor(reason, 1 << count, seats) for reason, count, seats in counted if count)
