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


def parse_call(call: str | int, pointer: str = "") -> str:
    """The standard spelling of a call written in any case, as a number, or in Chinese."""
    if call in _CALL_OF:
        return _CALL_OF[str(call)]
    word = unicodedata.normalize("NFKC", str(call)).lower().translate(_SIMPLIFIED)
    word = _PADDING.sub("", word) or "pass"
    if word not in _CALL_OF:
        known = ", ".join(CALLS)
        raise UnreadableError(
            Text(
                f"{quote(call)} is not a call; the calls are {known}",
                f"无法识别叫牌 {quote(call)}，可用的有 {known}",
            ),
            pointer,
        )
    return _CALL_OF[word]
