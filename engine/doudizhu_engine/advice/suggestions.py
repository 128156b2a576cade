"""Suggested plays, from what the seat on turn can see."""

import random
from collections.abc import Iterator
from dataclasses import replace
from typing import Literal

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.reasons import RIVALS, Explainer
from doudizhu_engine.advice.results import Advice, SearchOptions, Suggestion
from doudizhu_engine.beliefs.view import View, read_view
from doudizhu_engine.errors import ImpossibleError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.position import Position
from doudizhu_engine.kernels.jit import Record
from doudizhu_engine.kernels.moves import decode, encode
from doudizhu_engine.model.scratch import Scratch, lease
from doudizhu_engine.model.weights import load_network
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH
from doudizhu_engine.search.prover import UNPROVED
from doudizhu_engine.search.turn import assess
from doudizhu_engine.text import Text

_DIGITS = 4
_UNPROVED_RANGE = (0.0001, 0.9999)  # only a proof is reported as certain


def suggest(position: Position, options: SearchOptions = DEFAULTS) -> Advice:
    """The best plays for the seat on turn, best first."""
    return suggest_with(load_network(), position, options)


def suggest_with(net: Record, position: Position, options: SearchOptions) -> Advice:
    clock, hand = Clock(options), _hand_of(position)
    for_score = options.objective != "win"
    view = read_view(position, hand, for_score)
    with lease(net, options.seed, clock.deadline) as scratch:
        found = assess(
            scratch, view, EFFORTS.get(options.level, NO_SEARCH), max(options.top, RIVALS)
        )
        ranking = found.ranking()
        if options.level == "random":
            state = (options.seed, hand.packed, encode(position.last_play), position.cards_left)
            random.Random(str(state)).shuffle(ranking)
        suggestions = list(describe(scratch, view, found, ranking, options.top))
    if options.level != "random":
        suggestions = list(_in_falling_order(suggestions, bool(view.game["for_score"])))
    report = clock.report(found.worlds, found.nodes, found.stopped_by)
    return Advice(tuple(suggestions), report, position.assumptions)


def _hand_of(position: Position) -> Cards:
    seats = position.rules.shape.seats
    if not position.hand or position.finished or len(position.cards_left) != seats:
        raise ImpossibleError(
            Text(
                "advice needs the hand of the seat on turn, in an unfinished game of three",
                "给出建议需要当前出牌方的手牌，且三人牌局尚未结束",
            ),
            "/hand",
        )
    return position.hand


def describe(
    scratch: Scratch, view: View, found: Assessment, ranking: list[int], top: int
) -> Iterator[Suggestion]:
    """The first `top` moves of `ranking`, with their figures and reasons."""
    explainer = Explainer(scratch, view, found.moves[ranking], top)
    for place, index in enumerate(ranking[:top]):
        play = decode(int(found.moves[index]))
        win, gain, loss = found.prospects[index].tolist()
        sure = found.doublings[index] != UNPROVED
        proof: Literal["win", "loss"] | None = "loss" if found.lost[index] else None
        if sure and (play.cards == view.position.hand or not view.position.counts_guessed):
            proof = "win"
        if proof is None:
            win = min(max(win, _UNPROVED_RANGE[0]), _UNPROVED_RANGE[1])
        yield Suggestion(
            play=play,
            win_probability=round(win, _DIGITS),
            expected_score=round((gain - loss) * view.stake, _DIGITS),
            proof=proof,
            reasons=explainer.explain(place, gain if proof == "win" else None),
        )


def _in_falling_order(suggestions: list[Suggestion], for_score: bool) -> Iterator[Suggestion]:
    """The ranking knows more than any one estimate, so no estimate may exceed a better move's."""
    limit = float("inf")
    for one in suggestions:
        limit = min(limit, one.expected_score if for_score else one.win_probability)
        if one.proof:
            yield one
        else:
            yield (
                replace(one, expected_score=limit)
                if for_score
                else replace(one, win_probability=limit)
            )
