"""The browser keeps its visitor's table, whatever becomes of the page or the server."""

import json
import os
from pathlib import Path

import pytest
from playwright.sync_api import expect

from benchmarks.harness import class_site, serving
from mlviz import read_table
from tests.data.reader.writers import xlsx, zipped
from tests.paths import SAMPLES

QUICK = "your-data?learners=naive-bayes"
STORED = """async () => {
  const opening = indexedDB.open("mlviz");
  await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
  const count = opening.result.transaction("files").objectStore("files").count();
  await new Promise((onsuccess) => Object.assign(count, { onsuccess }));
  opening.result.close();
  const records = Object.keys(localStorage).filter((key) => key.startsWith("mlviz table"));
  return [count.result, records.length];
}"""


def orchard(rows=40, kinds=("quince", "medlar")):
    lines = (
        f"{i % 2 * 5 + i % 3}.5,{i % 7}.25,{i % 4},{i % 5}.5,{kinds[i % 2]}" for i in range(rows)
    )
    return "\n".join(["girth,height,grade,shade,fruit", *lines]).encode()


def type_of(visitor, column):
    row = visitor.page.get_by_role("region", name="5 columns").get_by_role("row", name=column)
    return row.get_by_role("cell").nth(1)


def setup(visitor):
    return visitor.page.locator(".setup")


def test_a_table_and_its_fix_outlast_a_reload_until_they_are_forgotten(new_visitor):
    visitor, other = new_visitor(), new_visitor()
    visitor.open(QUICK).upload(orchard()).choose("Feature", "grade").choose("Type", "Nominal")
    finding = visitor.finding
    expect(type_of(visitor.reload(), "grade")).to_have_text("nominal")
    assert (visitor.finding, visitor.link["data"]) == (finding, "own")
    assert visitor.page.evaluate(STORED) == [1, 1]

    other.open(visitor.page.url.removeprefix(f"{visitor.url}/"))
    expect(other.page.locator(".complaint")).to_contain_text("does not travel in a link")
    assert "quince" not in other.page.content()

    # A link to a view of the table opens as it was, in a new session.
    assert visitor.open("frontiers?data=own&y=3&k=3").fitted == [28] * 4
    assert visitor.link == {"data": "own", "y": "3", "k": "3"}
    visitor.open("voronoi").choose("Data", "Your table")
    expect(visitor.page.get_by_role("button", name="quince")).to_be_visible()

    second_tab = visitor.context.new_page()
    second_tab.goto(f"{visitor.url}/{QUICK}&data=own")
    expect(second_tab.locator(".setup")).to_contain_text("mine.csv")
    visitor.open(f"{QUICK}&data=own").press("Forget my table")
    for page in (visitor.page, second_tab):
        expect(page.locator(".setup")).to_contain_text("enguins")
    assert visitor.page.evaluate(STORED) == [0, 0]
    assert "quince" not in visitor.open(f"{QUICK}&data=own").page.content()


def test_each_tab_keeps_its_own_table_even_a_duplicated_one(new_visitor):
    visitor = new_visitor().open(QUICK).upload(orchard(), "first.csv")
    first = visitor.page
    with first.expect_popup() as opened:
        first.evaluate("void window.open(location.href)")
    visitor.page = opened.value
    visitor.settle().upload(orchard(60), "second.csv")
    first.reload()
    expect(first.locator(".setup")).to_contain_text("first.csv")
    visitor.press("Forget my table")
    visitor.page = first
    first.wait_for_function("Object.keys(localStorage).some(key => key.startsWith('mlviz table'))")
    assert first.evaluate(STORED) == [1, 1]
    expect(setup(visitor.reload())).to_contain_text("first.csv")


def test_a_reload_in_the_middle_of_an_upload_loses_nothing(new_visitor):
    visitor, cut = new_visitor(), []

    def relay(page_side):
        server_side = page_side.connect_to_server()
        page_side.on_message(
            lambda m: cut.append(m) if "second.csv" in str(m) and not cut else server_side.send(m)
        )

    visitor.page.route_web_socket("**/table-socket*", relay)
    visitor.open(QUICK).upload(orchard())
    file = {"name": "second.csv", "mimeType": "text/csv", "buffer": orchard(60)}
    visitor.page.locator("input[type=file]").set_input_files(file)
    for _ in range(600):
        visitor.page.wait_for_timeout(0 if cut else 50)
    expect(setup(visitor.reload())).to_contain_text("second.csv: 60 rows")


def test_a_typed_table_and_a_later_unreadable_file_both_outlast_a_reload(visitor):
    page = visitor.open(QUICK).press("Paste or type one").page
    page.get_by_label("One example a line").fill("sky, swim\n" + "sun, yes\nrain, no\n" * 6)
    visitor.press("Use this table").upload(b"a,b,c\n1,2,x\n3,4,y\n5,6,x,7,8\n9,1,y\n").reload()
    expect(page.locator("#reading")).to_have_text("mine.csv could not be read")
    expect(setup(visitor)).to_contain_text("pasted table: 12 rows")
    visitor.press("Back to what I had").upload(orchard())
    assert page.evaluate(STORED) == [1, 1]


