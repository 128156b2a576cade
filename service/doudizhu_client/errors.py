"""What the client raises."""

from dataclasses import dataclass, field

from doudizhu_client.results import Cause


class ClientError(Exception):
    """The base of the client's errors."""


class TransportError(ClientError):
    """No usable answer came: the server is out of reach, too slow, or not this service."""


@dataclass(eq=False)
class ApiError(ClientError):
    """The server refused a request. `code` is `http_error` if a proxy answered in its place."""

    status: int
    code: str
    detail: str
    errors: list[Cause] = field(default_factory=list)
    retry_after: float | None = None
    request_id: str | None = None

    @property
    def pointers(self) -> list[str]:
        """A JSON Pointer into the request for each fault, such as `/table/history/4`."""
        return [cause.pointer for cause in self.errors]

    def __str__(self) -> str:
        place = f" at {self.pointers[0]}" if any(self.pointers[:1]) else ""
        return f"{self.detail} ({self.status} {self.code}{place})"
