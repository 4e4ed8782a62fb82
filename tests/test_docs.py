import re
from importlib import import_module

import pytest

import mlviz.lessons
from benchmarks.gallery import THEMES, readme_gallery, thumbnail_path
from mlviz.catalog import LESSONS
from mlviz.claims import verdicts
from mlviz.learners.own import roster
from mlviz.outcome import run_lesson
from tests.lessons.steps import highlights, told
from tests.paths import ROOT


def test_the_map_names_every_lesson_with_code_and_tests_that_exist():
    text = (ROOT / "docs/lessons.md").read_text(encoding="utf-8")
    rows = re.findall(r"^\|[^|]+\| `(\S+)` \| `(\S+)` \| `(\S+)` \|$", text, re.MULTILINE)
    assert {slug for slug, _, _ in rows} == set(LESSONS)
    files = [path for _, code, test in rows for path in (f"mlviz/{code}", f"tests/{test}")]
    assert [path for path in files if not (ROOT / path).exists()] == []


def test_the_gallery_shows_every_lesson():
    assert readme_gallery() in (ROOT / "README.md").read_text(encoding="utf-8")
    wanted = {thumbnail_path(slug, theme) for slug in LESSONS for theme in THEMES}
    assert set(ROOT.glob("mlviz/lessons/*/*.webp")) == wanted


def test_the_lesson_in_the_walkthrough_works(tmp_path, monkeypatch):
    text = (ROOT / "docs/architecture.md").read_text(encoding="utf-8")
    (tmp_path / "tree_depth").mkdir()
    for path, code in re.findall(r"```python\n# mlviz/lessons/(\S+)\n(.*?)```", text, re.DOTALL):
        (tmp_path / path).write_text(code, encoding="utf-8")
    monkeypatch.setattr(mlviz.lessons, "__path__", [*mlviz.lessons.__path__, str(tmp_path)])
    lesson = import_module("mlviz.lessons.tree_depth").LESSON

    for values in [{}, {"points": ".~"}, *(preset.settings for preset in lesson.presets)]:
        outcome = run_lesson(lesson, values)
        assert outcome.view.picture.editor
        assert all(figure.data for figure in outcome.figures)
    assert [verdict.held for verdict in verdicts(lesson, 3)] == [3, 3, 3, 3]
    assert highlights(told(lesson, lesson.tour[0]).view)


@pytest.mark.parametrize("page", ["README.md", "docs/own-learners.md"])
def test_the_learner_that_a_page_shows_works(page, no_own_learners):
    exec(re.search(r"```python\n(.*?)```", (ROOT / page).read_text(encoding="utf-8"), re.S)[1], {})
    (id,) = roster.current().entries
    assert mlviz.lesson("frontiers", panels=1, panel1=id).numbers["test_accuracy"][id] > 0.8
