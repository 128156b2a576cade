"""Plays as text that reads back as the same play, under the request's notation."""

from doudizhu_client import results
from doudizhu_engine.game.cards import NO_CARDS, Cards
from doudizhu_engine.notation.declaring import possible_plays
from doudizhu_engine.notation.numbered import OPENSPIEL_LETTERS
from doudizhu_engine.notation.reading import read_ranks
from doudizhu_service.cli.terminal import escaped
from doudizhu_service.problems import Json
from doudizhu_service.schemas.cards import NOTATION, CardsField


class PlayPrinter:
    def __init__(self, request: Json) -> None:
        """`request` is one that was answered."""
        self._notation = NOTATION.read(request.get("notation") or "standard")
        wild = (request.get("table") or {}).get("wild")
        self._wild = NO_CARDS
        if wild is not None:
            self._wild = read_ranks(CardsField().read(wild), self._notation, "").cards

    def named(self, play: results.Play | None) -> str:
        """As in `9 7 = 99 (pair)`."""
        if play is None or play.is_pass:
            return self.short(play)
        return f"{self._as_read(play, self._cards(play))} ({play.name})"

    def short(self, play: results.Play | None) -> str:
        """With its name only if the cards alone would leave its reading open."""
        if play is None or play.is_pass:
            return play.name if play else ""
        return self._brief(play, self._cards(play))

    def compact(self, play: results.Play) -> str:
        """Like `short`, but with no suits or spaces where the notation allows."""
        lettered = self._notation in ("standard", "rlcard")
        return self._brief(play, play.ranks if lettered else self._cards(play))

    def _brief(self, play: results.Play, cards: str) -> str:
        several = len(possible_plays(Cards.of(play.ranks), self._wild)) > 1
        return self._as_read(play, cards) + several * f" ({play.name})"

    def _as_read(self, play: results.Play, cards: str) -> str:
        return f"{cards} = {play.stands_for}" if play.stands_for else cards

    def _cards(self, play: results.Play) -> str:
        if self._notation == "openspiel":  # with spaces, its letters could be its numbers
            return "".join(OPENSPIEL_LETTERS[rank] for rank in Cards.of(play.ranks))
        cards = [escaped(str(card).strip()) for card in play.cards]
        return (", " if isinstance(self._notation, dict) and " " in "".join(cards) else " ").join(
            cards
        )
