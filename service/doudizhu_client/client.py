"""A method for each route."""

from collections.abc import Mapping, Sequence
from typing import Any, Self, TypeVar

from doudizhu_client import results
from doudizhu_client._decoding import Result
from doudizhu_client._transport import exchange, open_session
from doudizhu_client.errors import TransportError
from doudizhu_client.inputs import Cards, Kickers, Move, Notation, Rules, Search, Table

_R = TypeVar("_R", bound=Result)

_LONGEST_SEARCH_MS = 10_000
_DEFAULT_SEARCH_MS = {
    **dict.fromkeys(("/v1/analyze", "/v1/suggest", "/v1/solve", "/v1/bid"), 2000),
    "/v1/review": _LONGEST_SEARCH_MS,
}


class Client:
    """A connection to the advisor. Make one and keep it; threads may share it.

    `rules` and `notation` go with every request, unless a call gives its own. `language` is `en`
    or `zh`. `timeout` is the seconds allowed to connect, and to answer beyond a search's own
    `time_ms`. A busy or unreachable server is tried `retries` more times.
    """

    def __init__(
        self,
        url: str = "http://127.0.0.1:8000",
        *,
        rules: Rules | None = None,
        notation: Notation | None = None,
        language: str | None = None,
        api_key: str | None = None,
        timeout: float = 5.0,
        retries: int = 3,
    ) -> None:
        url = url.strip().rstrip("/")
        self.url = url if "://" in url else f"http://{url}"
        self.timeout = timeout
        self.session = open_session(retries)
        self._defaults = {"rules": rules, "notation": notation}
        if language:
            self.session.headers["Accept-Language"] = language
        if api_key:
            self.session.headers["X-API-Key"] = _checked_key(api_key)

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *_: object) -> None:
        self.close()

    def close(self) -> None:
        self.session.close()

    def analyze(
        self,
        hand: Cards,
        table: Table | None = None,
        *,
        selected: Move | None = None,
        kickers: Kickers | None = None,
        consider: Sequence[Move] | None = None,
        explain: bool | None = None,
        search: Search | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Analysis:
        """The best split, hints, score, card counter and suggestions in one call."""
        return self._post("analyze", results.Analysis, locals())

    def classify(
        self,
        cards: Move,
        table: Table | None = None,
        *,
        hand: Cards | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Classification:
        """Whether `cards` form a play, and whether they beat the one on the table."""
        return self._post("classify", results.Classification, locals())

    def hints(
        self,
        hand: Cards,
        table: Table | None = None,
        *,
        selected: Move | None = None,
        kickers: Kickers | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Hints:
        """Every legal play in the hint button's order, and the one after `selected`."""
        return self._post("hints", results.Hints, locals())

    def score(
        self,
        table: Table | None = None,
        *,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Score:
        """The multiplier itemised, and the settlement of a finished game."""
        return self._post("score", results.Score, locals())

    def suggest(
        self,
        hand: Cards,
        table: Table | None = None,
        *,
        consider: Sequence[Move] | None = None,
        explain: bool | None = None,
        search: Search | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Advice:
        """The best moves from what the seat on turn can see, and any that it should `consider`."""
        return self._post("suggest", results.Advice, locals())

    def solve(
        self,
        hands: Sequence[Cards],
        table: Table | None = None,
        *,
        every_move: bool | None = None,
        search: Search | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Solution:
        """The result of perfect play with two or three open hands."""
        return self._post("solve", results.Solution, locals())

    def bid(
        self,
        hand: Cards | None = None,
        table: Table | None = None,
        *,
        search: Search | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Bidding:
        """Who may call what. With the hand of the seat on turn, the calls ranked."""
        return self._post("bid", results.Bidding, locals())

    def review(
        self,
        hands: Sequence[Cards | None],
        table: Table,
        *,
        search: Search | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Review:
        """A verdict on each call and turn of the seats whose hands, as play began, are given."""
        return self._post("review", results.Review, locals())

    def deal(
        self,
        seed: int | None = None,
        *,
        previous_first_bidder: int | None = None,
        rules: Rules | None = None,
        notation: Notation | None = None,
    ) -> results.Deal:
        """The hands, the bottom cards, the first bidder and any wild ranks."""
        return self._post("deal", results.Deal, locals())

    def rules(self) -> results.Presets:
        """The presets with all their options."""
        return self._read("/v1/rules", results.Presets)

    def liveness(self) -> results.Health:
        return self._read("/healthz", results.Health)

    def readiness(self) -> results.Health:
        return self._read("/readyz", results.Health)

    def request(self, path: str, body: Mapping[str, Any] | None = None) -> dict[str, Any]:
        """POST `body` as it is, or GET if there is none, and return the reply's JSON."""
        timeout = self.timeout, self.timeout + _search_ms(path, body or {}) / 1000
        return exchange(self.session, self.url + path, body, timeout)

    def _post(self, route: str, result: type[_R], arguments: Mapping[str, Any]) -> _R:
        """`arguments` are the calling method's, which are named as the request's fields."""
        given = (*self._defaults.items(), *arguments.items())
        body = {name: value for name, value in given if name != "self" and value is not None}
        return self._read(f"/v1/{route}", result, body)

    def _read(self, path: str, result: type[_R], body: Mapping[str, Any] | None = None) -> _R:
        reply = self.request(path, body)
        try:
            return result.from_json(reply)
        except TypeError as error:
            raise TransportError(f"{self.url}{path} gave an unexpected reply: {error}") from error


def _search_ms(path: str, body: Mapping[str, Any]) -> float:
    search = body.get("search")
    asked = search.get("time_ms") if isinstance(search, Mapping) else None
    if isinstance(asked, int | float) and 0 < asked <= _LONGEST_SEARCH_MS:
        return asked
    return _DEFAULT_SEARCH_MS.get(path, 0)


def _checked_key(api_key: str) -> str:
    """`requests` would refuse a bad key too, but with the key in its message."""
    key = api_key.strip()
    if not (key.isascii() and key.isprintable()):
        raise ValueError("an API key has only visible ASCII characters")
    return key
