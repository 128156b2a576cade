"""How a command fails."""

UNAVAILABLE = 1
BAD_INPUT = 2


class CommandError(Exception):
    """One line for standard error, and an exit status."""

    def __init__(self, message: str, status: int = BAD_INPUT) -> None:
        super().__init__(message)
        self.status = status
