"""What a search has found out about one turn."""

from dataclasses import dataclass
from typing import Literal

import numpy as np

from doudizhu_engine.kernels.jit import Array


@dataclass
class Assessment:
    """Every legal move, with what is known of it. Arrays run by move, favourites first."""

    moves: Array
    prospects: Array  # win, gain and loss for the seat on turn, in units of its present stake
    errors: Array  # the standard error of each move's worth against the best; inf if not searched
    standings: Array  # the higher the better
    doublings: Array  # those that a proved win is sure of, else UNPROVED
    lost: Array  # proved to lose
    worlds: int = 0
    nodes: int = 0
    stopped_by: Literal["work", "proof", "time"] = "work"

    def ranking(self) -> list[int]:
        order: list[int] = np.argsort(-self.standings, kind="stable").tolist()
        return order
