"""The slips of the seat on turn, by the skill and the style that its game gives it."""

from doudizhu_engine.kernels.jit import Record, inner, spliced
from doudizhu_engine.model.styles import (
    LOOSE,
    LOOSE_TEMPERATURE,
    RANDOM_SKILL,
    SLIPS,
    habitual_move,
    soften,
)
from doudizhu_engine.model.workspace import below, pick, uniform

NO_SLIP, LOOSE_SLIP, PLAIN_SLIP = range(3)  # only the last has no need of the policy


@inner
def draw_slip(work: Record, game: Record) -> int:
    skill = game.skill[game.turn]
    if uniform(work) >= SLIPS[skill]:
        return NO_SLIP
    return LOOSE_SLIP if game.style[game.turn] == LOOSE and skill != RANDOM_SKILL else PLAIN_SLIP


@spliced
def plain_slip(catalog: Record, work: Record, game: Record, count: int) -> int:
    """Its move, of `work.moves[:count]`."""
    if game.skill[game.turn] == RANDOM_SKILL:
        return int(work.moves[below(work, count)])
    style = game.style[game.turn] + 0
    return int(work.moves[habitual_move(catalog, game, work.moves, count, style)])


@inner
def loose_slip(work: Record, count: int) -> int:
    """Its move, after `weigh_moves`."""
    soften(work.preferences, count, LOOSE_TEMPERATURE, work.chances)
    return int(work.moves[pick(work, work.chances, count, 1.0)])
