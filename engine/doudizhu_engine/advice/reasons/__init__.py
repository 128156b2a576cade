"""Why a move is worth making, in a player's terms. Each reason is checked against the position."""

from doudizhu_engine.advice.reasons.explainer import Explainer
from doudizhu_engine.advice.reasons.faults import by_the_figures, why_worse
from doudizhu_engine.advice.reasons.wording import MOST_REASONS, count_plays, reason

__all__ = ["MOST_REASONS", "Explainer", "by_the_figures", "count_plays", "reason", "why_worse"]
