"""The Flask application."""

import re
import traceback
from collections.abc import Callable
from functools import cache, partial

import orjson
from flask import Blueprint, Flask, Response, g, request
from flask_cors import CORS
from flask_swagger_ui import get_swaggerui_blueprint
from prometheus_client import CONTENT_TYPE_PLAIN_0_0_4
from werkzeug.exceptions import HTTPException, MethodNotAllowed, NotFound
from werkzeug.http import HTTP_STATUS_CODES

from doudizhu_client import __version__
from doudizhu_engine import Text
from doudizhu_engine.errors import quote
from doudizhu_engine.model.archive import model_id
from doudizhu_service import board, compat, limits, problems, spec
from doudizhu_service.problems import Json, ProblemError
from doudizhu_service.routes.operations import OPERATIONS, Operation
from doudizhu_service.schemas.parsing import parse_json
from doudizhu_service.serving.admission import Admission
from doudizhu_service.serving.incoming import check_key, language, read_body
from doudizhu_service.serving.metrics import Metrics
from doudizhu_service.serving.observing import observe
from doudizhu_service.serving.slots import RETRY_SECONDS, Slots
from doudizhu_service.settings import Settings

_PREFLIGHT_SECONDS = 3600
_JSON = "application/json"


def create_app(settings: Settings | None = None) -> Flask:
    """The WSGI application. `server.serve` also compiles the kernels before it takes requests."""
    settings = settings or Settings()
    app = Flask(__name__, static_folder=None)
    app.url_map.merge_slashes, app.config["MAX_CONTENT_LENGTH"] = False, limits.BODY_BYTES
    slots = Slots(settings.slots, settings.queue, settings.slots_per_worker)

    def view(answer: Callable[[Admission], Json]) -> Response:
        if settings.api_keys:
            check_key(settings.api_keys)
        with Admission(slots) as admission:
            return _reply(answer(admission))

    for one in OPERATIONS.values():
        answer = partial(view, partial(_answer, one))
        app.add_url_rule(one.path, one.name, answer, methods=[one.method])
    douzero = Blueprint("compat", __name__)
    for route in compat.ROUTES:
        answer = partial(view, route.run)
        douzero.add_url_rule(route.path, route.name, answer, methods=["POST"])
    if not settings.cors_origins:  # its front ends are pages, and count on any origin being allowed
        CORS(douzero, send_wildcard=True, max_age=_PREFLIGHT_SECONDS)
    app.register_blueprint(douzero)
    _add_service_routes(app, lambda: metrics.exposition())
    app.register_blueprint(board.blueprint)
    _allow_origins(app, settings.cors_origins)
    metrics = Metrics((rule.rule for rule in app.url_map.iter_rules()), slots, settings.workers)
    observe(app, metrics, settings.access_log)
    app.register_error_handler(Exception, _refuse)
    return app


def _answer(operation: Operation, admission: Admission) -> Json:
    raw = read_body() if operation.request else b""
    body = parse_json(raw) if raw or (operation.request and operation.needs_body) else {}
    return operation.run(body, language(), admission)


def _reply(body: Json, status: int = 200, media_type: str = _JSON) -> Response:
    headers = {"Content-Language": language(), "Vary": "Accept-Language"}
    return Response(orjson.dumps(body), status, headers, content_type=media_type)


def _add_service_routes(app: Flask, exposition: Callable[[], bytes]) -> None:
    health = {"status": "ok", "version": __version__, "model": model_id()}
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
    g.failure["code"] = problem.code
    title = HTTP_STATUS_CODES[problem.status]  # the standard library's vary by version
    body = problem.render(title, language())
    response = _reply(body, problem.status, problems.MEDIA_TYPE)
    if isinstance(error, MethodNotAllowed):
        response.headers["Allow"] = ", ".join(sorted(error.valid_methods or ()))
    elif isinstance(error, HTTPException):  # such as Content-Range
        response.headers.extend(one for one in error.get_headers() if one[0] != "Content-Type")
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
    if isinstance(error, NotFound):
        text = Text(f"there is nothing at {path}; see /docs", f"{path} 不存在，接口文档见 /docs")
        return ProblemError("not_found", text)
    if isinstance(error, HTTPException) and error.code and error.code < 500:
        en, zh = f"a header cannot be honoured: {error.name}", f"无法满足请求头的要求：{error.name}"
        problem = ProblemError("bad_request", Text(en, zh))
        problem.status = error.code
        return problem
    trace = "".join(traceback.format_exception(error))
    g.failure["traceback"] = trace.encode(errors="replace").decode()
    return ProblemError("internal_error", Text("the service failed", "服务内部出错"))
