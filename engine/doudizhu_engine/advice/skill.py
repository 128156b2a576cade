"""Weaker robots, which now and then call loosely or play as a beginner would."""

import math
import random
from collections.abc import Mapping

from doudizhu_engine.kernels.jit import Record, kernel
from doudizhu_engine.model.scratch import Scratch
from doudizhu_engine.model.styles import BEGINNER, SLIPS, habitual_move
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.bidding.calls import CallValue

# A loose call is e times less likely for each such share of the stake, or of a win, that it costs.
_LOOSE_POINTS, _LOOSE_CHANCE = 0.25, 0.12


def is_slip(skill: int, dice: random.Random) -> bool:
    return bool(dice.random() < SLIPS[skill])


@kernel
def _habitual_move(catalog: Record, work: Record, game: Record, count: int, style: int) -> int:
    return habitual_move(catalog, game, work.moves, count, style)


def beginners_move(scratch: Scratch, found: Assessment) -> int:
    """Its place among the moves."""
    count = len(found.moves)
    scratch.work["moves"][:count] = found.moves
    return _habitual_move(scratch.catalog, scratch.work, found.view.game, count, BEGINNER)


def loose_call(values: Mapping[str, CallValue], for_score: bool, dice: random.Random) -> str:
    if for_score:
        scale = _LOOSE_POINTS * max(1e-9, *(value.stake for value in values.values()))
        logits = [value.points / scale for value in values.values()]
    else:
        logits = [value.chance / _LOOSE_CHANCE for value in values.values()]
    return dice.choices(list(values), [*map(math.exp, logits)])[0]
