from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import expect

from benchmarks.harness import chromium, launch, settle
from mlviz.catalog import LESSONS
from tests.browser.lectures import MOVE
from tests.browser.shared_server import shared_server

expect.set_options(timeout=30_000)
LAPTOP = {"viewport": {"width": 1366, "height": 768}}

UNWANTED_FEATURES = [
    # Each window would start two more renderers, for an address bar that nobody sees.
    "WebUIOmniboxPopup,WebUIOmniboxAimPopup,PreloadTopChromeWebUI,SpareRendererForSitePerProcess",
    # This list replaces Playwright's own.
    "AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,HttpsUpgrades,LensOverlay",
    "HttpsFirstBalancedModeAutoEnable,MediaRouter,PaintHolding,SuppressFullscreenFromUnfocusedView",
    "ThirdPartyStoragePartitioning,AvoidCorsURLLoaderRestartOnRedirect,OptimizationHints",
    "NetworkTimeServiceQuerying,AimEnabled,PreconnectToSearch",
]
# A test's page lives for seconds: isolating it, optimizing it and freeing its memory waste time.
THRIFTY = [
    "--disable-gpu",
    "--disable-site-isolation-trials",
    "--process-per-site",
    f"--disable-features={','.join(UNWANTED_FEATURES)}",
    "--disable-back-forward-cache",
    "--js-flags=--no-opt --no-maglev --no-flush-bytecode --no-memory-reducer"
    " --single-threaded-gc --min-semi-space-size=128 --initial-old-space-size=1500",
    # A request to any other host fails, and `Visitor` need hear only of those that do. The second
    # exception is a site that embeds the app.
    "--no-proxy-server",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1, EXCLUDE course.localhost",
]
# With no memory for pixels it lays out and hit-tests as ever, but paints nothing.
UNPAINTED = "--force-gpu-mem-available-mb=1"


class Visitor:
    """One person's browser. It fails the test on a script error or a request to another host."""

    def __init__(self, context, url):
        self.url, self.context = url, context
        self.page = self.context.new_page()
        self.faults = []
        # Whether an earlier test has used this tab, and whether only to turn to lessons.
        self.used = self.turning = False
        self.page.on("pageerror", lambda error: self.faults.append(str(error)))
        self.page.on("requestfailed", self._watch)

    def _watch(self, request):
        address = urlsplit(request.url)
        if address.scheme.startswith("http") and address.hostname != "127.0.0.1":
            self.faults.append(f"asked for {request.url}")

    def open(self, path):
        """Starts a new session. A test's first finds nothing stored in the browser."""
        if self.used:
            self.forget()
        self.used = self.turning = False
        self.page.goto(f"{self.url}/{path}")
        return self.settle()

    def turn_to(self, path):
        """Opens a lesson in the last lesson's session if it can: loading the app takes seconds."""
        if self.turning:
            self.page.evaluate(MOVE, f"{self.url}/{path}")
            expect(self.page.locator("h1")).to_have_text(LESSONS[urlsplit(path).path].title)
        else:
            self.open(path).turning = True
        return self.settle()

    def forget(self):
        """Leaves the app, and empties what the browser stored."""
        self.page.goto(f"{self.url}/_stcore/health")
        self.page.evaluate(
            "localStorage.clear(), sessionStorage.clear(), void indexedDB.deleteDatabase('mlviz')"
        )
        return self

    def settle(self):
        # A tab behind another gets one frame a second.
        if len(self.context.pages) > 1:
            self.page.bring_to_front()
        settle(self.page)
        return self

    def panel(self, id=None):
        return self.page.locator(f'svg[data-panel="{id}"]' if id else "svg[data-panel]").first

    def spot(self, across, down, id=None):
        """Pixels of a spot given as shares of a panel, from its top left."""
        box = self.panel(id).locator("> rect").bounding_box()
        return box["x"] + across * box["width"], box["y"] + down * box["height"]

    def click(self, across, down, id=None, **options):
        self.page.mouse.click(*self.spot(across, down, id), **options)
        return self.settle()

    def drag(self, start, end, id=None):
        self.page.mouse.move(*self.spot(*start, id))
        self.page.mouse.down()
        self.page.mouse.move(*self.spot(*end, id), steps=8)
        self.page.mouse.up()
        return self.settle()

    def press(self, name):
        self.page.get_by_role("button", name=name, exact=True).click()
        return self.settle()

    def upload(self, content, name="mine.csv"):
        file = {"name": name, "mimeType": "text/plain", "buffer": content}
        self.page.locator("input[type=file]").set_input_files(file)
        return self.settle()

    def reload(self):
        self.page.reload()
        return self.settle()

    def choose(self, label, option):
        menu = self.page.get_by_role("combobox", name=label)
        if menu.evaluate("menu => menu.matches('select')"):
            menu.select_option(label=option)
            return self.settle()
        menu.click()
        self.page.keyboard.press("Control+a")
        self.page.keyboard.type(option)
        self.page.get_by_role("option", name=option, exact=True).and_(
            self.page.locator(":not(option)")
        ).click()
        return self.settle()

    @property
    def fitted(self):
        return self.page.eval_on_selector_all(
            "svg[data-fitted]", "all => all.map(svg => Number(svg.dataset.fitted))"
        )

    @property
    def link(self):
        return dict(parse_qsl(urlsplit(self.page.url).query, keep_blank_values=True))

    @property
    def finding(self):
        return self.page.locator(".finding").inner_text()


@pytest.fixture(scope="session")
def server(tmp_path_factory, worker_id):
    folder = tmp_path_factory.getbasetemp()
    with shared_server(folder if worker_id == "master" else folder.parent) as running:
        yield running


@pytest.fixture(scope="session")
def browser():
    with chromium(*THRIFTY, UNPAINTED) as launched:
        yield launched


@pytest.fixture(scope="session")
def painting_browser(browser):
    return launch(browser.browser_type, *THRIFTY)


@pytest.fixture
def new_visitor(browser, request):
    visitors = []

    def arrive(url=None, painted=False, **options):
        """Only a `painted` page gives a screenshot."""
        chosen = request.getfixturevalue("painting_browser") if painted else browser
        context = chosen.new_context(**LAPTOP | options)
        visitors.append(Visitor(context, url or request.getfixturevalue("server").url))
        return visitors[-1]

    yield arrive
    for visitor in visitors:
        visitor.context.close()
    assert [fault for visitor in visitors for fault in visitor.faults] == []


@pytest.fixture(scope="session")
def regular(browser, server):
    """One tab for most tests: a new one takes twice as long to load the app."""
    return Visitor(browser.new_context(**LAPTOP), server.url)


@pytest.fixture
def visitor(regular):
    yield regular
    faults, regular.faults, regular.used = regular.faults, [], True
    regular.page.emulate_media(color_scheme="light")
    regular.page.set_viewport_size(LAPTOP["viewport"])
    assert faults == []
