"""One request's claim to a search slot."""

from contextlib import ExitStack

from doudizhu_service.serving.caller import current_caller
from doudizhu_service.serving.slots import Slots


class Admission(ExitStack):
    """Keeps a slot until it is left, since writing a long reply is dear too."""

    def __init__(self, slots: Slots) -> None:
        super().__init__()
        self.slots = slots

    def take_slot(self, deadline: float) -> None:
        """Raises `busy` as `Slots.slot` does."""
        caller = current_caller()
        if not caller.searching.done():
            caller.searching.set_result(None)
            self.enter_context(self.slots.slot(deadline, caller.gone))
