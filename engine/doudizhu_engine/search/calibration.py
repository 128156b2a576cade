"""Fitting searched chances to the outcomes of self-play."""

from doudizhu_engine.search.assessment import Assessment
from doudizhu_engine.search.prospects import from_logs, to_logs

# The search overestimates the asking seat's chance: it picks the luckiest estimate, and real
# opponents search too. `python -m benchmarks.arena normal self` fits this line in log odds.
SLOPE, SHIFT = 1.0, 0.0


def calibrate(found: Assessment) -> None:
    """Move each chance and its margin, keeping the multiples of a win and of a loss."""
    before, logs = found.prospects[:, 0], to_logs(found.prospects)
    logs[:, 0] = SLOPE * logs[:, 0] + SHIFT
    found.prospects = from_logs(logs)
    after = found.prospects[:, 0]
    found.margins *= SLOPE * after * (1 - after) / (before * (1 - before))
