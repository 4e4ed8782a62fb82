import re

from benchmarks.gallery import THEMES, readme_gallery, thumbnail_path
from mlviz.catalog import LESSONS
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
