"""Plays as JSON, made of the caller's own cards."""

from collections import Counter

from doudizhu_engine import Play
from doudizhu_engine.aids.split import lowest_rank
from doudizhu_engine.game.cards import GUARDS, LETTERS, ONES
from doudizhu_engine.game.play_types import TYPE_NAMES
from doudizhu_engine.notation.written import Token, Written
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json

_ANY_CARD = 7 * ONES  # added to packed cards, this sets the guard bit of each rank that is present
_NAMES = {
    language: {kind: name.render(language) for kind, name in TYPE_NAMES.items()}
    for language in ("en", "zh")
}


class Speller:
    """Picks the cards for plays out of one hand, taking the first of each rank."""

    def __init__(self, hand: Written, language: Language, placed: bool = True) -> None:
        """Cards that are not from a hand in the request are not `placed`, and get no `indices`."""
        self._placed = placed
        self._cards = hand.each
        self._names = _NAMES[language]
        self._places: dict[int, list[int]] = {}
        for index, card in enumerate(hand.each):
            self._places.setdefault(card.rank, []).append(index)
        # A dense hand has hundreds of plays, but far fewer bodies and sets of kickers.
        self._parts: dict[int, tuple[list[int], list[Token]]] = {}

    def play(self, play: Play) -> Json:
        body = play.body.packed
        indices, tokens = self._parts.get(body) or self._part(body)
        if kickers := play.cards.packed - body:
            if (body + _ANY_CARD) & (kickers + _ANY_CARD) & GUARDS:  # they share a rank
                more_indices = [at for at in self._part(body + kickers)[0] if at not in indices]
                more_tokens = [self._cards[at].token for at in more_indices]
            else:
                more_indices, more_tokens = self._parts.get(kickers) or self._part(kickers)
            indices, tokens = indices + more_indices, tokens + more_tokens
        spelled = {
            "type": play.type,
            "name": self._names[play.type],
            "rank": None if play.rank is None else LETTERS[play.rank],
            "length": play.length,
            "ranks": str(play.cards),
            "cards": tokens,
            "indices": indices if self._placed else None,
        }
        if play.tier:
            spelled["tier"] = play.tier
        if play.stands_for:
            spelled["stands_for"] = play.stands_for
        return spelled

    def prefer(self, chosen: Written) -> None:
        """From now on, pick the suits of `chosen` first."""
        wanted = Counter(card[:2] for card in chosen.each if card.suit is not None)

        def unwanted(index: int) -> bool:
            wanted[self._cards[index][:2]] -= 1
            return wanted[self._cards[index][:2]] < 0

        for places in self._places.values() if wanted else ():
            places.sort(key=unwanted)
        self._parts.clear()

    def spend(self, play: Play) -> Json:
        """Spell a play, and take its cards out of the hand."""
        spelled = self.play(play)
        for rank in play.cards:
            del self._places[rank][0]
        self._parts.clear()
        return spelled

    def _part(self, packed: int) -> tuple[list[int], list[Token]]:
        rank = lowest_rank(packed) if packed else 0
        count = packed >> 4 * rank & 15
        if rest := packed - (count << 4 * rank):
            first = packed - rest
            indices, tokens = self._parts.get(first) or self._part(first)
            more_indices, more_tokens = self._parts.get(rest) or self._part(rest)
            part = indices + more_indices, tokens + more_tokens
        else:
            indices = self._places[rank][:count] if count else []
            part = indices, [self._cards[index].token for index in indices]
        self._parts[packed] = part
        return part
