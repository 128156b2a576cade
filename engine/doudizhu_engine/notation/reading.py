"""Reading and writing cards in any notation."""

import re
from collections.abc import Callable, Mapping
from typing import Any, Literal, TypeAlias, get_args

from doudizhu_engine.errors import DoudizhuError, UnreadableError, quote
from doudizhu_engine.game.cards import LETTERS, NO_CARDS, RANKS, Cards, Rank
from doudizhu_engine.notation import numbered
from doudizhu_engine.notation.card_map import CardMap
from doudizhu_engine.notation.declaring import declared_by
from doudizhu_engine.notation.folding import fold, is_pass
from doudizhu_engine.notation.lexicon import ANY_NAME
from doudizhu_engine.notation.phrases import Phrase, read_phrases
from doudizhu_engine.notation.splitting import Word, split
from doudizhu_engine.notation.standard import PLAIN, check_jacks, read_standard
from doudizhu_engine.notation.written import (
    SUIT_LETTERS,
    SUITS,
    Card,
    Source,
    Token,
    Written,
    check_suits,
)
from doudizhu_engine.text import Text

Name = Literal["standard", "douzero", "rlcard", "botzone", "ranks", "openspiel"]
Notation: TypeAlias = Name | Mapping[Any, Token] | CardMap
NOTATIONS: tuple[Name, ...] = get_args(Name)

# What a report adds to a play in any notation, as in `24 16 = 99 (pair)`.
_REMARKS = re.compile(rf" = [{LETTERS}]+(?: \((?:{ANY_NAME})\))?$| ?\((?:{ANY_NAME})\)$")
_NUMBERED: dict[str, Callable[[Source], list[Card]]] = {
    "douzero": numbered.read_douzero,
    "botzone": numbered.BOTZONE.read,
    "ranks": numbered.RANK_NUMBERS.read,
    "openspiel": numbered.read_openspiel,
}
_WRITERS: dict[str, Callable[[Rank, int | None], Token]] = {
    "standard": lambda rank, suit: str(rank) if suit is None else f"{SUITS[suit]}{rank}",
    "douzero": lambda rank, _: numbered.DOUZERO_LETTERS[rank],
    "rlcard": lambda rank, suit: f"{rank}J" if suit is None else f"{SUIT_LETTERS[suit]}{rank}",
    "botzone": numbered.BOTZONE.write,
    "ranks": numbered.RANK_NUMBERS.write,
    "openspiel": numbered.OPENSPIEL.write,
}


def resolve(notation: Notation, decks: int = 1) -> Name | CardMap:
    """A notation checked and ready for use. Resolve a map once to read many cards with it."""
    if isinstance(notation, Mapping):
        return CardMap(notation, decks)
    if not isinstance(notation, CardMap) and notation not in NOTATIONS:
        shown, names = quote(notation), ", ".join(NOTATIONS)
        text = Text(
            f"{shown} is not a map or one of {names}", f"{shown} 无效，可用对照表或 {names}"
        )
        raise UnreadableError(text, "/notation")
    return notation


def parse_cards(
    source: Source, notation: Notation = "standard", wild: Cards = NO_CARDS, decks: int = 1
) -> Cards:
    """Cards from a string or a list in any order. A pass gives no cards.

    `wild` has the wild ranks, which a mark such as `*7` or a name such as 软炸 must fit.
    `decks` is that of the rules' `shape`.
    """
    written = read_cards(source, notation, wild=wild, decks=decks)
    check_spelling({"": written}, notation)
    return written.cards


def check_spelling(places: Mapping[str, Written], notation: Notation) -> None:
    """Refuse a card that, beside all the others by their pointers, may be meant as another."""
    if notation in ("standard", "rlcard"):
        check_jacks({pointer: written.each for pointer, written in places.items()})


def read_cards(
    source: Source | int,
    notation: Notation = "standard",
    pointer: str = "",
    wild: Cards = NO_CARDS,
    decks: int = 1,
) -> Written:
    """Cards with their places, their spelling and any declared reading. Errors carry `pointer`.

    A bare number is one card. What only other cards can settle is left to `check_spelling`.
    """
    plain = notation == "standard" and isinstance(source, str) and not source.strip(LETTERS)
    resolved = "standard" if plain else resolve(notation, decks)
    try:
        if plain:  # the usual case, made quick
            text = str(source)
            return Written(tuple([PLAIN[one] for one in text]), Cards.of(text, decks))
        phrases = _read([source] if isinstance(source, int) else source, resolved, wild, decks)
        each = tuple([card for phrase in phrases for card in phrase.cards])
        check_suits(each, {}, decks)
        written = Written(each, Cards.of([card.rank for card in each], decks))
        return declared_by(phrases, written, wild, decks)
    except DoudizhuError as error:
        raise type(error)(error.text, pointer) from None


def read_ranks(source: Source | int, notation: Notation, pointer: str) -> Written:
    """Ranks that are named, not held. Text or a bare number is in standard letters.

    A list is cards in `notation`. The notations that number ranks also read their own numbers.
    """
    if isinstance(source, str | int):
        try:
            return read_cards(str(source), "standard", pointer)
        except UnreadableError:
            if notation not in ("ranks", "douzero"):
                text = Text(
                    f"{quote(source)} is not in the standard letters for ranks, {LETTERS}",
                    f"{quote(source)} 不是点数：点数请用标准字母 {LETTERS}",
                )
                raise UnreadableError(text, pointer) from None
    return read_cards(source, notation, pointer)


def suits_of(rank: Rank, notation: Name | CardMap, decks: int) -> list[int | None]:
    """A suit for each card of this rank that the decks hold."""
    own = notation.suits(rank) if isinstance(notation, CardMap) else []
    suits = range(len(SUITS)) if rank.copies > 1 else [None]
    return [*own] or [suit for suit in suits for _ in range(decks)]


def write_deck(deck: Cards, notation: Notation, decks: int = 1) -> dict[int, Token]:
    """The cards of `deck` by their places in the sorted decks, with any suits of the notation."""
    resolved = resolve(notation, decks)
    faces = enumerate((rank, suit) for rank in RANKS for suit in suits_of(rank, resolved, decks))
    return {n: write_card(rank, suit, resolved) for n, (rank, suit) in faces if deck.count(rank)}


def write_card(rank: Rank, suit: int | None, notation: Name | CardMap) -> Token:
    """Only a joker has no suit."""
    return (notation.write if isinstance(notation, CardMap) else _WRITERS[notation])(rank, suit)


def _read(source: Source, notation: Name | CardMap, wild: Cards, decks: int) -> list[Phrase]:
    read: Callable[[Source], list[Card]]
    if isinstance(notation, CardMap):
        read = notation.read
    else:
        alone = source if isinstance(source, str) else source[0] if len(source) == 1 else None
        if isinstance(alone, str) and is_pass(alone):
            return []
        if notation not in _NUMBERED:
            return read_standard(source, notation == "rlcard", wild, decks)
        read = _NUMBERED[notation]
    if isinstance(source, str) and (remarks := _REMARKS.search(fold(source))):
        cut = remarks.start()
        cards = Word("cards", 0, cut, cards=tuple(read(source[:cut])))
        return read_phrases(source, [cards, *split(source, False, source, cut)], wild, decks)
    return [Phrase(read(source))]
