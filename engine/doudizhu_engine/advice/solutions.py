"""Exact answers for positions with every hand open."""

from collections.abc import Sequence
from typing import Literal

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.results import (
    MoveResult,
    Outcome,
    SearchOptions,
    Solution,
    Step,
    StoppedBy,
)
from doudizhu_engine.aids.hint_cycle import hints
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.game import Game
from doudizhu_engine.game.plays import PASS, Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rules import check_solvable
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.solver import driver
from doudizhu_engine.solver.analysis import Analysis, Value
from doudizhu_engine.solver.claims import Judge

MAX_EVERY_MOVE = 2000


def _outcome(value: Value, position: Position) -> Outcome:
    if value.landlord_wins is None:
        return "unknown"
    return "win" if value.landlord_wins == (position.seat == position.landlord) else "loss"


def _plays_to_win(value: Value, position: Position) -> int | None:
    return value.plays if _outcome(value, position) == "win" else None


def _moves_to_judge(judge: Judge, game: Game) -> tuple[list[Play], Literal["all", "hints"]]:
    """Only wilds can make too many, and the kernel counts those far sooner than Python."""
    hands, last, at = judge.root
    if hands[at.seat] & 7 * game.wild.packed:
        moves = judge.solver.list_wild_moves(hands, at.seat, last, at.last_seat)
        if moves is None or len(moves) > MAX_EVERY_MOVE:
            return [*hints(game.view()).responses, *[PASS] * bool(at.last_play)], "hints"
    return [play for play in game.legal_moves() if isinstance(play, Play)], "all"


def solve(
    hands: Sequence[Cards],
    position: Position,
    options: SearchOptions = DEFAULTS,
    every_move: bool = False,
) -> Solution:
    """The result of perfect play for the seat on turn, with `hands` as they are held now.

    The line is the quickest win against the longest defence, among those that pay the same.
    Of `options`, only `time_ms` and `objective` matter. What is not proved in time, or is too large
    to search, is left `unknown` or None.
    """
    check_solvable(position.rules)
    game, for_score = Game.resume(position, hands), options.objective == "score"
    driver.warm_up()
    with driver.lease(
        position.rules, position.landlord, position.wild, position.handicap
    ) as solver:
        clock = Clock(options)  # only now: compiling and mapping memory are off the clock
        judge = Judge(solver, game, position, for_score)
        plays, listed = _moves_to_judge(judge, game) if every_move else ([], None)
        analysis = Analysis(judge, plays, listed == "all", clock.deadline)
        analysis.run()
    stopped_by: StoppedBy = "time" if expired(clock.deadline) else "work"
    stopped_by = "proof" if analysis.complete else stopped_by
    moves = []
    for play, value in analysis.moves.items():
        scores = analysis.scores(value)
        score = scores[position.seat] if scores else None
        result, plays_to_win = _outcome(value, position), _plays_to_win(value, position)
        moves.append(MoveResult(play, result, score, plays_to_win))
    line = tuple(Step(seat, play) for seat, play in analysis.line)
    return Solution(
        _outcome(analysis.value, position),
        line[0].play if line else None,
        line,
        tuple(moves) if every_move else None,
        analysis.scores(analysis.value),
        clock.report(1, solver.nodes, stopped_by),
        _plays_to_win(analysis.value, position),
        listed,
    )
