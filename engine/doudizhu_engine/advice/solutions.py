"""Exact answers for positions with every hand open."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from doudizhu_engine.advice.results import (
    MoveResult,
    Outcome,
    SearchOptions,
    SearchReport,
    Solution,
    Step,
)
from doudizhu_engine.cards import RANKS, Cards, too_many
from doudizhu_engine.catalog import MAX_HAND
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.plays import PASS, Play, legal_plays, play_at, row_of
from doudizhu_engine.position import Position
from doudizhu_engine.scoring import settle
from doudizhu_engine.search.machine import clock_ns
from doudizhu_engine.search.solver.driver import UNLIMITED, Answer, Goal, Solver, lease
from doudizhu_engine.text import Text

_DEFAULT_TIME_MS = 2000
_NS_PER_MS = 1_000_000
_FIRST_SHARE = 2000  # nodes for each move in the first round of `every_move`
_LINE_GRACE = 3000  # nodes that a line may still take once the time is up


@dataclass(frozen=True, slots=True)
class _Game:
    """What changes as a game is played on."""

    hands: tuple[int, ...]  # packed
    seat: int
    last: Play | None
    last_seat: int | None
    plays_made: tuple[int, ...]
    bombs: int

    def after(self, play: Play) -> "_Game":
        seat, following = self.seat, (self.seat + 1) % len(self.hands)
        if play.is_pass:
            last = None if following == self.last_seat else self.last
            return _Game(self.hands, following, last, self.last_seat, self.plays_made, self.bombs)
        hands, made = list(self.hands), list(self.plays_made)
        hands[seat] -= play.cards.packed
        made[seat] += 1
        return _Game(tuple(hands), following, play, seat, tuple(made), self.bombs + play.is_bomb)


@dataclass(frozen=True, slots=True)
class _Value:
    """What has been proved of a game."""

    landlord_wins: bool | None = None
    doublings: int = 0  # the winner can force this many, counting those already played
    complete: bool = False  # nothing that the objective asks for is missing


class _Analysis:
    """The questions of one request, which share a table and a deadline."""

    def __init__(self, solver: Solver, position: Position, for_score: bool, deadline: int) -> None:
        self._solver = solver
        self._position = position
        self._for_score = for_score
        self._deadline = deadline
        self._grace = _LINE_GRACE

    def outcome(self, value: _Value) -> Outcome:
        if value.landlord_wins is None:
            return "unknown"
        return "win" if value.landlord_wins == self._is_landlord(self._position.seat) else "loss"

    def scores(self, value: _Value) -> tuple[int, ...] | None:
        if not self._for_score or not value.complete:
            return None
        return self._settle(bool(value.landlord_wins), value.doublings)

    def evaluate(self, game: _Game, budget: int = UNLIMITED, known: _Value | None = None) -> _Value:
        """Find the winner and then, for a score, raise its claim until one fails."""
        value = known or _Value()
        if value.landlord_wins is None:
            value = _Value(self._ask(game, None, budget).landlord_wins, game.bombs)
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
            value = _Value(winner, value.doublings + 1)
        return replace(value, complete=True)

    def evaluate_moves(self, game: _Game) -> dict[Play, _Value]:
        """Every legal move, in rounds of growing work so that no hard one starves the rest."""
        plays = legal_plays(Cards(game.hands[game.seat]), game.last, self._position.rules)
        values = dict.fromkeys([*plays, PASS] if game.last else plays, _Value())
        budget = _FIRST_SHARE
        while pending := [play for play, value in values.items() if not value.complete]:
            for play in pending:
                if clock_ns() >= self._deadline:
                    return values
                values[play] = self.evaluate(game.after(play), budget, values[play])
            budget *= 2
        return values

    def line(self, game: _Game, value: _Value) -> tuple[Step, ...]:
        """Play to the end. Every move is proved to keep `value`."""
        steps: list[Step] = []
        while value.landlord_wins is not None and all(game.hands):
            play = self._next_play(game, value.landlord_wins, value)
            if play is None:
                break
            steps.append(Step(game.seat, play))
            game = game.after(play)
        return tuple(steps)

    def _next_play(self, game: _Game, winner: bool, value: _Value) -> Play | None:
        answer = self._ask_for_line(game, self._goal(game, winner, value.doublings))
        if self._is_landlord(game.seat) == winner:
            return None if answer.landlord_wins is None else play_at(answer.move)
        plays = self._by_resistance(game)
        if not (value.complete and self._more_would_count(winner, value.doublings)):
            return plays[0]
        for play in plays:
            following = game.after(play)
            goal = self._goal(following, winner, value.doublings + 1)
            if self._ask_for_line(following, goal).landlord_wins == (not winner):
                return play
        return None

    def _by_resistance(self, game: _Game) -> list[Play]:
        """A loser's moves, the hardest to refute first, and among equals the most natural."""
        work = {play_at(row): nodes for row, nodes in self._solver.resistance().items()}
        owner = game.last_seat if game.last else None
        yields = owner is not None and self._position.teammates(owner, game.seat)

        def merit(play: Play) -> tuple[int, ...]:
            return work[play], not play.is_bomb, play.is_pass == yields, len(play.cards)

        return sorted(work, key=merit, reverse=True)

    def _ask_for_line(self, game: _Game, goal: Goal) -> Answer:
        """Retracing a proof takes little work, so a line may run a little past the deadline."""
        answer = self._ask(game, goal, UNLIMITED) if clock_ns() < self._deadline else None
        if answer is None or answer.landlord_wins is None:
            answer = self._ask(game, goal, self._grace, UNLIMITED)
            self._grace -= answer.nodes
        return answer

    def _ask(self, game: _Game, goal: Goal | None, budget: int, deadline: int = 0) -> Answer:
        if not all(game.hands):
            winner = self._is_landlord(game.hands.index(0))
            if goal and goal.doublings > (goal.spring_ends_after == 1):
                winner = not goal.by_landlord
            return Answer(winner, row_of(PASS), 0)
        return self._solver.ask(
            game.hands,
            game.seat,
            row_of(game.last),
            game.last_seat,
            budget=budget,
            deadline=deadline or self._deadline,
            goal=goal,
        )

    def _goal(self, game: _Game, by_landlord: bool, doublings: int) -> Goal:
        """The claim to end the game with `doublings` in all."""
        own = game.plays_made[self._position.landlord]
        ends_after = 1 - (sum(game.plays_made) - own) if by_landlord else 2 - own
        spring = max(ends_after, 0) if self._position.rules.spring else 0
        return Goal(by_landlord, doublings - game.bombs, spring)

    def _more_would_count(self, landlord_wins: bool, doublings: int) -> bool:
        return self._for_score and (
            self._settle(landlord_wins, doublings + 1) != self._settle(landlord_wins, doublings)
        )

    def _settle(self, landlord_wins: bool, doublings: int) -> tuple[int, ...]:
        at = self._position
        return settle(at.rules, at.stakes, at.landlord, landlord_wins, doublings, len(at.cards_left))

    def _is_landlord(self, seat: int) -> bool:
        return seat == self._position.landlord


