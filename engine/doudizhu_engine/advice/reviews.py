"""A game's review: each turn judged from what its seat could see, and beside that, the truth."""

from collections.abc import Sequence

import numpy as np

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.replay import Turn, replay
from doudizhu_engine.advice.results import (
    OpenHand,
    Outcome,
    Review,
    SearchOptions,
    SeatSummary,
    TurnReview,
    Verdict,
)
from doudizhu_engine.advice.suggestions import describe
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH
from doudizhu_engine.search.turn import assess
from doudizhu_engine.solver import driver
from doudizhu_engine.table.fields import impossible

DEFAULT_TIME_MS = 10_000
# The least that a play must give up for each verdict, as a share of the gap between a win and a
# loss, after NOISE_MARGIN standard errors are taken off.
THRESHOLDS: tuple[tuple[Verdict, float], ...] = (
    ("blunder", 0.25),
    ("mistake", 0.1),
    ("inaccuracy", 0.03),
)
NOISE_MARGIN = 2.0
_SOLVER_NODES = {"normal": 400_000, "deep": 1_200_000}  # for the whole game
_FEWEST_SOLVER_NODES = 20_000
_SOLVER_TIME_SHARE = 0.4
_UNSEARCHED_ERROR = 0.05
_DIGITS = 4


def review(hands: Sequence[Cards], position: Position, options: SearchOptions = DEFAULTS) -> Review:
    """Review `position.history`, given the three `hands` as play began."""
    clock = Clock(options, DEFAULT_TIME_MS)
    turns = replay(hands, position)
    if position.trusted or not all(turn.can_be_judged for turn in turns):
        en = "a review needs every hand, and a history that the rules allow"
        raise impossible("/table/history", en, "复盘需要各家的手牌，以及符合规则的出牌记录")
    solver_deadline = clock.part(_SOLVER_TIME_SHARE)
    budget = _SOLVER_NODES.get(options.level, _FEWEST_SOLVER_NODES)
    truths, nodes = _open_hand_results(turns, position, budget, solver_deadline)
    late = expired(solver_deadline)
    reviews, worlds = [], 0
    for index, (turn, truth) in enumerate(zip(turns, truths, strict=True)):
        # A turn may use a few times its even share of the time, since most need far less.
        deadline = clock.part(4 / (len(turns) - index + 3))
        judged, found = judge_turn(turn, truth, options, deadline)
        reviews.append(judged)
        worlds, nodes = worlds + found.worlds, nodes + found.nodes
    late = late or any(judged.stopped_by == "time" for judged in reviews)
    thrown = [index for index, truth in enumerate(truths) if truth == OpenHand("win", "loss")]
    return Review(
        turns=tuple(reviews),
        summary=tuple(_summarise(seat, reviews) for seat in range(len(hands))),
        thrown_away_at=thrown[-1] if thrown else None,
        search=clock.report(worlds, nodes, "time" if late else "work"),
    )


def _open_hand_results(
    turns: list[Turn], end: Position, budget: int, deadline: Array
) -> tuple[list[OpenHand], int]:
    """Solve from the last turn backwards, so that each position profits from the later ones."""
    if not turns:
        return [], 0
    with driver.lease(end.rules, end.landlord, end.wild, end.handicap) as solver:

        def landlord_wins(held: Sequence[Cards | None], position: Position) -> bool | None:
            return solver.ask(
                [hand.packed if hand else 0 for hand in held],
                position.seat,
                encode(position.last_play),
                position.last_seat,
                budget=max((budget - solver.nodes) // 2, 1),
                deadline=deadline,
            ).landlord_wins

        results: list[OpenHand] = []
        after = landlord_wins(turns[-1].hands_after, end)
        for turn in reversed(turns):
            side = turn.position.seat == end.landlord
            before = after if after == side else landlord_wins(turn.hands, turn.position)
            after = before if after is None and before == (not side) else after
            results.append(OpenHand(_outcome(before, side), _outcome(after, side)))
            after = before
        return results[::-1], solver.nodes


def _outcome(landlord_wins: bool | None, is_landlord: bool) -> Outcome:
    return "unknown" if landlord_wins is None else "win" if landlord_wins == is_landlord else "loss"


def judge_turn(
    turn: Turn, truth: OpenHand, options: SearchOptions, deadline: Array
) -> tuple[TurnReview, Assessment]:
    position, hand = turn.position, turn.position.hand or Cards()
    view = read_view(position, hand, options.objective != "win")
    with lease(position.rules, options.seed, deadline) as scratch:
        found = assess(scratch, view, EFFORTS.get(options.level, NO_SEARCH), [turn.play])
        ranking = found.ranking()
        (suggestion,) = describe(scratch, found, ranking, ranking[:1])
    best, played = ranking[0], found.place_of(turn.play)
    (chances, points), for_win = found.figures(), not view.for_score
    figure = chances if for_win else points
    given_up = float(figure[best] - figure[played])
    verdict: Verdict = "forced" if len(ranking) == 1 else "best"
    if played != best:
        swing = 1.0 if for_win else 2 * view.stake * _likely_multiple(found, best)
        verdict = _verdict(given_up / swing - NOISE_MARGIN * _error(found, played))
        sure_win_lost = found.sure[best] and truth.after == "loss"
        if sure_win_lost and verdict in ("good", "inaccuracy"):
            verdict = "mistake"
    judged = TurnReview(
        seat=position.seat,
        play=turn.play,
        best=suggestion.play,
        loss=round(given_up, _DIGITS),
        verdict=verdict,
        win_probability=float(chances[played]),
        reasons=suggestion.reasons,
        open_hand=truth,
        stopped_by=found.stopped_by,
    )
    return judged, found


def _likely_multiple(found: Assessment, move: int) -> float:
    return max(float(found.prospects[move, 1:].sum()), 1.0)


def _error(found: Assessment, move: int) -> float:
    """Without rollouts, the policy's own estimates stand, with a wide margin."""
    error = float(found.errors[move])
    return _UNSEARCHED_ERROR if np.isinf(error) else error


def _verdict(surely_given_up: float) -> Verdict:
    return next((verdict for verdict, least in THRESHOLDS if surely_given_up >= least), "good")


def _summarise(seat: int, reviews: list[TurnReview]) -> SeatSummary:
    own = [turn for turn in reviews if turn.seat == seat]
    verdicts = [turn.verdict for turn in own]
    return SeatSummary(
        seat=seat,
        decisions=len(own) - verdicts.count("forced"),
        total_loss=round(sum(turn.loss for turn in own), _DIGITS),
        inaccuracies=verdicts.count("inaccuracy"),
        mistakes=verdicts.count("mistake"),
        blunders=verdicts.count("blunder"),
    )
