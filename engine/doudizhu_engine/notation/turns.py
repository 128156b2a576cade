"""One turn: its cards, a line that may say who made it, or an object."""

import re
from collections.abc import Mapping
from dataclasses import dataclass, replace
from typing import Any, NamedTuple, TypeAlias

from doudizhu_engine.errors import UnreadableError, quote
from doudizhu_engine.game.cards import LETTERS, NO_CARDS, Cards, Rank
from doudizhu_engine.game.play_types import PlayType
from doudizhu_engine.notation.declaring import possible_plays, standing_for
from doudizhu_engine.notation.folding import fold
from doudizhu_engine.notation.labels import Seat, take_label
from doudizhu_engine.notation.reading import Notation, read_cards, read_ranks
from doudizhu_engine.notation.refusals import joker_or_two_cards
from doudizhu_engine.notation.standard import read_standard
from doudizhu_engine.notation.written import Source, Written
from doudizhu_engine.text import Text

TurnSource: TypeAlias = Source | int | Mapping[str, Any]

_JOKER_AND_JACK = re.compile("[BR]J")


@dataclass(frozen=True, slots=True)
class Turn:
    """A play, or a pass if it has no cards. `type` and `rank` declare how the cards are read."""

    cards: Cards
    seat: Seat | None = None
    type: PlayType | None = None
    rank: Rank | None = None


class WrittenTurn(NamedTuple):
    turn: Turn
    written: Written


def read_turn(
    source: TurnSource,
    notation: Notation = "standard",
    pointer: str = "",
    wild: Cards = NO_CARDS,
    decks: int = 1,
) -> WrittenTurn:
    """A turn that was made. As text, it may start with its seat."""
    if isinstance(source, str) and not source.strip(LETTERS) and "J" not in source:
        return read_play(source, notation, pointer, wild, decks)  # the usual case, made quick
    seat = None
    if isinstance(source, str):
        # An app's own cards may have colons.
        seat, source = take_label(source, isinstance(notation, str), decks)
    turn, written = read_play(source, notation, pointer, wild, decks)
    text = source["cards"] if isinstance(source, Mapping) else source
    # A hand may be BJ, a joker and a jack. Where that is no play, RLCard's joker was meant.
    if (
        isinstance(text, str)
        and notation == "standard"
        and _JOKER_AND_JACK.search(fold(text))
        and not possible_plays(written.cards, wild, decks)
        and possible_plays(read_cards(text, "rlcard", pointer, wild, decks).cards, wild, decks)
    ):
        raise UnreadableError(joker_or_two_cards(text).text, pointer)
    return WrittenTurn(turn if seat is None else replace(turn, seat=seat), written)


def read_play(
    source: TurnSource,
    notation: Notation = "standard",
    pointer: str = "",
    wild: Cards = NO_CARDS,
    decks: int = 1,
) -> WrittenTurn:
    """Cards, or an object with `cards` and any of `seat`, `type`, `rank` and `stands_for`."""
    if isinstance(source, str | list) or not isinstance(source, Mapping):
        written = read_cards(source, notation, pointer, wild, decks)
        return WrittenTurn(Turn(written.cards, None, written.type, written.rank), written)
    written = read_cards(source["cards"], notation, f"{pointer}/cards", wild, decks)
    kind, rank = source.get("type") or written.type, written.rank
    if kind is not None and (kind not in tuple(PlayType) or written.type not in (None, kind)):
        text = Text(f"{quote(kind)} is not this play's type", f"{quote(kind)} 不是这手牌的牌型")
        raise UnreadableError(text, f"{pointer}/type")
    if source.get("rank") is not None:
        ranks = read_ranks(str(source["rank"]), notation, f"{pointer}/rank").cards
        if len(ranks) != 1 or rank not in (None, *ranks):
            en, zh = "rank must be one rank, the body's highest", "rank 应是主牌最大的一个点数"
            raise UnreadableError(Text(en, zh), f"{pointer}/rank")
        (rank,) = ranks
    written = replace(written, type=None if kind is None else PlayType(kind), rank=rank)
    if source.get("stands_for"):
        try:
            written = _as_sent_back(written, source["stands_for"], wild, decks)
        except UnreadableError as error:
            raise UnreadableError(error.text, f"{pointer}/stands_for") from None
    return WrittenTurn(Turn(written.cards, source.get("seat"), written.type, written.rank), written)


def _as_sent_back(written: Written, stands_for: str, wild: Cards, decks: int) -> Written:
    meant = [card.rank for phrase in read_standard(stands_for) for card in phrase.cards]
    if len(meant) < len(written.cards):
        en = "stands_for must give every card of the play as it is read, wild or not"
        raise UnreadableError(Text(en, "stands_for 应给出整手牌的读法，不只是癞子"))
    if written.type is None and written.rank is None:
        return standing_for(written, meant, wild, decks)
    declared = [
        play
        for play in possible_plays(written.cards, wild, decks)
        if written.type in (None, play.type) and written.rank in (None, play.rank)
    ]
    return standing_for(written, meant, wild, decks, declared) if declared else written
