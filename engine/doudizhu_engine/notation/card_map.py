"""An app's own notation: a map from each of its cards to a standard card."""

import re
from collections.abc import Iterator, Mapping
from functools import cached_property
from itertools import pairwise
from typing import Any

from doudizhu_engine.errors import DoudizhuError, ImpossibleError, UnreadableError, quote
from doudizhu_engine.game.cards import Rank
from doudizhu_engine.notation.folding import GAP, is_pass
from doudizhu_engine.notation.standard import read_standard
from doudizhu_engine.notation.written import OWN_CARD, SUITS, Card, Source, Token
from doudizhu_engine.text import Text

# Text is cut at commas, and then at spaces, only while it is not one of the app's own words.
_CUTS = (re.compile(r"[,，、|\[\]\n]+"), re.compile(f"[{GAP}+]+"))
_NUMBER = re.compile("0|-?[1-9][0-9]{0,17}")


class CardMap:
    """Keys are numbers or case-sensitive words. The number 7 and the word "7" are one card."""

    def __init__(self, cards: Mapping[Any, Token], decks: int = 1) -> None:
        if not cards:
            text = Text("a notation's map cannot be empty", "notation 的对照表不能为空")
            raise UnreadableError(text, "/notation")
        self._faces = {str(key): _face(str(key), card) for key, card in cards.items()}
        self._numbered = all(map(_NUMBER.fullmatch, self._faces))
        self._keys: dict[Rank, list[str]] = {}
        for key, (rank, _) in self._faces.items():
            self._keys.setdefault(rank, []).append(key)
        # With four keys to a rank, each is one card of the deck, whether or not it has a suit.
        fours = [keys for keys in self._keys.values() if len(keys) == len(SUITS)]
        self._by_card = len(fours) > 1 or any(suit is not None for _, suit in self._faces.values())
        for keys in fours if self._by_card else ():
            if all(self._faces[key][1] is None for key in keys):
                self._faces |= {key: (self._faces[key][0], suit) for suit, key in enumerate(keys)}
        # With eight, each is one card of two decks, and so is each of a joker's two.
        doubled = decks > 1 and decks * len(SUITS) in map(len, self._keys.values())
        self._by_card |= doubled
        for rank, keys in self._keys.items() if doubled else ():
            if len(keys) == decks * rank.copies:
                self._faces |= {key: (rank, own) for own, key in enumerate(keys, OWN_CARD)}

    def suits(self, rank: Rank) -> list[int]:
        """The suits of a rank's cards, if the map has a key for each card of two decks."""
        suits = [self._faces[key][1] or 0 for key in self._keys.get(rank, ())]
        return [suit for suit in suits if suit >= OWN_CARD]

    def read(self, source: Source) -> list[Card]:
        alone = source if isinstance(source, str) else str(source[0]) if len(source) == 1 else None
        if alone is not None and alone not in self._faces and is_pass(alone):
            return []
        return list(map(self._card, self._split(source) if isinstance(source, str) else source))

    def write(self, rank: Rank, suit: int | None) -> Token:
        for key in self._keys.get(rank, ()):
            if suit is None or not self._by_card or self._faces[key][1] == suit:
                return int(key) if self._numbered else key
        text = Text(
            f"a deal needs a map that covers the deck, and this one lacks a card for a {rank}",
            f"发牌需要能覆盖整副牌的对照表，这份对照表少了一张 {rank}",
        )
        raise ImpossibleError(text, "/notation")

    def _card(self, token: Token) -> Card:
        if str(token) not in self._faces:
            shown = quote(token)
            raise UnreadableError(
                Text(f"{shown} is not in the notation's map", f"notation 的对照表里没有 {shown}")
            )
        return Card(*self._faces[str(token)], token)

    def _split(self, text: str, depth: int = 0) -> Iterator[str]:
        if text in self._faces:
            yield text
        elif depth < len(_CUTS):
            for piece in filter(None, map(str.strip, _CUTS[depth].split(text))):
                yield from self._split(piece, depth + 1)
        else:
            found = self._run.findall(text) if self._run else []
            yield from found if "".join(found) == text else [text]

    @cached_property
    def _run(self) -> re.Pattern[str] | None:
        """Finds keys written with nothing between them, if that can be read in only one way."""
        nested = any(longer.startswith(key) for key, longer in pairwise(sorted(self._faces)))
        if nested or self._numbered:
            return None
        return re.compile("|".join(map(re.escape, self._faces)))


def _face(key: str, card: Token) -> tuple[Rank, int | None]:
    try:
        found = [one for phrase in read_standard([card]) for one in phrase.cards]
    except DoudizhuError:
        found = []
    if len(found) != 1 or not key.strip():
        text = Text(
            f"{quote(key)}: {quote(card)} must map one of your cards to one standard card, "
            "such as A, ♠10, or B and R for the jokers",
            f"{quote(key)}: {quote(card)} 应把你的一张牌对应到一张标准记法的牌，"
            "如 A、♠10、B（小王）、R（大王）",
        )
        raise UnreadableError(text, "/notation/" + key.replace("~", "~0").replace("/", "~1"))
    return found[0].rank, found[0].suit
