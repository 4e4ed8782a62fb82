"""A real JupyterLab."""

import json
import os
import re
import subprocess
import sys
from contextlib import contextmanager

import nbformat
import psutil
import pytest
from playwright.sync_api import expect

from benchmarks.harness import Server, await_answer, free_port

CELLS = [
    """import mlviz
SIDE = 1
class Mine:
    def fit(self, X, y):
        self.X, self.y = X, y
    def predict(self, X):
        return self.y[((X[:, None] - self.X) ** 2).sum(axis=2).argmin(axis=1)] * SIDE
mlviz.register_learner("mine", Mine)""",
    'view = mlviz.lesson("frontiers", n=20, panel2="mine")\nview',
    """drawn = view.examples.query("drawn")
spots = drawn[["x", "y"]].round(1).values.tolist()
print("read", spots, *drawn["class"], view.numbers["examples"])""",
    'SIDE = None\nmlviz.register_learner("mine", Mine)',
    'mlviz.lesson("grow-a-tree")',
    'mlviz.lesson("testbeds")',
]


@contextmanager
def jupyter_lab(folder, cells):
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    notebook.metadata["kernelspec"] = {"name": "python3", "display_name": "Python 3"}
    nbformat.write(notebook, folder / "mine.ipynb")
    port, homes = free_port(), ("JUPYTER_CONFIG_DIR", "JUPYTER_DATA_DIR", "IPYTHONDIR")
    options = {
        "ServerApp.ip": "127.0.0.1",
        "ServerApp.port": port,
        "ServerApp.allow_root": True,
        "ServerApp.open_browser": False,
        "IdentityProvider.token": "test",
        "LabApp.expose_app_in_browser": True,
        # These three would ask outside hosts.
        "LabApp.news_url": None,
        "LabApp.check_for_updates_class": "jupyterlab.NeverCheckForUpdate",
        "LabApp.extension_manager": "readonly",
    }
    process = psutil.Popen(
        [sys.executable, "-m", "jupyterlab", *(f"--{name}={v}" for name, v in options.items())],
        cwd=folder,
        env=os.environ | dict.fromkeys(homes, str(folder / ".home")),
        stderr=subprocess.DEVNULL,
    )
    server = Server(port, process)
    try:
        await_answer(f"{server.url}/api", process.is_running)
        yield server.url
    finally:
        server.stop()


def open_notebook(page, url):
    page.goto(f"{url}/lab/tree/mine.ipynb?token=test")
    expect(page.get_by_text("| Idle")).to_be_visible(timeout=120_000)


def run_cell(page, place):
    page.evaluate(
        """(place) => {
          jupyterapp.shell.currentWidget.content.activeCellIndex = place;
          return jupyterapp.commands.execute("notebook:run-cell");
        }""",
        place,
    )
    return page.locator(f'.jp-Cell[data-windowed-list-index="{place}"]')


@pytest.mark.slow
def test_a_click_adds_a_point_four_frontiers_follow_and_the_next_cell_reads_it(
    new_visitor, tmp_path
):
    with jupyter_lab(tmp_path, CELLS) as url:
        visitor = new_visitor(url, viewport={"width": 1366, "height": 1100})
        page = visitor.page
        open_notebook(page, url)
        run_cell(page, 0)
        cell = run_cell(page, 1)
        expect(cell.locator('svg[data-fitted="20"]')).to_have_count(4)
        expect(cell.locator(".mlviz-stills")).to_be_hidden()
        frontiers = "all => all.map((svg) => svg.querySelector('path').getAttribute('d'))"
        before = page.eval_on_selector_all("svg[data-panel]", frontiers)

        cell.get_by_role("button", name="B", exact=True).click()
        visitor.panel("svm").scroll_into_view_if_needed()
        page.mouse.click(*visitor.spot(0.375, 0.25, "svm"))
        expect(cell.locator('svg[data-fitted="21"]')).to_have_count(4)
        expect(cell.locator(".panel").nth(1)).to_contain_text("train 100%")
        after = page.eval_on_selector_all("svg[data-panel]", frontiers)
        assert [old != new for old, new in zip(before, after, strict=True)] == [True] * 4
        page.keyboard.press("Control+z")
        expect(cell.locator('svg[data-fitted="20"]')).to_have_count(4)
        page.keyboard.press("Control+y")
        expect(cell.locator('svg[data-fitted="21"]')).to_have_count(4)
        expect(run_cell(page, 2)).to_contain_text("read [[-1.0, 1.0]] B 21")

        run_cell(page, 3)
        cell.scroll_into_view_if_needed()
        expect(cell.locator(".note").nth(1)).to_contain_text("at line 7 of its cell. TypeError")

        stepped = run_cell(page, 4)
        caption = stepped.locator(".stepper output")
        first = caption.inner_text()
        stepped.get_by_role("slider", name=re.compile("step", re.I)).press("Home")
        stepped.get_by_role("button", name="Forward").click()
        expect(caption).not_to_have_text(first)
        expect(run_cell(page, 5).locator(".mlviz .js-plotly-plot")).to_have_count(2)

        page.evaluate("jupyterapp.commands.execute('docmanager:save')")
        saved = json.loads((tmp_path / "mine.ipynb").read_text())["cells"][1]["outputs"]
        assert sum("application/vnd.plotly.v1+json" in output["data"] for output in saved) == 4
