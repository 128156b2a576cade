"""The calls, and the ways in which people write them."""

import re
import unicodedata

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.text import Text

_SPELLINGS = {
    "pass": "p passes passed nobid nodouble 过 过牌 不出 不要 要不起 不抓 不倒 不拉 不踢 "
    "不加 不加倍 不叫 不叫分 不叫地主 不抢 不抢地主",
    "1": "",
    "2": "",
    "3": "",
    "look": "looks 看 看牌",
    "blind": "闷 闷抓",
    "take": "takes call calls calllandlord 叫 叫地主 抓 抓牌",
    "rob": "robs grab grabs roblandlord 抢 抢地主",
    "double": "doubles 倒 踢 加倍",
    "redouble": "redoubles 拉 反踢 再加倍 反加倍",
    "super_double": "superdouble super-double 超级加倍",
}
CALLS = tuple(_SPELLINGS)
_CALL_OF = {word: call for call, words in _SPELLINGS.items() for word in (call, *words.split())}
_POINTS = re.compile("(?:(?:bids?|calls?|叫[了分]?)[:_]?)?([0-3零一二两三])(?:分|points?|pts?)?")
_DIGITS = str.maketrans("零一二两三", "01223")
_SIMPLIFIED = str.maketrans("過搶兩悶級", "过抢两闷级")
_PADDING = re.compile(
    r"[\s\ufeff\u200b\[\]()【】'\"“”]|^\s*(?:我|i\b)(?=\s*\w)|(?<=\w)[.!~。]{1,3}\s*$|(?<=.)[x×][24]$"
)
_NAME = re.compile(r"^[^:：\d]+[:：]")  # of who called; a seat's number could not be checked here
_CALL_END = re.compile("[/／;；,，、|→]|->")
_MOST_WORDS = 4  # in one call, as in `I bid 2 points`
_OPEN_END = Text(
    "with empty passes, a closing separator may end the calls or add a pass: write each pass out",
    "用空项表示不叫时，末尾的分隔符可能只是结尾，也可能还有一个不叫：请写明每个“不叫”",
)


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
        if not last.strip() and all(map(str.strip, items)):
            last = items.pop()  # the separator only closed the line
        elif not last.strip() and line.rstrip()[-1] not in ",，":
            raise UnreadableError(_OPEN_END, pointer)
        for item in (*items, last):
            calls += _spaced(_NAME.sub("", item) or item, pointer)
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
    word = _PADDING.sub("", unicodedata.normalize("NFKC", call).lower().translate(_SIMPLIFIED))
    if points := _POINTS.fullmatch(word):
        word = points[1].translate(_DIGITS).strip("0")
    return _CALL_OF.get(word or "pass")
