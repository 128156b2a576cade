"""Cards in the standard notation or RLCard's, from a string or a list."""

import re

from doudizhu_engine.game.cards import RANKS, Rank
from doudizhu_engine.notation import refusals
from doudizhu_engine.notation.folding import fold
from doudizhu_engine.notation.phrases import Phrase, read_phrases
from doudizhu_engine.notation.splitting import check_jacks, split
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


def read_standard(source: Source, rlcard: bool = False) -> list[Phrase]:
    if isinstance(source, str):
        if _USUAL_TEXT.fullmatch(source):
            return [Phrase([_UNSUITED[letter] for letter in _USUAL_CARD.findall(source)])]
        if all(map(_USUAL_ITEMS.__contains__, words := source.replace(",", " ").split())):
            return [Phrase([_USUAL_ITEMS[word] for word in words])]
        phrases = read_phrases(source, split(source, rlcard, source))
    elif all(item in _USUAL_ITEMS for item in source):
        return [Phrase([_USUAL_ITEMS[item] for item in source])]
    else:
        phrases = [phrase for item in source for phrase in _read_item(item, rlcard, source)]
    if not rlcard:
        check_jacks([card for phrase in phrases for card in phrase.cards])
    return phrases


def _read_item(item: Token, rlcard: bool, source: Source) -> list[Phrase]:
    """In a list, a number is one card, so `33` and `0` are some app's own numbering."""
    text = str(item)
    for word in fold(text).split():
        if _NUMBER.fullmatch(word) and word not in _NUMBERS:
            raise refusals.numbered(item, " ".join(map(str, source)))
    phrases = read_phrases(text, split(text, rlcard, source))
    if not phrases:
        raise refusals.not_standard(item, "", source)
    if [len(phrase.cards) for phrase in phrases] == [1]:
        return [phrases[0]._replace(cards=[phrases[0].cards[0]._replace(token=item)])]
    return phrases
