import json
import shutil

import pytest
from playwright.sync_api import sync_playwright

from benchmarks.http_load import servers
from doudizhu_engine import advice
from doudizhu_service.app import create_app
from doudizhu_service.settings import Settings
from tests.contract import breaches

BROWSERS = ("chromium", "chromium-browser", "google-chrome")


@pytest.fixture(scope="session")
def compiled():
    """Compile the kernels, so that compiling counts against no test's `time_ms`."""
    advice.warm_up()


@pytest.fixture(scope="session")
def server(compiled):
    """A real `doudizhu serve` with two workers."""
    with servers.service(workers=2) as running:
        yield running


@pytest.fixture(scope="session")
def client(compiled):
    return create_app(Settings(access_log=False)).test_client()


@pytest.fixture(scope="session")
def api(client):
    """POST in process. Checks the status, holds the reply to the spec, and returns its JSON."""

    def post(path, body, status=200, headers=None):
        data = body if isinstance(body, bytes) else json.dumps(body)
        response = client.post(path, data=data, headers=headers)
        assert status in (None, response.status_code), (body, response.text)
        faults = breaches("POST", path, response.status_code, response.mimetype, response.json)
        assert not faults, (path, body)
        return response.json

    return post


@pytest.fixture(scope="session")
def browser():
    found = next(filter(None, map(shutil.which, BROWSERS)), None)
    if found is None:
        pytest.skip("the board's tests need chromium on PATH")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=found)
