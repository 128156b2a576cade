"""What a request knows of the client that waits for it."""

from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field
from time import monotonic


@dataclass
class Caller:
    arrived: float = field(default_factory=monotonic)
    gone: Future[None] = field(default_factory=Future)  # done once it has hung up or cancelled
    searching: Future[None] = field(default_factory=Future)  # done once it asks for a slot
    refused: bool = False  # it was denied a search slot, so its reply may be paced


CALLER: ContextVar[Caller] = ContextVar("caller")


def current_caller() -> Caller:
    """Where no server has named one, a caller who has just come and never leaves."""
    return CALLER.get(None) or Caller()
