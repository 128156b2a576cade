"""Reading and writing cards in any notation."""

from collections.abc import Callable, Mapping
from functools import cache
from typing import Any, Literal, TypeAlias, get_args

from doudizhu_engine.errors import DoudizhuError, UnreadableError, quote
from doudizhu_engine.game.cards import LETTERS, NO_CARDS, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.plays import readings
from doudizhu_engine.game.rules import Rules
from doudizhu_engine.notation import numbered
from doudizhu_engine.notation.card_map import CardMap
from doudizhu_engine.notation.folding import is_pass
from doudizhu_engine.notation.phrases import Phrase
from doudizhu_engine.notation.refusals import unreadable
from doudizhu_engine.notation.standard import PLAIN, read_standard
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


def resolve(notation: Notation) -> Name | CardMap:
    """A notation checked and ready for use. Resolve a map once to read many cards with it."""
    if isinstance(notation, Mapping):
        return CardMap(notation)
    if not isinstance(notation, CardMap) and notation not in NOTATIONS:
        shown, names = quote(notation), ", ".join(NOTATIONS)
        text = Text(
            f"{shown} is not a map or one of {names}", f"{shown} 无效，可用对照表或 {names}"
        )
        raise UnreadableError(text, "/notation")
    return notation


def parse_cards(source: Source, notation: Notation = "standard") -> Cards:
    """Cards from a string or a list in any order. A pass gives no cards."""
    return read_cards(source, notation).cards


def read_cards(
    source: Source, notation: Notation = "standard", pointer: str = "", wild: Cards = NO_CARDS
) -> Written:
    """Like `parse_cards`, keeping each card's place and spelling. Errors carry `pointer`.

    `wild` has the wild ranks, on which it depends whether a type's name fits its cards.
    """
    plain = notation == "standard" and isinstance(source, str) and not source.strip(LETTERS)
    resolved = "standard" if plain else resolve(notation)
    try:
        if plain:  # the usual case, made quick
            return Written(tuple([PLAIN[str(one)] for one in source]), Cards.of(str(source)))
        phrases = _read(source, resolved)
        each = tuple([card for phrase in phrases for card in phrase.cards])
        check_suits(each, set())
        cards = Cards.of([card.rank for card in each])
        named = [_named_type(phrase, wild) for phrase in phrases]
    except DoudizhuError as error:
        raise type(error)(error.text, pointer) from None
    return Written(each, cards, named[0] if len(named) == 1 else None)


def read_ranks(source: Source, notation: Notation, pointer: str) -> Written:
    """Ranks that are named, not held. Text is in standard letters, as ranks are in replies.

    A list is cards in `notation`. The notations that number ranks also read their own numbers.
    """
    if isinstance(source, str):
        try:
            return read_cards(source, "standard", pointer)
        except UnreadableError:
            if notation not in ("ranks", "douzero"):
                text = Text(
                    f"{quote(source)} is not in the standard letters for ranks, {LETTERS}",
                    f"{quote(source)} 不是点数：点数请用标准字母 {LETTERS}",
                )
                raise UnreadableError(text, pointer) from None
    return read_cards(source, notation, pointer)


def write_deck(deck: Cards, notation: Notation) -> dict[int, Token]:
    """The cards of `deck` by their Botzone numbers, with their suits if the notation has suits."""
    resolved, faces = resolve(notation), enumerate(numbered.FACES)
    return {n: write_card(rank, suit, resolved) for n, (rank, suit) in faces if deck.count(rank)}


def write_card(rank: Rank, suit: int | None, notation: Name | CardMap) -> Token:
    """Only a joker has no suit."""
    return (notation.write if isinstance(notation, CardMap) else _WRITERS[notation])(rank, suit)


def possible_types(cards: Cards, wild: Cards) -> set[PlayType]:
    """The types that `cards` could have under any options."""
    return {play.type for play in readings(cards, loosest_rules(len(wild)), wild)}


@cache
def loosest_rules(wilds: int) -> Rules:
    """Rules that allow every play that any options allow."""
    return Rules(
        rocket_as_kickers=True,
        bomb_as_kickers=True,
        any_wings=True,
        wilds=wilds,
        wilds_alone="any",
        long_bombs=True,
    )


def _read(source: Source, notation: Name | CardMap) -> list[Phrase]:
    if isinstance(notation, CardMap):
        return [Phrase(notation.read(source))]
    alone = source if isinstance(source, str) else source[0] if len(source) == 1 else None
    if isinstance(alone, str) and is_pass(alone):
        return []
    if notation in _NUMBERED:
        return [Phrase(_NUMBERED[notation](source))]
    return read_standard(source, notation == "rlcard")


def _named_type(phrase: Phrase, wild: Cards) -> PlayType | None:
    if not phrase.types:
        return None
    cards = Cards.of([card.rank for card in phrase.cards])
    possible = possible_types(cards, wild)
    for kind in phrase.types:
        if kind in possible:
            return kind
    shown = quote(phrase.name)
    raise unreadable(f"{cards} does not fit the name {shown}", f"{cards} 不是所写的牌型 {shown}")
