"""The routes under `/v1`, each with its schemas and a worked example."""

from collections.abc import Callable
from dataclasses import dataclass

from doudizhu_client import results
from doudizhu_engine import DoudizhuError
from doudizhu_engine.text import Language
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.routes import costs, plain, searched
from doudizhu_service.routes.query import Query
from doudizhu_service.routes.searching import Search
from doudizhu_service.schemas import requests
from doudizhu_service.schemas.base import Incoming
from doudizhu_service.serving.admission import Admission


@dataclass(frozen=True)
class Operation:
    handler: Callable[..., Json]  # of a `Query`, and a `Search` if the request has that field
    request: Incoming | None  # None for a GET
    response: type
    example: Json | None = None
    needs_body: bool = True
    is_dear: Callable[[Query], bool] | None = None

    @property
    def name(self) -> str:
        return self.handler.__name__

    @property
    def path(self) -> str:
        return f"/v1/{self.name}"

    @property
    def method(self) -> str:
        return "GET" if self.request is None else "POST"

    @property
    def searches(self) -> bool:
        return self.request is not None and "search" in self.request.fields

    def run(
        self,
        body: object,
        language: Language = "en",
        admission: Admission | None = None,
        prepare: Callable[[], object] | None = None,
    ) -> Json:
        """Answer a request's parsed JSON, or raise a `ProblemError`."""
        try:
            fields = {} if self.request is None else self.request.check(body)
            query = Query(fields, language)
            dear = bool(admission and self.is_dear and self.is_dear(query))
            search = Search(fields.get("search", {}), admission, prepare, dear)
            if self.searches:
                return self.handler(query, search)
            if dear:
                search.admit()
            return self.handler(query)
        except DoudizhuError as error:
            raise ProblemError.of(error) from None


_MID_GAME = {
    "hand": "3 44 555 10 J Q K A 2",
    "table": {"bid": 2, "seat": 1, "last_play": "9", "cards_left": [9, 12, 11], "bombs": 0},
}
_GAME = {
    "hands": ["3334445556789TJQKABR", "366778899TTJJQQK2", "456789TJQKKAAA222"],
    "table": {"history": ["333444555", "pass", "pass", "BR", "pass", "pass", "6789TJQKA"]},
}

_ALL = (
    Operation(
        searched.analyze,
        requests.AnalyzeRequest(),
        results.Analysis,
        _MID_GAME,
        is_dear=costs.dear_plays,
    ),
    Operation(
        plain.classify,
        requests.ClassifyRequest(),
        results.Classification,
        {"cards": ["♣4", "♠4", "♠9", "♥9", "♦9"], "table": {"last_play": "77733"}},
    ),
    Operation(
        plain.hints,
        requests.HintsRequest(),
        results.Hints,
        {"hand": "446888Q", "table": {"last_play": "3335"}, "selected": "8886"},
        is_dear=costs.dear_hints,
    ),
    Operation(plain.score, requests.ScoreRequest(), results.Score, {"table": _GAME["table"]}),
    Operation(
        searched.suggest,
        requests.SuggestRequest(),
        results.Advice,
        _MID_GAME,
        is_dear=costs.dear_plays,
    ),
    Operation(
        searched.solve,
        requests.SolveRequest(),
        results.Solution,
        {"hands": ["3355K", "44A"], "every_move": True},
    ),
    Operation(
        searched.bid,
        requests.BidRequest(),
        results.Bidding,
        {"hand": "3455678TTJQKAA22R", "table": {"first_bidder": 0, "calls": ["1"]}},
        is_dear=costs.dear_calls,
    ),
    Operation(searched.review, requests.ReviewRequest(), results.Review, _GAME),
    Operation(plain.deal, requests.DealRequest(), results.Deal, {"seed": 7}, needs_body=False),
    Operation(plain.rules, None, results.Presets),
)
OPERATIONS = {operation.name: operation for operation in _ALL}
