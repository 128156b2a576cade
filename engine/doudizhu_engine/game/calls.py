"""The calls, and the ways in which people write them."""

import re
import unicodedata

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.text import Text

_SPELLINGS = {
    "pass": "p 0 0分 零分 过 过牌 不出 不要 要不起 不抓 不倒 不拉 不加 不加倍 "
    "不叫 不叫地主 不抢 不抢地主",
    "1": "1分 一分 叫1 叫1分 叫一分",
    "2": "2分 二分 两分 叫2 叫2分 叫二分 叫两分",
    "3": "3分 三分 叫3 叫3分 叫三分",
    "look": "看 看牌",
    "blind": "闷 闷抓",
    "take": "叫 叫地主 抓 抓牌",
    "rob": "抢 抢地主",
    "double": "倒 加倍",
    "redouble": "拉",
    "super_double": "superdouble super-double 超级加倍",
}
CALLS = tuple(_SPELLINGS)
_CALL_OF = {word: call for call, words in _SPELLINGS.items() for word in (call, *words.split())}
_SIMPLIFIED = str.maketrans("過搶兩悶級", "过抢两闷级")
_PADDING = re.compile(r"[\s\ufeff\u200b]|^\s*我(?=\s*\w)|(?<=\w)[.!~。]{1,3}\s*$")
_CALL_END = re.compile("[/／;；,，、|→]|->")
_MOST_WORDS = 3  # in one call, as in `bid 2 points`


def parse_call(call: str | int, pointer: str = "") -> str:
    """The standard spelling of a call written in any case, as a number, or in Chinese."""
    if found := _find(str(call)):
        return found
    known = ", ".join(CALLS)
    raise UnreadableError(
        Text(
            f"{quote(call)} is not a call; the calls are {known}",
            f"无法识别叫牌 {quote(call)}，可用的有 {known}",
        ),
        pointer,
    )


def parse_calls(text: str, pointer: str = "/table/calls") -> list[str]:
    """Calls between line ends, slashes, commas or spaces. An empty item is a pass."""
    calls: list[str] = []
    for line in filter(str.strip, text.replace("\ufeff", "").splitlines()):
        *items, last = _CALL_END.split(line)
        for item in [*items, last] if last.strip() else items:
            calls += _spaced(item, pointer)
    return calls


def _spaced(item: str, pointer: str) -> list[str]:
    """A call may have spaces of its own, so the longest one is taken first."""
    words, calls = item.split() or [""], []
    while words:
        size = next((n for n in range(_MOST_WORDS, 1, -1) if _find(" ".join(words[:n]))), 1)
        calls.append(parse_call(" ".join(words[:size]), pointer))
        del words[:size]
    return calls


def _find(call: str) -> str | None:
    word = unicodedata.normalize("NFKC", call).lower().translate(_SIMPLIFIED)
    return _CALL_OF.get(_PADDING.sub("", word) or "pass")
