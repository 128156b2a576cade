"""Exact answers for positions with every hand open."""

from collections.abc import Sequence

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.results import MoveResult, Outcome, SearchOptions, Solution, Step
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import RANKS, Cards, too_many
from doudizhu_engine.game.catalog import MAX_HAND
from doudizhu_engine.game.position import Position
from doudizhu_engine.solver import driver
from doudizhu_engine.solver.analysis import Analysis, Value
from doudizhu_engine.text import Text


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

    Of `options`, only `time_ms` and `objective` matter. What is not proved in time is left
    `unknown` or None.
    """
    _check_hands(hands, position)
    driver.warm_up()  # off the clock
    clock, packed = Clock(options), tuple(hand.packed for hand in hands)
    with driver.lease(position.rules, position.landlord) as solver:
        analysis = Analysis(solver, packed, position, options.objective == "score", clock.deadline)
        analysis.run(every_move)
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
        clock.report(1, solver.nodes, "proof" if analysis.complete else "time"),
    )
