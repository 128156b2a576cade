"""The words of the standard notation, in folded form."""

from doudizhu_engine.game.cards import LETTERS, RANKS, Rank
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType

RANK_OF = {
    **dict(zip(LETTERS[: Rank.SMALL_JOKER], RANKS, strict=False)),
    **dict(zip("三四五六七八九十勾圈尖二", (*RANKS[: Rank.KING], Rank.ACE, Rank.TWO), strict=True)),
    **dict.fromkeys(("10", "0"), Rank.TEN),
    "钩": Rank.JACK,
    "老K": Rank.KING,
}
SUIT_OF = {
    name: suit
    for suit, names in enumerate(("♥ H 红桃 红心", "♦ D 方块 方片", "♠ S 黑桃", "♣ C 梅花 草花"))
    for name in names.split()
}
SMALL_JOKER = "小[王鬼怪]|(?:BLACK|SMALL|LITTLE)[ _-]?JOKER"
BIG_JOKER = "大[王鬼怪]|(?:RED|BIG|COLOU?R(?:ED)?)[ _-]?JOKER"
BOTH_JOKERS = "[王鬼]炸|火箭|ROCKET|(?:双|一?对|[两二2][个张]|俩|大小)[王鬼]|(?:BOTH|TWO) JOKERS"

_NUMBER_OF = {
    "两": 2,
    **{
        word: number
        for row in ("123456789", "一二三四五六七八九")
        for number, word in enumerate(row, 1)
    },
}
COUNT_OF = {
    **{word + measure: number for word, number in _NUMBER_OF.items() for measure in "个张只条"},
    **dict.fromkeys(("对", "对儿", "一对", "一对儿", "1对", "双", "俩"), 2),
    "仨": 3,
}

_WINGED = (PlayType.PLANE_SINGLES, PlayType.PLANE_PAIRS)
# A name may cover several types. The first that fits the cards is meant.
TYPES_OF: dict[str, tuple[PlayType, ...]] = {
    **{
        name.upper(): (kind,)
        for kind, text in TYPE_NAMES.items()
        if kind not in (PlayType.PASS, PlayType.ROCKET)
        for name in (text.en, kind.value, kind.value.replace("_", " "))
    },
    **dict.fromkeys(("单", "单张", "单牌"), (PlayType.SINGLE,)),
    **dict.fromkeys(("对子", "对牌"), (PlayType.PAIR,)),
    **dict.fromkeys(("三不带", "三带零", "TRIPLE"), (PlayType.TRIO,)),
    **dict.fromkeys(("顺子", "单顺", "顺"), (PlayType.STRAIGHT,)),
    **dict.fromkeys(("连对", "双顺"), (PlayType.PAIR_CHAIN,)),
    **dict.fromkeys(("飞机", "PLANE", "AIRPLANE"), (PlayType.PLANE, *_WINGED)),
    **dict.fromkeys(("飞机不带", "三顺"), (PlayType.PLANE,)),
    "飞机带翅膀": _WINGED,
    **dict.fromkeys(("飞机带翅膀(单张)", "飞机带单"), (PlayType.PLANE_SINGLES,)),
    **dict.fromkeys(("飞机带翅膀(对子)", "飞机带对"), (PlayType.PLANE_PAIRS,)),
    **dict.fromkeys(("炸弹", "炸"), (PlayType.BOMB,)),
}
# These could also be cards and their kickers, as in 3 3 3带2, so they are names only at the start.
OPENING_TYPES_OF: dict[str, tuple[PlayType, ...]] = {
    **dict.fromkeys(("三带一", "3带1", "三带单"), (PlayType.TRIO_SINGLE,)),
    **dict.fromkeys(("三带二", "3带2", "三带一对", "三带对"), (PlayType.TRIO_PAIR,)),
    **dict.fromkeys(("四带二", "4带2"), (PlayType.FOUR_SINGLES, PlayType.FOUR_PAIRS)),
    **dict.fromkeys(("四带两单", "四带两张"), (PlayType.FOUR_SINGLES,)),
    **dict.fromkeys(("四带两对", "四带二对", "4带2对"), (PlayType.FOUR_PAIRS,)),
}
