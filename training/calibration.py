"""Fit `search/calibration.py` to the outcomes of games. Run it again after the playing network.

The games are self-play under every preset, some beside robots of a told skill, and some of the rest
with calls.
"""

import argparse
import json
import random
from functools import partial
from typing import NamedTuple

import numpy as np

from benchmarks.arena.players import make_player
from benchmarks.arena.referee import after_auction, opening, play_game
from benchmarks.measuring import new_parser, run_deals
from doudizhu_engine import PRESETS, Cards, Play, Position
from doudizhu_engine.beliefs.view import read_view
from doudizhu_engine.game.players import FULL_SKILL
from doudizhu_engine.kernels.deadline import NO_DEADLINE
from doudizhu_engine.kernels.jit import Array
from doudizhu_engine.kernels.state import LANDLORD
from doudizhu_engine.model.scratch import lease
from doudizhu_engine.search.calibration import (
    CALL_TERMS,
    FITS_FILE,
    PLAYER_TERMS,
    ROWS,
    TERMS,
    fits,
    terms_of,
)
from doudizhu_engine.search.limits import EFFORTS, NO_SEARCH, played_out
from doudizhu_engine.search.prospects import to_logs
from doudizhu_engine.search.turn import assess

EFFORT_OF = {"network": NO_SEARCH, "rollouts": EFFORTS["normal"]}
PRESET_SHARES = {"classic": 2, "rob": 2, "happy": 1.5, "chengdu": 0.5}
PRESET_SHARES |= {"no_shuffle": 2, "wild": 1.5, "two_wilds": 1.5, "two_player": 2}
PRESET_SHARES |= {"four_player": 0.6, "shanghai": 0.4}
ROBOTS, AUCTIONS = 0.4, 0.6  # shares of the games, and of those with no robots
# How far each weight is expected to lie from no change. Players and calls matter the most.
_WIDTHS = [2.5 if one in PLAYER_TERMS + CALL_TERMS else 1 for one in TERMS]
SPREADS = np.outer([0.08, 0.2, 0.2, 0.15, 0.15], _WIDTHS)
SPREADS[:, 0] = 1
_UNCHANGED = np.outer([1, 0, 0, 1, 1], np.eye(len(TERMS))[0])
_STEPS = 30


class Forecast(NamedTuple):
    seat: int
    as_landlord: bool
    logs: Array  # of the prospect
    terms: Array
    stake: int


class Forecaster:
    """Plays the best move, and keeps those of its estimates that a calibration would map."""

    def __init__(self, source: str, for_score: bool) -> None:
        self._effort, self._for_score = EFFORT_OF[source], for_score
        self.forecasts: list[Forecast] = []

    def choose(self, position: Position) -> Play:
        view = read_view(position, position.hand or Cards(), self._for_score)
        with lease(position.rules, 0, NO_DEADLINE) as scratch:
            found = assess(scratch, view, self._effort)
        best = found.figures().ranking[0]
        if not (found.sure[best] or found.lost[best] or (found.worlds and played_out(view))):
            logs, role = to_logs(found.prospects[best]), view.seat == LANDLORD
            self.forecasts.append(Forecast(position.seat, role, logs, terms_of(found), view.stake))
        return view.play(int(found.moves[best]))


def _play(options: argparse.Namespace, number: int) -> list[tuple[Forecast, float]]:
    """One game's forecasts, each with the stakes that its seat went on to score."""
    source = random.Random(f"calibration {options.seed} {number}")
    [preset] = source.choices(list(PRESET_SHARES), list(PRESET_SHARES.values()))
    with_robots = source.random() < ROBOTS
    begin = after_auction if not with_robots and source.random() < AUCTIONS else opening
    game = begin(PRESETS[preset], options.seed, number)
    advisor, seats = Forecaster(options.source, source.random() < 0.5), range(len(game.hands))
    skills: list[int | None] = [None] * len(seats)
    if with_robots:
        own, skill = source.choice(seats), source.randint(1, FULL_SKILL - 1)
        whole_side, table = source.random() < 0.7, game.view()
        for seat in seats:
            if seat != own and not (whole_side and table.teammates(seat, own)):
                skills[seat] = skill
    players = [make_player(f"skill:{one}", "win", number) if one else advisor for one in skills]
    scores = play_game(game.with_skills(skills), players).score().scores or ()
    return [(one, scores[one.seat] / one.stake) for one in advisor.forecasts]


def _regress(inputs: Array, outcomes: Array, weights: Array, rows: slice, logistic: bool) -> Array:
    """Some rows of a fit: logistic for a chance, or else a gamma regression for a multiple."""
    start = _UNCHANGED[rows].ravel()
    firmness = SPREADS[rows].ravel() ** -2
    found = start.copy()
    for _ in range(_STEPS):
        fitted = np.exp(inputs @ found)
        if logistic:
            fitted /= 1 + fitted
            errors, slopes = outcomes - fitted, fitted * (1 - fitted)
        else:
            errors, slopes = outcomes / fitted - 1, np.maximum(outcomes / fitted, 1)
        curvature = inputs.T * (weights * slopes) @ inputs + np.diag(firmness)
        found += np.linalg.solve(
            curvature, inputs.T @ (weights * errors) - firmness * (found - start)
        )
    return found.reshape(-1, len(TERMS))


def fit(games: list[list[tuple[Forecast, float]]]) -> Array:
    """`[row, term]` weights. A game's forecasts share one outcome, so they count for a few."""
    forecasts = [(*one[1:4], scored) for game in games for one, scored in game]
    as_landlord, logs, held, scored = map(np.array, zip(*forecasts, strict=True))
    weights, won = np.full(len(scored), 3 * len(games) / len(scored)), scored > 0
    parts = (logs[:, 0], as_landlord, ~as_landlord)
    inputs = np.hstack([held * part[:, None] for part in parts])
    found = [_regress(inputs, won, weights, slice(3), logistic=True)]
    inputs = held * np.where(won, logs[:, 1], logs[:, 2])[:, None]
    for row, side in enumerate((won == as_landlord, won != as_landlord), 3):
        multiples = abs(scored[side])
        found.append(_regress(inputs[side], multiples, weights[side], slice(row, row + 1), False))
    return np.vstack(found)


def main() -> None:
    parser = new_parser(__doc__, deals=6000)
    parser.add_argument("source", choices=EFFORT_OF, help="`instant`'s estimates, or a search's")
    parser.set_defaults(seed=1)
    options = parser.parse_args()
    fits()[options.source] = _UNCHANGED
    found = fit(run_deals(partial(_play, options), options))
    saved = json.loads(FITS_FILE.read_text(encoding="utf-8"))
    saved[options.source] = {
        row: dict(zip(TERMS, weights, strict=True))
        for row, weights in zip(ROWS, found.round(3).tolist(), strict=True)
    }
    FITS_FILE.write_text(json.dumps(saved, indent=1) + "\n", encoding="utf-8")


if __name__ == "__main__":
    main()
