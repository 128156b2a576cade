"""Cards of the other seats, in the caller's notation and with the suits that it has given."""

from collections import Counter, defaultdict
from collections.abc import Sequence
from contextlib import suppress

from doudizhu_client import results
from doudizhu_engine import Cards, DoudizhuError, Position, Rank
from doudizhu_engine.advice import Belief, Step
from doudizhu_engine.notation.reading import suits_of, write_card
from doudizhu_engine.notation.written import Card, Written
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
        self._doubts = defaultdict[_Face, list[int]](list)  # one for each time that a card is seen
        for doubt, cards in enumerate(seen, 1):
            for card in cards:
                self._doubts[card[:2]].append(doubt)
        self._landlord = position.landlord

    def beliefs(self, beliefs: Sequence[Belief | None]) -> list[Json | None]:
        render, taken = Renderer(self._query.language).reply, Counter[_Face]()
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
        played, taken = defaultdict[int, Cards](Cards), Counter[_Face]()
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

    def _write(self, seat: int, cards: Cards, taken: Counter[_Face]) -> Written:
        """`cards` as this seat may hold them, beside those `taken`, to which they are added."""
        given = [c for c in self._given[seat] if taken[c[:2]] < self._query.rules.shape.decks]
        each = []
        for rank in cards:
            if card := next((card for card in given if card.rank == rank), None):
                given.remove(card)
            each.append(card := card or self._unseen(rank, taken))
            if card.suit is not None:
                taken[card[:2]] += 1
        return Written(tuple(each), cards)

    def _unseen(self, rank: Rank, taken: Counter[_Face]) -> Card:
        """Its letter, or in another notation the likeliest card of the rank that is not `taken`."""
        notation = self._query.notation
        if notation != "standard":
            suits = suits_of(rank, notation, self._query.rules.shape.decks)

            def doubt(suit: int | None) -> tuple[bool, int]:
                """Of its next copy. Those that are seen nowhere go first."""
                copies, used = suits.count(suit), taken[rank, suit]
                doubts = ([0] * copies + self._doubts[rank, suit])[-copies:]
                return used >= copies, doubts[min(used, copies - 1)]

            suit = min(suits, key=doubt)
            with suppress(DoudizhuError):  # an app's own map need not cover the deck
                return Card(rank, suit, write_card(rank, suit, notation))
        return Card(rank, None, str(rank))
