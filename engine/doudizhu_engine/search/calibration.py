"""Fitting searched chances to the outcomes of self-play."""

from typing import NamedTuple

from doudizhu_engine.beliefs.evidence import TURNS_READ
from doudizhu_engine.game.position import Position
from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs


class Line(NamedTuple):
    """A map of log odds: a slope, and the weight of each of `terms`."""

    slope: float  # the network's values are those of a policy that explores, so too near even
    landlord: float  # two farmers who search gain more on the policy than one landlord does
    farmer: float
    turn: float  # either side grows too hopeful as the history grows


# By the number of players. `python -m benchmarks.arena normal self --bid 0.33 --seed 1` fits one.
LINES = {3: Line(1.12, -0.21, 0.15, -0.011), 2: Line(1.18, -0.13, -0.08, -0.033)}


def terms(position: Position) -> tuple[int, int, int]:
    """Whether the seat is the landlord, whether it is a farmer, and how many turns are read."""
    is_landlord = position.seat == position.landlord
    return is_landlord, not is_landlord, min(len(position.history or ()), TURNS_READ)


def calibrate(found: Assessment) -> None:
    """Move each chance and its margin, keeping the multiples of a win and of a loss."""
    position = found.view.position
    slope, *weights = LINES[position.rules.players]
    shift = sum(weight * term for weight, term in zip(weights, terms(position), strict=True))
    before, logs = found.prospects[:, 0], to_logs(found.prospects)
    logs[:, 0] = slope * logs[:, 0] + shift
    found.prospects = from_logs(logs)
    after = found.prospects[:, 0]
    found.margins *= slope * after * (1 - after) / (before * (1 - before))
