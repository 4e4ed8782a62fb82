"""Panels with knobs of their own, and a file of learners that the open page follows."""

import os

import pytest
from playwright.sync_api import expect

from benchmarks.harness import MLVIZ, ROOT, serving

# The share of each panel that its margin's pale band covers.
PALE = """all => all.map((svg) => {
  const band = svg.querySelector('path[fill="var(--paper)"]');
  const steps = Array.from({ length: 40 }, (_, i) => (i + 0.5) * 8191 / 40);
  return steps.flatMap((x) => steps.filter((y) => band.isPointInFill({ x, y }))).length / 1600;
})"""
MINE = """import mlviz
class Mine:
    def fit(self, X, y):
        {fit}
    def predict(self, X):
        return X[:, 1] {sign} 0
mlviz.register_learner("{id}", Mine, "<b>Mine</b>")
"""


def test_four_svms_show_their_margins_narrow_and_so_does_the_copied_link(visitor, new_visitor):
    page = visitor.open("frontiers").page
    visitor.press("Spread C across the panels")
    assert page.locator(".knob output").all_inner_texts() == ["0.01", "0.3", "3", "100"]
    pale = page.eval_on_selector_all('svg[data-panel="svm"]', PALE)
    assert pale == sorted(set(pale), reverse=True) and len(pale) == 4
    assert visitor.finding.startswith("As C goes from 0.01 to 100, the margin narrows from 100% to")
    assert f"to {pale[-1]:.0%}"[:4] in visitor.finding

    other = new_visitor().open(page.url.split("/")[-1])
    pictures = "all => all.map((svg) => svg.innerHTML)"
    assert other.finding == visitor.finding
    assert other.page.eval_on_selector_all(
        "svg[data-panel]", pictures
    ) == page.eval_on_selector_all("svg[data-panel]", pictures)
    page.go_back()
    expect(page.locator('svg[data-panel="tree"]')).to_be_visible()


def test_the_other_knobs_are_a_click_away(visitor):
    page = visitor.open("frontiers?data=moons").page
    page.get_by_role("button", name="All knobs").first.click()
    visitor.choose("kernel", "Polynomial")
    page.get_by_role("slider", name="degree").press("End")
    assert visitor.settle().link == {"data": "moons", "kernel1": "poly", "degree1": "6"}
    visitor.press("Spread degree across the panels")
    assert page.locator(".knob").all_inner_texts() == [f"degree\n{d}" for d in (1, 2, 3, 6)]
    expect(page.locator(".tray:visible")).to_have_count(0)
    page.get_by_role("button", name="All knobs").last.click()
    page.keyboard.press("Escape")
    expect(page.locator(".tray:visible")).to_have_count(0)


def test_an_enlarged_tree_has_a_diagram_whose_nodes_pick_boxes(visitor):
    page = visitor.open("frontiers").page
    page.get_by_role("button", name="Enlarge").last.click()
    visitor.settle().panel("diagram").get_by_role("button").first.click()
    assert visitor.settle().finding.startswith("The pink box holds 200 training examples")
    assert visitor.click(0.9, 0.1, "tree").fitted == [201]
    assert visitor.press("Show all the panels").fitted == [201] * 4


@pytest.mark.slow
def test_the_open_page_follows_the_file_through_every_kind_of_save(new_visitor, tmp_path):
    def save(sign="<", fit="pass", id="mine"):
        file.write_text(MINE.format(sign=sign, fit=fit, id=id))

    file = tmp_path / "mine.py"
    save()
    with serving([*MLVIZ[:-1], "--learners", str(file), "--port"]) as server:
        visitor = new_visitor(server.url).open("frontiers").choose("Second learner", "<b>Mine</b>")
        page, mine = visitor.page, visitor.page.locator(".panel").nth(1)
        assert visitor.click(0.1, 0.1, "svm").fitted == [201] * 4
        link, right = visitor.link, mine.locator(".caption").inner_text()
        assert right.startswith("train 8")
        place = visitor.panel("svm").bounding_box()

        save(sign=">")
        expect(mine.locator(".caption")).to_contain_text("train 1")
        save(fit="[][0]")
        expect(mine.locator(".note")).to_contain_text(
            "<b>Mine</b> failed in fit, at line 4 of mine.py"
        )
        save(fit="def")
        expect(mine.locator(".note")).to_contain_text("see line 4 of mine.py. SyntaxError")
        save(id="renamed")
        expect(mine.locator(".note")).to_have_text("mine.py no longer registers mine.")

        save(fit="while True: pass")
        expect(mine.locator(".note")).to_have_text("Waiting for <b>Mine</b>…")
        assert visitor.panel("svm").bounding_box() == place
        page.mouse.click(*visitor.spot(0.2, 0.1, "svm"))
        expect(visitor.panel("svm")).to_have_attribute("data-fitted", "202")
        assert new_visitor(server.url).open("frontiers").click(0.5, 0.1).fitted == [201] * 4
        expect(mine.locator(".note")).to_contain_text(
            "stopped at line 4 of mine.py", timeout=60_000
        )

        visitor.press("Undo")
        save()
        expect(mine.locator(".caption")).to_have_text(right)
        assert visitor.settle().link == link


@pytest.mark.slow
def test_a_host_with_no_command_line_names_the_file_by_a_variable(new_visitor):
    file = str(ROOT / "examples/my_learners.py")
    with serving(env=os.environ | {"MLVIZ_LEARNERS": file}) as server:
        visitor = new_visitor(server.url).open("frontiers?panels=1&panel1=my-knn")
        assert visitor.finding.startswith("My k-NN gets 100% of the training examples right")
