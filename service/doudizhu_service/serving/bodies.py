"""Reading a request's body, within the limits."""

from wsgiref.types import WSGIEnvironment

from doudizhu_engine.text import Text
from doudizhu_service import limits
from doudizhu_service.problems import ProblemError
from doudizhu_service.schemas.parsing import not_json

_TOO_LARGE = Text(
    f"the body is larger than {limits.BODY_BYTES} bytes", f"请求体超过了 {limits.BODY_BYTES} 字节"
)


def read_body(environ: WSGIEnvironment) -> bytes:
    """The whole body, whether it states its length or comes in chunks."""
    stated = environ.get("CONTENT_LENGTH", "")
    if stated.isascii() and stated.isdigit():
        least = size = int(stated[:20])
        if size > limits.BODY_BYTES:
            raise ProblemError("body_too_large", _TOO_LARGE)
    else:
        least, size = 0, limits.BODY_BYTES + 1 if environ.get("wsgi.input_terminated") else 0
    try:
        body: bytes = environ["wsgi.input"].read(size)
    except OSError:
        raise _broken() from None
    if len(body) < least:
        raise _broken()
    if len(body) > limits.BODY_BYTES:
        raise ProblemError("body_too_large", _TOO_LARGE)
    return body


def _broken() -> ProblemError:
    return not_json("it broke off, stalled or is badly chunked", "传输中断、超时或分块有误")
