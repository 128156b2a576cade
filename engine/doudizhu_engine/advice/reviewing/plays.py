"""One search of a recorded turn."""

import numpy as np

from doudizhu_engine.advice.reasons import why_worse
from doudizhu_engine.advice.replay import Turn
from doudizhu_engine.advice.results import Level, SearchOptions
from doudizhu_engine.advice.reviewing.verdicts import INACCURACY, NOISE_MARGIN, Finding
from doudizhu_engine.advice.suggestions import describe
from doudizhu_engine.beliefs.evidence import skill_likelihoods
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.assessment import DIGITS, Assessment
from doudizhu_engine.search.limits import EFFORTS, Effort
from doudizhu_engine.search.turn import assess

_CLOSER = EFFORTS["normal"]._replace(nodes=96_000, first_round=96, margin=0.025, listed=800)
# By level, the search of every turn and then of each suspect one.
PLAY_EFFORTS: dict[Level, tuple[Effort, Effort]] = {
    "normal": (EFFORTS["normal"], _CLOSER),
    "deep": (_CLOSER, EFFORTS["deep"]),
}
_UNSEARCHED_ERROR = 0.05  # without rollouts, the network's estimates stand, with a wide margin


def search_turn(
    turn: Turn, effort: Effort, options: SearchOptions, deadline: Array
) -> Finding[Play]:
    position = turn.position
    view = read_view(position, position.hand or NO_CARDS, options.objective != "win")
    with lease(position.rules, options.seed, deadline) as scratch:
        found = assess(scratch, view, effort, [turn.play])
        chances, points, ranking = figures = found.figures()
        best, played = ranking[0], found.place_of(turn.play)
        figure = points if view.for_score else chances
        share, least, most = _shares(found, figure - figure[played], played, best)
        missed = played != best and bool(found.sure[best])
        reasons = describe(scratch, found, figures, [best])[0].reasons
        faulty = missed or least >= INACCURACY
        faults = why_worse(scratch, found, played, best) if faulty else ()
        likelihoods = skill_likelihoods(scratch, view, turn.play)
    return Finding(
        best=turn.play if played == best else view.play(int(found.moves[best])),
        chose_best=played == best,
        forced=len(ranking) == 1,
        loss=round(float(figure[best] - figure[played]), DIGITS),
        share=round(share, DIGITS),
        least=least,
        most=most,
        chance=float(chances[played]),
        reasons=reasons,
        why_worse=faults,
        worlds=found.worlds,
        nodes=found.nodes,
        stopped_by=found.stopped_by,
        missed_sure_win=missed,
        skill_likelihoods=tuple(likelihoods.tolist()),
    )


def _shares(found: Assessment, gains: Array, played: int, best: int) -> tuple[float, float, float]:
    """What was given up, and its two bounds, from each move's gain over the one played."""
    if len(gains) == 1:
        return 0.0, 0.0, 0.0
    swing, errors = _scales(found, best)
    searched = np.isfinite(errors)
    error = errors[played] if searched[played] else _UNSEARCHED_ERROR
    upper_bounds = gains / swing + NOISE_MARGIN * np.hypot(np.where(searched, errors, 0), error)
    upper_bounds[played] = 0
    share = float(gains[best] / swing)
    return share, share - NOISE_MARGIN * float(error), float(upper_bounds.max())


def _scales(found: Assessment, best: int) -> tuple[float, Array]:
    """The gap between a win and a loss in the objective's unit, and the errors as shares of it."""
    if not found.view.for_score:
        return 1.0, found.errors
    gap = 2 * max(float(found.prospects[best, 1:].sum()), 1.0)  # in stakes
    return gap * found.view.stake, found.errors / (gap * found.worth[1])
