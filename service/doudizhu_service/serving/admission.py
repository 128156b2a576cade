"""A request's claim on the CPU: its worker's turn for cheap work, or a search slot."""

from contextlib import ExitStack
from threading import Lock

from doudizhu_service.serving.caller import current_caller
from doudizhu_service.serving.slots import Slots


class Admission(ExitStack):
    """Holds the turn or a slot from when it is entered until the request is answered.

    Requests take turns because threads would only share the GIL, and each one that wants it delays
    the event loop and the probes.
    """

    def __init__(self, slots: Slots, turn: Lock) -> None:
        super().__init__()
        self.slots, self._turn = slots, turn

    def __enter__(self) -> "Admission":
        self.enter_context(self._turn)
        return self

    def take_slot(self, deadline: float) -> None:
        """Give up the turn, and wait for a slot. Raises `busy` as `Slots.slot` does."""
        self.close()
        self.enter_context(self.slots.slot(deadline, current_caller().gone))
