"""Hashes that place hands and positions in the solver's tables."""

from doudizhu_engine.kernels.jit import inner
from doudizhu_engine.kernels.lanes import wrapping_product

MIXES = (0x2545F4914F6CDD1D, 0x5851F42D4C957F2D, 0x369DEA0F31A53F85)


@inner
def mix(one: int, other: int, third: int) -> int:
    """A hash of three words, good in its low 32 bits."""
    mixed = wrapping_product(one ^ one >> 31, MIXES[0]) ^ wrapping_product(third, MIXES[2])
    mixed ^= wrapping_product(other ^ other >> 29, MIXES[1])
    return int(wrapping_product(mixed ^ mixed >> 32, MIXES[0]) >> 32)
