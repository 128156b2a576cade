"""What every notation ignores: letter case, width, separators and closing punctuation."""

import re
from collections.abc import Iterable, Iterator

# Each character folds to exactly one, so a match in folded text also locates the caller's own.
_FOLD = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{ord(low): ord(low.upper()) for low in "abcdefghijklmnopqrstuvwxyz"},
    **{0xFF41 + offset: ord("A") + offset for offset in range(26)},
    **str.maketrans("♡♢♤♧❤\ufe0e–—−〜💣", "♥♦♠♣♥\ufe0f---~炸"),
    **str.maketrans("軟純長癩賴當變壓餘還輪", "软纯长癞赖当变压余还轮"),
    **str.maketrans(
        "紅塊對個張帶順連飛機彈雙單過兩倆條鉤兒農號", "红块对个张带顺连飞机弹双单过两俩条钩儿农号"
    ),
    **dict.fromkeys(map(ord, ",，﹐+＋、､﹑|｜·•\ufeff\u200b\u200e\u200f\u2060"), ord(" ")),
}
_CLOSING = "。.!?~…; \t\r\n"
GAP = r"""\s\[\](){}【】「」『』《》`"'“”‘’"""  # for a character class
_WORD = re.compile(f"[^{GAP}]+")
PASS_WORD = (
    "(?:I )?PASS(?:E[SD])?|P|我?(?:选择)?"
    "(?:不出牌?|不要|不跟|跳?过牌?|[要管打压]不[起上住过了]|大不过)[了啦]?"
)
VERB = "我?(?:出牌|打出了?|[出打跟压]了?|管上)|(?:I )?(?:PLAY(?:S|ED)?|LEADS?|LED)"
_PASS = re.compile(f"[{GAP}]*(?:(?:{PASS_WORD})[{GAP}]*)?")


def any_of(names: Iterable[str]) -> str:
    """A pattern for the longest of these that matches."""
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


def fold(text: str) -> str:
    """Upper case in simplified characters, with spaces for commas and no closing punctuation."""
    folded = text.translate(_FOLD)
    return folded.rstrip(_CLOSING) or folded


def is_pass(text: str) -> bool:
    return _PASS.fullmatch(fold(text)) is not None


def words(text: str) -> Iterator[tuple[str, str]]:
    """What stands between the separators: each word folded, and as it was written."""
    return ((word[0], text[word.start() : word.end()]) for word in _WORD.finditer(fold(text)))
