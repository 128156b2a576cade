"""From the solver's yes-or-no answers to a score, a line and the value of every move."""

from dataclasses import dataclass, replace

from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import PASS, Play, classify
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.deadline import NO_DEADLINE, expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, decode, encode
from doudizhu_engine.solver.driver import UNLIMITED, Answer, Goal, Solver

_FIRST_SHARE = 500  # nodes for each move in the first round
_LINE_GRACE = 3000  # nodes that lines may still take once the time is up

Line = tuple[tuple[int, Play], ...]  # seats and their moves


@dataclass(frozen=True, slots=True)
class Value:
    """What has been proved of a game."""

    landlord_wins: bool | None = None
    doublings: int = 0  # the winner can force this many, counting those already played
    complete: bool = False  # nothing that the objective asks for is missing


class Analysis:
    """The questions of one request. `run` fills in `value`, `line` and `moves`."""

    def __init__(self, solver: Solver, game: Game, for_score: bool, deadline: Array) -> None:
        self.value = Value()
        self.line: Line = ()
        self.moves: dict[Play, Value] = {}
        self._solver = solver
        self._position = game.view()
        self._game = game
        self._for_score = for_score
        self._deadline = deadline
        self._grace = _LINE_GRACE

    def run(self, every_move: bool) -> None:
        """Work in rounds that double, so that no hard question starves the rest."""
        game, budget = self._game, _FIRST_SHARE
        if every_move:
            self.moves = {play: Value() for play in game.legal_moves() if isinstance(play, Play)}
        while not self.complete:
            pending = [play for play, value in self.moves.items() if not value.complete]
            self._work_on_root(budget * len(pending) or UNLIMITED)
            for play in pending:
                if not expired(self._deadline):
                    self._work_on_move(play, budget)
            if expired(self._deadline):
                break
            budget *= 2

    @property
    def complete(self) -> bool:
        return self.value.complete and all(value.complete for value in self.moves.values())

    def scores(self, value: Value) -> tuple[int, ...] | None:
        if not self._for_score or not value.complete:
            return None
        return self._settle(bool(value.landlord_wins), value.doublings)

    def _work_on_root(self, budget: int) -> None:
        if self.value.landlord_wins is None:
            self._take_winner(self._ask(self._game, None, budget).landlord_wins)
        if self.value.landlord_wins is None or self.value.complete:
            return
        value = self._evaluate(self._game, self.value, budget)
        if value != self.value:
            line, ends = self._play_out(self._game, value)
            self.value, self.line = value, line if ends or value.complete else self.line

    def _work_on_move(self, play: Play, budget: int) -> None:
        self.moves[play] = self._evaluate(self._game.after(play), self.moves[play], budget)
        if self.value.landlord_wins is None:
            mover = self._is_landlord(self._game.seat)
            if self.moves[play].landlord_wins == mover:
                self._take_winner(mover, play)
            elif all(value.landlord_wins is not None for value in self.moves.values()):
                self._take_winner(not mover)

    def _take_winner(self, landlord_wins: bool | None, by: Play | None = None) -> None:
        """Note who wins, and trace a line while its proof is fresh in the table."""
        if landlord_wins is not None:
            game = self._game
            self.value = Value(landlord_wins, game.progress.bombs, complete=not self._for_score)
            line, _ = self._play_out(game.after(by) if by else game, self.value)
            self.line = ((game.seat, by), *line) if by else line

    def _evaluate(self, game: Game, value: Value, budget: int) -> Value:
        """Find the winner and then, for a score, raise its claim until one fails."""
        if value.landlord_wins is None:
            value = Value(self._ask(game, None, budget).landlord_wins, game.progress.bombs)
        winner = value.landlord_wins
        if winner is None:
            return value
        while self._more_would_count(winner, value.doublings):
            goal = self._goal(game, winner, value.doublings + 1)
            verdict = self._ask(game, goal, budget).landlord_wins
            if verdict is None:
                return value
            if verdict != winner:
                break
            value = Value(winner, value.doublings + 1)
        return replace(value, complete=True)

    def _play_out(self, game: Game, value: Value) -> tuple[Line, bool]:
        """A line whose every move is proved to keep `value`, and whether it reaches the end."""
        steps = []
        while not game.finished:
            winning = self._is_landlord(game.seat) == value.landlord_wins
            play = self._winning_play(game, value) if winning else self._resistance(game, value)
            if play is None:
                break
            steps.append((game.seat, play))
            game = game.after(play)
        return tuple(steps), game.finished

    def _winning_play(self, game: Game, value: Value) -> Play | None:
        winner = bool(value.landlord_wins)
        whole = classify(game.hands[game.seat], self._position.rules)
        if whole and whole.beats(game.last_play or PASS):
            ending = self._retrace(game.after(whole), winner, value.doublings)
            if ending.landlord_wins == winner:
                return whole
        answer = self._retrace(game, winner, value.doublings)
        return (
            decode(answer.move, game.rules, game.wild) if answer.landlord_wins == winner else None
        )

    def _resistance(self, game: Game, value: Value) -> Play | None:
        """The loser's move that is hardest to refute, of those that give no points away."""
        winner = bool(value.landlord_wins)
        self._retrace(game, winner, value.doublings)
        work = {
            decode(row, game.rules, game.wild): nodes
            for row, nodes in self._solver.resistance().items()
        }
        owner = game.progress.last_seat
        yields = owner is not None and self._position.teammates(owner, game.seat)

        def merit(play: Play) -> tuple[int, ...]:
            return work[play], not play.is_bomb, play.is_pass == yields, len(play.cards)

        plays = sorted(work, key=merit, reverse=True)
        if len(plays) == 1 or not (
            value.complete and self._more_would_count(winner, value.doublings)
        ):
            return plays[0]
        # The score's proof has a move that holds. Look only briefly for a more stubborn one.
        holding = self._retrace(game, winner, value.doublings + 1)
        for play in plays:
            if encode(play) == holding.move or expired(self._deadline):
                break
            following = game.after(play)
            goal = self._goal(following, winner, value.doublings + 1)
            if self._ask(following, goal, _FIRST_SHARE).landlord_wins == (not winner):
                return play
        return (
            decode(holding.move, game.rules, game.wild)
            if holding.landlord_wins == (not winner)
            else None
        )

    def _retrace(self, game: Game, by_landlord: bool, doublings: int) -> Answer:
        """Following a proof again takes little work, so it may run a little past the deadline."""
        goal = self._goal(game, by_landlord, doublings)
        answer = self._ask(game, goal, UNLIMITED) if not expired(self._deadline) else None
        if answer is None or answer.landlord_wins is None:
            answer = self._ask(game, goal, self._grace, timed=False)
            self._grace -= answer.nodes
        return answer

    def _ask(self, game: Game, goal: Goal | None, budget: int, timed: bool = True) -> Answer:
        if game.finished:
            winner = not game.hands[self._position.landlord]
            if goal and goal.doublings > (goal.spring_ends_after == 1):
                winner = not goal.by_landlord
            return Answer(winner, PASS_MOVE, 0)
        return self._solver.ask(
            [hand.packed for hand in game.hands],
            game.seat,
            encode(game.last_play),
            game.progress.last_seat,
            budget=budget,
            deadline=self._deadline if timed else NO_DEADLINE,
            goal=goal,
        )

    def _goal(self, game: Game, by_landlord: bool, doublings: int) -> Goal:
        """The claim to end the game with `doublings` in all."""
        own = game.progress.plays_made[self._position.landlord]
        ends_after = 1 - (sum(game.progress.plays_made) - own) if by_landlord else 2 - own
        spring = max(ends_after, 0) if self._position.rules.spring else 0
        return Goal(by_landlord, doublings - game.progress.bombs, spring)

    def _more_would_count(self, landlord_wins: bool, doublings: int) -> bool:
        return self._for_score and (
            self._settle(landlord_wins, doublings + 1) != self._settle(landlord_wins, doublings)
        )

    def _settle(self, landlord_wins: bool, doublings: int) -> tuple[int, ...]:
        at, seats = self._position, len(self._game.hands)
        return settle(at.rules, at.stakes, at.landlord, landlord_wins, 1 << doublings, seats)

    def _is_landlord(self, seat: int) -> bool:
        return seat == self._position.landlord
