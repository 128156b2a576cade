"""Fitting searched chances to the outcomes of self-play."""

import numpy as np

from doudizhu_engine.kernels.jit import Array

# The search overestimates the asking seat's chance: it picks the luckiest estimate, and real
# opponents search too. Its chance raised to this power fits the outcomes of self-play.
POWER = 1.22


def calibrate(prospects: Array) -> None:
    """Lower each open chance, keeping the stakes of a win and of a loss. Standings stay."""
    win = prospects[:, 0]
    open_ = (win > 0) & (win < 1)
    before = win[open_]
    after = before**POWER
    prospects[open_] *= np.column_stack(
        [after / before, after / before, (1 - after) / (1 - before)]
    )