def _check_hands(hands: Sequence[Cards], position: Position) -> None:
    seats = len(position.cards_left)
    if len(hands) != seats:
        raise ImpossibleError(
            Text(
                f"the table has {seats} seats, so it needs {seats} hands, not {len(hands)}",
                f"牌桌有 {seats} 个座位，需要 {seats} 手牌，而不是 {len(hands)} 手",
            ),
            "/hands",
        )
    for seat, hand in enumerate(hands):
        if not hand:
            text = Text("this hand is empty, so the game is over", "这手牌是空的，牌局已经结束")
            raise ImpossibleError(text, f"/hands/{seat}")
        if len(hand) > MAX_HAND:
            text = Text(
                f"a hand holds at most {MAX_HAND} cards, not {len(hand)}",
                f"一手牌最多 {MAX_HAND} 张，这里有 {len(hand)} 张",
            )
            raise ImpossibleError(text, f"/hands/{seat}")
    for rank, *counts in zip(RANKS, *(hand.counts for hand in hands), strict=True):
        if sum(counts) > rank.copies:
            excess = too_many(rank, sum(counts))
            text = Text(
                f"the hands hold {excess}: more than a deck does",
                f"各家手牌共有 {excess.zh}：一副牌里没有这么多",
            )
            raise ImpossibleError(text, "/hands")


def solve(
    hands: Sequence[Cards],
    position: Position,
    options: SearchOptions = SearchOptions(),  # noqa: B008 (it is immutable)
    every_move: bool = False,
) -> Solution:
    """The result of perfect play for the seat on turn, with `hands` as they are held now.

    Of `options`, only `time_ms` and `objective` matter. What is not proved in time is left
    `unknown` or None.
    """
    started = clock_ns()
    _check_hands(hands, position)
    time_ms = _DEFAULT_TIME_MS if options.time_ms is None else options.time_ms
    game = _Game(
        tuple(hand.packed for hand in hands),
        position.seat,
        position.last_play,
        position.last_seat,
        position.plays_made,
        position.bombs,
    )
    with lease(position.rules, position.landlord) as solver:
        deadline = started + int(time_ms * _NS_PER_MS)
        analysis = _Analysis(solver, position, options.objective == "score", deadline)
        value = analysis.evaluate(game)
        line = analysis.line(game, value)
        values = analysis.evaluate_moves(game) if every_move else {}
    moves = []
    for play, found in values.items():
        scores = analysis.scores(found)
        moves.append(MoveResult(play, analysis.outcome(found), scores[game.seat] if scores else None))
    complete = value.complete and all(found.complete for found in values.values())
    elapsed_ms = (clock_ns() - started) / _NS_PER_MS
    return Solution(
        analysis.outcome(value),
        line[0].play if line else None,
        line,
        tuple(moves) if every_move else None,
        analysis.scores(value),
        SearchReport(1, solver.nodes, elapsed_ms, "proof" if complete else "time"),
    )
