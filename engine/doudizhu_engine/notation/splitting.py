"""Text in the standard notation or RLCard's, split into runs of cards and the words between."""

import re
from collections.abc import Iterator
from functools import cache
from typing import NamedTuple

from doudizhu_engine.game.cards import Rank
from doudizhu_engine.notation import lexicon, refusals
from doudizhu_engine.notation.folding import GAP, VERB, any_of, fold
from doudizhu_engine.notation.written import Card, Source

_RANK = any_of(lexicon.RANK_OF)
_SUIT = f"(?:{any_of(lexicon.SUIT_OF)})\ufe0f?"
_STARTS_WITH_SUIT = re.compile(_SUIT)
_WORD = re.compile(
    rf"(?P<mark_in_brackets> ?\((?:{lexicon.WILD_MARK})\))"
    rf"|(?P<gap>^\s*(?:{VERB}) *:?|[{GAP}])"
    f"|(?P<jokers>{lexicon.JOKER_SETS}) *:?"
    f"|(?P<name>{any_of(lexicon.INNER_NAMES)}) *:?"
    f"|(?P<count>{any_of(lexicon.COUNT_OF)})"
    f"|(?P<mark>{lexicon.WILD_MARK})|(?P<as>{lexicon.STANDS_FOR})"
    "|(?P<to>[到至~])|(?P<dash>-)|(?P<with>[带和跟加]|WITH|AND)"
)
# Not the ace of spades, which would stand among other suits.
_AS = re.compile(r"(?<=[ (])(?<![shdcSHDC] )(?P<as>as)(?= (?:10|[2-9TJQKA])++(?![shdcSHDC]))")
_OPENING = re.compile(f"[{GAP}]*+(?:(?:{VERB}) *:?)? *(?P<name>{any_of(lexicon.OUTER_NAMES)}) *:?")
# Out of brackets, only Chinese after other characters is a name: 三三三带二 is four cards.
_CLOSING = re.compile(
    rf"(?:[(\[【]|[0-9A-Z♥♦♠♣\ufe0f王鬼] *(?![0-9]))"
    rf"(?P<name>{any_of(lexicon.CLOSING_NAMES)})[{GAP}]*$"
)
_REST_OF_WORD = re.compile(f"[^{GAP}]*")
_MAY_BE_A_NUMBER = re.compile("[2-5]0|十[二三四五]")
_ROCKET = (Card(Rank.SMALL_JOKER, None, "小王"), Card(Rank.BIG_JOKER, None, "大王"))


class Word(NamedTuple):
    kind: str  # "cards", or the name of a group in `_WORD`
    start: int
    end: int
    text: str = ""  # folded
    cards: tuple[Card, ...] = ()


def split(text: str, rlcard: bool, source: Source, start: int = 0) -> list[Word]:
    """The words of `text`, which is `source` or one of its items."""
    folded = fold(text)
    closing = _CLOSING.search(folded, start)
    if closing is None or not folded[: closing.start("name")].strip("([【 "):
        return list(_Splitter(text, folded, rlcard, source).words(start))
    words = _Splitter(text, folded[: closing.start("name")], rlcard, source).words(start)
    return [*words, Word("name", *closing.span("name"), closing["name"])]


@cache
def _card_pattern(rlcard: bool, suit_first: bool) -> re.Pattern[str]:
    """One card. In `3♠4` the suit could go either way, so the start of the run decides."""
    jack = "J?" if rlcard else ""
    after = f"(?P<after>{_SUIT}(?!{_RANK}))?" if suit_first else f"(?P<after>{_SUIT})?"
    return re.compile(
        f"(?P<small>{lexicon.SMALL_JOKER})|(?P<big>{lexicon.BIG_JOKER})|(?P<letter>[BR]){jack}"
        f"|(?P<before>{_SUIT})?(?P<rank>{_RANK})(?:\ufe0f?\u20e3)?(?(before)|{after})"
        f"|(?P<picture>{any_of(lexicon.PICTURE_OF)})"
    )


class _Splitter:
    def __init__(self, text: str, folded: str, rlcard: bool, source: Source) -> None:
        self.text, self.folded, self.rlcard, self.source = text, folded, rlcard, source

    def words(self, place: int) -> Iterator[Word]:
        counted = False
        while place < len(self.folded):
            found = place == 0 and _OPENING.match(self.folded)
            found = found or _WORD.match(self.folded, place) or _AS.match(self.text, place)
            kind = found.lastgroup if found else None
            if not found or kind is None or (counted and kind == "count"):
                run = self._run(place)
                place, counted = run.end, False
                yield run
                continue
            place = found.end()
            if kind == "jokers":
                yield Word(kind, *found.span(kind), found[kind], _ROCKET)
            elif kind != "gap":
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
            face = lexicon.PICTURE_OF.get(match[0]) or (_rank(match), lexicon.SUIT_OF.get(suit))
            cards.append(Card(*face, token))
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
