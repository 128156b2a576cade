"""The Flask application."""

import re
import traceback
from collections.abc import Callable, Iterable
from functools import cache, partial
from importlib.metadata import version
from wsgiref.types import StartResponse, WSGIEnvironment

import orjson
from flask import Blueprint, Flask, Response, request
from flask.typing import ResponseReturnValue
from flask_cors import CORS
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException, MethodNotAllowed

from doudizhu_engine import Text
from doudizhu_engine.errors import quote
from doudizhu_engine.model.archive import model_id
from doudizhu_engine.text import Language
from doudizhu_service import board, compat, problems, spec
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.routes.operations import OPERATIONS, Operation
from doudizhu_service.schemas.parsing import parse_json
from doudizhu_service.serving import observing
from doudizhu_service.serving.admission import RETRY_SECONDS, Admission
from doudizhu_service.serving.bodies import read_body
from doudizhu_service.serving.headers import KeyCheck, language_of
from doudizhu_service.serving.metrics import Metrics
from doudizhu_service.settings import Settings

_PREFLIGHT_SECONDS = 3600
_JSON = "application/json"


class _App(Flask):
    quick: dict[tuple[str, str], Callable[[WSGIEnvironment], Json]]  # by method and path

    def wsgi_app(self, environ: WSGIEnvironment, start_response: StartResponse) -> Iterable[bytes]:
        """A request context costs as much as a rule route's own work, and only hooks need one."""
        path = environ.get("PATH_INFO", "")
        answer = self.quick.get((environ["REQUEST_METHOD"], path))
        if answer is None or self._has_hooks():
            return super().wsgi_app(environ, start_response)
        environ[observing.ROUTE] = path
        try:
            data = orjson.dumps(answer(environ))
        except Exception as error:
            with self.request_context(environ):
                refusal = self.make_response(self.handle_user_exception(error))
                return refusal(environ, start_response)
        start_response("200 OK", _headers(data, language_of(environ)))
        return [data]

    def _has_hooks(self) -> bool:
        kinds = self.before_request_funcs, self.after_request_funcs, self.teardown_request_funcs
        return any(hooks.get(None) for hooks in kinds)

    def preprocess_request(self) -> ResponseReturnValue | None:
        """Name the route for the metrics. A `before_request` hook would cost several times more."""
        if (rule := request.url_rule) is not None:
            request.environ[observing.ROUTE] = rule.rule
        return super().preprocess_request()


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI application. `server.serve` also compiles the kernels before it takes requests."""
    settings = settings or Settings()
    app = _App(__name__, static_folder=None)
    app.url_map.merge_slashes = False
    admission = Admission(settings.slots, settings.queue, settings.slots_per_worker)
    keys = KeyCheck(settings.api_keys) if settings.api_keys else None

    app.quick = {}
    for operation in OPERATIONS.values():
        answer = partial(_answer, operation, admission, keys)
        view = partial(_view, answer)
        app.add_url_rule(operation.path, operation.name, view, methods=[operation.method])
        if not operation.searches:
            app.quick[operation.method, operation.path] = answer
    app.register_blueprint(_compat_routes(admission, keys, not settings.cors_origins))
    _add_service_routes(app, lambda: metrics.exposition())
    app.register_blueprint(board.blueprint)
    _allow_origins(app, settings.cors_origins)
    metrics = Metrics((rule.rule for rule in app.url_map.iter_rules()), admission, settings.workers)
    app.register_error_handler(Exception, _refuse)
    app.wsgi_app = observing.Observer(app.wsgi_app, metrics, settings.access_log)  # type: ignore[method-assign]
    return app


def _view(answer: Callable[[WSGIEnvironment], Json]) -> Response:
    return _reply(answer(request.environ), language_of(request.environ))


def _answer(
    operation: Operation, admission: Admission, keys: KeyCheck | None, environ: WSGIEnvironment
) -> Json:
    if keys:
        keys.check(environ)
    raw = read_body(environ) if operation.request else b""
    body = parse_json(raw) if raw or (operation.request and operation.needs_body) else {}
    return operation.run(body, language_of(environ), admission)


def _compat_routes(admission: Admission, keys: KeyCheck | None, any_origin: bool) -> Blueprint:
    blueprint = Blueprint("compat", __name__)
    for route in compat.ROUTES:
        view = partial(_answer_compat, route, admission, keys)
        blueprint.add_url_rule(route.path, route.name, view, methods=["POST"])
    if any_origin:  # the front ends that speak this protocol are pages, and count on it
        CORS(blueprint, send_wildcard=True, max_age=_PREFLIGHT_SECONDS)
    return blueprint


def _answer_compat(route: compat.Route, admission: Admission, keys: KeyCheck | None) -> Response:
    if keys:
        keys.check(request.environ)
    language = language_of(request.environ)
    return _reply(route.run(request.environ, language, admission), language)


def _reply(body: Json, language: Language, status: int = 200, media_type: str = _JSON) -> Response:
    data = orjson.dumps(body)
    return Response(data, status, _headers(data, language, media_type))


def _headers(data: bytes, language: Language, media_type: str = _JSON) -> list[tuple[str, str]]:
    return [
        ("Content-Type", media_type),
        ("Content-Length", str(len(data))),
        ("Content-Language", language),
        ("Vary", "Accept-Language"),
    ]


def _add_service_routes(app: Flask, exposition: Callable[[], bytes]) -> None:
    health = {"status": "ok", "version": version(spec.DISTRIBUTION), "model": model_id()}
    described = cache(lambda: orjson.dumps(spec.build()))
    views: dict[str, Callable[[], Response | Json]] = {
        "/healthz": lambda: health,
        "/readyz": lambda: health,
        "/metrics": lambda: Response(exposition(), content_type=CONTENT_TYPE_PLAIN_0_0_4),
        "/openapi.json": lambda: Response(described(), content_type=_JSON),
    }
    for path, view in views.items():
        app.add_url_rule(path, path.strip("/").replace(".", "_"), view)
    config = {"app_name": spec.TITLE, "layout": "BaseLayout", "validatorUrl": None}
    app.register_blueprint(get_swaggerui_blueprint("/docs", "/openapi.json", config))
    app.add_url_rule("/docs", "swagger_ui.show")  # answer without the slash too, not by a redirect


def _allow_origins(app: Flask, origins: tuple[str, ...]) -> None:
    if origins:
        exact = [origin if origin == "*" else f"^{re.escape(origin)}$" for origin in origins]
        exposed = ["Retry-After", "X-Request-ID"]
        CORS(
            app,
            origins=exact,
            expose_headers=exposed,
            max_age=_PREFLIGHT_SECONDS,
            always_send=False,
        )


def _refuse(error: Exception) -> Response:
    problem = error if isinstance(error, ProblemError) else _as_problem(error)
    request.environ[observing.ERROR_CODE] = problem.code
    language = language_of(request.environ)
    response = _reply(problem.render(language), language, problem.status, problems.MEDIA_TYPE)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    elif problem.code == "busy":
        response.headers["Retry-After"] = str(RETRY_SECONDS)
    elif problem.code == "unauthorized":
        response.headers["WWW-Authenticate"] = "Bearer"
    return response


def _as_problem(error: Exception) -> ProblemError:
    path = quote(request.path)
    if isinstance(error, MethodNotAllowed):
        allowed = "POST" if "POST" in (error.valid_methods or ()) else "GET"
        text = Text(f"use {allowed} for {path}", f"{path} 只接受 {allowed} 请求")
        return ProblemError("method_not_allowed", text)
    if isinstance(error, HTTPException) and (error.code or 0) < 500:
        text = Text(f"there is nothing at {path}; see /docs", f"{path} 不存在，接口文档见 /docs")
        return ProblemError("not_found", text)
    request.environ[observing.TRACEBACK] = "".join(traceback.format_exception(error))
    return ProblemError("internal_error", Text("the service failed", "服务内部出错"))
