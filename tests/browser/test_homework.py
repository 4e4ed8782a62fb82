import json
import re

import pytest
from playwright.sync_api import expect

from benchmarks.harness import MLVIZ, serving
from tests.lessons.test_challenges import CORNERS, RING
from tests.paths import ROOT
from tests.teaching.hand_ins import marked

EXAMPLE = ROOT / "examples/homework/course.toml"
PETS = "kg,barks,pet\n" + "".join(f"{3 + i % 4},no,cat\n{9 + i},yes,dog\n" for i in range(15))
REPORT = "=Cats and dogs: 100% against a default of 50%."


@pytest.fixture(scope="module")
def site():
    with serving([*MLVIZ[:-1], "--course", str(EXAMPLE), "--port"]) as running:
        yield running.url


def begin(student, id):
    student.page.goto(f"{student.url}/homework?id=hw1")
    student.page.get_by_label("Your student id").fill(id)
    return turn(student, "Start")


def turn(student, button):
    """To a task with a view, which the page has to draw."""
    student.page.get_by_role("button", name=button).click()
    student.page.wait_for_function(
        """() => {
          const { name } = document.querySelector(".guide").parentElement.card;
          const stages = document.querySelectorAll('[class*="st-key-stage-task"]');
          return stages.length === 1 && stages[0].matches(`.st-key-stage-task-${name}`);
        }"""
    )
    return student.settle()


def answer(student, pattern):
    typed = re.search(pattern, student.finding)[1]
    student.page.get_by_label("Your answer").fill(typed)
    return typed


def download(student, path):
    with student.page.expect_download() as started:
        student.page.get_by_role("button", name="Download your hand-in").click()
    started.value.save_as(path)
    return json.loads(path.read_text())


def do_it_all(student):
    page, status = student.page, student.page.locator(".card-task")
    read = [answer(student, r"The other (\d+)")]
    read += [answer(turn(student, "Next"), r"([\d.]+%) of the plot's area")]
    turn(student, "Next")
    expect(status).to_contain_text("Not there yet")
    page.get_by_role("slider", name="k").fill("6")
    expect(status).to_contain_text("Goal reached")
    turn(student, "Next")
    for x, y, c in CORNERS:
        page.get_by_role("button", name="AB"[c], exact=True).click()
        for across, up in RING:
            page.mouse.click(*student.spot(x + across, y + up))
    expect(status).to_contain_text("Goal reached")
    student.settle()
    read += [answer(turn(student, "Next"), r"([\d.]+%) of the tuning set")]
    turn(student, "Next").upload(PETS.encode())
    expect(page.locator(".setup")).to_contain_text("30 rows")
    page.get_by_label("Your answer").fill(REPORT)
    page.get_by_role("button", name="Finish").click()
    return read


def test_two_students_get_their_own_numbers_and_full_marks_and_a_copy_does_not(
    new_visitor, site, tmp_path
):
    read = {}
    for id in "s0041", "s0042":
        student = begin(new_visitor(site), id)
        read[id] = do_it_all(student)
        file = download(student, tmp_path / f"{id}.json")
    assert all(one != other for one, other in zip(*read.values(), strict=True))
    (tmp_path / "z.json").write_text(json.dumps(file | {"student": "s0041"}))
    own, copied, other = marked(tmp_path, tmp_path, course=EXAMPLE)
    assert [row["total"] for row in (own, other)] == ["7", "7"]
    assert [copied[task] for task in ("spare", "commutes", "tuned")] == ["0", "0", "0"]
    assert own["own-data"] == f"'{REPORT}"
    assert 'fool: The drawing is identical to that of "s0042"' in own["note"]


def test_a_reload_or_a_closed_tab_loses_nothing_and_a_hand_in_opens_elsewhere(
    new_visitor, site, tmp_path
):
    student = begin(new_visitor(site), " S7 ")
    finding, typed = student.finding, answer(student, r"The other (\d+)")
    expect(student.reload().page.get_by_label("Your answer")).to_have_value(typed)
    assert student.finding == finding
    turn(turn(student, "Next"), "Next").page.get_by_role("slider", name="k").fill("6")
    k = student.settle().page.locator(".guide output").inner_text()
    assert student.link == {"id": "hw1"}
    student.page.close()
    student.page = student.context.new_page()
    page = student.open("homework?id=hw1").page
    expect(page.locator(".guide output")).to_have_text(k)
    page.get_by_role("button", name="All tasks").click()
    answers = {"spare": {"value": typed}, "smooth": {"settings": {"k": k}}}
    head = {"format": "mlviz hand-in", "version": 1, "homework": "hw1", "student": "S7"}
    assert download(student, tmp_path / "first.json") == head | {"answers": answers}

    elsewhere = new_visitor(site, viewport={"width": 390, "height": 844})
    elsewhere.page.goto(f"{site}/homework")
    opener = elsewhere.page.get_by_label("Go on from a hand-in")
    opener.set_input_files(EXAMPLE)
    expect(elsewhere.page.get_by_role("alert")).to_contain_text("no mlviz hand-in")
    opener.set_input_files(tmp_path / "first.json")
    assert download(elsewhere, tmp_path / "again.json") == head | {"answers": answers}
    turn(elsewhere, "Find a k")
    expect(elsewhere.page.locator(".card-task")).to_contain_text("Goal reached")
    elsewhere.page.get_by_role("button", name="All tasks").click()
    elsewhere.page.get_by_role("button", name="Change id").click()
    expect(begin(elsewhere, "s8").page.get_by_label("Your answer")).to_have_value("")


def test_the_classs_data_is_in_the_menu_and_in_links_and_a_wrong_id_is_named(new_visitor, site):
    visitor = new_visitor(site).open("voronoi").choose("Data", "Commutes (made up)")
    finding = visitor.finding
    assert visitor.link == {"data": "commutes"}
    assert visitor.open("voronoi?data=commutes").finding == finding
    page = visitor.open("homework?id=<b>hw9</b>").page
    expect(page.locator(".complaint")).to_contain_text('no homework "<b>hw9</b>". Choose from: hw1')
    page.get_by_role("link", name="Homework 1").click()
    expect(page.get_by_label("Your student id")).to_be_visible()


def test_a_change_counts_before_the_server_has_answered(new_visitor, site, tmp_path):
    student = turn(turn(begin(new_visitor(site), "s9"), "Next"), "Next")
    student.page.evaluate("document.querySelector('.stage').stage.wire.socket.send = () => {}")
    student.page.get_by_role("slider", name="k").fill("6")
    k = student.page.locator(".guide output").inner_text()
    student.page.get_by_role("button", name="All tasks").click()
    assert download(student, tmp_path / "h.json")["answers"] == {"smooth": {"settings": {"k": k}}}


def test_an_older_tab_catches_up_and_undoes_nothing(new_visitor, site):
    student = begin(new_visitor(site), "s9")
    student.page.get_by_role("button", name="All tasks").click()
    older = turn(student, "Draw at least").click(0.2, 0.2).page
    student.page = student.context.new_page()
    student.open("homework?id=hw1").click(0.5, 0.5).click(0.8, 0.8).page.close()
    student.page = older
    older.mouse.move(*student.spot(0.4, 0.4), steps=5)
    expect(older.locator("svg[data-fitted='3']")).to_have_count(2)
    assert student.reload().fitted == [3, 3]
