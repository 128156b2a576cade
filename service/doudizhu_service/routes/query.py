"""The cards and the table of a validated request, read into the engine's terms."""

from collections.abc import Sequence
from typing import Any

from doudizhu_engine import Cards, Play, Position, Rank, Rules, Table, read_table
from doudizhu_engine.game.rules import CLASSIC
from doudizhu_engine.notation import Notation, Written, check_suits, read_cards
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json


class Query:
    """The fields of one request, with the caller's own spelling of each card kept for the reply."""

    def __init__(self, fields: Json, language: Language) -> None:
        self.fields = fields
        self.language = language
        self.rules: Rules = fields.get("rules") or CLASSIC
        self.notation: Notation = fields.get("notation") or "standard"
        self._written: dict[str, Written] = {}  # by pointer

    def cards(self, name: str) -> Written | None:
        """A top-level field of cards, if it is given."""
        source = self.fields.get(name)
        return None if source is None else self._read(source, f"/{name}")

    def required_cards(self, name: str) -> Written:
        return self._read(self.fields[name], f"/{name}")

    def hands(self) -> list[Written]:
        hands = [self._read(hand, f"/hands/{i}") for i, hand in enumerate(self.fields["hands"])]
        self._check_suits("/hands/")
        return hands

    def table(self) -> Table:
        given = dict(self.fields.get("table") or ())
        for name in ("bottom", "last_play"):
            if name in given:
                given[name] = self._read(given[name], f"/table/{name}").cards
        for name in ("history", "played"):
            if name in given:
                given[name] = [
                    None if item is None else self._read(item, f"/table/{name}/{index}").cards
                    for index, item in enumerate(given[name])
                ]
        return Table(**given)

    def position(
        self, hand: Cards | None = None, open_hands: Sequence[Cards] | None = None, held: str = ""
    ) -> Position:
        """The checked table. `held` points at the cards that are still in a hand."""
        table = self.table()
        position = read_table(table, self.rules, hand, open_hands)
        gone = "history" if table.history else "played" if table.played else "last_play"
        self._check_suits(*([held] if held else []), f"/table/{gone}")
        if held == "/hand" and table.bottom and position.seat != position.landlord:
            self._check_suits(held, "/table/bottom")
        return position

    def turn(self, index: int) -> Written:
        return self._written[f"/table/history/{index}"]

    def last_written(self, position: Position) -> Written:
        """The play to beat, as the caller wrote it."""
        history: Sequence[Play] = position.history or ()
        return self._written.get("/table/last_play") or self.turn(
            max(index for index, play in enumerate(history) if not play.is_pass)
        )

    def _read(self, source: Any, pointer: str) -> Written:
        written = self._written[pointer] = read_cards(source, self.notation, pointer)
        return written

    def _check_suits(self, *prefixes: str) -> None:
        """No suited card may be in two of these places."""
        seen: set[tuple[Rank, int]] = set()
        for pointer, written in self._written.items():
            if pointer.startswith(prefixes):
                check_suits(written.each, seen, pointer)
