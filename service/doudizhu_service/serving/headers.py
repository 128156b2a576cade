"""What the service reads from a request's headers: its language and its API key."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache
from wsgiref.types import WSGIEnvironment

from werkzeug.http import parse_accept_header

from doudizhu_engine.text import Language, Text
from doudizhu_service.problems import ProblemError

_LONGEST_HEADER = 256


def language_of(environ: WSGIEnvironment) -> Language:
    return _preferred(environ.get("HTTP_ACCEPT_LANGUAGE", "")[:_LONGEST_HEADER])


@lru_cache(maxsize=256)
def _preferred(header: str) -> Language:
    for tag, quality in sorted(parse_accept_header(header), key=lambda choice: -choice[1]):
        primary = tag.lower().replace("_", "-").partition("-")[0]
        if quality > 0 and primary in ("en", "zh"):
            return "zh" if primary == "zh" else "en"
    return "en"


def check_key(environ: WSGIEnvironment, keys: Iterable[str]) -> None:
    """Compares digests, with every key every time, so that timing tells nothing of any."""
    scheme, _, token = environ.get("HTTP_AUTHORIZATION", "").partition(" ")
    bearer = token if scheme.lower() == "bearer" else ""
    offered = _digest(environ.get("HTTP_X_API_KEY") or bearer)
    if not sum(hmac.compare_digest(offered, _digest(key)) for key in keys):
        text = Text(
            "send a valid API key, as Authorization: Bearer KEY or as X-API-Key",
            "请通过 Authorization: Bearer 或 X-API-Key 请求头提供有效的 API 密钥",
        )
        raise ProblemError("unauthorized", text)


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.strip().encode(errors="replace")).digest()
