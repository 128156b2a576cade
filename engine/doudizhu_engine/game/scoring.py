"""The multiplier, factor by factor, and what a game is worth."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass
from math import prod
from typing import Literal, get_args

from doudizhu_engine.errors import DoudizhuError
from doudizhu_engine.game.multipliers import BombKind
from doudizhu_engine.game.position import Assumption, Position, Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.settlement import Cut, Side, pay_out
from doudizhu_engine.text import Text

MAX_POINTS = 2**63 - 1  # a score or a multiplier must fit a 64-bit integer

FactorReason = Literal[
    "blind",
    "take",
    "forced_take",
    "rob",
    "double",
    "redouble",
    "super_double",
    "room",
    BombKind,
    "spring",
    "anti_spring",
]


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
    cuts: tuple[Cut, ...] = ()  # by balances, in the order applied; until finished, for each winner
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
    """Points by seat, within the balances. `multiple` is the product of the bombs and any spring.

    With balances, the two winners' points need not be opposite.
    """
    raised = _by_farmer(list(_raises(rules, stakes)), landlord, multiple, seats or rules.players)
    return _pay_out(rules, stakes, landlord, "landlord" if landlord_won else "farmers", raised)[0]


def score(position: Position) -> Score:
    """The settlement of a finished game, or what is at stake in one under way."""
    rules, stakes, landlord = position.rules, position.stakes, position.landlord
    seats, finished = len(position.cards_left), position.finished
    winner: Side = "landlord" if position.cards_left[landlord] == 0 else "farmers"
    raises = [*_raises(rules, stakes)]
    raises += [(kind, times, None, None) for kind, times in position.bomb_factors().items()]
    if finished and rules.spring and (spring := _spring(position)):
        raises.append((spring, getattr(rules.multipliers, spring), None, None))
    raised = _by_farmer(raises, landlord, 1, seats)
    points, cuts, highest = {}, [], max(raised)
    for side in (winner,) if finished else get_args(Side):
        points[side], made = _pay_out(rules, stakes, landlord, side, raised)
        cuts += made
    counted = position.assumed("bombs", "plays_made") if finished else position.assumed("bombs")
    if winner == "landlord" or not finished:
        counted += position.assumed("first_bidder")
    read = tuple(one for one in position.assumed("history", "last_play") if one.value is not None)
    return Score(
        finished=finished,
        winner=winner if finished else None,
        base=stakes.base(winner == "landlord"),
        multiplier=_capped(rules, prod([times for _, times, seat, _ in raises if seat is None])),
        factors=_factors(raises, landlord, seats),
        cap=rules.max_multiplier if _capped(rules, highest) < highest else None,
        cuts=tuple(cuts),
        scores=points[winner] if finished else None,
        if_landlord_wins=None if finished else points["landlord"],
        if_farmers_win=None if finished else points["farmers"],
        exact=not (counted or any(one.priced for one in read)),
        assumptions=read + counted,
        handicap=position.handicap if rules.players == 2 else None,
    )


def check_points(points: int) -> int:
    """Refuse a score or a multiplier that is too large to report."""
    if abs(points) > MAX_POINTS:
        en = f"the stake comes to more than {MAX_POINTS}: set max_multiplier, or lower a factor"
        zh = f"分数超过了 {MAX_POINTS}：请设置 max_multiplier，或降低倍数"
        raise DoudizhuError(Text(en, zh), "/rules/max_multiplier")
    return points


def check_stakes(
    rules: Rules, stakes: Stakes, landlord: int, seats: int, bombs: Collection[int] = ()
) -> None:
    """Refuse a game with a factor, or a stake before any balance, that is too large to report."""
    raises = list(_raises(rules, stakes))
    owed = _owed(rules, stakes.base(True), _by_farmer(raises, landlord, prod(bombs), seats))
    check_points(max(sum(owed), 0, *bombs, *(times for _, times, _, _ in raises)))


# A reason, its factor, the seat whose stake it raises or None for all, and the room's name for it.
# The landlord's stake is that of every farmer.
_Raise = tuple[FactorReason, int, int | None, str | None]


def _raises(rules: Rules, stakes: Stakes, taken: bool = True) -> Iterator[_Raise]:
    """The factors that do not come from the play."""
    if stakes.blind:
        yield "blind", 2, None, None
    elif stakes.forced and rules.multipliers.forced_take is not None:
        yield "forced_take", rules.multipliers.forced_take, None, None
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


def _owed(rules: Rules, base: int, raised: list[int]) -> list[int]:
    return [rules.unit * base * _capped(rules, multiplier) for multiplier in raised]


def _pay_out(
    rules: Rules, stakes: Stakes, landlord: int, winner: Side, raised: list[int]
) -> tuple[tuple[int, ...], list[Cut]]:
    owed = _owed(rules, stakes.base(winner == "landlord"), raised)
    return pay_out(owed, landlord, winner, stakes.balances, rules.cap_winnings)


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
