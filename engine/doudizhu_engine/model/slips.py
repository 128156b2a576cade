"""The slips of the seat on turn, by the skill and the style that its game gives it."""

from doudizhu_engine.kernels.jit import Record, inner, subroutine
from doudizhu_engine.model.network import weigh_moves
from doudizhu_engine.model.styles import (
    LOOSE,
    LOOSE_TEMPERATURE,
    RANDOM_SKILL,
    SLIPS,
    habitual_move,
    soften,
)
from doudizhu_engine.model.workspace import below, pick, uniform


@inner
def slips(work: Record, game: Record) -> bool:
    return bool(uniform(work) < SLIPS[game.skill[game.turn]])


@subroutine
def slip(catalog: Record, net: Record, work: Record, game: Record, count: int) -> int:
    """The move that it then makes, of `work.moves[:count]`."""
    if game.skill[game.turn] == RANDOM_SKILL:
        place = below(work, count)
    elif game.style[game.turn] == LOOSE:
        weigh_moves(catalog, net, work, game, count)
        soften(work.preferences, count, LOOSE_TEMPERATURE, work.chances)
        place = pick(work, work.chances, count, 1.0)
    else:
        place = habitual_move(catalog, game, work.moves, count, game.style[game.turn] + 0)
    return int(work.moves[place])
