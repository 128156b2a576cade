"""From the solver's yes-or-no answers to a score, a line and the value of every move."""

from dataclasses import dataclass, replace
from math import prod

from doudizhu_engine.errors import DoudizhuError
from doudizhu_engine.game.cards import count_of
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import PASS, Play, classify
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.deadline import NO_DEADLINE, expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import PASS_MOVE, decode, encode, is_bomb, move_cards
from doudizhu_engine.solver.driver import UNLIMITED, Answer, Solver
from doudizhu_engine.solver.goals import Goal
from doudizhu_engine.text import Text

MAX_EVERY_MOVE = 2000
_FIRST_SHARE = 500  # nodes for each move in the first round
_LINE_GRACE = 3000  # nodes that lines may still take once the time is up

Line = tuple[tuple[int, Play], ...]  # seats and their moves


@dataclass(frozen=True, slots=True)
class Value:
    """What has been proved of a game."""

    landlord_wins: bool | None = None
    multiple: int = 1  # of the stake, that the winner can force, with the bombs already played
    complete: bool = False  # nothing that the objective asks for is missing


def _question(game: Game) -> tuple[list[int], int, int, int | None]:
    """The position, as `Solver.ask` takes it."""
    at = game.progress
    return [hand.packed for hand in game.hands], at.seat, encode(at.last_play), at.last_seat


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
        self._starved = False  # a question of this round ran out of nodes or time

    def run(self, every_move: bool) -> None:
        """Work in rounds that double, so that no hard question starves the rest."""
        budget = _FIRST_SHARE
        if every_move:
            self.moves = dict.fromkeys(self._every_move(), Value())
        while not self.complete:
            self._starved = False
            pending = [play for play, value in self.moves.items() if not value.complete]
            self._work_on_root(budget * len(pending) or UNLIMITED)
            for play in pending:
                if not expired(self._deadline):
                    self._work_on_move(play, budget)
            if expired(self._deadline) or not self._starved:
                break
            budget *= 2

    @property
    def complete(self) -> bool:
        return self.value.complete and all(value.complete for value in self.moves.values())

    def scores(self, value: Value) -> tuple[int, ...] | None:
        if not self._for_score or not value.complete:
            return None
        return self._settle(bool(value.landlord_wins), value.multiple)

    def _every_move(self) -> list[Play]:
        game = self._game
        has_wilds = game.hands[game.seat].packed & 7 * game.wild.packed
        if has_wilds and self._solver.count_moves(*_question(game)) > MAX_EVERY_MOVE:
            en = f"every_move takes up to {MAX_EVERY_MOVE:,} moves, and these wilds allow more"
            zh = f"every_move 最多列出 {MAX_EVERY_MOVE:,} 种出法，这手癞子牌的出法超出了上限"
            raise DoudizhuError(Text(en, zh), "/every_move")
        return [play for play in game.legal_moves() if isinstance(play, Play)]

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
            self.value = Value(landlord_wins, self._played(game), complete=not self._for_score)
            line, _ = self._play_out(game.after(by) if by else game, self.value)
            self.line = ((game.seat, by), *line) if by else line

    def _evaluate(self, game: Game, value: Value, budget: int) -> Value:
        """Find the winner and then, for a score, raise its claim until one fails."""
        if value.landlord_wins is None:
            value = Value(self._ask(game, None, budget).landlord_wins, self._played(game))
        winner = value.landlord_wins
        if winner is None:
            return value
        while raised := self._raised(winner, value.multiple):
            goal = self._goal(game, winner, raised)
            verdict = self._ask(game, goal, budget).landlord_wins
            if verdict is None:
                return value
            if verdict != winner:
                break
            value = Value(winner, raised)
        return replace(value, complete=True)

    def _play_out(self, game: Game, value: Value) -> tuple[Line, bool]:
        """A line whose every move is proved to keep `value`, and whether it reaches the end."""
        steps, wild = [], game.wild
        while not game.finished:
            winning = self._is_landlord(game.seat) == value.landlord_wins
            move = self._winning_move(game, value) if winning else self._resistance(game, value)
            if move is None:
                break
            steps.append((game.seat, play := decode(move, game.rules, wild)))
            game = game.after(play)
        return tuple(steps), game.finished

    def _winning_move(self, game: Game, value: Value) -> int | None:
        winner = bool(value.landlord_wins)
        whole = classify(game.hands[game.seat], game.rules, self._position.wild)
        if whole and whole.beats(game.last_play or PASS):
            ending = self._retrace(game.after(whole), winner, value.multiple)
            if ending.landlord_wins == winner:
                return encode(whole)
        answer = self._retrace(game, winner, value.multiple)
        return answer.move if answer.landlord_wins == winner else None

    def _resistance(self, game: Game, value: Value) -> int | None:
        """The loser's move that is hardest to refute, of those that give no points away."""
        winner = bool(value.landlord_wins)
        if self._retrace(game, winner, value.multiple).too_large:
            return None
        work, owner = self._solver.resistance(), game.progress.last_seat
        yields = owner is not None and self._position.teammates(owner, game.seat)

        def merit(move: int) -> tuple[int, ...]:
            cards = count_of(move_cards(move))
            return work[move], not is_bomb(move), (move == PASS_MOVE) == yields, cards

        moves = sorted(work, key=merit, reverse=True)
        raised = value.complete and len(moves) > 1 and self._raised(winner, value.multiple)
        if not raised:
            return moves[0]
        # The score's proof has a move that holds. Look only briefly for a more stubborn one.
        holding = self._retrace(game, winner, raised)
        for move in moves:
            if move == holding.move or expired(self._deadline):
                break
            following = game.after(decode(move, game.rules, game.wild))
            goal = self._goal(following, winner, raised)
            if self._ask(following, goal, _FIRST_SHARE).landlord_wins == (not winner):
                return move
        return holding.move if holding.landlord_wins == (not winner) else None

    def _retrace(self, game: Game, by_landlord: bool, multiple: int) -> Answer:
        """Following a proof again takes little work, so it may run a little past the deadline."""
        goal = self._goal(game, by_landlord, multiple)
        answer = self._ask(game, goal, UNLIMITED) if not expired(self._deadline) else None
        if answer is None or answer.landlord_wins is None:
            answer = self._ask(game, goal, self._grace, timed=False)
            self._grace -= answer.nodes
        return answer

    def _ask(self, game: Game, goal: Goal | None, budget: int, timed: bool = True) -> Answer:
        deadline = self._deadline if timed else NO_DEADLINE
        answer = self._solver.ask(*_question(game), budget=budget, deadline=deadline, goal=goal)
        self._starved |= answer.landlord_wins is None and not answer.too_large
        return answer

    def _goal(self, game: Game, by_landlord: bool, multiple: int) -> Goal | None:
        """The claim to end the game with at least this `multiple` in all."""
        if not self._for_score:
            return None
        own = game.progress.plays_made[self._position.landlord]
        ends_after = 1 - (sum(game.progress.plays_made) - own) if by_landlord else 2 - own
        spring = max(ends_after, 0) if self._position.rules.spring else 0
        return Goal(by_landlord, -(-multiple // self._played(game)), spring)

    def _played(self, game: Game) -> int:
        """The product of the factors of the bombs played so far."""
        at = self._position
        since = game.progress.known_bombs[len(at.known_bombs) :]
        return at.play_multiplier * prod(bomb.factor(at.rules) for bomb in since)

    def _raised(self, landlord_wins: bool, multiple: int) -> int | None:
        """The next multiple that the game might end with, if it would change the points."""
        base = self._position.play_multiplier
        if not self._for_score or not (more := self._solver.needs.next_product(multiple // base)):
            return None
        same = self._settle(landlord_wins, base * more) == self._settle(landlord_wins, multiple)
        return None if same else base * more

    def _settle(self, landlord_wins: bool, multiple: int) -> tuple[int, ...]:
        at, seats = self._position, len(self._game.hands)
        return settle(at.rules, at.stakes, at.landlord, landlord_wins, multiple, seats)

    def _is_landlord(self, seat: int) -> bool:
        return seat == self._position.landlord
