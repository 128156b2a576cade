"""Why a move is worth making, in a player's terms. Each reason is checked against the position."""

from doudizhu_engine.advice.reasons.explainer import Explainer
from doudizhu_engine.advice.reasons.faults import why_worse

__all__ = ["Explainer", "why_worse"]
