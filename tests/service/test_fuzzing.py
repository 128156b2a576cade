from itertools import islice
from random import Random

import schemathesis
from hypothesis import HealthCheck, Phase, settings
from schemathesis import checks

from doudizhu_service import spec
from tests.traffic import damage, real_requests

SCHEMA = schemathesis.openapi.from_dict(spec.build()).include(method="POST")


def test_real_requests_are_answered_and_damaged_ones_never_crash(api):
    random, refused = Random(1), 0
    for request in islice(real_requests(random), 250):
        api(*request)
        for _ in range(4):
            refused += api(*damage(random, request), status=None).get("status") == 422
    assert 400 < refused < 1000


@SCHEMA.parametrize()
@settings(
    max_examples=10,
    derandomize=True,
    database=None,
    deadline=None,
    phases=[Phase.generate],
    suppress_health_check=list(HealthCheck),
)
def test_requests_generated_from_the_spec(server, case):
    case.call_and_validate(
        base_url=server.url,
        checks=[
            checks.not_a_server_error,
            checks.status_code_conformance,
            checks.content_type_conformance,
            checks.response_schema_conformance,
        ],
    )
