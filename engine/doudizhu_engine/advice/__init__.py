"""Searched advice: suggestions, calls, exact solutions and reviews.

The names in `__all__` are public. The functions load Numba on first use, so that the result types
can be imported cheaply.
"""

from importlib import import_module
from typing import TYPE_CHECKING

from doudizhu_engine.advice.codes import CALL_REASONS, FAULT_REASONS, PLAY_REASONS
from doudizhu_engine.advice.results import (
    Advice,
    Belief,
    CallAdvice,
    CallReview,
    CallSuggestion,
    MoveResult,
    OpenHand,
    Review,
    SearchOptions,
    SearchReport,
    SeatSummary,
    Solution,
    Step,
    Stop,
    Suggestion,
    TurnReview,
)

__all__ = [
    "CALL_REASONS",
    "FAULT_REASONS",
    "PLAY_REASONS",
    "Advice",
    "Belief",
    "CallAdvice",
    "CallReview",
    "CallSuggestion",
    "MoveResult",
    "OpenHand",
    "Review",
    "SearchOptions",
    "SearchReport",
    "SeatSummary",
    "Solution",
    "Step",
    "Stop",
    "Suggestion",
    "TurnReview",
    "advise_call",
    "review",
    "solve",
    "suggest",
    "warm_up",
]

if TYPE_CHECKING:
    from doudizhu_engine.advice.calls import advise_call
    from doudizhu_engine.advice.reviewing.reviews import review
    from doudizhu_engine.advice.solutions import solve
    from doudizhu_engine.advice.suggestions import suggest
    from doudizhu_engine.advice.warming import warm_up
else:
    _MODULES = {
        "advise_call": "calls",
        "review": "reviewing.reviews",
        "solve": "solutions",
        "suggest": "suggestions",
        "warm_up": "warming",
    }

    def __getattr__(name: str) -> object:
        if name not in _MODULES:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return getattr(import_module(f"{__name__}.{_MODULES[name]}"), name)
