"""What one seat wins or loses as the stake grows, under the cap and the balances."""

from functools import lru_cache

import numpy as np

from doudizhu_engine.game.position import Stakes
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.game.scoring import settle
from doudizhu_engine.kernels.jit import Array

# The further multiples that are settled. Between them a payoff is taken to be straight.
_MULTIPLES = (1, 2, 3, 4, 6, 8, 12, 16, 24, 32, 64, 128, 256, 1024, 1 << 20)
_NEXT_TO_NOTHING = 1e-9  # in place of no payment, so that it has a log


class Payoff:
    def __init__(self, rules: Rules, stakes: Stakes, landlord: int, seat: int, so_far: int) -> None:
        """`so_far` is the product of the bombs already played."""
        self._game, self._seat, self._so_far = (rules, stakes, landlord), seat, so_far
        # Whether what changes hands is anything but the stake times the multiple.
        fixed = not rules.play_raises_stake
        self.limited = any((rules.max_multiplier, stakes.balances, stakes.opening_bonus, fixed))
        multiples = [1 if fixed else one for one in _MULTIPLES] if self.limited else [1]
        points = [[self.points(won, times) for times in multiples] for won in (True, False)]
        self.stake = max(points[0][0], points[1][0], 1)  # the unit of a prospect
        self._curves = np.maximum(np.array(points, float) / self.stake, _NEXT_TO_NOTHING)
        growth = self._curves[:, -1] / self._curves[:, 0] if self.limited else (np.inf, np.inf)
        self.win_ceiling, self.loss_ceiling = map(float, growth)  # how many times each can grow

    def points(self, won: bool, multiple: int) -> int:
        """The size of its win or its loss after the stake grows `multiple` times more."""
        landlord_won = won == (self._seat == self._game[2])
        return abs(settle(*self._game, landlord_won, self._so_far * multiple)[self._seat])

    def of_win(self, multiple: float) -> float:
        """A win at this further multiple, in stakes."""
        return float(np.interp(multiple, _MULTIPLES, self._curves[0])) if self.limited else multiple

    def paid(self, prospects: Array) -> Array:
        """The seat's prospects, with what changes hands in place of the plain multiples."""
        if not self.limited:
            return prospects
        paid = prospects.copy()
        for part, chance in ((1, prospects[..., 0]), (2, 1 - prospects[..., 0])):
            multiple = prospects[..., part] / np.maximum(chance, _NEXT_TO_NOTHING)
            paid[..., part] = chance * np.interp(multiple, _MULTIPLES, self._curves[part - 1])
        return paid


payoff_of = lru_cache(1024)(Payoff)
