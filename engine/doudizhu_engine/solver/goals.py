"""Goals, by which the search answers questions of score and of length.

A goal is one side's claim to win with bombs and a spring that multiply the stake by at least its
*need*. The other side succeeds in every other ending. Each bomb divides the need, rounding up, and
once it is down to 1 the game is the plain one, with no goal.

A goal may also limit the plays that its side makes. A win that takes more must meet a greater
*late need*, which is how points come before speed. Where only speed counts, nothing meets that.

Needs outgrow any word, so kernels know them only by a number for the need and the late need
together, with 0 where both are 1. A table gives the number that each kind of factor leads to.
"""

from typing import NamedTuple

import numpy as np

from doudizhu_engine.game.rules import CLASSIC
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.kernels.bits import at_least, size_of
from doudizhu_engine.kernels.jit import Record, constant, inner, subroutine
from doudizhu_engine.kernels.machine import popcount
from doudizhu_engine.kernels.shapes import FACTORS, factors_of
from doudizhu_engine.solver.hands import rocket_in

# The fields of a goal in a state word, by their lowest bit. A claimant is 0 for the landlord.
CLAIMANT, SPRING, NEED = 14, 15, 17  # SPRING: how many plays by the other side rule one out
STATE_BITS = 29  # of the fields up to here
PLAYS = 57  # those left to the claimant, or 0 for any number. No hand has a card this high.
GOAL_MASK = -1 << CLAIMANT
MAX_NEEDS = 1 << STATE_BITS - NEED
# The column of an anti-spring follows that of a spring.
_BOMB, _ROCKET, _SPRING = (constant(FACTORS.index(name)) for name in ("bomb", "rocket", "spring"))
# After the columns of `factors_of` come the most that a wild can add, the most that chaining two
# fours can add to their own factors, and each of the two needs alone. `needs` fills them in.
_FACTORS = constant(len(factors_of(CLASSIC)))
_ANY_WILD, _ANY_LINK, _IN_TIME, _LATE, _COLUMNS = (_FACTORS + place for place in range(5))
NEED_TABLE = np.dtype((np.int64, (MAX_NEEDS, _COLUMNS)))


class Goal(NamedTuple):
    by_landlord: bool
    need: int
    spring_ends_after: int  # this many plays by the other side rule a spring out: 0, 1 or 2
    plays: int | None = None  # the most that the claimant's side may make
    late_need: int | None = None  # what a win in more plays must meet, if any may succeed

    @property
    def needs(self) -> tuple[int | None, int | None]:
        """Of a win in time, and of a late one. None is never met."""
        if self.plays is None:
            return self.need, self.need
        return self.need if self.plays > 0 else self.late_need, self.late_need


@inner
def need_of(state: int) -> int:
    return state >> NEED & MAX_NEEDS - 1


@inner
def plays_of(state: int) -> int:
    return state >> PLAYS


@inner
def need_within(scratch: Record, state: int, plays: int) -> int:
    """The need of a win that takes the claimant this many more plays."""
    return int(scratch.needs[need_of(state), _LATE if plays > plays_of(state) else _IN_TIME])


@inner
def claimant_of(state: int) -> int:
    return state >> CLAIMANT & 1


@inner
def goal_after(scratch: Record, state: int, side: int, shape: int, in_time: bool) -> int:
    """The goal's fields once `side` has made a play of `shape`."""
    spring, plays, claims = state >> SPRING & 3, plays_of(state), side == claimant_of(state)
    spring -= spring != 0 and not claims
    need: int = scratch.needs[need_of(state), scratch.moves.factor[shape]]
    if not in_time:
        need, plays = scratch.needs[need, _LATE], 0
    plays -= plays != 0 and claims
    return plays << PLAYS | need << NEED | spring << SPRING | state & 1 << CLAIMANT if need else 0


@subroutine
def _divided(scratch: Record, need: int, column: int, times: int) -> int:
    for _ in range(times):
        need = scratch.needs[need, column]
    return need


@inner
def need_after_bombs(scratch: Record, need: int, naturals: int) -> int:
    """What is left of a need once these cards have been played rank by rank."""
    need = _divided(scratch, need, _BOMB, popcount(at_least(naturals, BOMB_SIZE)))
    return _divided(scratch, need, _ROCKET, popcount(rocket_in(naturals)) // 2)


@inner
def _least_need(scratch: Record, need: int, hand: int) -> int:
    """What is left of a need once `hand` has played all the bombs that it could, at the most."""
    fours = at_least(hand, BOMB_SIZE)
    need = need_after_bombs(scratch, need, hand & ~scratch.wild)
    need = _divided(scratch, need, _ANY_LINK, popcount(fours & fours << 4))
    return _divided(scratch, need, _ANY_WILD, size_of(hand & scratch.wild))


@inner
def need_after_spring(scratch: Record, need: int, state: int) -> int:
    return int(scratch.needs[need, _SPRING + claimant_of(state)])


@inner
def final_winner(scratch: Record, state: int, finisher: int) -> int:
    """The side that succeeds, now that the side `finisher` has gone out."""
    need = need_within(scratch, state, 0)
    if state >> SPRING & 3 == 1:
        need = need_after_spring(scratch, need, state)
    return 1 - claimant_of(state) if need else finisher


@inner
def out_of_reach(scratch: Record, state: int, one: int, other: int) -> bool:
    """Whether the claimant's hands fall short. The other side need never add a bomb of its own."""
    need = _least_need(scratch, _least_need(scratch, need_within(scratch, state, 0), one), other)
    return (need_after_spring(scratch, need, state) if state >> SPRING & 3 else need) != 0
