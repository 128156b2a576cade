"""The types of play."""

from enum import StrEnum


class PlayType(StrEnum):
    """A pass, then the fourteen types in their published order."""

    PASS = "pass"
    SINGLE = "single"
    PAIR = "pair"
    TRIO = "trio"
    TRIO_SINGLE = "trio_single"
    TRIO_PAIR = "trio_pair"
    STRAIGHT = "straight"
    PAIR_CHAIN = "pair_chain"
    PLANE = "plane"
    PLANE_SINGLES = "plane_singles"
    PLANE_PAIRS = "plane_pairs"
    FOUR_SINGLES = "four_singles"
    FOUR_PAIRS = "four_pairs"
    BOMB = "bomb"
    ROCKET = "rocket"


TYPE_INDEX = {play_type: index for index, play_type in enumerate(PlayType)}
