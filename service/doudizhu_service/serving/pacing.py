"""Spacing refusals out, so that clients who retry at once cannot crowd out the searches."""

from doudizhu_service.serving.slots import RETRY_SECONDS

_REFUSALS_A_SECOND = 20


class Pacer:
    """Holds the reply, not the connection: a client cannot escape that by connecting anew."""

    def __init__(self) -> None:
        self._next_turn = 0.0

    def delay(self, now: float) -> float:
        """How long this refusal waits: for its turn, but no longer than `Retry-After` asks."""
        delay = min(max(self._next_turn - now, 0), RETRY_SECONDS)
        self._next_turn = now + delay + 1 / _REFUSALS_A_SECOND
        return delay
