"""Cards in the standard notation or RLCard's, from a string or a list."""

import re
from collections.abc import Mapping, Sequence

from doudizhu_engine.errors import UnreadableError
from doudizhu_engine.game.cards import NO_CARDS, RANKS, Cards, Rank
from doudizhu_engine.notation import refusals
from doudizhu_engine.notation.folding import fold, words
from doudizhu_engine.notation.phrases import Phrase, read_phrases
from doudizhu_engine.notation.splitting import split
from doudizhu_engine.notation.written import SUIT_LETTERS, SUITS, Card, Source, Token

PLAIN = {str(rank): Card(rank, None, str(rank)) for rank in RANKS}
_NUMBERS = {str(number): PLAIN["T" if number == 10 else str(number)] for number in range(2, 11)}
_UNSUITED = PLAIN | {"10": _NUMBERS["10"]._replace(token="10")}
# The usual items of a list, and the usual text, skip the grammar.
_USUAL_ITEMS: dict[Token, Card] = {
    card.token: card
    for card in (
        *_UNSUITED.values(),
        *(card._replace(token=int(number)) for number, card in _NUMBERS.items()),
        *(
            Card(card.rank, suit, symbols[suit] + letter)
            for letter, card in _UNSUITED.items()
            for symbols in (SUITS, SUIT_LETTERS)
            for suit in range(len(SUITS))
            if card.rank < Rank.SMALL_JOKER
        ),
    )
}
_USUAL_TEXT = re.compile("(?:10|[2-9TJQKA ,]|[BR](?!J))*")
_USUAL_CARD = re.compile("10|[^ ,]")
_NUMBER = re.compile("-?[0-9]+")
_JOKER_OR_JACK = {"CJ", "SJ"}  # the colour joker and the small joker
_SUIT_LETTER_FIRST = re.compile(f"[{SUIT_LETTERS}](?:10|[02-9TJQKA])")


def read_standard(
    source: Source, rlcard: bool = False, wild: Cards = NO_CARDS, decks: int = 1
) -> list[Phrase]:
    if isinstance(source, str):
        if _USUAL_TEXT.fullmatch(source):
            return [Phrase([_UNSUITED[letter] for letter in _USUAL_CARD.findall(source)])]
        if all(map(_USUAL_ITEMS.__contains__, items := source.replace(",", " ").split())):
            return [Phrase([_USUAL_ITEMS[item] for item in items])]
        return read_phrases(source, split(source, rlcard, source), wild, decks)
    if all(item in _USUAL_ITEMS for item in source):
        return [Phrase([_USUAL_ITEMS[item] for item in source])]
    return [phrase for item in source for phrase in _read_item(item, rlcard, source, wild, decks)]


def check_jacks(places: Mapping[str, Sequence[Card]]) -> None:
    """SJ and CJ are jokers in some logs, so among other cards one must be written like them.

    `places` has all the cards that one writer gave, by pointer.
    """
    jacks = [
        (pointer, card)
        for pointer, cards in places.items()
        for card in cards
        if card.rank is Rank.JACK and card.suit is not None and _word(card) in _JOKER_OR_JACK
    ]
    if jacks:
        others = {_word(card) for cards in places.values() for card in cards} - _JOKER_OR_JACK
        if others and not any(map(_SUIT_LETTER_FIRST.fullmatch, others)):
            pointer, jack = jacks[0]
            raise UnreadableError(refusals.joker_or_jack(jack.token).text, pointer)


def _word(card: Card) -> str:
    return "".join(word for word, _ in words(str(card.token)))


def _read_item(item: Token, rlcard: bool, source: Source, wild: Cards, decks: int) -> list[Phrase]:
    """In a list, a number is one card, so `33` and `0` are some app's own numbering."""
    text = str(item)
    for word in fold(text).split():
        if _NUMBER.fullmatch(word) and word not in _NUMBERS:
            raise refusals.numbered(item, " ".join(map(str, source)))
    phrases = read_phrases(text, split(text, rlcard, source), wild, decks)
    if not phrases:
        raise refusals.not_standard(item, "", source)
    first, *more = phrases
    if (
        len(first.cards) == 1
        and not (more or first.stand_ins)
        and str(first.cards[0].token) in text
    ):
        return [first._replace(cards=[first.cards[0]._replace(token=item)])]
    return phrases
