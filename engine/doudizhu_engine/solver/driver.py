"""Asking the solver questions from Python."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, ONES, Cards
from doudizhu_engine.game.catalog import MAX_HAND, forbidden
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.moves import PASS_MOVE, move_rank, move_shape
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.solver import node
from doudizhu_engine.solver.bounds import UNDECIDED
from doudizhu_engine.solver.scratch import new_scratch
from doudizhu_engine.solver.search import prove
from doudizhu_engine.solver.transpositions import EPOCHS

UNLIMITED = 1 << 62


class Goal(NamedTuple):
    """A side's claim to win with at least `doublings` more bombs, rockets and springs."""

    by_landlord: bool
    doublings: int
    spring_ends_after: int  # this many plays by the other side rule a spring out: 0, 1 or 2


class Answer(NamedTuple):
    landlord_wins: bool | None  # None if the budget or the time ran out
    move: int  # a winning move if the seat on turn wins, else only a guess
    nodes: int


class Solver:
    """Answers questions under one set of rules and one landlord. Get one from `lease`."""

    def __init__(self, scratch: Record, landlord: int) -> None:
        self.scratch = scratch
        self.nodes = 0  # over all the questions so far
        self._landlord = landlord

    def ask(
        self,
        hands: Sequence[int],
        seat: int,
        last: int = PASS_MOVE,
        last_seat: int | None = None,
        *,
        budget: int = UNLIMITED,
        deadline: Array = NO_DEADLINE,
        goal: Goal | None = None,
    ) -> Answer:
        """Who wins with `seat` on turn, facing the move `last` from `last_seat`.

        `hands` are two or three packed hands, by seat. `budget` is in nodes. Asked again, an
        unfinished question goes on from where it stopped. With a goal, to win is to make it or to
        stop it.
        """
        _check(hands)
        seats, first = len(hands), self._landlord
        turn = (seat - first) % seats
        state = turn << node.TURN | _goal_bits(goal)
        if last == PASS_MOVE or last_seat is None or last_seat == seat:
            state |= turn << node.OWNER
        else:
            state |= (last_seat - first) % seats << node.OWNER
            state |= move_shape(last) << node.SHAPE | move_rank(last) << node.RANK
        landlord, down, up = (*hands[first:], *hands[:first], 0)[: node.SEATS]
        winner, move, nodes = prove(self.scratch, landlord, down, up, state, budget, deadline)
        self.nodes += nodes
        return Answer(None if winner == UNDECIDED else winner == node.LANDLORD, move, nodes)

    def resistance(self) -> dict[int, int]:
        """After a question that the seat on turn lost: by move, the nodes that refuting it took.

        Moves that are no better than another may be left out.
        """
        nodes = self.scratch["nodes"]
        children = nodes[nodes["first"][0] : nodes["end"][0]]
        return dict(zip(children["move"].tolist(), children["work"].tolist(), strict=True))


def _check(hands: Sequence[int]) -> None:
    """The kernel's arrays are sized for hands from one deck, and it trusts that they are."""
    left = DECK
    for hand in map(Cards, hands):
        if hand.packed & ~(7 * ONES) or hand not in left or not 0 < len(hand) <= MAX_HAND:
            raise ValueError(f"each hand must be 1 to {MAX_HAND} cards, all from one deck")
        left = Cards(left.packed - hand.packed)
    if len(hands) not in (2, 3):
        raise ValueError("the solver takes two or three hands")


def _goal_bits(goal: Goal | None) -> int:
    if goal is None or goal.doublings <= 0:
        return 0
    claimant = node.LANDLORD if goal.by_landlord else node.FARMERS
    return (
        min(goal.doublings, node.MAX_NEED) << node.NEED
        | claimant << node.CLAIMANT
        | goal.spring_ends_after << node.SPRING
    )


_scratches = Pool(new_scratch)


@contextmanager
def lease(rules: Rules, landlord: int) -> Iterator[Solver]:
    """A solver for one thread. It starts knowing nothing, and its questions share one table."""
    with _scratches.lease() as scratch:
        if scratch["epoch"] + 1 == EPOCHS or scratch["process"] != os.getpid():
            # Writing them also maps the tables, which would otherwise stall a search's first nodes.
            scratch["table"]["tag"] = scratch["shelves"]["stamp"] = scratch["epoch"] = 0
            scratch["process"] = os.getpid()
        scratch["epoch"] += 1
        scratch["forbidden"] = forbidden(rules)
        yield Solver(scratch, landlord)


def reserve(count: int) -> None:
    """Map the memory of `count` solvers at once, in this process."""
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(lease(CLASSIC, 0))


@cache
def warm_up() -> None:
    """Compile the solver, or load it from the cache."""
    solver = Solver(new_scratch(), 0)  # not the pool's, which a server's parent would hold idle
    solver.ask([Cards.of("34").packed, Cards.of("5").packed], 0)
