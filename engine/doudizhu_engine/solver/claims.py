"""Claims about how one game ends, and how they are put to the solver as goals."""

from functools import cache
from math import prod
from typing import NamedTuple

from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.progress import Progress
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.solver.driver import Answer, Solver
from doudizhu_engine.solver.goals import Goal


class Claim(NamedTuple):
    """A side wins, and at least this well. Points come first, and then speed."""

    by_landlord: bool
    multiple: int = 1  # of the stake, with the bombs already played
    plays: int | None = None  # the most that it makes from the root on, unless it wins more points


class Turn(NamedTuple):
    """A game on the way. It takes the steps of `Game`, without checking the solver's own moves."""

    hands: tuple[int, ...]  # packed
    last: int  # the latest move that was no pass
    progress: Progress

    def after(self, play: Play) -> "Turn":
        hands, last, progress = self
        if cards := play.cards.packed:
            seat, last = progress.seat, encode(play)
            hands = (*hands[:seat], hands[seat] - cards, *hands[seat + 1 :])
        return Turn(hands, last, progress.after(play))


class Judge:
    """Tries claims at the turns of one game. Unless it is `for_score`, all wins pay alike."""

    def __init__(self, solver: Solver, game: Game, position: Position, for_score: bool) -> None:
        """`game` is `position` resumed."""
        self.solver, self.position, self.for_score = solver, position, for_score
        hands = tuple(hand.packed for hand in game.hands)
        self.root = Turn(hands, encode(game.last_play), game.progress)
        self.multiples = solver.list_multiples(hands if for_score else ())
        self.next_multiple = cache(self._next_multiple)

    def ask(self, turn: Turn, claim: Claim | None, budget: int, deadline: Array) -> Answer:
        """Whose side succeeds: the claimant's only if it makes its claim."""
        (hands, last, at), goal = turn, self._goal(turn, claim) if claim else None
        return self.solver.ask(
            hands, at.seat, last, at.last_seat, budget=budget, deadline=deadline, goal=goal
        )

    def multiple_at(self, turn: Turn) -> int:
        """The product of the factors of the bombs played so far."""
        at = self.position
        since = turn.progress.known_bombs[len(self.root.progress.known_bombs) :]
        return at.play_multiplier * prod(bomb.factor(at.rules) for bomb in since)

    def scores(self, by_landlord: bool, multiple: int) -> tuple[int, ...]:
        at, seats = self.position, len(self.root.hands)
        return settle(at.rules, at.stakes, at.landlord, by_landlord, multiple, seats)

    def _next_multiple(self, by_landlord: bool, multiple: int) -> int | None:
        """The least that the game might end with that pays differently, if any does."""
        if not self.for_score or self.multiples is None:
            return None
        base, paid = self.position.play_multiplier, self.scores(by_landlord, multiple)
        greater = (base * more for more in self.multiples if base * more > multiple)
        return next((each for each in greater if self.scores(by_landlord, each) != paid), None)

    def _goal(self, turn: Turn, claim: Claim) -> Goal | None:
        if not self.for_score and claim.plays is None:
            return None
        by_landlord, played = claim.by_landlord, self.multiple_at(turn)
        ends_after = 1 - self._made(turn, False) if by_landlord else 2 - self._made(turn, True)
        spring = max(ends_after, 0) if self.for_score and self.position.rules.spring else 0
        goal = Goal(by_landlord, -(-claim.multiple // played), spring)
        if claim.plays is None:
            return goal
        plays = claim.plays - self._made(turn, by_landlord) + self._made(self.root, by_landlord)
        late = self.next_multiple(by_landlord, claim.multiple)
        return goal._replace(plays=plays, late_need=late and -(-late // played))

    def _made(self, turn: Turn, by_landlord: bool) -> int:
        """How many plays a side has made in all."""
        own = turn.progress.plays_made[self.position.landlord]
        return own if by_landlord else sum(turn.progress.plays_made) - own
