"""The embed code, on a page from another origin."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from benchmarks.harness import settle

STORAGE_WORKS = "() => { try { return !!sessionStorage; } catch { return false; } }"


@pytest.fixture
def course_page(tmp_path):
    """Serves the HTML it is given, and returns the port."""
    handler = partial(SimpleHTTPRequestHandler, directory=tmp_path)
    with ThreadingHTTPServer(("127.0.0.1", 0), handler) as host:
        Thread(target=host.serve_forever).start()

        def publish(html):
            head = '<meta name="viewport" content="width=device-width">'
            (tmp_path / "index.html").write_text(f"<!doctype html>{head}{html}")
            return host.server_port

        yield publish
        host.shutdown()


# Chromium's private contexts block another site's storage, but not another port's.
@pytest.mark.parametrize(("host", "storage"), [("course.localhost", False), ("127.0.0.1", True)])
def test_an_embed_draws_on_a_phone_with_or_without_storage(
    visitor, browser, course_page, host, storage
):
    code = visitor.open("frontiers?k=7").press("Share").page.locator("code").last.inner_text()
    with browser.new_context(viewport={"width": 390, "height": 844}) as context:
        page, faults = context.new_page(), []
        page.on("pageerror", lambda error: faults.append(str(error)))
        page.goto(f"http://{host}:{course_page(code)}/")
        frame = page.frames[1]
        assert frame.evaluate(STORAGE_WORKS) == storage
        expect(frame.locator("svg[data-fitted='200']")).to_have_count(4)
        settle(frame)
        # Nothing lies on top of the title's corners.
        assert frame.locator("h1").evaluate("""title => {
          const { left, right, top } = title.getBoundingClientRect();
          const uppermost = [left + 4, right - 4].map(x => document.elementFromPoint(x, top + 4));
          return uppermost.every(element => title.contains(element));
        }""")
        frame.locator("svg[data-panel]").first.click(position={"x": 20, "y": 20})
        expect(frame.locator("svg[data-fitted='201']")).to_have_count(4)
        assert faults == []
