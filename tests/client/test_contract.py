"""The client's methods and types say what openapi.yaml says."""

import inspect
import subprocess
import sys
from dataclasses import is_dataclass
from typing import Literal, get_args, get_origin, get_type_hints

import pytest
import yaml

from doudizhu_client import Client, Multipliers, RoomFactor, RuleOptions, Search, Table
from tests.docs.pages import ROOT

SPEC = yaml.safe_load((ROOT / "openapi.yaml").read_text(encoding="utf-8"))
SCHEMAS = SPEC["components"]["schemas"]
OPERATIONS = {
    operation["operationId"]: operation
    for path, methods in SPEC["paths"].items()
    for operation in methods.values()
    if path.startswith("/v1/") or path in ("/healthz", "/readyz")
}

each_operation = pytest.mark.parametrize("name", OPERATIONS)


def resolve(schema):
    return SCHEMAS[schema["$ref"].rpartition("/")[2]] if "$ref" in schema else schema


def schema_of(message):
    return resolve(message["content"]["application/json"]["schema"])


def by_type(schema):
    """The alternatives of a schema, by JSON type."""
    schema = resolve(schema)
    if parts := schema.get("anyOf") or schema.get("allOf"):
        return {kind: one for part in parts for kind, one in by_type(part).items()}
    kinds = schema.get("type", [])
    return dict.fromkeys([kinds] if isinstance(kinds, str) else kinds, schema)


def assert_same_choices(hint, schema, place):
    for one in (hint, *get_args(hint)):
        if get_origin(one) is Literal:
            assert set(get_args(one)) == set(by_type(schema)["string"]["enum"]) - {None}, place


@each_operation
def test_a_method_takes_the_requests_fields(name):
    method, body = getattr(Client, name), OPERATIONS[name].get("requestBody")
    schema = schema_of(body) if body else {"properties": {}}
    _, *parameters = inspect.signature(method).parameters.values()
    assert {one.name for one in parameters} == schema["properties"].keys()
    required = {one.name for one in parameters if one.default is one.empty}
    assert required == set(schema.get("required", ()))
    for one in parameters:
        assert_same_choices(one.annotation, schema["properties"][one.name], one.name)


@each_operation
def test_a_method_returns_the_routes_reply(name):
    returned = get_type_hints(getattr(Client, name))["return"]
    assert SCHEMAS[returned.__name__] is schema_of(OPERATIONS[name]["responses"]["200"])


@pytest.mark.parametrize("part", [Multipliers, RoomFactor, RuleOptions, Search, Table])
def test_a_part_has_the_schemas_fields(part):
    hints, published = get_type_hints(part), SCHEMAS[part.__name__]["properties"]
    assert hints.keys() == published.keys()
    for name, hint in hints.items():
        assert_same_choices(hint, published[name], name)


@each_operation
def test_the_specs_example_decodes_without_loss(name, server):
    body = OPERATIONS[name].get("requestBody")
    example = body["content"]["application/json"]["example"] if body else {}
    if body and "search" in schema_of(body)["properties"]:
        example = example | {"search": {"level": "instant"}}
    replies = []
    with Client(server.url) as client:
        client.session.hooks["response"].append(lambda reply, **_: replies.append(reply.json()))
        assert_holds(getattr(client, name)(**example), *replies)


def assert_holds(decoded, sent):
    if is_dataclass(decoded):
        for key, value in sent.items():
            assert_holds(getattr(decoded, "pass_" if key == "pass" else key), value)
    elif isinstance(sent, list):
        for pair in zip(decoded, sent, strict=True):
            assert_holds(*pair)
    else:
        assert decoded == sent


def test_importing_loads_neither_the_engine_nor_the_server():
    code = "import sys, doudizhu_client; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", code], text=True).split()
    assert not {"numba", "numpy", "flask", "doudizhu_engine", "doudizhu_service"} & set(loaded)
