"""A whole game's review."""

from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.replay import Turn, opening_hands, replay
from doudizhu_engine.advice.results import (
    CallReview,
    OpenHand,
    Review,
    SearchOptions,
    TurnReview,
)
from doudizhu_engine.advice.reviewing.calls import (
    CALL_LEVELS,
    QUICK_LEVELS,
    Call,
    replay_calls,
    search_call,
)
from doudizhu_engine.advice.reviewing.decisions import Decision, glance_at_all, search_all
from doudizhu_engine.advice.reviewing.open_hands import UNKNOWN, open_hand_results, whole_deal
from doudizhu_engine.advice.reviewing.plays import PLAY_EFFORTS, search_turn
from doudizhu_engine.advice.reviewing.summaries import summarise
from doudizhu_engine.advice.reviewing.verdicts import FAULTS, MISTAKE
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.search.limits import NO_SEARCH

DEFAULT_TIME_MS = 10_000
_THROWN_AWAY = OpenHand("win", "loss")
_SOLVER_NODES = {"normal": 400_000, "deep": 1_200_000}  # for the whole game
_FEWEST_SOLVER_NODES = 20_000
_SOLVER_TIME_SHARE = 0.4


def review(
    hands: Sequence[Cards | None],
    position: Position,
    options: SearchOptions = DEFAULTS,
    *,
    first_wild: Rank | None = None,
) -> Review:
    """Review the position's calls and history, for each seat whose hand is given.

    `hands` are as play began, or as dealt if the position has the bottom cards. With two wild
    ranks, the bidding is judged only if `first_wild` says which was known during it.
    """
    clock = Clock(options, DEFAULT_TIME_MS)
    turns, opening = replay(hands, position), opening_hands(hands, position)
    calls = replay_calls(opening, position, first_wild)
    of_turns = [_turn_decision(turn, options) for turn in turns]
    glance_at_all(of_turns, clock)
    of_calls = [_call_decision(call, position, options) for call in calls]
    truths, nodes, late = [UNKNOWN] * len(turns), 0, False
    if turns and position.rules.shape.decks == 1 and (deal := whole_deal(opening, position)):
        deadline = clock.part(_SOLVER_TIME_SHARE)
        if not expired(deadline):
            budget = _SOLVER_NODES.get(options.level, _FEWEST_SOLVER_NODES)
            truths, nodes = open_hand_results(turns, deal, position, budget, deadline)
        late = expired(deadline)
    decisions: list[Decision[Any]] = [*of_calls, *of_turns]
    search_all(decisions, clock)
    reviews = tuple(map(_judge_turn, turns, of_turns, truths))
    seats = [call.seat for call in calls] + [turn.position.seat for turn in turns]
    judged = [
        (seat, one.finding) for seat, one in zip(seats, decisions, strict=True) if one.finding
    ]
    thrown = [index for index, truth in enumerate(truths) if truth == _THROWN_AWAY]
    return Review(
        turns=reviews,
        summary=tuple(
            summarise(seat, [found for mover, found in judged if mover == seat], reviews)
            for seat in range(len(hands))
        ),
        thrown_away_at=thrown[-1] if thrown else None,
        search=clock.report(
            sum(one.worlds for one in decisions),
            nodes + sum(one.nodes for one in decisions),
            "time" if late or any(one.late for one in decisions) else "work",
        ),
        calls=tuple(
            CallReview(seat=call.seat, call=call.call, **_judgement(decision))
            for call, decision in zip(calls, of_calls, strict=True)
        ),
    )


def _turn_decision(turn: Turn, options: SearchOptions) -> Decision[Play]:
    """The network's estimate comes first, so that a hurried review reaches as many as it can."""
    efforts = (NO_SEARCH, *PLAY_EFFORTS.get(options.level, ())) if turn.can_be_judged else ()
    return Decision([partial(search_turn, turn, effort, options) for effort in efforts])


def _call_decision(call: Call, end: Position, options: SearchOptions) -> Decision[str]:
    levels = CALL_LEVELS.get(options.level, QUICK_LEVELS) if call.can_be_judged else ()
    return Decision(
        [
            partial(search_call, call, end, replace(options, level=one, skill=FULL_SKILL))
            for one in levels
        ]
    )


def _judge_turn(turn: Turn, decision: Decision[Play], truth: OpenHand) -> TurnReview:
    """To lose with open hands, where the seat could have proved a win, is at least a mistake."""
    if (found := decision.finding) and found.missed_sure_win and truth.after == "loss":
        decision.finding = replace(found, least=max(found.least, MISTAKE))
    seat, play = turn.position.seat, turn.play
    return TurnReview(seat=seat, play=play, open_hand=truth, **_judgement(decision))


def _judgement(decision: Decision[Any]) -> dict[str, Any]:
    """The fields that the reviews of a turn and of a call share."""
    found = decision.finding
    return {
        "best": found and found.best,
        "loss": found and found.loss,
        "loss_share": found and found.share,
        "verdict": found and found.verdict,
        "win_probability": found and found.chance,
        "reasons": found.reasons if found else (),
        "why_worse": found.why_worse if found and found.verdict in FAULTS else (),
        "stopped_by": "time" if decision.late else found.stopped_by if found else "work",
    }