def test_a_guess_stands_over_the_result_until_it_is_confirmed_and_na_can_be_a_class(visitor):
    page = visitor.open(QUICK).upload(orchard(60, ("NA", "EU")) + b"\n1,2,3,4,AS" * 9).page
    guess = page.locator(".st-key-target .complaint")
    expect(guess).to_contain_text("This is a guess")
    assert guess.bounding_box()["y"] < setup(visitor).bounding_box()["y"]
    expect(setup(visitor)).to_contain_text("39 rows")
    visitor.press("Yes").choose("Marks that are real values", "NA in fruit").reload()
    expect(setup(visitor)).to_contain_text("69 rows")
    expect(guess).to_have_count(0)


def test_another_file_of_an_archive_can_be_chosen_even_if_the_first_is_unreadable(visitor):
    rows = [line.split(",") for line in orchard().decode().split()]
    archive = zipped({"train.csv": "x\n1\n2\n", "more.xlsx": xlsx(rows)})
    visitor.open(QUICK).upload(archive, "set.zip").choose("File in the archive", "more.xlsx")
    expect(setup(visitor.reload())).to_contain_text("more.xlsx: 40 rows")


def test_what_a_browser_kept_in_version_1_comes_back_whole(visitor):
    # Never edit this file: it stands for what visitors' browsers hold.
    kept = json.loads((SAMPLES / "formats/kept-table-1.json").read_text(encoding="utf-8"))
    visitor.open("glossary").page.evaluate(
        """async ({ record, files }) => {
          localStorage.setItem("mlviz table 1-2-3-4", JSON.stringify(record));
          const opening = indexedDB.open("mlviz", 1);
          opening.onupgradeneeded = () => opening.result.createObjectStore("files");
          await new Promise((onsuccess) => Object.assign(opening, { onsuccess }));
          const writing = opening.result.transaction("files", "readwrite");
          for (const [source, { name, text }] of Object.entries(files))
            writing.objectStore("files").put([{ name, blob: new Blob([text]) }], source);
          await new Promise((oncomplete) => Object.assign(writing, { oncomplete }));
          opening.result.close();
        }""",
        kept,
    )
    expect(setup(visitor.open(f"{QUICK}&data=own"))).to_contain_text("pets.csv: 8 rows")
    expect(visitor.page.get_by_role("cell", name="S < M < L")).to_be_visible()
    expect(setup(visitor)).to_contain_text("0 missing values")
    expect(setup(visitor)).to_contain_text("above 2.5")


def test_where_storage_is_refused_the_table_works_and_the_visitor_is_warned(new_visitor):
    visitor = new_visitor()
    visitor.page.add_init_script("indexedDB.open = () => { throw new DOMException('no'); }")
    expect(setup(visitor.open(QUICK).upload(orchard()))).to_contain_text("mine.csv")
    expect(visitor.page.locator(".table-status")).to_contain_text("a reload loses it")


@pytest.mark.slow
def test_on_a_full_server_an_idle_table_is_set_aside_and_comes_back_when_touched(new_visitor):
    # Either table fits, and not both.
    large = orchard(30_000)
    with serving(env=os.environ | {"MLVIZ_TABLE_MB": "6"}) as server:
        first, second = new_visitor(server.url), new_visitor(server.url)
        first.open(QUICK).upload(large).open("frontiers?data=own&x=3")
        before = first.fitted
        second.open(QUICK).upload(orchard(30_000, ("oak", "elm")))
        expect(setup(second)).to_contain_text("30,000 rows")

        sockets = []
        first.page.on("websocket", lambda socket: sockets.append(socket.url))
        first.page.mouse.click(*first.spot(0.97, 0.03))
        expect(first.panel()).to_have_attribute("data-fitted", str(before[0] + 1), timeout=90_000)
        assert first.settle().link["x"] == "3"
        assert any("table-socket" in url for url in sockets)

        with second.page.expect_download(timeout=90_000) as download:
            second.page.get_by_role("button", name="Save your data set").click()
        assert read_table(Path(download.value.path())).y.value_counts()["oak"] == 15_000

        second.upload(orchard(120_000))
        expect(second.page.locator(".table-status")).to_contain_text("6 MB for all tables")
        expect(setup(second)).to_contain_text("30,000 rows")


@pytest.mark.slow
@pytest.mark.needs("nginx")
def test_a_table_outlives_its_replica_and_an_upload_works_once_that_is_back(new_visitor):
    with class_site(2) as (url, replicas):
        visitor = new_visitor(url).open(QUICK)
        visitor.upload(orchard()).choose("Feature", "grade").choose("Type", "Nominal")
        [own] = [r for r in replicas if any(c.raddr for c in r.process.net_connections())]
        old = visitor.page.locator(".st-key-table-editor").element_handle()
        own.process.kill()
        visitor.page.wait_for_function("old => !old.isConnected", arg=old, timeout=60_000)
        expect(type_of(visitor.settle(), "grade")).to_have_text("nominal")

        # The proxy now sends this browser to the restarted replica, which has no session for it.
        own.await_successor("/ml")
        visitor.upload(orchard(60), "later.csv")
        expect(setup(visitor)).to_contain_text("later.csv: 60 rows")
