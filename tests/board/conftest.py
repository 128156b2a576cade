import re
from contextlib import ExitStack, contextmanager
from urllib.parse import parse_qsl, urlencode, urlsplit

import pytest
from playwright.sync_api import expect

PATIENCE_MS = 15_000
DESKTOP = {"viewport": {"width": 1280, "height": 800}}
PHONE = {"viewport": {"width": 375, "height": 667}, "is_mobile": True, "has_touch": True}
# Neither the advisor nor a robot below full skill makes a search.
USUAL = {"v": 3, "level": "instant", "skill": 9}
NO_PAUSES = "{ const later = setTimeout; window.setTimeout = (action) => later(action); }"

# Loading the page is most of what a test costs, so an open one is given the next link.
FOLLOW_LINK = """(fragment) => {
    sessionStorage.clear();
    for (const part of document.querySelectorAll("#form, #table, #log, #below, #side"))
        part.replaceChildren();
    scrollTo(0, 0);
    history.pushState(null, "", fragment);
    dispatchEvent(new PopStateEvent("popstate"));
}"""


class Board:
    """The page, driven as a user would."""

    def __init__(self, page, url):
        self.page, self.url = page, url
        self.status = page.locator(".status")
        self.alert = page.locator(".alert, .banner [role=alert]")
        self._requests, self._faults = [], []
        page.set_default_timeout(PATIENCE_MS)
        page.add_init_script(NO_PAUSES)
        page.on("request", lambda request: self._requests.append(request))
        page.on("pageerror", lambda error: self._faults.append(error))
        page.on("console", lambda message: self._on_console(message))

    def _on_console(self, message):
        if message.type == "error" and not message.text.startswith("Failed to load resource"):
            self._faults.append(message.text)

    def finish(self):
        """A script error, a policy breach or a request elsewhere fails the test."""
        self.page.unroute_all(behavior="ignoreErrors")
        elsewhere = [one.url for one in self._requests if not one.url.startswith(f"{self.url}/")]
        faults, self._requests, self._faults = self._faults + elsewhere, [], []
        assert not faults

    def open(self, **fields):
        return self.open_link(f"#{urlencode(USUAL | fields)}")

    def open_link(self, fragment):
        if self.page.url == "about:blank":
            self.page.goto(f"{self.url}/{fragment}")
        else:
            self.page.evaluate(FOLLOW_LINK, fragment)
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


@contextmanager
def opened(browser, server, **options):
    expect.set_options(timeout=PATIENCE_MS)
    usual = {"locale": "en-GB", "reduced_motion": "reduce", **DESKTOP}
    with browser.new_context(**usual | options) as context:
        board = Board(context.new_page(), server.url)
        yield board
        board.finish()


@pytest.fixture
def new_board(browser, server):
    """Opens boards that have asked the API nothing yet, in browsers of their own."""
    with ExitStack() as boards:
        yield lambda **options: boards.enter_context(opened(browser, server, **options))


@pytest.fixture(scope="session")
def shared_boards(browser, server):
    with opened(browser, server) as desktop, opened(browser, server, **PHONE) as phone:
        yield desktop, phone


@pytest.fixture
def board(shared_boards):
    yield shared_boards[0]
    shared_boards[0].finish()


@pytest.fixture
def phone(shared_boards):
    yield shared_boards[1]
    shared_boards[1].finish()
