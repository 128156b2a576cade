"""Exact answers for positions with every hand open."""

from collections.abc import Sequence

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.results import (
    MoveResult,
    Outcome,
    SearchOptions,
    Solution,
    Step,
    StoppedBy,
)
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.solver import driver
from doudizhu_engine.solver.analysis import Analysis, Value


def _outcome(value: Value, position: Position) -> Outcome:
    if value.landlord_wins is None:
        return "unknown"
    return "win" if value.landlord_wins == (position.seat == position.landlord) else "loss"


def solve(
    hands: Sequence[Cards],
    position: Position,
    options: SearchOptions = DEFAULTS,
    every_move: bool = False,
) -> Solution:
    """The result of perfect play for the seat on turn, with `hands` as they are held now.

    Of `options`, only `time_ms` and `objective` matter. What is not proved in time, or is too large
    to search, is left `unknown` or None.
    """
    game, for_score = Game.resume(position, hands), options.objective == "score"
    driver.warm_up()
    with driver.lease(
        position.rules, position.landlord, position.wild, position.handicap
    ) as solver:
        clock = Clock(options)  # only now: compiling and mapping memory are off the clock
        analysis = Analysis(solver, game, position, for_score, clock.deadline)
        analysis.run(every_move)
    stopped_by: StoppedBy = "time" if expired(clock.deadline) else "work"
    stopped_by = "proof" if analysis.complete else stopped_by
    moves = []
    for play, value in analysis.moves.items():
        scores = analysis.scores(value)
        score = scores[position.seat] if scores else None
        moves.append(MoveResult(play, _outcome(value, position), score))
    line = tuple(Step(seat, play) for seat, play in analysis.line)
    return Solution(
        _outcome(analysis.value, position),
        line[0].play if line else None,
        line,
        tuple(moves) if every_move else None,
        analysis.scores(analysis.value),
        clock.report(1, solver.nodes, stopped_by),
    )
