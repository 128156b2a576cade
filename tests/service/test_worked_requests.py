"""Requests with model-labelled answers.

`expect` maps dotted paths to values; `*` maps over a list.
"""

import json
from pathlib import Path

import pytest

CASES = [
    case
    for file in sorted(Path(__file__).with_name("cases").glob("*.json"))
    for case in json.loads(file.read_text(encoding="utf-8"))
]


def pick(value, path):
    if not path:
        return value
    step, *rest = path
    if step == "*":
        return [pick(item, rest) for item in value]
    return pick(value[int(step) if isinstance(value, list) else step], rest)


@pytest.mark.parametrize("case", CASES, ids=lambda case: case["name"])
def test_request(api, case):
    reply, expected = (
        api(case["route"], case["request"], case.get("status", 200)),
        case.get("expect", {}),
    )
    assert {path: pick(reply, path.split(".")) for path in expected} == expected
