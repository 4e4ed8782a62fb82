"""The example lecture's three activities, with a lecturer and two phones."""

import csv
import io

import zxingcpp
from PIL import Image
from playwright.sync_api import expect

from tests.browser.lectures import key

PHONE = {"viewport": {"width": 390, "height": 844}, "has_touch": True}


class Phone:
    def __init__(self, visitor, address):
        self.page, self.heard, self.bytes = visitor.page, [], 0
        self.page.on("websocket", lambda socket: socket.on("framereceived", self._hear))
        self.page.on("response", self._count)
        self.page.goto(address)
        self.status = self.page.get_by_role("status")

    def _hear(self, frame):
        self.heard.append(frame)

    def _count(self, response):
        self.bytes += len(response.body()) if response.ok and response.url[:4] == "http" else 0

    def tap(self, name):
        self.page.get_by_role("button", name=name).tap()

    def put(self, label, across, down):
        self.page.get_by_role("button", name=label, exact=True).tap()
        # Found and measured at once: a phone that reconnects draws its plane anew.
        box = self.page.evaluate("document.querySelector('.plane rect').getBoundingClientRect()")
        self.page.touchscreen.tap(box["x"] + across * box["width"], box["y"] + down * box["height"])


def examples(lecturer, count):
    expect(lecturer.page.locator(".activity")).to_contain_text(f" {count} example")
    lecturer.page.wait_for_function(
        "n => document.querySelector('.stage').stage.canvas.editor.points.length === n", arg=count
    )
    return lecturer.settle().page.evaluate(
        "document.querySelector('.stage').stage.canvas.editor.points"
        ".map(({x, y, c}) => [Math.round(x / 819.1), Math.round(y / 819.1), c])"
    )


def take_part(new_visitor, url, upset=lambda code: None):
    """`upset(code)` is called during the drawing, and again while a vote is under way."""
    lecturer = new_visitor(url, painted=True)
    # A rehearsal, of which the room must see nothing.
    lecturer.open("lecture?id=neighbors&step=11").page.get_by_text("All of them").click()
    page = key(lecturer, "PageUp", "PageUp", "PageUp", "r").press("Open a room").page
    qr = Image.open(io.BytesIO(page.get_by_alt_text("QR code").screenshot()))
    address, code = zxingcpp.read_barcode(qr).text, page.locator(".letters").inner_text()
    assert address == f"{url}/join/{code}"
    expect(page.locator(".door .count")).to_have_text("0 phones")
    ann, bo = (Phone(new_visitor(url, **PHONE), way) for way in (address, f"{url}/join/nosuch"))
    expect(bo.page.locator("body")).to_contain_text("There is no room with")
    bo.page.goto(f"{url}/join")
    bo.page.get_by_label("Code").fill(f" {code[:3]}-{code[3:]}".lower())
    bo.tap("Join")
    expect(page.locator(".door .count")).to_have_text("2 phones")
    link = ann.page.get_by_role("link", name="Open this view").get_attribute("href")
    view = ann.page.request.get(url.split("/ml")[0] + link, max_redirects=0).headers["location"]
    assert view.endswith("/voronoi?tour=6")
    assert 5000 < ann.bytes < 60_000

    key(lecturer, "PageDown", "PageDown")
    ann.put("A", 0.2, 0.3)
    expect(ann.status).to_contain_text("on the projector")
    bo.put("B", 0.5, 0.5)
    assert examples(lecturer, 2) == [[2, 7, 0], [5, 5, 1]]
    # The lecturer's own Undo takes back only their own.
    lecturer.click(0.1, 0.9)
    upset(code)
    bo.put("B", 0.8, 0.6)
    expect(bo.status).to_contain_text("on the projector")
    page.wait_for_function(
        "document.querySelector('.stage').stage.canvas.editor.points.at(-1).x > 6000"
    )
    lecturer.press("Undo")
    assert (examples(lecturer, 2), lecturer.fitted) == ([[2, 7, 0], [8, 4, 1]], [2] * 4)
    assert examples(lecturer.press("Undo the last"), 1) == [[2, 7, 0]]
    expect(bo.status).to_contain_text("took your example back")
    bo.put("B", 0.5, 0.5)
    assert len(examples(lecturer, 2)) == 2
    lecturer.choose("Data", "XOR")
    expect(bo.status).to_contain_text("Choose a class")
    lecturer.choose("Data", "Clusters")
    expect(page.locator("svg[data-fitted='202']")).to_have_count(4)
    lecturer.press("Clear")
    expect(ann.status).to_contain_text("took your example back")
    lecturer.press("Close it")
    expect(ann.status).to_have_text("The plane is closed.")

    key(lecturer, "PageDown")
    count, bars = page.locator(".asked .count"), page.locator(".asked output")
    ann.tap("Most")
    ann.tap("About half")
    expect(count).to_have_text("1 answer")
    ann.page.reload()
    ann.tap("All of them")
    upset(code)
    bo.tap("Most")
    expect(count).to_have_text("2 answers")
    expect(lecturer.reload().page.locator(".asked output")).to_have_text(["", "", ""])
    expect(page.get_by_role("button", name=f"Room {code} · 2 phones")).to_be_visible()
    key(lecturer, "PageDown")
    expect(bars).to_have_text(["0", "1", "1"])
    expect(page.locator(".asked :is(.right, [aria-pressed=true])")).to_have_count(0)
    assert not any("answer" in frame for frame in ann.heard + bo.heard)
    key(lecturer, "PageDown")
    expect(ann.status).to_have_text("✓ Right.")
    expect(bo.status).to_have_text("✗ The answer is “All of them”.")
    expect(bo.page.get_by_role("button", name="All of them")).to_be_disabled()

    expect(lecturer.press("Reset").page.locator(".asked .count")).to_have_text("0 answers")
    expect(bo.status).to_have_text("Choose one.")

    key(lecturer, *["PageDown"] * 4)
    expect(page.locator(".finding")).to_contain_text("No dart has been thrown yet.")
    ann.tap("Throw my dart")
    expect(ann.status).to_contain_text("You are dart 1.")
    own = ann.status.inner_text().partition("Your fit is ")[2]
    expect(page.locator(".finding")).to_have_text(f"Dart 1's fit is {own}")
    bo.tap("Throw my dart")
    expect(bo.status).to_contain_text("You are dart 2.")
    assert own not in bo.status.inner_text()
    expect(key(lecturer, "p", ",").page.locator(".finding")).to_contain_text("2 training sets")

    key(lecturer, "PageDown")
    bo.tap("It hardly changes")
    expect(count).to_have_text("1 answer")
    key(lecturer, "PageDown", "PageDown")
    expect(count).to_have_text("1 answer. The experiment says “It hardly changes”.")
    expect(bo.status).to_have_text("✓ Right.")
    with page.expect_download() as download:
        key(lecturer, "r").press("Download the tallies")
    rows = csv.DictReader(download.value.path().read_text("utf-8-sig").splitlines())
    assert [(row["step"], row["option"], row["right"]) for row in rows if row["votes"] == "1"] == [
        ("11", "Most", "no"),
        ("11", "All of them", "yes"),
        ("14", "It hardly changes", "yes"),
    ]
    lecturer.press("Close the room")
    expect(ann.status).to_contain_text("This room has closed.")
