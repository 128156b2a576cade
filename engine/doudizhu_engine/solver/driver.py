"""Asking the solver questions from Python."""

import os
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from functools import cache
from typing import NamedTuple

from doudizhu_engine.game.cards import DECK, GUARDS, NO_CARDS, ONES, Cards, size_of
from doudizhu_engine.game.catalog import MAX_HAND, forbidden
from doudizhu_engine.game.plays import legal_plays
from doudizhu_engine.game.position import is_over
from doudizhu_engine.game.rules import CLASSIC, Rules
from doudizhu_engine.kernels.catalog import catalog_for
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array, Record
from doudizhu_engine.kernels.moves import PASS_MOVE, move_cards, move_rank, move_shape
from doudizhu_engine.kernels.pool import Pool
from doudizhu_engine.solver import node
from doudizhu_engine.solver.fewest_plays import fill_table
from doudizhu_engine.solver.goals import MAX_NEEDS, Goal
from doudizhu_engine.solver.needs import Needs
from doudizhu_engine.solver.pruning.bounds import UNDECIDED
from doudizhu_engine.solver.scratch import new_scratch
from doudizhu_engine.solver.search import TOO_LARGE, prove
from doudizhu_engine.solver.transpositions import EPOCHS
from doudizhu_engine.solver.wild_moves import MAX_LISTED

UNLIMITED = 1 << 62


class Answer(NamedTuple):
    landlord_wins: bool | None  # None if the budget or the time ran out, or there was no room
    move: int  # a winning move if the seat on turn wins, else only a guess
    nodes: int
    too_large: bool = False  # asking again would not help


class Solver:
    """Answers questions about one kind of game with one landlord. Get one from `lease`."""

    def __init__(self, scratch: Record, rules: Rules, landlord: int) -> None:
        self.scratch = scratch
        self._needs: Needs  # see `list_multiples`
        self.nodes = 0  # over all the questions so far
        self._rules, self._landlord, self._handicap = rules, landlord, int(scratch["handicap"])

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
        seats, first = len(hands), self._landlord
        if is_over(_checked_sizes(hands), first, self._handicap):
            if goal and not self._needs.is_met(goal):
                return Answer(not goal.by_landlord, PASS_MOVE, 0)
            return Answer(not hands[first], PASS_MOVE, 0)
        turn = (seat - first) % seats
        if (state := self._needs.state_bits(goal) if goal else 0) is None:
            return Answer(None, PASS_MOVE, 0, too_large=True)
        state |= turn << node.TURN
        if last == PASS_MOVE or last_seat is None or last_seat == seat:
            state |= turn << node.OWNER
        else:
            state |= (last_seat - first) % seats << node.OWNER
            state |= move_shape(last) << node.SHAPE | move_rank(last) << node.RANK
        landlord, down, up = (*hands[first:], *hands[:first], 0)[: node.SEATS]
        winner, move, nodes = prove(self.scratch.base, landlord, down, up, state, budget, deadline)
        self.nodes += nodes
        known = winner not in (UNDECIDED, TOO_LARGE)
        return Answer(winner == node.LANDLORD if known else None, move, nodes, winner == TOO_LARGE)

    def list_multiples(self, hands: Sequence[int]) -> list[int] | None:
        """What play may yet multiply the stake by, in order, or None if there are too many ways.

        Call it once before any goal. Goals may then be set in the games that go on from `hands`.
        """
        self._needs = Needs(self.scratch["needs"], self._rules, hands, int(self.scratch["wild"]))
        return self._needs.multiples if len(self._needs.multiples) <= MAX_NEEDS else None

    def count_plays(self, hands: Sequence[int], by_landlord: bool, deadline: Array) -> int:
        """At least how many plays a side must make to win.

        Goals may then limit that side's plays, in the games that go on from `hands`.
        """
        tables, seats, fewest = self.scratch["fewest"], len(hands), []
        self.scratch["seats"] = seats
        for turn in (0,) if by_landlord else range(1, seats):
            seat = (self._landlord + turn) % seats
            allowance = 0 if by_landlord else self._handicap
            leads = self._leads(hands, seat)
            fewest.append(fill_table(tables[turn], hands[seat], leads, allowance, deadline))
        return min(fewest)

    def list_wild_moves(
        self, hands: Sequence[int], seat: int, last: int = PASS_MOVE, last_seat: int | None = None
    ) -> list[int] | None:
        """Every move of a seat that holds wilds, or None if there are too many to list."""
        self.ask(hands, seat, last, last_seat, budget=1)
        count = self.scratch["listed_count"]
        return self.scratch["listed"][:count].tolist() if count < MAX_LISTED else None

    def _leads(self, hands: Sequence[int], seat: int) -> set[int] | None:
        if hands[seat] & self.scratch["wild"]:
            moves = self.list_wild_moves(hands, seat)
            return None if moves is None else set(map(move_cards, moves))
        return {play.cards.packed for play in legal_plays(Cards(hands[seat]), None, self._rules)}

    def resistance(self) -> dict[int, int]:
        """After a question that the seat on turn lost: by move, the nodes that refuting it took.

        Moves that are no better than another may be left out.
        """
        nodes = self.scratch["nodes"]
        children = nodes[nodes["first"][0] : nodes["end"][0]]
        return dict(zip(children["move"].tolist(), children["work"].tolist(), strict=True))


