"""Suggested plays, from what the seat on turn can see."""

import math
import random
from collections.abc import Sequence
from dataclasses import replace
from functools import cache
from typing import Literal

from doudizhu_engine.advice.budget import DEFAULTS, Clock
from doudizhu_engine.advice.explaining.holdings import (
    BATCH,
    WORLDS,
    holdings,
    likely_worlds,
    with_bottom_held,
)
from doudizhu_engine.advice.explaining.lines import Lines
from doudizhu_engine.advice.reasons import Explainer
from doudizhu_engine.advice.results import Advice, Belief, SearchOptions, Suggestion
from doudizhu_engine.advice.skill import beginners_move, is_slip
from doudizhu_engine.beliefs.view import View, read_view
from doudizhu_engine.errors import IllegalError, ImpossibleError
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.game.plays import Play
from doudizhu_engine.game.position import Position
from doudizhu_engine.game.rulings import legal_move
from doudizhu_engine.kernels.jit import Record
from doudizhu_engine.kernels.moves import encode
from doudizhu_engine.model.scratch import Scratch, lease
from doudizhu_engine.search.assessment import Assessment, Figures, shown_margin
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH
from doudizhu_engine.search.turn import assess
from doudizhu_engine.text import Text

# With `explain`, a search that runs out of time leaves this share of it, and the beliefs then leave
# this share of the rest to the lines.
_EXPLAINING_SHARE, _LINES_SHARE = 0.05, 0.5
# In less time a `deep` search may not finish its first round, so a `normal` one goes before it.
_HURRIED_MS = 1500


def suggest(
    position: Position,
    options: SearchOptions = DEFAULTS,
    consider: Sequence[Play | Cards] = (),
    *,
    explain: bool = False,
    bottom_held: Cards = NO_CARDS,
) -> Advice:
    """The best plays for the seat on turn, best first, and the figures of those in `consider`.

    `explain` adds the beliefs and the lines. `bottom_held` sharpens them: it names bottom cards
    whose suits show that the landlord still has them, though it has played their rank.
    """
    return suggest_with(None, position, options, consider, explain, bottom_held)


def suggest_with(
    net: Record | None,
    position: Position,
    options: SearchOptions,
    consider: Sequence[Play | Cards] = (),
    explain: bool = False,
    bottom_held: Cards = NO_CARDS,
) -> Advice:
    """`suggest`, with `net` in place of the shipped weights."""
    clock, hand = Clock(options), _hand_of(position)
    asked = _legal_plays(position, hand, consider)
    view = read_view(position, hand, options.objective != "win")
    deadline, beliefs = clock.part(1 - _EXPLAINING_SHARE) if explain else clock.deadline, None
    effort = EFFORTS.get(options.level, NO_SEARCH) if options.skill == FULL_SKILL else NO_SEARCH
    rough = None
    if effort is EFFORTS["deep"] and options.time_ms is not None and options.time_ms < _HURRIED_MS:
        with lease(position.rules, options.seed, deadline, net) as scratch:
            rough = assess(scratch, view, EFFORTS["normal"], asked)
    with lease(position.rules, options.seed, deadline, net) as scratch:
        found = _further(assess(scratch, view, effort, asked), rough)
        figures = found.figures()
        figures = figures._replace(ranking=_as_played(scratch, found, figures.ranking, options))
        top = _with_a_proved_win(found, figures.ranking, options)
        described = describe(scratch, found, figures, [*top, *map(found.place_of, asked)])
        if explain:
            sharper = with_bottom_held(view, bottom_held)
            beliefs, described = _explained(scratch, clock, options, found, sharper, described)
    report = clock.report(found.worlds, found.nodes, found.stopped_by)
    return Advice(
        described[: len(top)], report, position.assumptions, described[len(top) :], beliefs
    )


def _further(found: Assessment, rough: Assessment | None) -> Assessment:
    """`found`, unless time stopped it with no better proof and fewer worlds than `rough` has."""
    if rough is None or found.stopped_by != "time" or found.sure.max() > rough.sure.max():
        return found
    return found if found.worlds > rough.worlds else replace(rough, stopped_by="time")


def _explained(
    scratch: Scratch,
    clock: Clock,
    options: SearchOptions,
    found: Assessment,
    view: View,
    suggestions: tuple[Suggestion, ...],
) -> tuple[tuple[Belief | None, ...], tuple[Suggestion, ...]]:
    """The beliefs, and the suggestions with their lines."""
    scratch = replace(scratch, deadline=clock.part(1 - _LINES_SHARE))
    sample = likely_worlds(scratch, view, WORLDS.get(options.level, BATCH))
    hurried, scratch = scratch.expired(), replace(scratch, deadline=clock.deadline)
    beliefs, line_after = holdings(view, sample), cache(Lines(scratch, found, sample).after)
    suggestions = tuple(
        replace(one, line=line_after(found.place_of(one.play)))
        if one.searched or one.proof == "win"
        else one
        for one in suggestions
    )
    if hurried or scratch.expired():
        found.stopped_by = "time"
    return beliefs, suggestions


def _as_played(
    scratch: Scratch, found: Assessment, ranking: list[int], options: SearchOptions
) -> list[int]:
    """`ranking`, as the level and the skill would play."""
    if options.level != "random" and options.skill == FULL_SKILL:
        return ranking
    at = found.view.position
    dice = random.Random(str((options.seed, at.hand, encode(at.last_play), at.cards_left)))
    if options.level == "random":
        return dice.sample(ranking, len(ranking))
    chosen = beginners_move(scratch, found) if is_slip(options.skill, dice) else ranking[0]
    return sorted(ranking, key=lambda index: index != chosen)


def _with_a_proved_win(found: Assessment, ranking: list[int], options: SearchOptions) -> list[int]:
    """The `top` moves. A proved win takes the last place if it has none, but not a robot's move."""
    top, wins = ranking[: options.top], filter(found.proves_win, ranking)
    robotic = options.level == "random" or options.skill < FULL_SKILL
    if (win := next(wins, top[0])) not in top and len(top) > robotic:
        top[-1] = win
    return top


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
    scratch: Scratch, found: Assessment, figures: Figures, wanted: list[int]
) -> tuple[Suggestion, ...]:
    """The `wanted` moves, with their figures and reasons."""
    view, (chances, points, ranking) = found.view, figures
    explainer = Explainer(scratch, found, chances, ranking, wanted)
    suggestions = []
    for index in wanted:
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
                reasons=explainer.explain(index, multiple),
                searched=searched,
                margin=shown_margin(margin) if searched else None,
            )
        )
    return tuple(suggestions)
