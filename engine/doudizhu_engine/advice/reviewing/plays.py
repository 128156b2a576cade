"""One search of a recorded turn."""

import numpy as np

from doudizhu_engine.advice.replay import Turn
from doudizhu_engine.advice.results import Level, SearchOptions
from doudizhu_engine.advice.reviewing.faults import by_the_figures
from doudizhu_engine.advice.reviewing.verdicts import INACCURACY, NOISE_MARGIN, Finding
from doudizhu_engine.advice.suggestions import describe
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.deadline import expired
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.assessment import DIGITS, Assessment
from doudizhu_engine.search.limits import EFFORTS, Effort
from doudizhu_engine.search.turn import assess
from doudizhu_engine.text import Reason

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
    """Begun after its deadline, it saves the time that the best play's reasons take."""
    late = expired(deadline)
    position = turn.position
    view = read_view(position, position.hand or NO_CARDS, options.objective != "win")
    with lease(position.rules, options.seed, deadline) as scratch:
        found = assess(scratch, view, effort, [turn.play])
        ranking = found.ranking()
        reasons = () if late else describe(scratch, found, ranking, ranking[:1])[0].reasons
    best, played = ranking[0], found.place_of(turn.play)
    better = turn.play if played == best else view.play(int(found.moves[best]))
    chances, points = found.figures()
    figure = points if view.for_score else chances
    gains, (swing, errors) = figure - figure[played], _scales(found, best)
    searched = np.isfinite(errors)
    error = errors[played] if searched[played] else _UNSEARCHED_ERROR
    hoped = gains / swing + NOISE_MARGIN * np.hypot(np.where(searched, errors, 0), error)
    hoped[played] = 0
    least = float(gains[best] / swing - NOISE_MARGIN * error)
    missed = played != best and bool(found.sure[best])
    why_worse: tuple[Reason, ...] = ()
    if missed or least >= INACCURACY:
        made, other = [(float(chances[move]), float(points[move])) for move in (played, best)]
        why_worse = by_the_figures(better, made, other, view.for_score)
    return Finding(
        best=better,
        chose_best=played == best,
        forced=len(ranking) == 1,
        loss=round(float(gains[best]), DIGITS),
        least=least,
        most=float(hoped.max()),
        chance=float(chances[played]),
        reasons=reasons,
        why_worse=why_worse,
        worlds=found.worlds,
        nodes=found.nodes,
        stopped_by="time" if late else found.stopped_by,
        missed_sure_win=missed,
    )


def _scales(found: Assessment, best: int) -> tuple[float, Array]:
    """The gap between a win and a loss in the objective's unit, and the errors as shares of it."""
    if not found.view.for_score:
        return 1.0, found.errors
    gap = 2 * max(float(found.prospects[best, 1:].sum()), 1.0)  # in stakes
    return gap * found.view.stake, found.errors / (gap * found.worth[1])
