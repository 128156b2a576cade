"""The search of `instant`: the policy's favourites, played a few turns on in some guessed deals."""

import numpy as np

from doudizhu_engine.beliefs.skills import draw_alike
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import by_comparison
from doudizhu_engine.search.rollouts import Depth, roll_out_for_seat

# Most of what whole rollouts gain comes from their first turns, and from the few positions in
# which the worlds disagree widely. So these are short, and only such positions get many.
DEPTH = Depth(decided=0.02, weight=0.8)
MOST_MOVES, REACH = 3, 6.0  # within this many logits of the favourite
FIRST_WORLDS, MORE_WORLDS = 12, 52
MORE_NODES = 1000  # the most, for those
PRIOR_WORLDS = 10  # the prior counts for so many
CONFIDENCE, INDIFFERENCE = 2.0, 0.003  # standard errors, and a gain too small to look for


def second_look(scratch: Scratch, found: Assessment) -> None:
    """Refine the priors of the policy's favourites. The other moves keep their gap to the first."""
    view, priors, before = found.view, found.prospects, int(scratch.work["nodes"])
    count = int((found.preferences[:MOST_MOVES] > -REACH).sum())
    decided = not (view.for_score or DEPTH.decided < priors[0, 0] < 1 - DEPTH.decided)
    if count == 1 or decided or found.sure.any() or found.runs.any():
        return
    if not len(values := _look(scratch, found, count, FIRST_WORLDS)):
        return
    if _is_close(values @ found.worth, _means(values, priors[:count]) @ found.worth):
        affordable = MORE_NODES * FIRST_WORLDS // max(int(scratch.work["nodes"]) - before, 1)
        more = _look(scratch, found, count, min(MORE_WORLDS, affordable))
        values = np.concatenate([values, more])
    means = _means(values, priors[:count])
    found.prospects = by_comparison(means[0], priors[0], priors)
    found.prospects[:count] = means


def _look(scratch: Scratch, found: Assessment, moves: int, count: int) -> Array:
    """`[world, move]` prospects, for as many of `count` worlds as there is time for."""
    view = found.view
    worlds, _ = sample_worlds(scratch, view, 0 if scratch.expired() else count)
    players = draw_alike(scratch.work, view.kinds, len(worlds))
    values = roll_out_for_seat(scratch, view, worlds, players, found.moves[:moves], DEPTH)
    if len(values) < count:
        found.stopped_by = "time"
    return values


def _means(values: Array, priors: Array) -> Array:
    return (values.sum(axis=0) + PRIOR_WORLDS * priors) / (len(values) + PRIOR_WORLDS)


def _is_close(worths: Array, means: Array) -> bool:
    """Whether more worlds may well show another move to be clearly better than the best."""
    best, count = means.argmax(), len(worths)
    errors = (worths - worths[:, best, None]).std(axis=0) * count**0.5 / (count + PRIOR_WORLDS)
    return bool((means - means[best] + CONFIDENCE * errors).max() > INDIFFERENCE)
