"""What a connection and the request on it know of each other."""

from concurrent.futures import Future
from contextvars import ContextVar
from dataclasses import dataclass, field


@dataclass
class Caller:
    gone: Future[None] = field(default_factory=Future)  # done once the client has hung up
    refused: bool = False  # it was denied a search slot, so its reply may be paced


CALLER: ContextVar[Caller] = ContextVar("caller")  # unset under any other WSGI server
