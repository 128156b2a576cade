"""Where the policy hesitates, the value network's opinion over a few guessed deals."""

from doudizhu_engine.beliefs.skills import draw_alike
from doudizhu_engine.beliefs.worlds import sample_worlds
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.limits import DECIDED
from doudizhu_engine.search.prospects import by_comparison
from doudizhu_engine.search.rollouts import AT_ONCE, roll_out_for_seat

WORLDS = 24
MOST_MOVES, REACH = 3, 3.0  # within this many logits of the favourite
TRUST = 0.45  # the share of an estimate that comes from those deals


def second_look(scratch: Scratch, found: Assessment) -> None:
    """Refine the priors of the policy's favourites. The other moves keep their gap to the first."""
    view, priors = found.view, found.prospects
    count = int((found.preferences[:MOST_MOVES] > -REACH).sum())
    decided = not (view.for_score or DECIDED < priors[0, 0] < 1 - DECIDED)
    if count == 1 or decided or found.sure.any() or found.runs.any():
        return
    worlds, _ = sample_worlds(scratch, view, 0 if scratch.expired() else WORLDS)
    players = draw_alike(scratch.work, view.kinds, len(worlds))
    values = roll_out_for_seat(scratch, view, worlds, players, found.moves[:count], AT_ONCE)
    if len(values) < WORLDS:
        found.stopped_by = "time"
        return
    means = TRUST / WORLDS * values.sum(axis=0) + (1 - TRUST) * priors[:count]
    found.prospects = by_comparison(means[0], priors[0], priors)
    found.prospects[:count] = means
