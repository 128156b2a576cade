import re
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 15_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
# Neither the advisor nor a robot below full skill makes a search.
USUAL = {"v": 3, "level": "instant", "skill": 9}
NO_PAUSES = "{ const later = setTimeout; window.setTimeout = (action) => later(action); }"


class Board:
    """The page, driven as a user would."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.status = page.locator(".status")
        self._requests = []
        page.on("request", lambda request: self._requests.append(request))
        self.alert = page.locator(".alert")

    def open(self, **fields):
        self.page.goto("about:blank")
        self.page.goto(f"{self.url}/#{urlencode({**USUAL, **fields})}")
        return self.settle()

    def settle(self):
        self.page.wait_for_selector("main:not([aria-busy])")
        return self

    def button(self, name):
        return self.page.get_by_role("button", name=name, exact=True)

    def press(self, *names):
        for name in names:
            self.button(name).last.click()
            self.settle()
        return self

    def answer(self, name):
        """Press a dialog's button."""
        self.page.get_by_role("dialog").get_by_role("button", name=name, exact=True).click()
        expect(self.page.locator("dialog")).to_have_count(0)
        return self.settle()

    def submit(self, **texts):
        for name, text in texts.items():
            self.field(name).fill(text)
        self.field(name).press("Enter")
        self.settle().page.locator("h1").click()
        return self.settle()

    def pick(self, ranks):
        """Tap cards in the hand, or ranks on the keypad."""
        for rank in ranks:
            free = f":is(.hand [aria-pressed=false], .keypad button)[data-rank='{rank}']"
            self.page.locator(free).first.click(position={"x": 10, "y": 20})
        return self

    def enter(self, *turns):
        """Enter turns as they happen, with "" for a pass."""
        for ranks in turns:
            key = "Enter" if ranks else "p"
            self.pick(ranks).moved_by(lambda key=key: self.keys(key))
        return self

    def field(self, name):
        return self.page.locator(f"form [name={name}]")

    def choose_preset(self, name):
        self.page.locator("header select").select_option(name)
        return self

    def keys(self, *keys):
        for key in keys:
            self.page.keyboard.press(key)
        return self

    def moved_by(self, action):
        """Wait for `action` to change the URL, and for the page that follows."""
        before = self.page.evaluate("location.href")
        action()
        expect(self.page).not_to_have_url(before)
        return self.settle()

    def take_a_turn(self):
        """Play the first hint, or pass if there is none."""
        keys = ("p",) if self.button("Can't beat").count() else ("h", "Enter")
        return self.moved_by(lambda: self.keys(*keys))

    def turns(self, field="turns"):
        """The ranks of each turn in a field of the link, with "" for a pass."""
        text = self.fields().get(field, "").replace("10", "T")
        return [re.sub("[^2-9A-Z]", "", turn) for turn in text.split("/") if turn]

    def unseen(self):
        counts = self.page.locator(".counter dd").all_inner_texts()
        return dict(zip(self.ranks(".counter div"), map(int, counts), strict=True))

    def marked(self):
        return self.page.locator("[aria-invalid]").evaluate_all("all => all.map((one) => one.name)")

    def sent(self, route):
        """The body of each request to a route so far."""
        return [one.post_data_json for one in self._requests if one.url.endswith(f"/v1/{route}")]

    def last_reply(self, route):
        *_, request = (one for one in self._requests if one.url.endswith(f"/v1/{route}"))
        return request.response().json()

    def rewrite(self, route, change):
        """Have `change` edit each reply of a route."""

        def answer(request):
            reply = request.fetch().json()
            change(reply)
            request.fulfill(json=reply)

        self.page.route(f"**/v1/{route}", answer)
        return self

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


@pytest.fixture
def phone(new_board):
    return new_board(**PHONE)
