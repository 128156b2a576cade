"""The words of the standard notation, in folded form."""

from typing import NamedTuple

from doudizhu_engine.game.cards import LETTERS, RANKS, Rank
from doudizhu_engine.game.play_types import TYPE_NAMES, PlayType
from doudizhu_engine.game.shape import Tier
from doudizhu_engine.notation.folding import any_of, fold

RANK_OF = {
    **dict(zip(LETTERS[: Rank.SMALL_JOKER], RANKS, strict=False)),
    **dict(zip("三四五六七八九十勾圈尖二", (*RANKS[: Rank.KING], Rank.ACE, Rank.TWO), strict=True)),
    **dict.fromkeys(("10", "0", "🔟"), Rank.TEN),
    "钩": Rank.JACK,
    "老K": Rank.KING,
}
SUIT_OF = {
    name: suit
    for suit, names in enumerate(("♥ H 红桃 红心", "♦ D 方块 方片", "♠ S 黑桃", "♣ C 梅花 草花"))
    for name in names.split()
}
# Unicode's playing cards have a row for each suit, from the ace up, with a knight after the jack.
PICTURE_OF = {
    chr(ace + place): (RANK_OF[letter], SUIT_OF[suit])
    for ace, suit in zip(map(ord, "🂡🂱🃁🃑"), "SHDC", strict=True)
    for place, letter in enumerate("A23456789TJ-QK")
    if letter in RANK_OF
}

_PICTURE = "(?:🃏\ufe0f?)"  # of either joker, so it only adorns a name


def _joker(zh: str, en: str) -> str:
    """大 or 小 alone is a joker too, but 小2 is also slang for a 2."""
    alone = f"(?<=[大小]){zh}|{zh}(?!{any_of(RANK_OF)})"
    names = rf"{zh} ?(?:[王鬼怪]|JOKER)|(?:{en})[ _-]?JOKER|(?:王|JOKER) ?\((?:{zh}|{en})\)|{alone}"
    return f"(?:{_PICTURE} ?)?(?:{names}){_PICTURE}?"


SMALL_JOKER = _joker("小", "BLACK|SMALL|LITTLE")
BIG_JOKER = _joker("大", "RED|BIG|COLOU?R(?:ED)?")
FOUR_JOKERS = "天王炸弹?|四大天王|四[王鬼](?!炸)|[四4][个张][王鬼]炸?|FOUR JOKERS"
ROCKET_NAMES = "[王鬼]炸弹?|火箭|ROCKET|🚀"  # every joker in the game
ONE_OF_EACH = "大小[王鬼]|BOTH JOKERS"
JOKER_SETS = (
    f"{_PICTURE}{{0,2}}(?:{FOUR_JOKERS}|{ROCKET_NAMES}|{ONE_OF_EACH}"
    f"|(?:双|一?对|[两二2][个张]|俩)[王鬼]|TWO JOKERS)|{_PICTURE}{{2}}"
)
WILD_MARK = "[*★☆]|[癞赖]子?|WILD"
STANDS_FOR = "=>?|->|→|[当变][作做成]?|代替?|替"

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


class Name(NamedTuple):
    """What a play's name says. Of its types, the first that fits the cards is meant."""

    types: tuple[PlayType, ...]
    tiers: tuple[Tier, ...] = ()  # those that it allows a bomb, if not all


def _names(words: str, *types: PlayType, tiers: tuple[Tier, ...] = ()) -> dict[str, Name]:
    return dict.fromkeys(words.split("/"), Name(types, tiers))


# These could also be cards, as in 3 3 3带2, so they are names only at the start or the end.
OUTER_NAMES = {
    **_names("三带一/3带1/三带单", PlayType.TRIO_SINGLE),
    **_names("三带二/3带2/三带一对/三带对", PlayType.TRIO_PAIR),
    **_names("四带二/4带2", PlayType.FOUR_SINGLES, PlayType.FOUR_PAIRS),
    **_names("四带两单/四带两张", PlayType.FOUR_SINGLES),
    **_names("四带两对/四带二对/4带2对", PlayType.FOUR_PAIRS),
}
# Before cards, these are counts.
CLOSING_NAMES = OUTER_NAMES | _names("三张", PlayType.TRIO) | _names("一对", PlayType.PAIR)
_WINGED = (PlayType.PLANE_SINGLES, PlayType.PLANE_PAIRS)
INNER_NAMES = {
    **{
        name: Name((kind,))
        for kind, text in TYPE_NAMES.items()
        if kind not in (PlayType.PASS, PlayType.ROCKET)
        for name in map(fold, (text.en, text.zh, kind.value, kind.value.replace("_", " ")))
        if name not in CLOSING_NAMES
    },
    **_names("单/单牌/SOLO", PlayType.SINGLE),
    **_names("对牌", PlayType.PAIR),
    **_names("三不带/三带零/TRIPLE/TRIPLET", PlayType.TRIO),
    **_names("单顺/顺", PlayType.STRAIGHT),
    **_names("双顺", PlayType.PAIR_CHAIN),
    **_names("飞机/PLANE/AIRPLANE", PlayType.PLANE, *_WINGED),
    **_names("飞机不带/三顺", PlayType.PLANE),
    **_names("飞机带翅膀", *_WINGED),
    **_names("飞机带单", PlayType.PLANE_SINGLES),
    **_names("飞机带对", PlayType.PLANE_PAIRS),
    **_names("炸/炸弹/BOMB", PlayType.BOMB, PlayType.CHAIN_BOMB),
    **_names("长炸/LONG BOMB", PlayType.BOMB),
    **_names("连环炸", PlayType.CHAIN_BOMB),
    **_names("软炸/软炸弹/SOFT BOMB", PlayType.BOMB, tiers=(Tier.SOFT,)),
    **_names("硬炸/硬炸弹/HARD BOMB", PlayType.BOMB, tiers=(Tier.HARD,)),
    **_names("混合癞子炸/BOMB OF MIXED WILDS", PlayType.BOMB, tiers=(Tier.MIXED,)),
    **_names(
        "纯癞子炸/纯癞子炸弹/PURE BOMB/BOMB OF WILDS/BOMB OF ONE WILD RANK",
        PlayType.BOMB,
        tiers=(Tier.MIXED, Tier.PURE),
    ),
    **_names(
        "癞子炸/癞子炸弹/赖子炸/WILD BOMB", PlayType.BOMB, tiers=(Tier.SOFT, Tier.MIXED, Tier.PURE)
    ),
}
NAMES = INNER_NAMES | CLOSING_NAMES
ANY_NAME = f"{any_of(NAMES)}|{JOKER_SETS}"
