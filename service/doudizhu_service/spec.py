"""The OpenAPI description, generated from the schemas and the table of routes."""

import inspect
from collections.abc import Callable
from http import HTTPStatus
from typing import Any

import orjson
from apispec import APISpec
from apispec.ext.marshmallow import MarshmallowPlugin
from apispec.ext.marshmallow.openapi import OpenAPIConverter
from marshmallow import Schema

from doudizhu_client import __version__, results
from doudizhu_service import compat, limits, problems
from doudizhu_service.problems import Json
from doudizhu_service.routes.operations import OPERATIONS, Operation
from doudizhu_service.schemas import cards, replies, requests, rules
from doudizhu_service.schemas.fields import Strict

TITLE = "Dou Dizhu advisor"

_DESCRIPTION = f"""\
Hand analysis and move advice for Dou Dizhu (斗地主). The service keeps nothing between requests: \
the same request gets the same answer, apart from timings and a search cut short by its clock.

- A body is JSON whatever its `Content-Type` says. `null` means absent. An unknown field is refused.
- Names of presets, calls and other choices are read in any letter case.
- Results are from the side of the seat on turn, unless they are lists by seat.
- Responses may gain fields, and every list of codes or other values in a response may grow.
- A body may have {limits.BODY_BYTES} bytes, chunked or not. No request nests deeper than its \
schema, which is five levels at most. Each field states its own bounds.
- Rule options cost nothing to vary: the server keeps no table or cache for them.
- API keys are needed only if the server is set up with some.
"""
_PARTS = (
    *(rules.Multipliers, rules.RuleOptions, cards.DeclaredPlay, cards.Turn),
    *(requests.RoomFactor, requests.Table, requests.Search),
)
_TAGS = {
    "advice": "Routes that search. They share a bounded number of slots.",
    "rules": "Routes that need only the rules. Only a very large hand's leads need a slot.",
    "douzero": "The protocol of DouZero's demo server.",
    "service": "Health, metrics and this description.",
}
_LANGUAGE = {
    "name": "Accept-Language",
    "description": "`zh` gives names, reasons and error details in Chinese. Codes never change.",
    "schema": {"type": "string", "examples": ["zh"]},
}
_RETRY_AFTER = {"description": "Seconds to wait.", "schema": {"type": "integer", "minimum": 1}}
_KEYS = {
    "bearer": {"type": "http", "scheme": "bearer"},
    "apiKey": {"type": "apiKey", "in": "header", "name": "X-API-Key"},
}


class _Converter(OpenAPIConverter):
    def field2property(self, field: Any) -> Json:
        return field.describe() if isinstance(field, Strict) else super().field2property(field)

    def schema2jsonschema(self, schema: Any) -> Json:
        described: Json = super().schema2jsonschema(schema)  # type: ignore[no-untyped-call]
        if about := vars(type(schema)).get("__doc__"):
            described["description"] = inspect.cleandoc(about)
        return described


class _Plugin(MarshmallowPlugin):
    Converter = _Converter


def build() -> Json:
    spec = APISpec(
        TITLE,
        __version__,
        "3.1.0",
        [_Plugin()],
        info={"description": _DESCRIPTION, "license": {"name": "MIT", "identifier": "MIT"}},
        servers=[{"url": "/"}],
        security=[{}, *({name: []} for name in _KEYS)],
        tags=[{"name": name, "description": about} for name, about in _TAGS.items()],
    )
    objects: Json = {}  # the schemas of the replies, by name
    _add_components(spec, objects)
    for operation in OPERATIONS.values():
        spec.path(
            operation.path, operations={operation.method.lower(): _describe(operation, objects)}
        )
    for route in compat.ROUTES:
        spec.path(route.path, operations={"post": _describe_compat(route, objects)})
    health = {"application/json": {"schema": replies.describe(results.Health, objects)}}
    text, html = ({kind: {"schema": {"type": "string"}}} for kind in ("text/plain", "text/html"))
    for path, name, about, content in (
        ("/healthz", "liveness", "Answers while the server is alive.", health),
        ("/readyz", "readiness", "Answers once the engine is compiled, and not before.", health),
        ("/metrics", "metrics", "Prometheus metrics, summed over the workers.", text),
        ("/openapi.json", "openapi", "This description.", {"application/json": {"schema": {}}}),
        ("/docs", "docs", "Swagger UI for this description.", html),
        ("/", "board", "The analysis board.", html),
    ):
        spec.path(path, operations={"get": _describe_service(name, about, content)})
    for name, schema in objects.items():
        spec.components.schema(name, schema)
    described: Json = orjson.loads(orjson.dumps(spec.to_dict()))
    return {"openapi": described["openapi"]} | described


