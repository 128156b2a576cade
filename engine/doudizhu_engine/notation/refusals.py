"""Why cards cannot be read. A notation is named only with what it would make of them."""

import re
from collections.abc import Sequence

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import LETTERS
from doudizhu_engine.notation.folding import PASS_WORD, fold, words
from doudizhu_engine.notation.written import Card, Source, Token
from doudizhu_engine.text import Text

_OWN_MAP = '{"0": "A", "1": "2", …}'
_RANK_NUMBERS = {  # each with its 2, its small joker and its big joker
    name: ({*range(3, 15), *top}, top)
    for name, top in (("ranks", (15, 16, 17)), ("douzero", (17, 20, 30)))
}
_DOUZERO_TEXT = re.compile("(?:10|[2-9TJQKAXD])+")


def unreadable(en: str, zh: str) -> UnreadableError:
    return UnreadableError(Text(en, zh))


def two_ways(own: Token, one: Text, other: Text, remedy: Text) -> UnreadableError:
    shown = quote(own)
    return unreadable(
        f"{shown} may be {one} or {other}: {remedy}",
        f"{shown} 可能是{one.zh}，也可能是{other.zh}：{remedy.zh}",
    )


def joker_or_two_cards(own: Token) -> UnreadableError:
    return two_ways(
        own,
        Text("one card, if BJ and RJ are the jokers,", "以 BJ、RJ 表示的王"),
        Text("a joker and a jack", "一张王加一张 J"),
        Text(
            "set notation to rlcard for the first, or write B and R apart from J",
            "若是前者，请把 notation 设为 rlcard；否则请把 B、R 与 J 分开写",
        ),
    )


def joker_or_jack(own: Token) -> UnreadableError:
    return two_ways(
        own,
        Text("a joker", "一张王"),
        Text("a jack", "一张 J"),
        Text(
            "write B or R for a joker, and a jack like the other cards",
            "王请写成 B 或 R，J 请按其他牌的写法来写",
        ),
    )


def cards_or_number(own: str, cards: Sequence[Card]) -> UnreadableError:
    one, other = (card.rank for card in cards)
    return two_ways(
        own,
        Text(f"the two cards {one} and {other}", f" {one} 和 {other} 两张牌"),
        Text("one card's number", "一张牌的编号"),
        Text(
            "separate the cards, or give notation your app's own map",
            "请把牌分开写，或在 notation 里给出你的对照表",
        ),
    )


def partly_lettered(own: str) -> UnreadableError:
    return unreadable(
        f"{quote(own)} has suit letters on only some cards: separate the cards",
        f"{quote(own)} 只有部分牌带花色字母：请把牌分开写",
    )


def not_standard(own: Token, at: str, source: Source) -> UnreadableError:
    """`own` is a word of `source` in which reading stopped at the character `at`."""
    shown, folded = quote(own), fold(str(own))
    text = source if isinstance(source, str) else " ".join(map(str, source))
    if at in ("X", "D"):
        fits = all(_DOUZERO_TEXT.fullmatch(word) for word, _ in words(text))
        return unreadable(
            f"{at} in {shown} means different cards to different libraries: write T, B and R"
            + fits * ", or set notation to douzero if X and D are the jokers",
            f"{shown} 中的 {at} 在不同的库里含义不同：请写 T、B、R"
            + fits * "；如果 X、D 表示大小王，也可以把 notation 设为 douzero",
        )
    if "BWJ" in folded:
        return unreadable(
            f"{shown} is OpenSpiel's small joker: set notation to openspiel, or write B",
            f"{shown} 是 OpenSpiel 的小王：请把 notation 设为 openspiel，或写成 B",
        )
    if at in ("王", "鬼", "🃏") or "JOKER" in folded:
        return unreadable(
            f"which joker? {shown} may be the small joker or the big one: write B or R",
            f"是哪张王？{shown} 可能是小王，也可能是大王：请写小王（B）或大王（R）",
        )
    if at in ("大", "小"):
        return two_ways(
            own,
            Text("a joker and more cards", "一张王加别的牌"),
            Text("those cards alone", "只有后面的牌"),
            Text(f"write {at}王, or leave out {at}", f"请写{at}王，或去掉“{at}”"),
        )
    if re.fullmatch(PASS_WORD, folded):
        return unreadable(
            f"{shown} is a pass, which is a turn by itself: separate turns with /",
            f"{shown} 表示不出，应单独算一手：请用 / 分隔各手",
        )
    if at.isascii() and at.isdigit():
        return numbered(own, text)
    return unreadable(
        f"cannot read {shown} as cards: write {LETTERS}, where B and R are the jokers, "
        "with or without suits",
        f"无法识别 {shown}：请用 {LETTERS} 表示牌（B 是小王，R 是大王），花色可写可不写",
    )


def numbered(own: Token, text: str) -> UnreadableError:
    """Several schemes use 0 to 53, and the numbers do not tell them apart, so none is offered."""
    en = f"{quote(own)} is not a standard card, and apps number cards differently: "
    en += f"give notation your app's own map, as in {_OWN_MAP}"
    zh = f"{quote(own)} 不是标准记法的牌，而各应用给牌编号的方式不同："
    zh += f"请在 notation 里给出你的对照表，如 {_OWN_MAP}"
    given = [word for word, _ in words(text)]
    for name, (numbers, (two, small, big)) in _RANK_NUMBERS.items():
        if set(given) <= set(map(str, numbers)):
            en += f"; or set it to {name} if 11 to 14 are J to A, {two} is the 2, "
            en += f"and {small} and {big} are the jokers"
            zh += f"；如果 11 到 14 是 J 到 A，{two} 是 2，{small} 和 {big} 是大小王，可设为 {name}"
    return unreadable(en, zh)
