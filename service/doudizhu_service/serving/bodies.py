"""Reading a request's body, within the limits."""

import json
from typing import Any, NoReturn
from wsgiref.types import WSGIEnvironment

from gunicorn.http.errors import ParseException

from doudizhu_engine.errors import quote
from doudizhu_engine.text import Text
from doudizhu_service import limits
from doudizhu_service.problems import Json, ProblemError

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
    except (OSError, ParseException):
        raise _broken() from None
    if len(body) < least:
        raise _broken()
    if len(body) > limits.BODY_BYTES:
        raise ProblemError("body_too_large", _TOO_LARGE)
    return body


def parse_json(body: bytes) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return _DECODER.decode(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError as error:
        en = f"byte {error.start} is not {error.encoding.upper()}; save it as UTF-8"
        raise _not_json(en, f"第 {error.start} 个字节编码有误，请改用 UTF-8") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise _not_json("it is empty", "内容为空") from None
        en = f"{error.msg} (line {error.lineno}, column {error.colno})"
        raise _not_json(en, f"第 {error.lineno} 行第 {error.colno} 列有语法错误") from None
    except RecursionError:
        raise _not_json("it is nested too deeply", "嵌套层数过多") from None
    except ValueError:
        raise _not_json("a number has too many digits", "数字位数过多") from None


def _broken() -> ProblemError:
    return _not_json("it broke off, stalled or is badly chunked", "传输中断、超时或分块有误")


def _not_json(en: str, zh: str) -> ProblemError:
    text = Text(f"the body is not JSON: {en}", f"请求体不是有效的 JSON：{zh}")
    return ProblemError("invalid_json", text)


def _refuse_constant(name: str) -> NoReturn:
    raise _not_json(f"JSON has no {name}", f"JSON 中没有 {name}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            text = Text(f"the field {quote(key)} is given twice", f"字段 {quote(key)} 出现了两次")
            raise ProblemError("invalid_request", text)
        found[key] = value
    return found


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_unique_keys)
