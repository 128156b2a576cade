"""Holding responses to the OpenAPI description."""

from functools import cache

import jsonschema_rs

from doudizhu_service import spec


@cache
def _closed_spec():
    """The description with no room for extra fields, so that an undescribed one is noticed."""
    described = spec.build()
    for schema in described["components"]["schemas"].values():
        if "properties" in schema:
            schema["additionalProperties"] = False
    return described


@cache
def _validator(method, path, status, media_type):
    described = _closed_spec()
    response = described["paths"][path][method.lower()]["responses"].get(str(status))
    if response is not None and "$ref" in response:
        response = described["components"]["responses"][response["$ref"].rpartition("/")[2]]
    if response is None or media_type not in response["content"]:
        return None
    schema = response["content"][media_type]["schema"] | {"components": described["components"]}
    return jsonschema_rs.Draft202012Validator(schema)


def breaches(method, path, status, media_type, body):
    """Each way in which a response departs from the description."""
    validator = _validator(method, path, status, media_type)
    if validator is None:
        return [f"{status} as {media_type} is not described"]
    return [f"{error.instance_path}: {error.message}" for error in validator.iter_errors(body)]
