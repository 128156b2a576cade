"""From bytes to JSON, for the server and the command line."""

import json
from typing import Any, NoReturn

from doudizhu_engine.errors import quote
from doudizhu_engine.text import Text
from doudizhu_service.problems import Json, ProblemError


def parse_json(body: bytes) -> Any:
    """JSON in UTF-8, UTF-16 or UTF-32, with or without a byte-order mark."""
    try:
        return _DECODER.decode(body.decode(json.detect_encoding(body)))
    except UnicodeDecodeError as error:
        en = f"byte {error.start} is not {error.encoding.upper()}; save it as UTF-8"
        raise not_json(en, f"第 {error.start} 个字节编码有误，请改用 UTF-8") from None
    except json.JSONDecodeError as error:
        if not error.doc.strip():
            raise not_json("it is empty", "内容为空") from None
        en = f"{error.msg} (line {error.lineno}, column {error.colno})"
        raise not_json(en, f"第 {error.lineno} 行第 {error.colno} 列有语法错误") from None
    except RecursionError:
        raise not_json("it is nested too deeply", "嵌套层数过多") from None
    except ValueError:
        raise not_json("a number has too many digits", "数字位数过多") from None


def not_json(en: str, zh: str) -> ProblemError:
    text = Text(f"the body is not JSON: {en}", f"请求体不是有效的 JSON：{zh}")
    return ProblemError("invalid_json", text)


def _refuse_constant(name: str) -> NoReturn:
    raise not_json(f"JSON has no {name}", f"JSON 中没有 {name}")


def _unique_keys(pairs: list[tuple[str, Any]]) -> Json:
    found: Json = {}
    for key, value in pairs:
        if key in found:
            text = Text(f"the field {quote(key)} is given twice", f"字段 {quote(key)} 出现了两次")
            raise ProblemError("invalid_request", text)
        found[key] = value
    return found


_DECODER = json.JSONDecoder(parse_constant=_refuse_constant, object_pairs_hook=_unique_keys)
