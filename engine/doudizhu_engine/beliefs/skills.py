"""Who is playing each seat. A *kind* of player is a skill and a style, as in `model.styles`."""

from collections.abc import Sequence
from functools import lru_cache

import numpy as np

from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.kernels.jit import Array, Record, inner, kernel
from doudizhu_engine.kernels.state import SEATS
from doudizhu_engine.model.feature_layout import SKILLS, STYLES
from doudizhu_engine.model.styles import SLIPS, STYLE_SHARES, UNKNOWN_SKILLS
from doudizhu_engine.model.workspace import uniform

KINDS = SKILLS * STYLES
SLIPS_OF_KIND = SLIPS.repeat(STYLES)
# The players of one world. Its `seed` decides their slips, so that all moves meet the same ones.
PLAYERS = np.dtype([("seed", np.uint64), ("kinds", np.int8, SEATS)], align=True)
# Steps that spread draws evenly over 0 to 1, and unlike each other: the R4 sequence of Roberts.
_STEPS = 1 / 1.1673039783 ** np.arange(1, SEATS + 1)


@lru_cache(256)
def expected_kinds(skills: tuple[float | None, ...]) -> Array:
    """`[seat, kind]` chances, before any turn is seen. A skill may lie between two whole ones."""
    shares = [
        UNKNOWN_SKILLS if skill is None else np.maximum(1 - abs(np.arange(SKILLS) - skill), 0)
        for skill in skills
    ]
    return (np.array(shares)[..., None] * STYLE_SHARES).reshape(-1, KINDS).astype(np.float32)


def as_told(skills: Sequence[float | None], seats: Sequence[int], own: int) -> tuple[Array, Array]:
    """For these `seats` of a table, `own` among them: a game's `told`, and `expected_kinds`."""
    given = [skills[seat] if skills and seat != own else None for seat in seats]
    told = [0 if skill is None else round(skill) + 1 for skill in given]
    given[seats.index(own)] = FULL_SKILL
    return np.array(told), expected_kinds(tuple(given))


@kernel
def _draw_players(work: Record, chances: Array, places: Array, players: Array) -> None:
    for seat in range(chances.shape[1]):
        start = uniform(work)
        for world in range(len(players)):
            mark, kind = (start + world * _STEPS[seat]) % 1, 0
            for other in range(KINDS):
                if chances[places[world], seat, other] > 0 and mark >= 0:
                    kind, mark = other, mark - chances[places[world], seat, other]
            players[world].kinds[seat] = kind
    for world in range(len(players)):
        players[world].seed = uniform(work) * 2.0**63


def draw_players(work: Record, chances: Array, places: Array) -> Array:
    """The players of each world, from the `[seat, kind]` chances at its place in `chances`."""
    players = np.zeros(len(places), PLAYERS)
    _draw_players(work, chances, places, players)
    return players


def draw_alike(work: Record, chances: Array, count: int) -> Array:
    """The players of `count` worlds that have the same `[seat, kind]` chances."""
    return draw_players(work, chances[None], np.zeros(count, np.int64))


@inner
def seat_players(work: Record, game: Record, players: Record) -> None:
    work.random = players.seed
    for seat in range(game.seats):
        game.skill[seat], game.style[seat] = divmod(players.kinds[seat] + 0, STYLES)
