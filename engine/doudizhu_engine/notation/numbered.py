"""The notations of programs that number their cards: DouZero, Botzone, OpenSpiel and `ranks`."""

import re
from collections.abc import Iterator, Mapping
from dataclasses import dataclass

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import DECK, RANKS, Rank
from doudizhu_engine.notation.folding import fold, words
from doudizhu_engine.notation.refusals import two_ways, unreadable
from doudizhu_engine.notation.written import SUIT_LETTERS, Card, Source, Token
from doudizhu_engine.text import Text

DOUZERO_LETTERS = "3456789TJQKA2XD"
OPENSPIEL_LETTERS = (*DOUZERO_LETTERS[: Rank.SMALL_JOKER], "(BWJ)", "(CJ)")
# Every card's rank and suit, from the lowest up. This is also Botzone's numbering.
FACES = tuple((rank, place % 4 if rank.copies > 1 else None) for place, rank in enumerate(DECK))

_OPENSPIEL_SUITS = tuple(map(SUIT_LETTERS.index, "CDHS"))
_KICKERS_DASH = re.compile(r"((\w)\2\2)-(?=[\w(])")  # as in 333444-56
_OPENSPIEL_CARD = re.compile(r"\((BWJ|CJ)\)|(BWJ)|([CDHS]?)([2-9TJQKA])|([^\s\[\]'\"])")


@dataclass(frozen=True, slots=True)
class Numbering:
    name: str
    faces: Mapping[int, tuple[Rank, int | None]]
    about: Text

    def read(self, source: Source) -> list[Card]:
        return [self.card(word, own) for word, own in _words(source, self)]

    def card(self, word: str, own: Token) -> Card:
        if (number := _number(word)) is None or number not in self.faces:
            raise self.refusal(own)
        return Card(*self.faces[number], own)

    def refusal(self, own: Token) -> UnreadableError:
        return unreadable(
            f"{quote(own)} is not in {self.name} notation: write {self.about}",
            f"{quote(own)} 不符合 {self.name} 记法：请用{self.about.zh}",
        )

    def write(self, rank: Rank, suit: int | None) -> int:
        numbers = {face: number for number, face in self.faces.items()}
        return numbers[rank, suit] if (rank, suit) in numbers else numbers[rank, None]


def _by_rank(*top: int) -> dict[int, tuple[Rank, None]]:
    return {number: (rank, None) for number, rank in zip((*range(3, 15), *top), RANKS, strict=True)}


BOTZONE = Numbering(
    "botzone", dict(enumerate(FACES)), Text("the numbers 0 to 53", " 0 到 53 的整数")
)
RANK_NUMBERS = Numbering(
    "ranks",
    _by_rank(15, 16, 17),
    Text(
        "the numbers 3 to 14, 15 for the 2, and 16 and 17 for the jokers",
        "数字 3 到 14，15 表示 2，16、17 表示小王、大王",
    ),
)
DOUZERO = Numbering(
    "douzero",
    _by_rank(17, 20, 30),
    Text(
        f"the letters {DOUZERO_LETTERS}, or the numbers 3 to 14, 17, 20 and 30",
        f"字母 {DOUZERO_LETTERS}，或数字 3 到 14、17、20、30",
    ),
)
OPENSPIEL = Numbering(
    "openspiel",
    dict(
        enumerate(
            [(rank, suit) for suit in _OPENSPIEL_SUITS for rank in RANKS[: Rank.SMALL_JOKER]]
            + [FACES[-2], FACES[-1]]
        )
    ),
    Text(
        "the numbers 0 to 53, or the letters 3456789TJQKA2 with (BWJ) and (CJ)",
        " 0 到 53 的整数，或字母 3456789TJQKA2 以及 (BWJ)、(CJ)",
    ),
)


def read_douzero(source: Source) -> list[Card]:
    cards = []
    for word, own in _words(source, DOUZERO):
        if not isinstance(own, str) or _number(word) in DOUZERO.faces:
            cards.append(DOUZERO.card(word, own))
            continue
        for match in re.finditer(r"10|\S", _KICKERS_DASH.sub(r"\1 ", word)):
            letter = "T" if match[0] == "10" else match[0]
            if letter not in DOUZERO_LETTERS:
                raise DOUZERO.refusal(own)
            token = own if match[0] == word else own[match.start() : match.end()]
            cards.append(Card(RANKS[DOUZERO_LETTERS.index(letter)], None, token))
    return cards


def read_openspiel(source: Source) -> list[Card]:
    """Text is in letters, as OpenSpiel prints it, unless it can only be numbers."""
    given = list(_words(source, OPENSPIEL))
    spelled = [word for word, _ in given]
    listed, numbers = not isinstance(source, str), list(map(_number, spelled))
    if all(number in OPENSPIEL.faces for number in numbers):
        digits = "".join(spelled)
        if "0" in digits or "1" in digits or (listed and len(digits) > len(given)):
            # A reply gives numbers, since "3" sent back would be the letter.
            return [OPENSPIEL.card(word, int(word)) for word in spelled]
        if not listed and len(set(numbers)) == len(numbers) > 1:
            raise two_ways(
                str(source),
                Text("the cards' numbers", "牌的编号"),
                Text("their ranks", "牌的点数"),
                Text(
                    "send numbers as a list, and ranks with no spaces", "编号请用列表，点数请连写"
                ),
            )
    items = [source] if isinstance(source, str) else source
    return [card for item in items for card in _openspiel_cards(item)]


def _openspiel_cards(item: Token) -> Iterator[Card]:
    if not isinstance(item, str):
        yield OPENSPIEL.card(str(item), item)
        return
    for match in _OPENSPIEL_CARD.finditer(_KICKERS_DASH.sub(r"\1 ", fold(item))):
        joker, bare_joker, suit, letter, stray = match.groups()
        own = item[match.start() : match.end()]
        if stray:
            raise OPENSPIEL.refusal(item)
        if joker or bare_joker:
            yield Card(Rank.BIG_JOKER if joker == "CJ" else Rank.SMALL_JOKER, None, own)
        else:
            rank = RANKS[DOUZERO_LETTERS.index(letter)]
            yield Card(rank, SUIT_LETTERS.index(suit) if suit else None, own)


def _words(source: Source, notation: Numbering) -> Iterator[tuple[str, Token]]:
    """Each word folded and as written. An item that is one word is kept whole."""
    if isinstance(source, str):
        yield from words(source)
        return
    for item in source:
        found = list(words(item)) if isinstance(item, str) else [(str(item), str(item))]
        if not found:
            raise notation.refusal(item)
        yield from [(found[0][0], item)] if len(found) == 1 else found


def _number(word: str) -> int | None:
    return int(word) if word.isascii() and word.isdigit() and len(word) < 10 else None
