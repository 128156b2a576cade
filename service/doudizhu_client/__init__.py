"""A typed client for the Dou Dizhu advisor's HTTP API. It needs only `requests`.

The names below and the classes in `doudizhu_client.results` are its public surface.
"""

from doudizhu_client import results
from doudizhu_client.client import Client
from doudizhu_client.errors import ApiError, ClientError, TransportError
from doudizhu_client.inputs import (
    Cards,
    Move,
    Multipliers,
    RoomFactor,
    RuleOptions,
    Search,
    Table,
    Turn,
)

__version__ = "0.2.0"  # of the service too

__all__ = [
    "ApiError",
    "Cards",
    "Client",
    "ClientError",
    "Move",
    "Multipliers",
    "RoomFactor",
    "RuleOptions",
    "Search",
    "Table",
    "TransportError",
    "Turn",
    "results",
]
