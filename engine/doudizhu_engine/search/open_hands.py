"""What the open-hand solver says of each move, where few layouts of the unseen cards are left."""

from collections.abc import Iterator
from contextlib import contextmanager

import numpy as np

from doudizhu_engine.beliefs.view import View
from doudizhu_engine.beliefs.worlds import all_worlds
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, factor_place, move_cards
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import Effort
from doudizhu_engine.search.prospects import from_logs, to_logs
from doudizhu_engine.solver import driver

# With no more layouts than this, each move is solved in them all, and its chance is drawn toward
# the share that it wins. That counts for less with more layouts, where the seat would not know
# which line to take, and against players who slip within so many turns.
FEW_WORLDS, TRUST, TURNS_AHEAD = 12, 0.95, 2
_SHARED_WORK = 0.1  # of the nodes, with more layouts: there a move can only be proved to lose
_NEARLY_SURE = 1e-4


class OpenHands:
    """Asks one solver about every layout of a view, within one budget."""

    def __init__(
        self, scratch: Scratch, view: View, solver: driver.Solver, worlds: Array, nodes: int
    ) -> None:
        self._scratch, self._view, self._solver = scratch, view, solver
        self._worlds = worlds.tolist()
        self._budget = nodes if len(worlds) <= FEW_WORLDS else int(_SHARED_WORK * nodes)
        self._trick = int(view.game["last"]), int(view.game["last_seat"])
        self._wins: dict[int, list[bool]] = {}  # by move, in each world
        self.winning: list[int] = []  # a move that wins, if the layout is known
        if len(worlds) == 1:
            answer = self._ask(self._worlds[0], view.seat, *self._trick)
            if answer.landlord_wins == (view.seat == LANDLORD):
                self.winning, self._wins[answer.move] = [answer.move], [True]

    @property
    def nodes(self) -> int:
        return self._solver.nodes

    def _ask(self, hands: list[int], seat: int, last: int, holder: int) -> driver.Answer:
        budget, deadline = self._budget - self.nodes, self._scratch.deadline
        return self._solver.ask(hands, seat, last, holder, budget=budget, deadline=deadline)

    def _solve(self, move: int) -> list[bool] | None:
        """In each world, or with many up to the first win. None once the work or time is spent."""
        if move in self._wins:
            return self._wins[move]
        seat, wins = self._view.seat, list[bool]()
        last, holder = self._trick if move == PASS_MOVE else (move, seat)
        for world in self._worlds:
            hands = [hand - move_cards(move) * (at == seat) for at, hand in enumerate(world)]
            if self.nodes >= self._budget or self._scratch.expired():
                return None
            winner = self._ask(hands, (seat + 1) % len(hands), last, holder).landlord_wins
            if winner is None:
                return None
            wins.append(winner == (seat == LANDLORD))
            if wins[-1] and len(self._worlds) > FEW_WORLDS:
                break
        self._wins[move] = wins
        return wins

    def find_wins(self, found: Assessment) -> None:
        """A seat that knows the layout, and has no teammate, can force what the solver wins."""
        if self.winning and not self._view.teammates:
            catalog, factors = self._scratch.catalog, self._view.game["factors"]
            for index, move in enumerate(found.moves.tolist()):
                if not found.sure[index] and self._solve(move) == [True]:
                    found.sure[index] = factors[factor_place(catalog, move)]

    def refine(self, found: Assessment) -> None:
        """Mark the moves that lose in every world, and correct the chances of the others.

        A move that the work did not reach would then outrank those that it did, so if no move is
        known to have a hope, the losses count only when they cover every move.
        """
        unproved = [index for index in found.figures().ranking if not found.sure[index]]
        answers = {index: self._solve(int(found.moves[index])) for index in unproved}
        solved = {index: wins for index, wins in answers.items() if wins is not None}
        if len(solved) == len(unproved) or any(map(any, solved.values())) or found.sure.any():
            found.lost[list(solved)] = [not any(wins) for wins in solved.values()]
            if solved and len(self._worlds) <= FEW_WORLDS:
                self._correct(found, list(solved), np.array(list(solved.values())))

    def _correct(self, found: Assessment, indices: list[int], wins: Array) -> None:
        weights = np.ones(1)
        if len(self._worlds) > 1:
            if found.sample is None:
                return
            worlds, weights = found.sample
            weights = (np.array(self._worlds)[:, None] == worlds).all(axis=2) @ weights
        trust = TRUST / len(weights) * np.prod(1 - found.slips) ** TURNS_AHEAD
        chances = found.prospects[indices, 0]
        chances += trust * (wins @ weights / weights.sum() - chances)
        logs, chances = (
            to_logs(found.prospects[indices]),
            chances.clip(_NEARLY_SURE, 1 - _NEARLY_SURE),
        )
        logs[:, 0] = np.log(chances / (1 - chances))
        found.prospects[indices] = from_logs(logs)


@contextmanager
def open_hands(scratch: Scratch, view: View, effort: Effort) -> Iterator[OpenHands | None]:
    """None if there are too many layouts for this effort."""
    at = view.position
    solvable = at.rules.shape.decks == 1 and not at.counts_guessed
    every = all_worlds(view, effort.solved_worlds) if solvable else None
    if every is None:
        yield None
        return
    with driver.lease(at.rules, LANDLORD, at.wild, at.handicap) as solver:
        nodes = effort.open_nodes if len(every[0]) == 1 else effort.solver_nodes
        yield OpenHands(scratch, view, solver, every[0], nodes)
