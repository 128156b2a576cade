"""Cards of the other seats, in the caller's notation and with the suits that it has given."""

from collections import defaultdict
from collections.abc import Sequence
from contextlib import suppress

from doudizhu_client import results
from doudizhu_engine import Cards, DoudizhuError, Position, Rank
from doudizhu_engine.advice import Belief, Step
from doudizhu_engine.notation import Written, write_card
from doudizhu_engine.notation.written import SUITS, Card
from doudizhu_service.problems import Json
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.render import Renderer
from doudizhu_service.routes.spelling import Speller

_PLAYED = "/table/history", "/table/played", "/table/last_play"
_Face = tuple[Rank, int | None]


class OtherHands:
    def __init__(self, query: Query, position: Position) -> None:
        self._query, self._seat = query, position.seat
        played = query.written_at(*_PLAYED)
        gone = {card[:2] for card in played if card.suit is not None}
        bottom = query.written_at("/table/bottom") if position.bottom else []
        bottom = [card for card in bottom if card[:2] not in gone]
        # Where a rank was played with no suit, any bottom card of that rank may have been the one.
        unsuited = {card.rank for card in played if card.suit is None}
        unclear = unsuited & set(position.played[position.landlord])
        held = [card for card in bottom if card.suit is not None and card.rank not in unclear]
        self.bottom_held = Cards.of([card.rank for card in held])
        self._given = {
            seat: query.written_at(f"/table/shown/{seat}") for seat in range(len(position.played))
        }
        if not self._given[position.landlord]:
            self._given[position.landlord] = held + [card for card in bottom if card.suit is None]
        # A rank may have too few suits that are seen nowhere, so the others are kept in reserve.
        seen = bottom, played, query.written_at("/hand", "/table/shown")
        self._doubt = {card[:2]: doubt for doubt, cards in enumerate(seen, 1) for card in cards}
        self._landlord = position.landlord

    def beliefs(self, beliefs: Sequence[Belief | None]) -> list[Json | None]:
        render, taken = Renderer(self._query.language).reply, set[_Face]()
        return [
            None
            if one is None
            else render(
                results.Belief,
                one,
                known=[card.token for card in self._write(seat, one.known, taken).each],
                known_ranks=one.known,
            )
            for seat, one in enumerate(beliefs)
        ]

    def line(self, steps: Sequence[Step], own: Speller) -> list[Json]:
        """`own` spells the caller's plays, and is used up."""
        played, taken = defaultdict[int, Cards](Cards), set[_Face]()
        for step in steps:
            played[step.seat] += step.play.cards
        spellers = {
            seat: Speller(self._write(seat, cards, taken), self._query.language, placed=False)
            for seat, cards in sorted(played.items(), key=lambda item: item[0] != self._landlord)
            if seat != self._seat
        }
        return [
            {"seat": step.seat, "play": spellers.get(step.seat, own).spend(step.play)}
            for step in steps
        ]

    def _write(self, seat: int, cards: Cards, taken: set[_Face]) -> Written:
        """`cards` as this seat may hold them. None is among `taken`, to which they are added."""
        given, each = [card for card in self._given[seat] if card[:2] not in taken], []
        for rank in cards:
            if card := next((card for card in given if card.rank == rank), None):
                given.remove(card)
            each.append(card := card or self._unseen(rank, taken))
            if card.suit is not None:
                taken.add(card[:2])
        return Written(tuple(each), cards)

    def _unseen(self, rank: Rank, taken: set[_Face]) -> Card:
        """Its letter, or in another notation the likeliest card of the rank that is not `taken`."""
        notation = self._query.notation
        if notation != "standard":
            suits = range(len(SUITS)) if rank < Rank.SMALL_JOKER else [None]
            suit = min(suits, key=lambda s: ((rank, s) in taken, self._doubt.get((rank, s), 0)))
            with suppress(DoudizhuError):  # an app's own map need not cover the deck
                return Card(rank, suit, write_card(rank, suit, notation))
        return Card(rank, None, str(rank))
