"""From the solver's yes-or-no answers to a score, a length, a line and the value of every move.

Every result and score is proved before any length, so that lengths take only time that is spare.
"""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from itertools import count

from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.solver.claims import Claim, Judge, Turn
from doudizhu_engine.solver.driver import UNLIMITED
from doudizhu_engine.solver.lines import Line, Tracer

_FIRST_SHARE = 500  # nodes for each move in the first round


@dataclass(frozen=True, slots=True)
class Value:
    """What has been proved of a game."""

    landlord_wins: bool | None = None
    multiple: int = 1  # of the stake, that the winner can force, with the bombs already played
    scored: bool = False  # it can force no more points
    plays: int | None = None  # that the winning side makes from the root on, with best play


class Analysis:
    """The questions of one request. `run` fills in `value`, `line` and `moves`."""

    def __init__(self, judge: Judge, moves: Sequence[Play], whole: bool, deadline: Array) -> None:
        """`moves` are those to judge one by one, and `whole` says that they are all there are."""
        self.value = Value()
        self.line: Line = ()
        self.moves = dict.fromkeys(moves, Value())
        self._judge, self._root, self._tracer = judge, judge.root, Tracer(judge, deadline)
        self._mover = judge.position.seat == judge.position.landlord  # as `landlord_wins` has it
        self._whole, self._deadline = whole, deadline
        self._starved = False  # a question of this round ran out of nodes or time

    def run(self) -> None:
        self._in_rounds(self._prove_scores)
        if (winner := self.value.landlord_wins) is None or expired(self._deadline):
            return
        fewest = self._judge.solver.count_plays(self._root.hands, winner, self._deadline)
        self._prove_length(winner, fewest)
        self._in_rounds(lambda budget: self._prove_move_lengths(fewest, budget))

    @property
    def complete(self) -> bool:
        """Whether nothing is missing. A losing move needs no length."""
        return self.value.plays is not None and all(
            value.scored and (value.plays is not None or value.landlord_wins != self._mover)
            for value in self.moves.values()
        )

    def scores(self, value: Value) -> tuple[int, ...] | None:
        if not self._judge.for_score or not value.scored:
            return None
        return self._judge.scores(bool(value.landlord_wins), value.multiple)

    def _in_rounds(self, work: Callable[[int], None]) -> None:
        """Budgets double, so that no hard question starves the rest."""
        for doublings in count():
            self._starved = False
            work(_FIRST_SHARE << doublings)
            if expired(self._deadline) or not self._starved:
                return

    def _prove_scores(self, budget: int) -> None:
        pending = [play for play, value in self.moves.items() if not value.scored]
        self._score_root(budget * len(pending) or UNLIMITED)
        for play in pending:
            if not expired(self._deadline):
                self._score_move(play, budget)

    def _score_root(self, budget: int) -> None:
        if self.value.landlord_wins is None:
            self._take_winner(self._ask(self._root, None, budget))
        if (winner := self.value.landlord_wins) is None or self.value.scored:
            return
        value = self._score(self._root, self.value, budget)
        if value != self.value:
            denied = self._next_claim(winner, value) if value.scored else None
            line, ends = self._tracer.trace(self._root, Claim(winner, value.multiple), denied)
            self.value, self.line = value, line if ends or value.scored else self.line

    def _score_move(self, play: Play, budget: int) -> None:
        self.moves[play] = self._score(self._root.after(play), self.moves[play], budget)
        if self.value.landlord_wins is None:
            if self.moves[play].landlord_wins == self._mover:
                self._take_winner(self._mover, play)
            elif self._whole and None not in {one.landlord_wins for one in self.moves.values()}:
                self._take_winner(not self._mover)

    def _take_winner(self, winner: bool | None, by: Play | None = None) -> None:
        """Note who wins, and trace a line while its proof is fresh in the table."""
        if winner is not None:
            root, multiple = self._root, self._judge.multiple_at(self._root)
            self.value = Value(winner, multiple, scored=not self._judge.for_score)
            line, _ = self._tracer.trace(root.after(by) if by else root, Claim(winner, multiple))
            self.line = ((root.progress.seat, by), *line) if by else line

    def _score(self, turn: Turn, value: Value, budget: int) -> Value:
        """Find the winner and then, for a score, raise its claim until one fails."""
        if value.landlord_wins is None:
            value = Value(self._ask(turn, None, budget), self._judge.multiple_at(turn))
        if (winner := value.landlord_wins) is None or self._judge.multiples is None:
            return value
        while claim := self._next_claim(winner, value):
            if (verdict := self._ask(turn, claim, budget)) is None:
                return value
            if verdict != winner:
                break
            value = Value(winner, claim.multiple)
        return replace(value, scored=True)

    def _next_claim(self, winner: bool, value: Value) -> Claim | None:
        multiple = self._judge.next_multiple(winner, value.multiple)
        return Claim(winner, multiple) if multiple else None

    def _prove_length(self, winner: bool, fewest: int) -> None:
        """The root's length counts only with a line that shows it."""
        if plays := self._length(self._root, self.value, fewest, UNLIMITED):
            made, denied = (Claim(winner, self.value.multiple, n) for n in (plays, plays - 1))
            line, ends = self._tracer.trace(self._root, made, denied)
            if ends:
                self.value, self.line = replace(self.value, plays=plays), line

    def _prove_move_lengths(self, fewest: int, budget: int) -> None:
        for play, value in self.moves.items():
            if value.landlord_wins == self._mover and value.plays is None:
                least = self.value.plays if self.scores(value) == self.scores(self.value) else None
                plays = self._length(self._root.after(play), value, least or fewest, budget)
                self.moves[play] = replace(value, plays=plays)

    def _length(self, turn: Turn, value: Value, plays: int, budget: int) -> int | None:
        """Allow one more play at a time: a claim that is too quick fails with little search."""
        winner = bool(value.landlord_wins)
        while value.scored and not expired(self._deadline):
            if (verdict := self._ask(turn, Claim(winner, value.multiple, plays), budget)) is None:
                break
            if verdict == winner:
                return plays
            plays += 1
        return None

    def _ask(self, turn: Turn, claim: Claim | None, budget: int) -> bool | None:
        answer = self._judge.ask(turn, claim, budget, self._deadline)
        self._starved |= answer.landlord_wins is None and not answer.too_large
        return answer.landlord_wins
