"""What the service reads from a request: its language, its API key and its body."""

import hashlib
import hmac
from collections.abc import Iterable
from functools import lru_cache

from flask import request
from werkzeug.exceptions import ClientDisconnected, RequestEntityTooLarge
from werkzeug.http import parse_accept_header

from doudizhu_engine.text import Language, Text
from doudizhu_service import limits
from doudizhu_service.problems import ProblemError
from doudizhu_service.schemas.parsing import not_json

_LONGEST_HEADER = 256


def read_body() -> bytes:
    try:
        return request.get_data()
    except RequestEntityTooLarge:
        most = limits.BODY_BYTES
        text = Text(f"the body is larger than {most} bytes", f"请求体超过了 {most} 字节")
        raise ProblemError("body_too_large", text) from None
    except ClientDisconnected:
        en = "it broke off, stalled or is badly chunked"
        raise not_json(en, "传输中断、超时或分块有误") from None


def language() -> Language:
    return _preferred(request.headers.get("Accept-Language", "")[:_LONGEST_HEADER])


@lru_cache(maxsize=256)
def _preferred(header: str) -> Language:
    for tag, quality in sorted(parse_accept_header(header), key=lambda choice: -choice[1]):
        primary = tag.lower().replace("_", "-").partition("-")[0]
        if quality > 0 and primary in ("en", "zh"):
            return "zh" if primary == "zh" else "en"
    return "en"


def check_key(keys: Iterable[str]) -> None:
    """Compares digests, with every key every time, so that timing tells nothing of any."""
    scheme, _, token = request.headers.get("Authorization", "").partition(" ")
    bearer = token if scheme.lower() == "bearer" else ""
    offered = _digest(request.headers.get("X-API-Key") or bearer)
    if not sum(hmac.compare_digest(offered, _digest(key)) for key in keys):
        text = Text(
            "send a valid API key, as Authorization: Bearer KEY or as X-API-Key",
            "请通过 Authorization: Bearer 或 X-API-Key 请求头提供有效的 API 密钥",
        )
        raise ProblemError("unauthorized", text)


def _digest(key: str) -> bytes:
    return hashlib.sha256(key.strip().encode(errors="replace")).digest()
