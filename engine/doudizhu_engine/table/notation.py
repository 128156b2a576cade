"""Reading cards as people and other libraries write them, and writing them back the same way."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Literal, NamedTuple, TypeAlias

from doudizhu_engine.errors import DoudizhuError, ImpossibleError, UnreadableError, quote
from doudizhu_engine.game.cards import LETTERS, RANKS, Cards, Rank
from doudizhu_engine.text import Text

Notation = Literal["standard", "douzero", "rlcard", "botzone"]
Token: TypeAlias = str | int

SUITS = "♥♦♠♣"  # in Botzone's order
_SUIT_LETTERS = "HDSC"
_SUITED_CARDS = 4 * Rank.SMALL_JOKER
DOUZERO_LETTERS = "3456789TJQKA2XD"
_DOUZERO_NUMBERS = dict(zip((*range(3, 15), 17, 20, 30), RANKS, strict=True))

# Each character folds to exactly one, so a match in folded text also locates the caller's own.
_FOLD = {
    **{code: code - 0xFEE0 for code in range(0xFF01, 0xFF5F)},  # full-width forms
    **{ord(low): ord(low.upper()) for low in "abcdefghijklmnopqrstuvwxyz"},
    **{0xFF41 + offset: ord("A") + offset for offset in range(26)},
    **str.maketrans("♡♢♤♧❤\ufe0e", "♥♦♠♣♥\ufe0f"),
    **dict.fromkeys(map(ord, ",，﹐+＋、､﹑\ufeff\u200b"), ord(" ")),
}
_PASS_WORDS = frozenset({"PASS", "不出", "不要", "过", "過", "要不起"})
_NAMES: dict[str, tuple[Rank, ...]] = {
    **{letter: (rank,) for letter, rank in zip(LETTERS, RANKS, strict=True)},
    "10": (Rank.TEN,),
    "勾": (Rank.JACK,),
    "圈": (Rank.QUEEN,),
    "尖": (Rank.ACE,),
    **dict.fromkeys(("小王", "BJ"), (Rank.SMALL_JOKER,)),
    **dict.fromkeys(("大王", "RJ"), (Rank.BIG_JOKER,)),
    "王炸": (Rank.SMALL_JOKER, Rank.BIG_JOKER),
}
_SUIT_OF = {
    name: suit
    for suit, names in enumerate(("♥ H 红桃 红心", "♦ D 方块 方片", "♠ S 黑桃", "♣ C 梅花 草花"))
    for name in names.split()
}
_RANK = "10|[2-9TJQKA勾圈尖]"
_SUIT = f"(?:{'|'.join(_SUIT_OF)})\ufe0f?"
_JOKERS = {"standard": "[BR]|小王|大王|王炸", "rlcard": "[BR]J?|小王|大王|王炸"}
_RUN = re.compile(r"\S+")
_STARTS_WITH_SUIT = re.compile(_SUIT)


class Card(NamedTuple):
    """One card as the caller wrote it."""

    rank: Rank
    suit: int | None  # an index into `SUITS`
    token: Token


_PLAIN = {str(rank): Card(rank, None, str(rank)) for rank in RANKS}


@dataclass(frozen=True, slots=True)
class Written:
    """Cards in the caller's order and spelling."""

    each: tuple[Card, ...]
    cards: Cards


def parse_cards(source: str | Sequence[Token], notation: Notation = "standard") -> Cards:
    """Cards from a string or a list in any order. A pass gives no cards."""
    return read_cards(source, notation).cards


def read_cards(
    source: str | Sequence[Token], notation: Notation = "standard", pointer: str = ""
) -> Written:
    """Like `parse_cards`, keeping each card's place and spelling. Errors carry `pointer`."""
    try:
        each = tuple(_read(source, notation))
        check_suits(each, set())
        return Written(each, Cards.of([card.rank for card in each]))
    except DoudizhuError as error:
        raise type(error)(error.text, pointer) from None


def check_suits(cards: Iterable[Card], seen: set[tuple[Rank, int]], pointer: str = "") -> None:
    """Add the suited `cards` to `seen`, refusing one that is there already."""
    for rank, suit, token in cards:
        if suit is not None:
            if (rank, suit) in seen:
                text = Text(
                    f"{quote(token)} appears twice, but a deck has only one",
                    f"{quote(token)} 出现了两次，一副牌里只有一张",
                )
                raise ImpossibleError(text, pointer)
            seen.add((rank, suit))


def write_card(number: int, notation: Notation) -> Token:
    """The card that Botzone numbers `number`, with its suit if the notation has suits."""
    rank, suit, _ = _numbered(number, number)
    if notation == "botzone":
        return number
    if notation == "douzero":
        return DOUZERO_LETTERS[rank]
    if notation == "rlcard":
        return f"{rank}J" if suit is None else f"{_SUIT_LETTERS[suit]}{rank}"
    return str(rank) if suit is None else f"{SUITS[suit]}{rank}"


