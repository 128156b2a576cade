"""Goals, by which the search answers questions of score.

A goal is one side's claim to win with bombs and a spring that multiply the stake by at least its
*need*. The other side succeeds in every other ending. Each bomb divides the need, rounding up, and
once it is down to 1 the game is the plain one, with no goal.

Needs outgrow any word, so kernels know them only by number, with 0 for a need of 1. A table gives
the number that each kind of factor leads to.
"""

from functools import cached_property, lru_cache
from typing import NamedTuple

import numpy as np

from doudizhu_engine.game.rules import Rules
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Array, Record, inner
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.moves import FACTORS
from doudizhu_engine.solver.hands import rocket_in

# The fields of a goal in a state word, by their lowest bit. A claimant is 0 for the landlord.
CLAIMANT, SPRING, NEED = 14, 15, 17  # SPRING: how many plays by the other side rule one out
STATE_BITS = 29
GOAL_MASK = -1 << CLAIMANT
_MAX_NEEDS = 1 << STATE_BITS - NEED
_BOMB, _ROCKET, _SPRING = map(FACTORS.index, ("bomb", "rocket", "spring"))  # anti-spring is next
_ANY_WILD = len(FACTORS)  # a last column, for the greatest factor of any bomb with wilds
NEED_TABLE = np.dtype((np.int16, (_MAX_NEEDS, _ANY_WILD + 1)))


class Goal(NamedTuple):
    by_landlord: bool
    need: int
    spring_ends_after: int  # this many plays by the other side rule a spring out: 0, 1 or 2


def _factors(rules: Rules) -> tuple[int, ...]:
    """By column of the table, what the stake is multiplied by: 1 if the rules lack the event."""
    allowed = {"": False, "bomb": True, "rocket": True, "long_bomb": rules.long_bombs}
    allowed |= dict.fromkeys(("spring", "anti_spring"), rules.spring)
    times = {
        name: getattr(rules.multipliers, name) if allowed.get(name, rules.wilds) else 1
        for name in FACTORS
    }
    return *times.values(), max(times["soft_bomb"], times["pure_bomb"], times["long_bomb"])


@lru_cache(maxsize=1 << 14)
def _next_product(factors: frozenset[int], product: int) -> int:
    return (
        min(times * _next_product(factors, product // times) for times in factors) if product else 1
    )


class Needs:
    """Numbers the needs of one lease, and fills in their rows of `table`."""

    def __init__(self, table: Array, rules: Rules) -> None:
        self._table, self._rules, self._numbers = table, rules, {1: 0}

    def state_bits(self, goal: Goal) -> int | None:
        """The fields of a state word, or None if the table has no room."""
        if goal.need <= 1:
            return 0
        if (number := self._number(goal.need)) is None:
            return None
        return (
            number << NEED | (not goal.by_landlord) << CLAIMANT | goal.spring_ends_after << SPRING
        )

    @cached_property
    def factors(self) -> tuple[int, ...]:
        return _factors(self._rules)

    def next_product(self, product: int) -> int | None:
        """The least product of factors that is greater, or None if they are all 1."""
        factors = frozenset(self.factors) - {1}
        return _next_product(factors, product) if factors else None

    def is_met(self, goal: Goal) -> bool:
        """Whether a game that the claimant has just won meets its goal."""
        spring = self.factors[_SPRING + (not goal.by_landlord)]
        return goal.need <= (spring if goal.spring_ends_after == 1 else 1)

    def _number(self, need: int) -> int | None:
        if need not in self._numbers:
            row = []
            for times in self.factors:
                row.append(self._number(-(-need // times)) if times > 1 else -1)
                if len(self._numbers) == _MAX_NEEDS:
                    return None
            number = self._numbers[need] = len(self._numbers)
            self._table[number] = [number if each == -1 else each for each in row]
        return self._numbers[need]


@inner
def need_of(state: int) -> int:
    return state >> NEED


@inner
def claimant_of(state: int) -> int:
    return state >> CLAIMANT & 1


@inner
def goal_after(scratch: Record, state: int, side: int, shape: int) -> int:
    """The goal's fields once `side` has made a play of `shape`."""
    spring = state >> SPRING & 3
    spring -= spring != 0 and side != claimant_of(state)
    need: int = scratch.needs[need_of(state), scratch.moves.factor[shape]]
    return need << NEED | spring << SPRING | state & 1 << CLAIMANT if need else 0


@inner
def need_after_bombs(scratch: Record, need: int, hand: int) -> int:
    """What is left of a need once `hand` has played all the bombs that it could, at the most."""
    for _ in range(popcount(at_least(hand & ~scratch.wild, 4))):
        need = scratch.needs[need, _BOMB]
    for _ in range(size_of(hand & scratch.wild)):
        need = scratch.needs[need, _ANY_WILD]
    return int(scratch.needs[need, _ROCKET]) if rocket_in(hand) else need


@inner
def need_after_spring(scratch: Record, need: int, state: int) -> int:
    return int(scratch.needs[need, _SPRING + claimant_of(state)])


@inner
def final_winner(scratch: Record, state: int, finisher: int) -> int:
    """The side that succeeds, now that the side `finisher` has gone out."""
    need = need_of(state)
    if state >> SPRING & 3 == 1:
        need = need_after_spring(scratch, need, state)
    return 1 - claimant_of(state) if need else finisher


@inner
def out_of_reach(scratch: Record, state: int, one: int, other: int) -> bool:
    """Whether the claimant's hands fall short. The other side need never add a bomb of its own."""
    need = need_after_bombs(scratch, need_after_bombs(scratch, need_of(state), one), other)
    return (need_after_spring(scratch, need, state) if state >> SPRING & 3 else need) != 0
