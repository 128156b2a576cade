"""Answering a request, in this process or from a server."""

import os
from argparse import Namespace
from collections.abc import Callable
from http import HTTPStatus

from doudizhu_client import ApiError, Client, ClientError
from doudizhu_engine import advice
from doudizhu_engine.text import Language, Text
from doudizhu_service.cli.failure import BAD_INPUT, UNAVAILABLE, CommandError
from doudizhu_service.cli.progress import Progress
from doudizhu_service.problems import Json, ProblemError

_KEY_VARIABLE = "DOUDIZHU_CLIENT_KEY"
_INPUT_FAULTS = (HTTPStatus.REQUEST_ENTITY_TOO_LARGE, HTTPStatus.UNPROCESSABLE_ENTITY)


def answer(
    route: str, body: Json, url: str | None, language: Language, prepare: Callable[[], None] | None
) -> Json:
    """The API's reply. Here, `prepare` runs after the input is checked and before a search."""
    if url is not None:
        return _ask_server(url, route, body, language)
    from doudizhu_service.routes.operations import OPERATIONS

    try:
        return OPERATIONS[route].run(body, language, prepare=prepare)
    except ProblemError as error:
        raise CommandError(_placed(error.detail(language), error.causes[0].pointer)) from None


def load_engine(progress: Progress) -> None:
    def compiling(step: str) -> None:
        progress.show(Text(f"{step} (slow only the first time)", "正在编译引擎（仅首次较慢）"))

    progress.show(Text("loading the engine", "正在加载引擎"))
    advice.warm_up(compiling)
    progress.show(Text("searching", "正在搜索"))


def _ask_server(url: str, route: str, body: Json, language: Language) -> Json:
    try:
        client = Client(url, language=language, api_key=os.environ.get(_KEY_VARIABLE))
    except ValueError as error:
        raise CommandError(f"{_KEY_VARIABLE}: {error}") from None
    try:
        with client:
            return client.request(f"/v1/{route}", body)
    except ApiError as error:
        if error.status == HTTPStatus.UNAUTHORIZED:
            text = Text(
                f"the server needs an API key: set {_KEY_VARIABLE} to a valid one",
                f"服务器需要 API 密钥：请把 {_KEY_VARIABLE} 设为有效的密钥",
            )
            raise CommandError(text.render(language), UNAVAILABLE) from None
        status = BAD_INPUT if error.status in _INPUT_FAULTS else UNAVAILABLE
        raise CommandError(_placed(error.detail, "".join(error.pointers[:1])), status) from None
    except ClientError as error:
        raise CommandError(str(error), UNAVAILABLE) from None


def _placed(detail: str, pointer: str) -> str:
    """Add where the fault is, unless the message begins with that."""
    return detail if detail.startswith(pointer[1:]) else f"{detail} ({pointer})"


def language_of(options: Namespace) -> Language:
    names = filter(None, [options.lang, *map(os.environ.get, ("LC_ALL", "LC_MESSAGES", "LANG"))])
    return "zh" if next(names, "").lower().startswith("zh") else "en"