def _numbered(number: int, token: Token) -> Card:
    if number >= _SUITED_CARDS:
        return Card(RANKS[Rank.SMALL_JOKER + number - _SUITED_CARDS], None, token)
    return Card(RANKS[number // 4], number % 4, token)


def _read(source: str | Sequence[Token], notation: Notation) -> list[Card]:
    if isinstance(source, str):
        if notation == "standard" and not source.strip(LETTERS):  # the usual case, made quick
            return [_PLAIN[letter] for letter in source]
        return _read_text(source, notation, listed=False)
    if len(source) == 1 and isinstance(source[0], str) and _is_pass(source[0].translate(_FOLD)):
        return []
    cards = []
    for item in source:
        found = _read_text(str(item), notation, listed=True, is_number=isinstance(item, int))
        if not found:
            raise _unreadable(item)
        cards += [found[0]._replace(token=item)] if len(found) == 1 else found
    return cards


def _is_pass(folded: str) -> bool:
    return not folded.strip() or folded.strip() in _PASS_WORDS


def _read_text(text: str, notation: Notation, listed: bool, is_number: bool = False) -> list[Card]:
    folded = text.translate(_FOLD)
    if _is_pass(folded):
        return []
    runs = list(_RUN.finditer(folded))
    cards: list[Card] = []
    for match in runs:
        run, own = match[0], text[match.start() : match.end()]
        number = int(run) if run.isascii() and run.isdigit() and len(run) < 100 else None
        if notation == "botzone":
            cards.append(_read_botzone(number, own))
        elif notation == "douzero":
            cards += _read_douzero(run, number, own, is_number)
        elif (listed and number is not None and number > 10) or (
            notation == "standard" and run in ("BJ", "RJ") and (listed or len(runs) > 1)
        ):
            raise _unreadable(own)
        else:
            cards += _read_run(run, own, notation)
    return cards


def _read_botzone(number: int | None, own: str) -> Card:
    if number is None or number > _SUITED_CARDS + 1:
        text = Text(
            f"{quote(own)} is not a botzone card: those are the numbers 0 to 53",
            f"{quote(own)} 不是 botzone 的牌：应为 0 到 53 的整数",
        )
        raise UnreadableError(text)
    return _numbered(number, own)


def _read_douzero(run: str, number: int | None, own: str, is_number: bool) -> Iterator[Card]:
    if number in _DOUZERO_NUMBERS:
        yield Card(_DOUZERO_NUMBERS[number], None, own)
        return
    for match in re.finditer("10|.", run):
        letter = "T" if match[0] == "10" else match[0]
        if is_number or letter not in DOUZERO_LETTERS:
            text = Text(
                f"{quote(own)} is not in douzero notation: write the letters {DOUZERO_LETTERS}, "
                "or the numbers 3 to 14, 17, 20 and 30",
                f"{quote(own)} 不符合 douzero 记法：请用字母 {DOUZERO_LETTERS}，"
                "或数字 3 到 14、17、20、30",
            )
            raise UnreadableError(text)
        yield Card(RANKS[DOUZERO_LETTERS.index(letter)], None, own[match.start() : match.end()])


@lru_cache(maxsize=8)
def _card_pattern(notation: str, suit_first: bool) -> re.Pattern[str]:
    """One card. In `3♠4` the suit could go either way, so the start of the run decides."""
    after = f"(?P<after>{_SUIT})?" if not suit_first else f"(?P<after>{_SUIT}(?!{_RANK}))?"
    return re.compile(
        f"(?P<joker>{_JOKERS[notation]})|(?P<before>{_SUIT})?(?P<rank>{_RANK})(?(before)|{after})"
    )


def _read_run(run: str, own: str, notation: Notation) -> list[Card]:
    """Cards with no separator between them."""
    pattern = _card_pattern(notation, bool(_STARTS_WITH_SUIT.match(run)))
    cards: list[Card] = []
    place, lettered, bare = 0, False, False
    while place < len(run):
        match = pattern.match(run, place)
        if match is None:
            raise _unreadable(own, run[place])
        ranks = _NAMES[match["joker"] or match["rank"]]
        suit = (match["before"] or match["after"] or "").rstrip("\ufe0f")
        tokens = ("小王", "大王") if len(ranks) > 1 else (own[place : match.end()],)
        cards += map(Card, ranks, (_SUIT_OF.get(suit), None), tokens)
        lettered |= suit.isascii() and bool(suit)
        bare |= not suit and not match["joker"]
        place = match.end()
    if lettered and bare:
        raise UnreadableError(
            Text(
                f"{quote(own)} has suit letters on only some cards: separate the cards, or set "
                "notation to douzero if D is the big joker",
                f"{quote(own)} 只有部分牌带花色字母：请把牌分开写；"
                "如果 D 表示大王，请把 notation 设为 douzero",
            )
        )
    return cards


def _unreadable(token: Token, at: str = "") -> UnreadableError:
    """Name the token, and the notation to set if it belongs to another library."""
    folded = str(token).translate(_FOLD).strip()
    shown = quote(token)
    if at in ("X", "D"):
        en = (
            f"{at} in {shown} means different cards to different libraries: set notation to "
            "douzero if X and D are the jokers, or write T, B and R"
        )
        zh = (
            f"{shown} 中的 {at} 在不同的库里含义不同：如果 X、D 表示大小王，"
            "请把 notation 设为 douzero；否则请写 T、B、R"
        )
    elif folded in ("BJ", "RJ"):
        en = f"{shown} may be a joker or two cards: set notation to rlcard, or write B and R"
        zh = f"{shown} 可能是王，也可能是两张牌：请把 notation 设为 rlcard，或写成 B、R"
    elif folded.isdigit() or at in ("0", "1"):
        en = f"{shown} is not a standard card: for numbers, set notation to douzero or botzone"
        zh = f"{shown} 不是标准记法的牌：用数字表示牌时，请把 notation 设为 douzero 或 botzone"
    else:
        en = f"cannot read {shown} as cards: write {LETTERS}, with or without suits"
        zh = f"无法识别 {shown}：请用 {LETTERS} 表示牌，花色可写可不写"
    return UnreadableError(Text(en, zh))
