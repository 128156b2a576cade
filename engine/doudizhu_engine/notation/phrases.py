"""What people say around cards: counts (对3), ranges (3到7) and a type's name (顺子 34567)."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import NamedTuple

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import RANKS, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.notation.lexicon import COUNT_OF, OPENING_TYPES_OF, TYPES_OF
from doudizhu_engine.notation.refusals import two_ways, unreadable
from doudizhu_engine.notation.splitting import Word
from doudizhu_engine.notation.written import Card
from doudizhu_engine.text import Text

_CHAIN_WIDTHS = {PlayType.STRAIGHT: 1, PlayType.PAIR_CHAIN: 2, PlayType.PLANE: 3}


class Phrase(NamedTuple):
    """Cards, and the name that was written before them, if any."""

    cards: Sequence[Card]
    name: str = ""
    types: tuple[PlayType, ...] = ()


def read_phrases(text: str, words: Sequence[Word]) -> list[Phrase]:
    """A name covers the cards up to the next name."""
    starts = [place for place, word in enumerate(words) if not place or word.kind == "name"]
    phrases = []
    for start, end in zip(starts, [*starts[1:], len(words)], strict=False):
        first, name, types = words[start], "", tuple[PlayType, ...]()
        if first.kind == "name":
            start, name = start + 1, text[first.start : first.end]
            types = TYPES_OF.get(first.text) or OPENING_TYPES_OF[first.text]
            if start == end:
                raise _needs_cards(text, first)
        width = _CHAIN_WIDTHS.get(types[0]) if types else None
        phrases.append(Phrase(_join(text, _count(text, words[start:end]), width), name, types))
    return phrases


def _count(text: str, words: Sequence[Word]) -> list[Word]:
    """Turn each count and its card into one run, of the kind "counted"."""
    counted, place = [], 0
    while place < len(words):
        word, place = words[place], place + 1
        if word.kind == "count":
            runs = list(takewhile(lambda one: one.kind == "cards", words[place:]))
            if not runs:
                raise _needs_cards(text, word)
            if runs[0].start == word.end:  # in 对3 4, the 4 is not counted
                runs = list(next(groupby(runs, _rank))[1])
            word, place = _repeat(text, word, runs), place + len(runs)
        counted.append(word)
    return counted


def _repeat(text: str, count: Word, runs: Sequence[Word]) -> Word:
    """Both 对3 and 对33 are a pair."""
    times, cards = COUNT_OF[count.text], tuple(card for run in runs for card in run.cards)
    whole = Word("counted", count.start, runs[-1].end, cards=cards)
    if len(cards) == 1:
        return whole._replace(cards=cards * times)
    one_more = runs[0].start == count.end and len(runs) > 1 and cards[0].suit is None  # 对3 3
    if len(cards) == times and _rank(whole) is not None and not one_more:
        return whole
    ranks = [card.rank for card in cards]
    first_only = _spell([ranks[0]] * times + ranks[1:])
    each = _spell([rank for rank in dict.fromkeys(ranks) for _ in range(times)])
    remedy = Text("write each card out", "请把每张牌都写出来")
    raise two_ways(text[whole.start : whole.end], first_only, each, remedy)


def _join(text: str, words: Sequence[Word], width: int | None) -> list[Card]:
    """The cards of runs and of the links between them. `width` is that of a named chain."""
    cards: list[Card] = []
    for place, word in enumerate(words):
        if word.cards:
            cards += word.cards
            continue
        if not (0 < place < len(words) - 1 and words[place - 1].cards and words[place + 1].cards):
            shown = quote(text[word.start : word.end])
            raise unreadable(f"{shown} needs cards on both sides", f"{shown} 的前后都应有牌")
        low, high = words[place - 1], words[place + 1]
        nearby = words[max(place - 2, 0) : place + 3]
        lone_dash = word.kind == "dash" and sum(one.kind == "dash" for one in nearby) == 1
        if word.kind == "to" or (lone_dash and _spans(low, high) and width):
            cards += _fill(text, low, high, width)
        elif lone_dash and _spans(low, high):
            raise _range_or_ends(text, low, high)
    return cards


def _rank(run: Word) -> Rank | None:
    """The rank of a run that has only one."""
    rank = run.cards[0].rank
    return rank if all(card.rank is rank for card in run.cards) else None


def _spans(one: Word, other: Word) -> bool:
    """Whether two runs could be the ends of a range with more between them."""
    low, high = _rank(one), _rank(other)
    if low is None or high is None or max(low, high) > Rank.TWO:
        return False
    return len(one.cards) == len(other.cards) and abs(high - low) > 1


def _fill(text: str, low: Word, high: Word, width: int | None) -> list[Card]:
    """The cards that a range has beside those written at its ends."""
    first, last, written = _rank(low), _rank(high), len(low.cards)
    even = len(high.cards) == written or (low.kind == "counted" and len(high.cards) == 1)  # 对3到5
    if first is None or last is None or not first < last <= Rank.TWO or not even:
        shown = quote(text[low.start : high.end])
        raise unreadable(
            f"{shown} is not a range: write one from low to high, as in 3到7 or 33到55",
            f"{shown} 不是一段连牌：请从小到大写，如 3到7 或 33到55",
        )
    width = written if written > 1 else width or 1
    given = {first: written, last: len(high.cards)}
    return [
        Card(rank, None, "10" if rank is Rank.TEN else str(rank))
        for rank in RANKS[first : last + 1]
        for _ in range(width - given.get(rank, 0))
    ]


def _range_or_ends(text: str, one: Word, other: Word) -> UnreadableError:
    ends = sorted(card.rank for card in (*one.cards, *other.cards))
    whole = [rank for rank in RANKS[ends[0] : ends[-1] + 1] for _ in one.cards]
    remedy = Text("write each card out, with no dash", "请把每张牌都写出来，连牌也可以用“到”")
    return two_ways(text[one.start : other.end], _spell(ends), _spell(whole), remedy)


def _spell(ranks: Sequence[Rank]) -> Text:
    letters = "".join(map(str, ranks))
    return Text(letters, f" {letters}")


def _needs_cards(text: str, word: Word) -> UnreadableError:
    shown = quote(text[word.start : word.end])
    return unreadable(f"{shown} needs its cards after it", f"{shown} 后面应写出具体的牌")
