"""A typed client for the Dou Dizhu advisor's HTTP API. It needs only `requests`.

The names below and the classes in `doudizhu_client.results` are its public surface.
"""

from doudizhu_client import results
from doudizhu_client.client import Client
from doudizhu_client.errors import ApiError, ClientError, TransportError
from doudizhu_client.inputs import Cards, Multipliers, RuleOptions, Search, Table

__all__ = [
    "ApiError",
    "Cards",
    "Client",
    "ClientError",
    "Multipliers",
    "RuleOptions",
    "Search",
    "Table",
    "TransportError",
    "results",
]
