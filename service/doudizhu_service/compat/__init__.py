"""The protocol of DouZero's demo server, as an adapter over the engine."""

from doudizhu_service.compat.routes import ROUTES, Route

__all__ = ["ROUTES", "Route"]
