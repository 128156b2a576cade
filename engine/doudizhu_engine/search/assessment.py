"""What a search has found out about one turn."""

from dataclasses import dataclass
from typing import Literal, NamedTuple

import numpy as np

from doudizhu_engine.beliefs.posterior import Sample
from doudizhu_engine.beliefs.view import View, points_won
from doudizhu_engine.game.cards import Cards
from doudizhu_engine.game.plays import Play
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.moves import encode, move_cards
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.search.prospects import FOR_SCORE, FOR_WIN

DIGITS = 4  # of a figure
_POINTS_IN_A_TIE = 0.03  # even the objective `win` keeps its bomb in a lost game


class Figures(NamedTuple):
    """Each move's chance and points as they are shown. Only a proof is rounded to 0 or 1."""

    chances: Array
    points: Array
    ranking: list[int]  # by the objective's figure; then proved wins; then the better estimate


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
    lost: Array  # proved to lose
    sample: Sample | None = None  # the worlds that were searched
    nodes: int = 0
    stopped_by: Literal["work", "proof", "time"] = "work"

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
        game = self.view.game
        left = game["left"][self.view.seat] - len(Cards(move_cards(int(self.moves[index]))))
        goes_out = left <= (0 if self.view.seat == LANDLORD else game["handicap"])
        return bool(self.sure[index] and (goes_out or not self.view.position.counts_guessed))

    def figures(self) -> Figures:
        win, gain, loss = self.prospects.T
        least = 10.0**-DIGITS
        chances = np.minimum(np.maximum(win.round(DIGITS), least), 1 - least)
        points = (gain - loss) * self.view.stake
        for index in self.sure.nonzero()[0].tolist():
            chances[index] = 1 if self.proves_win(index) else 1 - least
            points[index] = points_won(self.view.position, int(self.sure[index]))
        for index in self.lost.nonzero()[0].tolist():
            chances[index], points[index] = 0, -self.view.stake * loss[index] / (1 - win[index])
        points = points.round(DIGITS)
        figure = points if self.view.for_score else chances
        keys = self.prospects @ -(self.worth + _POINTS_IN_A_TIE * FOR_SCORE), -self.sure, -figure
        return Figures(chances, points, np.lexsort(keys).tolist())
