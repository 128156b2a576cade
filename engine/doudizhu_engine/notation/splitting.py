"""Text in the standard notation or RLCard's, split into runs of cards and the words between."""

import re
from collections.abc import Iterable, Iterator, Sequence
from functools import cache
from typing import NamedTuple

from doudizhu_engine.game.cards import Rank
from doudizhu_engine.notation import lexicon, refusals
from doudizhu_engine.notation.folding import GAP, fold
from doudizhu_engine.notation.written import Card, Source


def _any_of(names: Iterable[str]) -> str:
    return "|".join(map(re.escape, sorted(names, key=len, reverse=True)))


_RANK = _any_of(lexicon.RANK_OF)
_SUIT = f"(?:{_any_of(lexicon.SUIT_OF)})\ufe0f?"
_STARTS_WITH_SUIT = re.compile(_SUIT)
_JOKER = f"(?:{lexicon.SMALL_JOKER}|{lexicon.BIG_JOKER}|[BR]J?)"
_WORD = re.compile(
    f"(?P<gap>[{GAP}]+|^我?(?:出牌?|打))"
    # Before both jokers, a name of the rocket only names them.
    f"|(?P<rocket>(?:{lexicon.BOTH_JOKERS})(?=[{GAP}:]*{_JOKER}[{GAP}]*{_JOKER}[{GAP}]*$):?)"
    f"|(?P<jokers>{lexicon.BOTH_JOKERS})"
    f"|(?P<name>{_any_of(lexicon.TYPES_OF)}) *:?"
    f"|(?P<count>{_any_of(lexicon.COUNT_OF)})"
    "|(?P<to>[到至~])|(?P<dash>-)|(?P<with>[带和跟加]|WITH|AND)"
)
_OPENING = re.compile(f"[{GAP}]*+(?:我?出)? *(?P<name>{_any_of(lexicon.OPENING_TYPES_OF)}) *:?")
_REST_OF_WORD = re.compile(f"[^{GAP}]*")
_MAY_BE_A_NUMBER = re.compile("[2-5]0|十[二三四五]")
_ROCKET = (Card(Rank.SMALL_JOKER, None, "小王"), Card(Rank.BIG_JOKER, None, "大王"))
_JOKER_OR_JACK = ("CJ", "SJ")  # the colour joker and the small joker, in some libraries


class Word(NamedTuple):
    kind: str  # "cards", "name", "count", "to", "dash" or "with"
    start: int
    end: int
    text: str = ""  # folded
    cards: tuple[Card, ...] = ()


def split(text: str, rlcard: bool, source: Source) -> list[Word]:
    """The words of `text`, which is `source` or one of its items."""
    return list(_Splitter(text, rlcard, source).words())


def check_jacks(cards: Sequence[Card]) -> None:
    """Refuse a jack with its suit first among cards whose suits come last: it may be a joker."""
    spelled = [
        (fold(str(card.token)).strip(), card.token) for card in cards if card.suit is not None
    ]
    for folded, token in spelled:
        if folded in _JOKER_OR_JACK and not all(_STARTS_WITH_SUIT.match(one) for one, _ in spelled):
            raise refusals.joker_or_jack(token)


@cache
def _card_pattern(rlcard: bool, suit_first: bool) -> re.Pattern[str]:
    """One card. In `3♠4` the suit could go either way, so the start of the run decides."""
    jack = "J?" if rlcard else ""
    after = f"(?P<after>{_SUIT}(?!{_RANK}))?" if suit_first else f"(?P<after>{_SUIT})?"
    return re.compile(
        f"(?P<small>{lexicon.SMALL_JOKER})|(?P<big>{lexicon.BIG_JOKER})|(?P<letter>[BR]){jack}"
        f"|(?P<before>{_SUIT})?(?P<rank>{_RANK})(?(before)|{after})"
    )


class _Splitter:
    def __init__(self, text: str, rlcard: bool, source: Source) -> None:
        self.text, self.folded, self.rlcard, self.source = text, fold(text), rlcard, source

    def words(self) -> Iterator[Word]:
        place, counted = 0, False
        while place < len(self.folded):
            found = place == 0 and _OPENING.match(self.folded)
            found = found or _WORD.match(self.folded, place)
            kind = found.lastgroup if found else None
            if not found or kind is None or (counted and kind == "count"):
                run = self._run(place)
                place, counted = run.end, False
                yield run
                continue
            place = found.end()
            if kind == "jokers":
                yield Word("cards", *found.span(), found[0], _ROCKET)
            elif kind not in ("gap", "rocket"):
                yield Word(kind, *found.span(kind), found[kind])
            counted = kind == "count" or (counted and kind == "gap")

    def _run(self, start: int) -> Word:
        """Cards with nothing between them."""
        folded, place, cards = self.folded, start, list[Card]()
        pattern = _card_pattern(self.rlcard, bool(_STARTS_WITH_SUIT.match(folded, start)))
        lettered = bare = False
        while place < len(folded) and not (cards and _WORD.match(folded, place)):
            match = pattern.match(folded, place)
            if match is None:
                raise refusals.not_standard(self._word_at(start, place), folded[place], self.source)
            suit = (match["before"] or match["after"] or "").rstrip("\ufe0f")
            # In a list a lone 0 is some app's number, so a reply spells the ten out.
            token = "10" if match[0] == "0" else self.text[place : match.end()]
            cards.append(Card(_rank(match), lexicon.SUIT_OF.get(suit), token))
            lettered |= suit.isascii() and bool(suit)
            bare |= not suit and bool(match["rank"])
            place = match.end()
        run = Word("cards", start, place, folded[start:place], tuple(cards))
        self._check(run, lettered and bare)
        return run

    def _word_at(self, start: int, place: int) -> str:
        rest = _REST_OF_WORD.match(self.folded, place)
        return self.text[start : rest.end() if rest else place]

    def _check(self, run: Word, partly_lettered: bool) -> None:
        """Refuse a run that another library or another reader would take for other cards."""
        own, alone = self.text[run.start : run.end], self.folded.strip() == run.text
        if partly_lettered:
            if "D" in run.text:
                raise refusals.not_standard(own, "D", self.source)
            raise refusals.partly_lettered(own)
        if _MAY_BE_A_NUMBER.fullmatch(run.text):
            raise refusals.cards_or_number(own, run.cards)
        if self.rlcard:
            return
        if run.text in ("BJ", "RJ") and not (alone and self.text is self.source):
            raise refusals.joker_or_two_cards(own)
        if run.start and self.folded[run.start - 1 : run.end + 1] == "(CJ)":
            raise refusals.joker_or_jack(own)


def _rank(match: re.Match[str]) -> Rank:
    if match["rank"]:
        return lexicon.RANK_OF[match["rank"]]
    return Rank.SMALL_JOKER if match["small"] or match["letter"] == "B" else Rank.BIG_JOKER
