"""What a search has found out about one turn."""

import math
from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from doudizhu_engine.beliefs.posterior import Sample
from doudizhu_engine.beliefs.skills import SLIPS_OF_KIND
from doudizhu_engine.beliefs.view import View
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import encode, move_cards
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.search.prospects import FOR_SCORE, FOR_WIN

DIGITS = 4  # of a figure
_POINTS_IN_A_TIE = 0.03  # even the objective `win` keeps its bomb in a lost game
PRONE_TO_SLIP = 0.2  # a seat that slips this often is not counted on to do the plain thing


def shown_margin(margin: float) -> float:
    """Rounded up, so that only a margin of 0 is shown as 0. No chance can be off by more than 1."""
    return math.ceil(min(margin, 1) * 10.0**DIGITS) / 10.0**DIGITS


class Figures(NamedTuple):
    """Each move's chance and points as they are shown. Only a proof is rounded to 0 or 1."""

    chances: Array
    points: Array
    ranking: list[int]  # by the objective's figure; then proved wins, runs and the estimate


@dataclass
class Assessment:
    """The moves, with what is known of each. Arrays run by move, the policy's favourites first."""

    view: View
    moves: Array
    preferences: Array  # the policy's logits, less the favourite's
    prospects: Array  # for the seat on turn, in units of its present stake, proofs aside
    margins: Array  # half a 95% interval on the chance, from sampling; NaN if not searched
    errors: Array  # the standard error of a move's worth against the best; inf if not searched
    sure: Array  # the multiple of the stake that a proved win collects; 0 if not proved
    runs: Array  # the same, for a run to the end that no enemy can stop, though a teammate could
    lost: Array  # proved to lose against best play
    slips: Array  # by seat, the share of its turns that are expected to be slips
    sample: Sample | None = None  # the worlds that were searched
    nodes: int = 0
    stopped_by: Literal["work", "proof", "time"] = "work"

    @classmethod
    def of(cls, view: View, moves: Array, preferences: Array, priors: Array) -> "Assessment":
        """Before any search or proof."""
        return cls(
            view=view,
            moves=moves,
            preferences=preferences,
            prospects=priors,
            margins=np.full(len(moves), np.nan),
            errors=np.full(len(moves), np.inf),
            sure=np.zeros(len(moves)),
            runs=np.zeros(len(moves)),
            lost=np.zeros(len(moves), bool),
            slips=view.kinds @ SLIPS_OF_KIND,
        )

    @property
    def worlds(self) -> int:
        return len(self.sample.worlds) if self.sample else 0

    @property
    def worth(self) -> Array:
        return FOR_SCORE if self.view.for_score else FOR_WIN

    def place_of(self, play: Play) -> int:
        place: int = self.moves.tolist().index(encode(play))
        return place

    def proves_win(self, index: int) -> bool:
        """Counts that were guessed prove nothing but going out."""
        if not self.sure[index]:
            return False
        game = self.view.game
        left = game["left"][self.view.seat] - len(Cards(move_cards(int(self.moves[index]))))
        goes_out = left <= (0 if self.view.seat == LANDLORD else game["handicap"])
        return bool(goes_out or not self.view.position.counts_guessed)

    @property
    def hopeless(self) -> Array:
        """The moves that are `lost`, unless an enemy is likely enough to throw the game away."""
        enemies = self.slips[1:] if self.view.seat == LANDLORD else self.slips[:1]
        return self.lost & (enemies.max() < PRONE_TO_SLIP)

    def figures(self) -> Figures:
        win, gain, loss = self.prospects.T
        least = 10.0**-DIGITS
        chances = np.minimum(np.maximum(win.round(DIGITS), least), 1 - least)
        points = (gain - loss) * self.view.stake
        for index in self.sure.nonzero()[0].tolist():
            chances[index] = 1 if self.proves_win(index) else 1 - least
            points[index] = self.view.payoff.points(True, int(self.sure[index]))
        for index in self.hopeless.nonzero()[0].tolist():
            chances[index], points[index] = 0, -self.view.stake * loss[index] / (1 - win[index])
        points = points.round(DIGITS)
        figure = points if self.view.for_score else chances
        estimates = self.prospects @ (self.worth + _POINTS_IN_A_TIE * FOR_SCORE)
        ranking = np.lexsort((-estimates, -self.runs, -self.sure, -figure))
        return Figures(chances, points, ranking.tolist())