def _add_components(spec: APISpec, objects: Json) -> None:
    spec.components.schema("Cards", cards.CARDS_SCHEMA)
    for part in _PARTS:
        spec.components.schema(part.__name__, schema=part)
    spec.components.parameter("Language", "header", _LANGUAGE)
    for name, scheme in _KEYS.items():
        spec.components.security_scheme(name, scheme)
    for status in {kind.status: None for kind in problems.KINDS.values()}:
        meanings = [kind.meaning for kind in problems.KINDS.values() if kind.status == status]
        response: Json = {
            "description": " ".join(meanings),
            "content": {
                problems.MEDIA_TYPE: {"schema": replies.describe(replies.Problem, objects)}
            },
        }
        if status == HTTPStatus.SERVICE_UNAVAILABLE:
            response["headers"] = {"Retry-After": _RETRY_AFTER}
        spec.components.response(f"Problem{status}", response, lazy=True)


def _common(name: str, handler: Callable[..., Json], tag: str) -> Json:
    summary, _, description = inspect.cleandoc(handler.__doc__ or "").partition("\n\n")
    return {
        "operationId": name,
        "summary": summary.rstrip("."),
        "description": description.replace("\n", " "),
        "tags": [tag],
        "parameters": ["Language"],
    }


def _answers(content: Json, *errors: int) -> Json:
    answers = {"200": {"description": "The answer.", "content": content}}
    return answers | {str(status): f"Problem{status}" for status in sorted((405, *errors))}


def _body(media_type: str, schema: Schema, example: Json | None, required: bool = True) -> Json:
    return {"required": required, "content": {media_type: {"schema": schema, "example": example}}}


def _describe(operation: Operation, objects: Json) -> Json:
    described = _common(
        operation.name, operation.handler, "advice" if operation.searches else "rules"
    )
    answer: Json = {"schema": replies.describe(operation.response, objects)}
    errors = [401]
    if operation.searches or operation.is_dear:
        errors.append(503)
    if not operation.searches:  # a search's answer depends on the model
        answer["example"] = operation.run(operation.example)
    if operation.request is not None:
        errors += [400, 413, 422]
        described["requestBody"] = _body(
            "application/json", operation.request, operation.example, operation.needs_body
        )
    return described | {"responses": _answers({"application/json": answer}, *errors)}


def _describe_compat(route: compat.Route, objects: Json) -> Json:
    answer = {"schema": replies.describe(route.reply, objects)}
    return _common(route.name, route.handler, "douzero") | {
        "requestBody": _body("application/x-www-form-urlencoded", route.form, route.example),
        "responses": _answers({"application/json": answer}, 401),
    }


def _describe_service(name: str, about: str, content: Json) -> Json:
    return {
        "operationId": name,
        "summary": name.capitalize(),
        "description": about,
        "tags": ["service"],
        "security": [],
        "responses": _answers(content),
    }


def as_yaml() -> str:
    """The text of `openapi.yaml`. PyYAML is needed only here, and only in development."""
    import yaml

    class Dumper(yaml.SafeDumper):
        def represent_str(self, data: str) -> yaml.ScalarNode:
            style = "|" if "\n" in data else None
            return self.represent_scalar("tag:yaml.org,2002:str", data, style)

    Dumper.add_representer(str, Dumper.represent_str)
    options: Json = {"sort_keys": False, "allow_unicode": True, "default_flow_style": None}
    return str(yaml.dump(build(), Dumper=Dumper, width=100, **options))


if __name__ == "__main__":
    print(as_yaml(), end="")
