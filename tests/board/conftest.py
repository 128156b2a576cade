from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 15_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
NO_PAUSES = "{ const later = setTimeout; window.setTimeout = (action) => later(action); }"


class Board:
    """The page, driven as a user would."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.status = page.locator(".status")

    def open(self, **fields):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/#{urlencode({'level': 'instant', **fields})}")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("main:not([aria-busy])")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, name):
        self.button(name).last.click()
        return self.settle()

    def panel(self, title):
        return self.page.get_by_role("region", name=title)

    def ranks(self, selector=".hand .card"):
        read = "cards => cards.map((card) => card.dataset.rank).join('')"
        return self.page.locator(selector).evaluate_all(read)

    def picked(self):
        return self.ranks(".hand [aria-pressed=true]")

    def fields(self):
        return dict(parse_qsl(urlsplit(self.page.evaluate("location.href")).fragment))


@pytest.fixture
def new_board(browser, server):
    """Opens boards. A script error, a policy breach or a request elsewhere fails the test."""
    contexts, faults = [], []
    expect.set_options(timeout=PATIENCE_MS)

    def on_console(message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            faults.append(message.text)

    def on_request(request):
        if not request.url.startswith(f"{server.url}/"):
            faults.append(request.url)

    def new_board(**options):
        contexts.append(browser.new_context(**{"locale": "en-GB", **DESKTOP, **options}))
        page = contexts[-1].new_page()
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(NO_PAUSES)
        page.on("pageerror", lambda error: faults.append(error))
        page.on("console", on_console)
        page.on("request", on_request)
        return Board(page, server.url)

    yield new_board
    for context in contexts:
        context.close()
    assert not faults


@pytest.fixture
def board(new_board):
    return new_board()