def _checked_sizes(hands: Sequence[int]) -> list[int]:
    """The kernel's arrays are sized for hands from one deck, and it trusts that they are."""
    left, sizes = DECK.packed | GUARDS, []
    for hand in hands:
        left -= hand
        if hand & ~(7 * ONES) or left & GUARDS != GUARDS or (size := size_of(hand)) > MAX_HAND:
            raise ValueError(f"each hand must be at most {MAX_HAND} cards, all from one deck")
        sizes.append(size)
    if len(hands) not in (2, 3):
        raise ValueError("the solver takes two or three hands")
    return sizes


def _renew(scratch: Record) -> None:
    """Make `scratch` forget all that it knows."""
    if scratch["epoch"] + 1 == EPOCHS or scratch["process"] != os.getpid():
        # Writing them also maps the tables, which would otherwise stall a search's first nodes.
        scratch["table"]["tag"] = scratch["buckets"]["stamp"] = 0
        scratch["corrections"]["check"] = scratch["epoch"] = 0
        scratch["process"] = os.getpid()
    scratch["epoch"] += 1


_scratches = Pool(new_scratch)


@contextmanager
def lease(
    rules: Rules, landlord: int, wild: Cards = NO_CARDS, handicap: int = 0
) -> Iterator[Solver]:
    """A solver for one thread. It starts knowing nothing, and its questions share one table."""
    with _scratches.lease() as scratch:
        _renew(scratch)
        if scratch["catalog"] != id(moves := catalog_for(rules)):
            scratch["moves"], scratch["catalog"] = moves, id(moves)
        scratch["forbidden"], scratch["handicap"] = forbidden(rules), handicap
        scratch["wild"], scratch["long_bombs"] = 7 * wild.packed, rules.long_bombs
        scratch["wilds_alone"] = rules.wilds_alone == "any"
        scratch["chain_bombs"] = rules.has_chain_bombs
        yield Solver(scratch, rules, landlord)


def reserve(count: int) -> None:
    """Map the memory of `count` solvers at once, in this process."""
    with ExitStack() as stack:
        for _ in range(count):
            stack.enter_context(lease(CLASSIC, 0))


@cache
def warm_up() -> None:
    """Compile the solver, or load it from the cache."""
    solver = Solver(new_scratch(), CLASSIC, 0)  # not the pool's: a server's parent would keep it
    solver.ask([Cards.of("34").packed, Cards.of("5").packed], 0)
