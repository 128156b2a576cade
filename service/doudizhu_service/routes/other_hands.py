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


class OtherHands:
    def __init__(self, query: Query, position: Position) -> None:
        self._query, self._seat = query, position.seat
        played = query.written_at(*_PLAYED)
        gone = {card[:2] for card in played if card.suit is not None}
        bottom = [card for card in query.written_at("/table/bottom") if card[:2] not in gone]
        # Where a rank was played with no suit, any bottom card of that rank may have been the one.
        unsuited = {card.rank for card in played if card.suit is None}
        unclear = unsuited & set(position.played[position.landlord])
        held = [card for card in bottom if card.suit is not None and card.rank not in unclear]
        self.bottom_held = Cards.of([card.rank for card in held])
        self._given = {
            seat: query.written_at(f"/table/shown/{seat}") for seat in range(len(position.played))
        }
        if not self._given[position.landlord] and position.bottom:
            self._given[position.landlord] = held + [card for card in bottom if card.suit is None]
        placed = query.written_at("/hand", "/table/shown", *_PLAYED) + held
        self._taken = {card[:2] for card in placed}

    def beliefs(self, beliefs: Sequence[Belief | None]) -> list[Json | None]:
        render, taken = Renderer(self._query.language).reply, set(self._taken)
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
        played, taken = defaultdict[int, Cards](Cards), set(self._taken)
        for step in steps:
            played[step.seat] += step.play.cards
        spellers = {
            seat: Speller(self._write(seat, cards, taken), self._query.language, placed=False)
            for seat, cards in played.items()
            if seat != self._seat
        }
        return [
            {"seat": step.seat, "play": spellers.get(step.seat, own).spend(step.play)}
            for step in steps
        ]

    def _write(self, seat: int, cards: Cards, taken: set[tuple[Rank, int | None]]) -> Written:
        given, each = list(self._given[seat]), []
        for rank in cards:
            if card := next((card for card in given if card.rank == rank), None):
                given.remove(card)
            each.append(card or self._unseen(rank, taken))
        return Written(tuple(each), cards)

    def _unseen(self, rank: Rank, taken: set[tuple[Rank, int | None]]) -> Card:
        """Its letter, or in another notation a card of the rank whose suit is not `taken`."""
        notation = self._query.notation
        if notation != "standard":
            suits = range(len(SUITS)) if rank < Rank.SMALL_JOKER else ()
            suit = next((suit for suit in suits if (rank, suit) not in taken), None)
            taken.add((rank, suit))
            with suppress(DoudizhuError):  # an app's own map need not cover the deck
                return Card(rank, suit, write_card(rank, suit, notation))
        return Card(rank, None, str(rank))
