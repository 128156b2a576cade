import re
from pathlib import Path

import pytest
from openapi_spec_validator import validate

from doudizhu_service import spec
from tests.contract import breaches

SPEC = spec.build()
OPERATIONS = [
    (method.upper(), path, operation)
    for path, item in SPEC["paths"].items()
    for method, operation in item.items()
]


def test_the_committed_description_is_current():
    committed = (Path(__file__).parents[2] / "openapi.yaml").read_text(encoding="utf-8")
    assert committed == spec.as_yaml(), "run `make openapi`"


def test_it_is_valid_and_is_what_the_server_gives(client):
    validate(SPEC)
    assert client.get("/openapi.json").json == SPEC


@pytest.mark.parametrize(
    ("method", "path", "operation"), OPERATIONS, ids=[o[1] for o in OPERATIONS]
)
def test_each_operation_is_described_and_its_example_runs(client, method, path, operation):
    assert operation["operationId"]
    assert operation["description"]
    sent = {}
    for media_type, body in operation.get("requestBody", {}).get("content", {}).items():
        sent = {"json" if media_type == "application/json" else "data": body["example"]}
    response = client.open(path, method=method, **sent)
    assert response.status_code == 200
    assert not breaches(method, path, 200, response.mimetype, response.json or response.text)
    assert not path.startswith("/compat") or response.json["status"] == 0
    shown = operation["responses"]["200"]["content"][response.mimetype].get("example")
    assert shown in (None, response.json)


def schemas_in(node):
    if isinstance(node, dict):
        if "$ref" in node:
            node = SPEC["components"]["schemas"][node["$ref"].rpartition("/")[2]]
        yield node
        node = list(node.values())
    for child in node if isinstance(node, list) else ():
        yield from schemas_in(child)


def test_everything_in_a_request_has_a_bound():
    bound = {"integer": "maximum", "array": "maxItems", "string": "maxLength"}
    bodies = [
        operation["requestBody"] for _, _, operation in OPERATIONS if "requestBody" in operation
    ]
    for schema in schemas_in(bodies):
        kinds = schema.get("type", [])
        for kind in bound.keys() & ({kinds} if isinstance(kinds, str) else set(kinds)):
            assert "enum" in schema or bound[kind] in schema, schema


def test_a_number_that_can_pass_32_bits_says_so():
    schemas = SPEC["components"]["schemas"]
    wide = [one for one in schemas_in(schemas) if one.get("maximum", 0) >= 2**31]
    wide += [schemas["Score"]["properties"]["scores"]["items"]]
    assert len(wide) > 2
    assert all(one["format"] == "int64" for one in wide)


@pytest.mark.parametrize("name", ["legal", "predict"])
def test_a_form_on_the_docs_page_runs_as_it_is_filled_in(browser, server, name):
    with browser.new_page() as page:
        page.goto(f"{server.url}/docs")
        operation = page.locator(f"#operations-douzero-douzero_{name}")
        operation.locator(".opblock-summary-control").click()
        operation.get_by_role("button", name="Try it out").click()
        with page.expect_response(f"**/compat/douzero/{name}") as answered:
            operation.get_by_role("button", name="Execute").click()
        assert answered.value.json()["message"] == "success"


def test_the_docs_page_needs_nothing_from_elsewhere(client):
    page = client.get("/docs").text
    assets = re.findall(r'(?:src|href)="([^"]+)"', page)
    assert any("swagger-ui-bundle" in asset for asset in assets)
    assert all(client.get(asset, buffered=True).status_code == 200 for asset in assets)
    assert '"validatorUrl": null' in page
