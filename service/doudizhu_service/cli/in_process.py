"""The service's own request handling, with no server."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import orjson

from doudizhu_engine import DoudizhuError, advice
from doudizhu_engine.text import Language, Text
from doudizhu_service.cli.progress import Progress
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.routes.operations import OPERATIONS
from doudizhu_service.routes.query import Query


class _WarmingQuery(Query):
    """Compiles just before the search: after the input is checked, and before its clock starts."""

    def __init__(self, fields: Json, language: Language, progress: Progress) -> None:
        super().__init__(fields, language, None)
        self._progress = progress

    @contextmanager
    def search(self, *args: Any, **flags: Any) -> Iterator[advice.SearchOptions]:
        self._progress.show(Text("loading the engine", "正在加载引擎"))
        advice.warm_up(self._compiling)
        self._progress.show(Text("searching", "正在搜索"))
        with super().search(*args, **flags) as options:
            yield options

    def _compiling(self, step: str) -> None:
        self._progress.show(
            Text(f"{step} (slow only the first time)", "正在编译引擎（仅首次较慢）")
        )


def answer(route: str, body: Json, language: Language, progress: Progress) -> Json:
    """The reply that the server would send, or a `ProblemError`."""
    operation = OPERATIONS[route]
    assert operation.request is not None
    query = _WarmingQuery(operation.request.check(body), language, progress)
    try:
        reply: Json = orjson.loads(orjson.dumps(operation.handler(query)))
    except DoudizhuError as error:
        raise ProblemError.of(error) from None
    return reply
