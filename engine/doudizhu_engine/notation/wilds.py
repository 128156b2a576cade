"""How people write wild cards: with a mark (*7), and with what they stand for (7(9), 9 7 = 99)."""

import re
from collections import Counter
from collections.abc import Sequence
from itertools import takewhile
from typing import NamedTuple

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import Cards, Rank
from doudizhu_engine.notation.folding import fold
from doudizhu_engine.notation.refusals import two_ways, unreadable
from doudizhu_engine.notation.splitting import Word
from doudizhu_engine.notation.written import Card
from doudizhu_engine.text import Text

_BRACKETS = re.compile(r"(?: *\(|[\[【{])(?P<inside>[^()\[\]【】{}]+)[)\]】}]")
_SMALLEST_BODY = 3  # that takes kickers


class StandIn(NamedTuple):
    """Some real cards, and the ranks that they are read as."""

    real: tuple[Rank, ...]
    meant: tuple[Rank, ...]


def take_marks(text: str, words: Sequence[Word], wild: Cards) -> list[Word]:
    """Check each mark and drop it. One that stands for itself is a card of the only wild rank."""
    kept: list[Word] = []
    for place, word in enumerate(words):
        if not word.kind.startswith("mark"):
            kept.append(word)
            continue
        before = [one for one in kept[-1:] if one.cards and one.end == word.start]
        after = [one for one in words[place + 1 : place + 2] if one.cards and one.start == word.end]
        if before and wild.count(before[0].cards[-1].rank):
            kept[-1] = before[0]._replace(end=word.end)
        elif not (after and wild.count(after[0].cards[0].rank)):
            if before or after or word.kind != "mark" or len(wild) != 1 or _wilds(words, wild):
                raise _needs_wild(text, [*before, word, *after], wild)
            (rank,) = wild
            kept.append(word._replace(kind="cards", cards=(Card(rank, None, str(rank)),)))
    return kept


def take_stand_ins(
    text: str, words: Sequence[Word], wild: Cards
) -> tuple[list[Word], list[StandIn]]:
    """The words that are left without what wilds stand for. That tells of as many cards before."""
    kept, stand_ins, place = list[Word](), list[StandIn](), 0
    while place < len(words):
        word, rest = words[place], words[place + 1 :]
        if word.kind == "as":
            told = _after_sign(text, kept, word, rest)
            place += 1
        else:
            told = _in_brackets(text, kept, words[place:], wild)
        if not told:
            kept.append(word)
        else:
            meant = _ranks(told)
            real = _ranks(kept)[-len(meant) :]
            if len(real) < len(meant) or not any(map(wild.count, real)):
                raise _needs_wild(text, [*kept[-1:], word, *told], wild)
            stand_ins.append(StandIn(real, meant))
        place += len(told) or 1
    return kept, stand_ins


def _after_sign(
    text: str, kept: Sequence[Word], sign: Word, rest: Sequence[Word]
) -> Sequence[Word]:
    """After a sign with a space before it may come the whole play, and else comes one run."""
    if not (kept and rest and rest[0].cards):
        shown = quote(text[sign.start : sign.end])
        raise unreadable(f"{shown} needs cards on both sides", f"{shown} 的前后都应有牌")
    whole = all(word.cards for word in rest) and len(_ranks(rest)) == len(_ranks(kept))
    return rest if whole and kept[-1].end < sign.start else rest[:1]


def _in_brackets(
    text: str, kept: Sequence[Word], rest: Sequence[Word], wild: Cards
) -> Sequence[Word]:
    """The next words, if they are in brackets that tell of the cards before and add none."""
    found = _BRACKETS.match(fold(text), kept[-1].end) if kept and kept[-1].cards else None
    if found is None:
        return ()
    inside = list(takewhile(lambda word: word.end < found.end(), rest))
    if not inside or not all(word.cards and word.cards[0].suit is None for word in inside):
        return ()
    real, meant = _ranks(kept), _ranks(inside)
    if len(meant) > 1:
        naturals = Counter(rank for rank in real if not wild.count(rank))
        whole = len(meant) == len(real) > naturals.total() and naturals <= Counter(meant)
        return inside if whole else ()
    if wild.count(real[-1]):
        return inside
    kicker = real[-_SMALLEST_BODY:] == real[-1:] * _SMALLEST_BODY and not wild.count(meant[0])
    if kicker or found[0].startswith(" "):
        return ()
    raise two_ways(
        text[kept[-1].start : found.end()],
        Text("a wild card with what it stands for", "一张癞子和它所当的牌"),
        Text("one more card in brackets", "括号里另有一张牌"),
        Text(
            "put a wild rank before the brackets, or leave them out",
            "请把癞子写在括号前，或去掉括号",
        ),
    )


def _ranks(words: Sequence[Word]) -> tuple[Rank, ...]:
    return tuple(card.rank for word in words for card in word.cards)


def _wilds(words: Sequence[Word], wild: Cards) -> bool:
    return any(map(wild.count, _ranks(words)))


def _needs_wild(text: str, words: Sequence[Word], wild: Cards) -> UnreadableError:
    shown = quote(text[words[0].start : words[-1].end])
    if not wild:
        en = f"{shown} tells of a wild card, but no rank is given as wild"
        return unreadable(en, f"{shown} 写的是癞子，但没有给出癞子的点数")
    one, ranks = next(iter(wild)), " and ".join(map(str, wild))
    other = Rank.KING if one is Rank.ACE else Rank.ACE
    return unreadable(
        f"{shown} tells of a wild card, so write its own rank ({ranks}): *{one} or {one}({other})",
        f"{shown} 写的是癞子，请写出它本来的点数（{wild}）：如 *{one} 或 {one}({other})",
    )
