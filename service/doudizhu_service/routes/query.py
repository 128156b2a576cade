"""The cards and the table of a validated request, read into the engine's terms."""

from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

from doudizhu_engine import (
    PASS,
    Cards,
    DoudizhuError,
    Play,
    Position,
    Rank,
    RoomFactor,
    Rules,
    Table,
)
from doudizhu_engine.game.cards import NO_CARDS
from doudizhu_engine.game.rules import CLASSIC
from doudizhu_engine.notation.logs import read_history, settle
from doudizhu_engine.notation.reading import check_spelling, read_cards, read_ranks, resolve
from doudizhu_engine.notation.turns import WrittenTurn, read_play, read_turn
from doudizhu_engine.notation.written import Card, Written, check_suits
from doudizhu_engine.table.reading import read_position
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json

_HISTORY = "/table/history"
_PASS = Written((), NO_CARDS)


class Query:
    """The fields of one request, with the caller's own spelling of each card kept for the reply."""

    def __init__(self, fields: Json, language: Language) -> None:
        self.fields = fields
        self.language = language
        self.rules: Rules = fields.get("rules") or CLASSIC
        self._decks = self.rules.shape.decks
        self.notation = resolve(fields.get("notation") or "standard", self._decks)
        self._table: Json = fields.get("table") or {}
        self._written: dict[str, Written] = {}  # by pointer
        self._plays: list[Written] = []  # the history's, without its passes
        self._table_read = False
        self.wild = NO_CARDS
        self.first_wild: Rank | None = None  # as written
        if "wild" in self._table:
            ranks = read_ranks(self._table["wild"], self.notation, "/table/wild")
            self.wild, self.first_wild = ranks.cards, ranks.each[0].rank if ranks.each else None
            self.rules.check_wild(self.wild, complete=False)

    def cards(self, name: str) -> Written | None:
        """A top-level field of cards, if it is given."""
        source = self.fields.get(name)
        return None if source is None else self._read(source, f"/{name}")

    def required_cards(self, name: str) -> Written:
        return self._read(self.fields[name], f"/{name}")

    def declared(self, source: Any, pointer: str) -> WrittenTurn:
        """Cards that might be played, with any reading that an object or a type's name declares."""
        found = read_play(source, self.notation, pointer, self.wild, self._decks)
        self._written[pointer] = found.written
        if self._table_read:
            check_spelling(self._written, self.notation)
        return found

    def hands(self) -> list[Written | None]:
        hands = [
            None if hand is None else self._read(hand, f"/hands/{seat}")
            for seat, hand in enumerate(self.fields["hands"])
        ]
        self._check_suits("/hands/")
        return hands

    def with_bottom(self, hand: Written, seat: int, position: Position) -> Written:
        """A review's hand as play began: a landlord's that is given as dealt gains the bottom."""
        bottom = self._written.get("/table/bottom")
        if bottom and seat == position.landlord and len(hand.cards) == self.rules.shape.hand_size:
            self._check_suits("/hands/", "/table/bottom")
            return Written(hand.each + bottom.each, hand.cards + bottom.cards)
        return hand

    def table(self) -> Table:
        """Read it after the hands: their spelling is checked with its own."""
        given = self._table.copy()
        if "wild" in given:
            given["wild"] = self.wild
        if "bottom" in given:
            given["bottom"] = self._read(given["bottom"], "/table/bottom").cards
        if "last_play" in given:
            found = read_turn(
                given["last_play"], self.notation, "/table/last_play", self.wild, self._decks
            )
            given["last_play"], self._written["/table/last_play"] = found
        if "history" in given:
            turns = read_history(given["history"], self.notation, self.wild, self._decks)
            given["history"] = [turn for turn, _ in turns]
            plays = {f"{_HISTORY}/{i}": one for i, (_, one) in enumerate(turns) if one.each}
            others = {at: one for at, one in self._written.items() if not at.startswith(_HISTORY)}
            self._written = others | plays
            self._plays = list(plays.values())
        for name in ("played", "shown"):
            if name in given:
                given[name] = [
                    None if item is None else self._read(item, f"/table/{name}/{seat}").cards
                    for seat, item in enumerate(given[name])
                ]
        if "factors" in given:
            given["factors"] = [RoomFactor(**factor) for factor in given["factors"]]
        self._table_read = True
        with self._pointing():
            check_spelling(self._written, self.notation)
        return Table(**given)

    def position(
        self,
        hand: Cards | None = None,
        open_hands: Sequence[Cards] | None = None,
        held: str = "",
        estimate: bool = True,
    ) -> Position:
        """The checked table. `held` points at the cards that are still in a hand."""

        def read() -> Position:
            table = self.table()
            with self._pointing():
                position = read_position(table, self.rules, hand, open_hands, estimate)
                self._check_places(table, position, held)
            return position

        def read_with(log: str) -> Position:
            self._table = self._table | {"history": log}
            return read()

        history = self._table.get("history")
        return settle(history, read_with) if isinstance(history, str) else read()

    def turns(self, position: Position) -> list[Written]:
        """The position's turns as the caller wrote them, with the passes that it left out."""
        plays = iter(self._plays)
        record = position.trusted or position.history or ()
        written = [(one, _PASS if one == PASS else next(plays)) for one in record]
        return [turn for one, turn in written if isinstance(one, Play)]

    def last_written(self) -> Written:
        """The play to beat, as the caller wrote it."""
        return self._written.get("/table/last_play") or self._plays[-1]

    def written_at(self, *prefixes: str) -> list[Card]:
        """The cards that have been read at these pointers, or under them."""
        found = (one for pointer, one in self._written.items() if pointer.startswith(prefixes))
        return [card for written in found for card in written.each]

    @contextmanager
    def _pointing(self) -> Iterator[None]:
        """A history in one string has no items for an error to point at."""
        try:
            yield
        except DoudizhuError as error:
            if error.pointer.startswith(_HISTORY) and isinstance(self._table.get("history"), str):
                error.pointer = _HISTORY
            raise

    def _read(self, source: Any, pointer: str) -> Written:
        written = self._written[pointer] = read_cards(
            source, self.notation, pointer, self.wild, self._decks
        )
        return written

    def _check_places(self, table: Table, position: Position, held: str) -> None:
        """No suited card may be both held and played, or in two hands."""
        hands = {seat: f"/table/shown/{seat}" for seat in range(len(position.shown))}
        if held:
            hands = ({} if held == "/hands/" else hands) | {position.seat: held}
        gone = "history" if table.history else "played" if table.played else "last_play"
        self._check_suits(*hands.values(), f"/table/{gone}")
        if table.bottom and held == "/hand":
            hands.pop(position.landlord, None)
            self._check_suits(*hands.values(), "/table/bottom")

    def _check_suits(self, *prefixes: str) -> None:
        """No suited card may be in these places more often than the decks have it."""
        seen: dict[tuple[Rank, int], int] = {}
        for pointer, written in self._written.items():
            if pointer.startswith(prefixes):
                check_suits(written.each, seen, self._decks, pointer)
