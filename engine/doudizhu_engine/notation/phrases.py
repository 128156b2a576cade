"""What people say around cards: counts (对3), ranges (3到7) and a type's name (34567顺子)."""

import re
from collections.abc import Sequence
from itertools import groupby, pairwise, takewhile
from typing import NamedTuple

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import LOW_ACE, RANKS, Cards, Rank, in_chain
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.game.shape import BOMB_SIZE
from doudizhu_engine.notation.lexicon import (
    COUNT_OF,
    FOUR_JOKERS,
    NAMES,
    ONE_OF_EACH,
    ROCKET_NAMES,
    Name,
)
from doudizhu_engine.notation.refusals import two_ways, unreadable
from doudizhu_engine.notation.splitting import Word
from doudizhu_engine.notation.wilds import StandIn, take_marks, take_stand_ins
from doudizhu_engine.notation.written import Card
from doudizhu_engine.text import Text

_CHAIN_WIDTHS = {
    PlayType.STRAIGHT: 1,
    PlayType.PAIR_CHAIN: 2,
    PlayType.PLANE: 3,
    PlayType.CHAIN_BOMB: BOMB_SIZE,
}
_BOMB = NAMES["BOMB"]
_SET_SIZES = {NAMES["PAIR"]: 2, NAMES["TRIO"]: 3, _BOMB: BOMB_SIZE}


class Phrase(NamedTuple):
    """Cards, and what was said of them."""

    cards: Sequence[Card]
    name: Name | None = None
    written_name: str = ""
    stand_ins: Sequence[StandIn] = ()
    printed: bool = False  # as in a report: the name in brackets, and every changed wild told of


def read_phrases(text: str, words: Sequence[Word], wild: Cards, decks: int) -> list[Phrase]:
    """A name covers the cards up to the next name. If one comes last, each covers those before."""
    words = [_jokers(text, w, decks) if w.kind == "jokers" else w for w in words]
    words = _ranks_bombs(_without_rockets_name(take_marks(text, words, wild)), wild)
    if not words:
        return []
    after = words[-1].kind == "name" != words[0].kind
    cuts = [place + after for place, word in enumerate(words) if word.kind == "name"]
    cuts = sorted({0, *cuts, len(words)})
    return [_phrase(text, words[start:end], wild, decks) for start, end in pairwise(cuts)]


def _phrase(text: str, words: Sequence[Word], wild: Cards, decks: int) -> Phrase:
    named = next((word for word in words if word.kind == "name"), None)
    name = NAMES[named.text] if named else None
    runs, stand_ins = take_stand_ins(text, _count(text, [w for w in words if w != named]), wild)
    cards = _join(text, runs, _CHAIN_WIDTHS.get(name.types[0]) if name else None, decks)
    if named is None or name is None:
        return Phrase(cards, stand_ins=stand_ins)
    if not cards:
        raise _needs_cards(text, named)
    if len(cards) == 1 and not stand_ins:  # 对子K
        cards *= _SET_SIZES.get(name, 1)
    printed = named is words[-1] and text[named.start - 1] in "(（"
    return Phrase(cards, name, text[named.start : named.end], stand_ins, printed)


def _jokers(text: str, word: Word, decks: int) -> Word:
    """A word for several jokers comes with one of each. With two decks, most mean otherwise."""
    if re.search(FOUR_JOKERS, word.text):
        return word._replace(cards=word.cards * 2)
    if decks == 1 or re.search(ROCKET_NAMES, word.text):
        return word._replace(cards=word.cards * decks)
    if re.search(ONE_OF_EACH, word.text):
        return word
    remedy = Text("write BB or RR", "请写对小王或对大王")
    small, big = Text("two small jokers", "一对小王"), Text("two big ones", "一对大王")
    raise two_ways(text[word.start : word.end], small, big, remedy)


def _without_rockets_name(words: Sequence[Word]) -> Sequence[Word]:
    """Beside its jokers alone, a word for the rocket only names them."""
    for named in (word for word in words if word.kind == "jokers"):
        rest = [word for word in words if word is not named]
        ranks = sorted(card.rank for word in rest for card in word.cards)
        if ranks == sorted(card.rank for card in named.cards):
            return rest
    return words


def _ranks_bombs(words: Sequence[Word], wild: Cards) -> list[Word]:
    """K炸 is four kings, unless that king only ends a bomb that is written out."""
    kept: list[Word] = []
    for word in words:
        last = kept[-1] if kept and word.kind == "name" and NAMES[word.text] == _BOMB else None
        if last and last.end == word.start and len(last.cards) == 1 and not _is_bomb(kept, wild):
            kept[-1] = last._replace(end=word.end, cards=last.cards * BOMB_SIZE)
        else:
            kept.append(word)
    return kept


def _is_bomb(words: Sequence[Word], wild: Cards) -> bool:
    ranks = [card.rank for word in words for card in word.cards]
    return len(ranks) >= BOMB_SIZE and len(set(ranks) - set(wild)) <= 1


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


def _join(text: str, words: Sequence[Word], width: int | None, decks: int) -> list[Card]:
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
            cards += _fill(text, low, high, width, decks)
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


def _fill(text: str, low: Word, high: Word, width: int | None, decks: int) -> list[Card]:
    """The cards that a range has beside those written at its ends."""
    first, last, written = _rank(low), _rank(high), len(low.cards)
    even = len(high.cards) == written or (low.kind == "counted" and len(high.cards) == 1)  # 对3到5
    start: int | None = first
    if decks > 1 and first in (Rank.ACE, Rank.TWO) and last is not None and last < first:  # A到5
        start = LOW_ACE + first - Rank.ACE
    if start is None or last is None or not start < last <= Rank.TWO or not even:
        shown = quote(text[low.start : high.end])
        raise unreadable(
            f"{shown} is not a range: write one from low to high, as in 3到7 or 33到55",
            f"{shown} 不是一段连牌：请从小到大写，如 3到7 或 33到55",
        )
    width = written if written > 1 else width or 1
    given = {first: written, last: len(high.cards)}
    return [
        Card(rank, None, "10" if rank is Rank.TEN else str(rank))
        for rank in map(in_chain, range(start, last + 1))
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
