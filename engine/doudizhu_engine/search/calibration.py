"""Fitting searched chances to the outcomes of self-play."""

from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs

# Searched chances lie too near an even one, since the network's values are those of a policy that
# explores. `python -m benchmarks.arena normal self --seed 1` fits this line in log odds.
SLOPE, SHIFT = 1.2, -0.05


def calibrate(found: Assessment) -> None:
    """Move each chance and its margin, keeping the multiples of a win and of a loss."""
    before, logs = found.prospects[:, 0], to_logs(found.prospects)
    logs[:, 0] = SLOPE * logs[:, 0] + SHIFT
    found.prospects = from_logs(logs)
    after = found.prospects[:, 0]
    found.margins *= SLOPE * after * (1 - after) / (before * (1 - before))
