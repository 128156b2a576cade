"""From the solver's yes-or-no answers to a score, a line and the value of every move."""

from dataclasses import dataclass, replace
from math import prod
from typing import NamedTuple

from doudizhu_engine.errors import DoudizhuError
from doudizhu_engine.game.cards import Cards, size_of
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import PASS, Play, classify
from doudizhu_engine.game.position import Position, is_over
from doudizhu_engine.game.progress import Progress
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


class _Turn(NamedTuple):
    """A game on the way. It takes the steps of `Game`, without checking the solver's own moves."""

    hands: tuple[int, ...]  # packed
    last: int  # the latest move that was no pass
    progress: Progress


class Analysis:
    """The questions of one request. `run` fills in `value`, `line` and `moves`."""

    def __init__(
        self, solver: Solver, game: Game, position: Position, for_score: bool, deadline: Array
    ) -> None:
        """`game` is `position` resumed."""
        self.value = Value()
        self.line: Line = ()
        self.moves: dict[Play, Value] = {}
        self._solver, self._game, self._position = solver, game, position
        hands = tuple(hand.packed for hand in game.hands)
        self._root = _Turn(hands, encode(game.last_play), game.progress)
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
        hands, last, at = self._root
        has_wilds = hands[at.seat] & 7 * self._position.wild.packed
        if (
            has_wilds
            and self._solver.count_moves(hands, at.seat, last, at.last_seat) > MAX_EVERY_MOVE
        ):
            en = f"every_move takes up to {MAX_EVERY_MOVE:,} moves, and these wilds allow more"
            zh = f"every_move 最多列出 {MAX_EVERY_MOVE:,} 种出法，这手癞子牌的出法超出了上限"
            raise DoudizhuError(Text(en, zh), "/every_move")
        return [play for play in self._game.legal_moves() if isinstance(play, Play)]

    def _work_on_root(self, budget: int) -> None:
        if self.value.landlord_wins is None:
            self._take_winner(self._ask(self._root, None, budget).landlord_wins)
        if self.value.landlord_wins is None or self.value.complete:
            return
        value = self._evaluate(self._root, self.value, budget)
        if value != self.value:
            line, ends = self._play_out(self._root, value)
            self.value, self.line = value, line if ends or value.complete else self.line

    def _work_on_move(self, play: Play, budget: int) -> None:
        self.moves[play] = self._evaluate(self._after(self._root, play), self.moves[play], budget)
        if self.value.landlord_wins is None:
            mover = self._is_landlord(self._root.progress.seat)
            if self.moves[play].landlord_wins == mover:
                self._take_winner(mover, play)
            elif all(value.landlord_wins is not None for value in self.moves.values()):
                self._take_winner(not mover)

    def _take_winner(self, landlord_wins: bool | None, by: Play | None = None) -> None:
        """Note who wins, and trace a line while its proof is fresh in the table."""
        if landlord_wins is not None:
            turn = self._root
            self.value = Value(landlord_wins, self._played(turn), complete=not self._for_score)
            line, _ = self._play_out(self._after(turn, by) if by else turn, self.value)
            self.line = ((turn.progress.seat, by), *line) if by else line

    def _evaluate(self, turn: _Turn, value: Value, budget: int) -> Value:
        """Find the winner and then, for a score, raise its claim until one fails."""
        if value.landlord_wins is None:
            value = Value(self._ask(turn, None, budget).landlord_wins, self._played(turn))
        winner = value.landlord_wins
        if winner is None:
            return value
        while raised := self._raised(winner, value.multiple):
            goal = self._goal(turn, winner, raised)
            verdict = self._ask(turn, goal, budget).landlord_wins
            if verdict is None:
                return value
            if verdict != winner:
                break
            value = Value(winner, raised)
        return replace(value, complete=True)

    def _play_out(self, turn: _Turn, value: Value) -> tuple[Line, bool]:
        """A line whose every move is proved to keep `value`, and whether it reaches the end."""
        at, steps = self._position, list[tuple[int, Play]]()
        while not is_over(turn.progress.cards_left, at.landlord, at.handicap):
            seat = turn.progress.seat
            winning = (seat == at.landlord) == value.landlord_wins
            move = self._winning_move(turn, value) if winning else self._resistance(turn, value)
            if move is None:
                return tuple(steps), False
            steps.append((seat, play := self._decode(move)))
            turn = self._after(turn, play)
        return tuple(steps), True

    def _winning_move(self, turn: _Turn, value: Value) -> int | None:
        at, winner = self._position, bool(value.landlord_wins)
        whole = classify(Cards(turn.hands[turn.progress.seat]), at.rules, at.wild)
        if whole and whole.beats(turn.progress.last_play or PASS):
            ending = self._retrace(self._after(turn, whole), winner, value.multiple)
            if ending.landlord_wins == winner:
                return encode(whole)
        answer = self._retrace(turn, winner, value.multiple)
        return answer.move if answer.landlord_wins == winner else None

    def _resistance(self, turn: _Turn, value: Value) -> int | None:
        """The loser's move that is hardest to refute, of those that give no points away."""
        winner = bool(value.landlord_wins)
        if self._retrace(turn, winner, value.multiple).too_large:
            return None
        work, owner = self._solver.resistance(), turn.progress.last_seat
        if len(work) == 1:
            return next(iter(work))
        yields = owner is not None and self._position.teammates(owner, turn.progress.seat)

        def merit(move: int) -> tuple[int, ...]:
            cards = size_of(move_cards(move))
            return work[move], not is_bomb(move), (move == PASS_MOVE) == yields, cards

        moves = sorted(work, key=merit, reverse=True)
        raised = value.complete and self._raised(winner, value.multiple)
        if not raised:
            return moves[0]
        # The score's proof has a move that holds. Look only briefly for a more stubborn one.
        holding = self._retrace(turn, winner, raised)
        for move in moves:
            if move == holding.move or expired(self._deadline):
                break
            following = self._after(turn, self._decode(move))
            goal = self._goal(following, winner, raised)
            if self._ask(following, goal, _FIRST_SHARE).landlord_wins == (not winner):
                return move
        return holding.move if holding.landlord_wins == (not winner) else None

    def _retrace(self, turn: _Turn, by_landlord: bool, multiple: int) -> Answer:
        """Following a proof again takes little work, so it may run a little past the deadline."""
        goal = self._goal(turn, by_landlord, multiple)
        answer = self._ask(turn, goal, UNLIMITED) if not expired(self._deadline) else None
        if answer is None or answer.landlord_wins is None:
            answer = self._ask(turn, goal, self._grace, timed=False)
            self._grace -= answer.nodes
        return answer

    def _ask(self, turn: _Turn, goal: Goal | None, budget: int, timed: bool = True) -> Answer:
        deadline = self._deadline if timed else NO_DEADLINE
        hands, last, at = turn
        answer = self._solver.ask(
            hands, at.seat, last, at.last_seat, budget=budget, deadline=deadline, goal=goal
        )
        self._starved |= answer.landlord_wins is None and not answer.too_large
        return answer

    def _goal(self, turn: _Turn, by_landlord: bool, multiple: int) -> Goal | None:
        """The claim to end the game with at least this `multiple` in all."""
        if not self._for_score:
            return None
        own = turn.progress.plays_made[self._position.landlord]
        ends_after = 1 - (sum(turn.progress.plays_made) - own) if by_landlord else 2 - own
        spring = max(ends_after, 0) if self._position.rules.spring else 0
        return Goal(by_landlord, -(-multiple // self._played(turn)), spring)

    def _after(self, turn: _Turn, play: Play) -> _Turn:
        hands, last, progress = turn
        if cards := play.cards.packed:
            seat, last = progress.seat, encode(play)
            hands = (*hands[:seat], hands[seat] - cards, *hands[seat + 1 :])
        return _Turn(hands, last, progress.after(play))

    def _decode(self, move: int) -> Play:
        return decode(move, self._position.rules, self._position.wild)

    def _played(self, turn: _Turn) -> int:
        """The product of the factors of the bombs played so far."""
        at = self._position
        since = turn.progress.known_bombs[len(self._root.progress.known_bombs) :]
        return at.play_multiplier * prod(bomb.factor(at.rules) for bomb in since)

    def _raised(self, landlord_wins: bool, multiple: int) -> int | None:
        """The next multiple that the game might end with, if it would change the points."""
        base = self._position.play_multiplier
        if not self._for_score or not (more := self._solver.needs.next_product(multiple // base)):
            return None
        same = self._settle(landlord_wins, base * more) == self._settle(landlord_wins, multiple)
        return None if same else base * more

    def _settle(self, landlord_wins: bool, multiple: int) -> tuple[int, ...]:
        at, seats = self._position, len(self._root.hands)
        return settle(at.rules, at.stakes, at.landlord, landlord_wins, multiple, seats)

    def _is_landlord(self, seat: int) -> bool:
        return seat == self._position.landlord
