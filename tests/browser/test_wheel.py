"""A course's server, run from the wheel, outside the checkout. Starting one is slow."""

import json
import os
import re
import subprocess
import sys
import tomllib
import zipfile

import pytest
from playwright.sync_api import expect

from benchmarks.harness import MLVIZ, ROOT, serving

ODD_TEXT = "<b>x</b> **y** $5 to $9 :smile: [a](b) www.example.org -> z"


@pytest.fixture(scope="module")
def home(tmp_path_factory):
    home, odd = tmp_path_factory.mktemp("wheel"), json.dumps(ODD_TEXT)
    build = [sys.executable, "-m", "hatchling", "build", "-t", "wheel", "-d", home]
    subprocess.run(build, cwd=ROOT, check=True, capture_output=True)
    with zipfile.ZipFile(next(home.glob("*.whl"))) as wheel:
        wheel.extractall(home / "site")
    # This fault shows that the wheel's pages are the ones served, and not the checkout's.
    (home / "site/mlviz/_app/pages/glossary.py").write_text("raise TypeError")
    (home / "c.toml").write_text(
        f'format = 2\ntitle = {odd}\n[[lesson]]\nslug = "voronoi"\nnotes = {odd}\n'
        f"[[lesson.preset]]\nlabel = {odd}\nsettings = {{ n = 3 }}\n"
        '[[lesson]]\nslug = "frontiers"\n'
        '[[lecture]]\nid = "one"\ntitle = "One"\n[[lecture.step]]\nlesson = "svm"\ntext = "$w$"\n'
    )
    return home


@pytest.fixture(scope="module")
def installed(home):
    command = [*MLVIZ[:-1], "--course", "c.toml", "--port"]
    env = os.environ | {"PYTHONPATH": str(home / "site")}
    with (home / "log").open("w") as log, serving(command, cwd=home, env=env, stderr=log) as server:
        yield server


@pytest.fixture
def student(visitor, installed, monkeypatch):
    monkeypatch.setattr(visitor, "url", installed.url)
    return visitor


def test_the_first_request_shows_the_penguins(student):
    assert student.open("frontiers?data=penguins").fitted == [240] * 4


def test_a_course_file_sets_the_title_order_notes_and_presets_as_text(student):
    page = student.open("").page
    assert page.locator("h1").inner_text() == ODD_TEXT
    assert page.locator(".card-name").all_inner_texts() == [
        "Voronoi cells · 6 min",
        "Frontiers · 6 min",
    ]
    page.get_by_role("link", name="Whose neighborhood is this?").click()
    expect(page.locator(".instructor")).to_contain_text(ODD_TEXT)
    preset = page.locator(".presets button").first
    assert preset.inner_text() == ODD_TEXT
    preset.click()
    page.wait_for_selector("svg[data-fitted='3']")
    expect(page.get_by_role("link", name="Next: Frontiers")).to_be_visible()
    assert student.open("curse?d=3").finding


def test_a_lecture_plays_and_a_phone_gets_the_rooms_page(student):
    page = student.open("lecture?id=one").page
    assert student.fitted == [20]
    page.get_by_role("button", name="Room", exact=True).click()
    page.get_by_role("button", name="Open a room").click()
    code = page.locator(".letters").inner_text()
    phone = page.context.new_page()
    phone.goto(f"{student.url}/join/{code}")
    expect(page.locator(".door .count")).to_have_text("1 phone")
    phone.close()


def test_a_failing_page_apologizes_and_only_the_log_has_the_traceback(student, home):
    student.page.goto(f"{student.url}/glossary")
    expect(student.page.get_by_text("Something went wrong on our side")).to_be_visible()
    assert not re.search(r"Traceback|TypeError|\.py", student.page.locator("body").inner_text())
    assert re.search(r"Traceback.*glossary\.py", (home / "log").read_text(), re.S)


def test_requirements_txt_matches_pyproject():
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert (ROOT / "requirements.txt").read_text().splitlines()[1:] == project["dependencies"]
