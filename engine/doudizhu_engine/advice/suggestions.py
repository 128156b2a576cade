"""Suggested plays, from what the seat on turn can see."""

import math
import random
from collections.abc import Sequence
from typing import Literal

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.reasons import Explainer
from doudizhu_engine.advice.results import Advice, SearchOptions, Suggestion
from doudizhu_engine.advice.skill import FULL_SKILL, with_slips
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.errors import DoudizhuError, IllegalError, ImpossibleError
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rulings import legal_move
from doudizhu_engine.kernels.jit import Record
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.model.scratch import Scratch, lease
from doudizhu_engine.search.assessment import DIGITS, Assessment
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH
from doudizhu_engine.search.turn import assess
from doudizhu_engine.text import Text


def suggest(
    position: Position, options: SearchOptions = DEFAULTS, consider: Sequence[Play | Cards] = ()
) -> Advice:
    """The best plays for the seat on turn, best first, and the figures of those in `consider`."""
    return suggest_with(None, position, options, consider)


def suggest_with(
    net: Record | None,
    position: Position,
    options: SearchOptions,
    consider: Sequence[Play | Cards] = (),
) -> Advice:
    """`suggest`, with `net` in place of the shipped weights."""
    clock, hand = Clock(options), _hand_of(position)
    asked = _legal_plays(position, hand, consider)
    view = read_view(position, hand, options.objective != "win")
    with lease(position.rules, options.seed, clock.deadline, net) as scratch:
        effort = EFFORTS.get(options.level, NO_SEARCH) if options.skill == FULL_SKILL else NO_SEARCH
        found = assess(scratch, view, effort, asked)
        ranking = _ranking(found, options)
        top = ranking[: options.top]
        described = describe(scratch, found, ranking, [*top, *map(found.place_of, asked)])
    report = clock.report(found.worlds, found.nodes, found.stopped_by)
    return Advice(described[: len(top)], report, position.assumptions, described[len(top) :])


def _ranking(found: Assessment, options: SearchOptions) -> list[int]:
    if not 1 <= options.skill <= FULL_SKILL:
        text = Text(f"skill must be from 1 to {FULL_SKILL}", f"skill 应在 1 到 {FULL_SKILL} 之间")
        raise DoudizhuError(text, "/search/skill")
    ranking, at = found.ranking(), found.view.position
    if options.level != "random" and options.skill == FULL_SKILL:
        return ranking
    dice = random.Random(str((options.seed, at.hand, encode(at.last_play), at.cards_left)))
    if options.level == "random":
        return dice.sample(ranking, len(ranking))
    return with_slips(found, ranking, options.skill, dice)


def _hand_of(position: Position) -> Cards:
    seats = position.rules.shape.seats
    if not position.hand or position.finished or len(position.cards_left) != seats:
        en = f"advice needs the hand of the seat on turn, in an unfinished game of {seats} seats"
        zh = f"给出建议需要当前出牌方的手牌，且 {seats} 人牌局尚未结束"
        raise ImpossibleError(Text(en, zh), "/hand")
    return position.hand


def _legal_plays(position: Position, hand: Cards, moves: Sequence[Play | Cards]) -> list[Play]:
    plays = []
    for index, move in enumerate(moves):
        pointer = f"/consider/{index}"
        try:
            plays.append(legal_move(move, position.last_play, position.rules, position.wild))
        except IllegalError as error:
            raise IllegalError(error.text, pointer) from None
        if missing := plays[-1].cards - hand:
            en = f"{plays[-1]} cannot be played: the hand lacks {missing}"
            raise IllegalError(Text(en, f"出不了 {plays[-1]}：手牌里缺 {missing}"), pointer)
    return plays


def describe(
    scratch: Scratch, found: Assessment, ranking: list[int], wanted: list[int]
) -> tuple[Suggestion, ...]:
    """The `wanted` moves, with their figures and reasons."""
    view, (chances, points) = found.view, found.figures()
    places = [ranking.index(index) for index in wanted]
    explainer = Explainer(scratch, view, found.moves[ranking], places)
    suggestions = []
    for place, index in zip(places, wanted, strict=True):
        play, margin = view.play(int(found.moves[index])), float(found.margins[index])
        proof: Literal["win", "loss"] | None = "loss" if found.lost[index] else None
        if found.proves_win(index):
            proof = "win"
        searched = not math.isnan(margin)
        multiple = float(points[index]) / view.stake if proof == "win" else None
        suggestions.append(
            Suggestion(
                play=play,
                win_probability=float(chances[index]),
                expected_score=float(points[index]),
                proof=proof,
                reasons=explainer.explain(place, multiple),
                searched=searched,
                margin=math.ceil(margin * 10**DIGITS) / 10**DIGITS if searched else None,
            )
        )
    return tuple(suggestions)
