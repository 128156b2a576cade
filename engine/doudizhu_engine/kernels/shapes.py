"""How the kernels number the shapes of both catalogs, and what each does to the stake.

The plain shapes come first. Then come a bomb of four and the rocket, the bombs that only wild cards
make, and the *great* bombs: chained fours with one deck, and five to eight of a rank with two.
"""

from doudizhu_engine.game.catalog import MAX_HAND, SHAPES, Shape
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.shape import BOMB_SIZE, Tier
from doudizhu_engine.game.two_decks import TWO_DECK_SHAPES

# A move has room for 64 shapes, so some long planes of two decks take the numbers of the planes
# with singles, which that game lacks.
_SHARED = {
    Shape(PlayType.PLANE, 3, shape.length + 5): shape
    for shape in SHAPES
    if shape.type is PlayType.PLANE_SINGLES
}
_PLAIN = [
    shape
    for shape in dict.fromkeys((*SHAPES, *TWO_DECK_SHAPES))
    if shape.type not in (PlayType.BOMB, PlayType.ROCKET) and shape not in _SHARED
]
_WILD_BOMBS = (
    (4, Tier.PURE),
    *((size, Tier.SOFT) for size in range(4, 13)),
    *((size, Tier.MIXED) for size in range(4, 9)),
)
CHAINED_BOMBS = tuple(
    Shape(PlayType.CHAIN_BOMB, BOMB_SIZE, length) for length in range(2, MAX_HAND // BOMB_SIZE + 1)
)
_LONG_SIZES = range(BOMB_SIZE + 1, 2 * BOMB_SIZE + 1)

BOMB_SHAPE, ROCKET_SHAPE = len(_PLAIN), len(_PLAIN) + 1
GREAT_SHAPE = ROCKET_SHAPE + 1 + len(_WILD_BOMBS)
ALL_SHAPES = (*_PLAIN, *SHAPES[-2:], *[SHAPES[-2]] * len(_WILD_BOMBS), *CHAINED_BOMBS)
SHAPE_COUNT = len(ALL_SHAPES)
# By size and tier, and for any other play by type and length.
BOMB_NUMBERS = {
    (BOMB_SIZE, Tier.HARD): BOMB_SHAPE,
    **{bomb: number for number, bomb in enumerate(_WILD_BOMBS, ROCKET_SHAPE + 1)},
    **{(size, Tier.HARD): number for number, size in enumerate(_LONG_SIZES, GREAT_SHAPE)},
}
NUMBERS = {
    (shape.type, shape.length): ALL_SHAPES.index(_SHARED.get(shape, shape))
    for shape in (*ALL_SHAPES, *_SHARED)
}

# The names in `Multipliers` that apply in play. The first stands for any other move.
FACTORS = ("", "bomb", "rocket", "soft_bomb", "pure_bomb", "long_bomb", "spring", "anti_spring")


def factors_of(rules: Rules) -> tuple[int, ...]:
    """What each of `FACTORS`, and then each great bomb, multiplies the stake by."""
    times = rules.multipliers
    named = (times.factor(name) if name else 1 for name in FACTORS)  # type: ignore[arg-type]
    if rules.shape.decks > 1:
        return *named, *(times.factor("bomb", size) for size in _LONG_SIZES)
    return *named, *(times.factor("chain_bomb", shape.size) for shape in CHAINED_BOMBS)
