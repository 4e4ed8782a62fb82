import pytest

from mlviz.cli import main
from mlviz.teaching.course import read_course
from tests.paths import ROOT, SAMPLES

VERSION_1 = SAMPLES / "formats/course-1.toml"
HEAD = 'format = 1\ntitle = "T"\n'
LESSON = HEAD + '[[lesson]]\nslug = "voronoi"\n'
PRESET = LESSON + '[[lesson.preset]]\nlabel = "P"\n'


def test_a_version_1_file_opens_whole():
    course = read_course(VERSION_1)
    assert course.title == "Machine Learning, week 3: nearest neighbors"
    assert [lesson.slug for lesson in course.lessons] == ["voronoi", "frontiers", "curse"]
    assert course.notes["voronoi"].endswith("closed loop.\nBring the link.")
    first, second = course.presets(course.lessons[0])
    assert (first.label, first.settings) == (
        "Three classes",
        {"data": "clusters", "n": "20", "classes": "3"},
    )
    assert second.settings == first.settings | {"metric": "manhattan"}
    assert course.presets(course.lessons[1]) == course.lessons[1].presets


def test_the_example_passes_check(capsys):
    assert main(["check", "--course", str(ROOT / "examples/course.toml")]) == 0
    assert "voronoi, frontiers, curse" in capsys.readouterr().out


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
def test_a_file_saved_on_windows_reads_the_same(encoding, tmp_path):
    (tmp_path / "c.toml").write_text(LESSON.replace("T", "Leçon 3"), encoding, newline="\r\n")
    assert read_course(tmp_path / "c.toml").title == "Leçon 3"


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "format = 1"),
        ("format = 3", "format = 2"),
        (LESSON + "[[homework]]", '(format 1) has an unknown key "homework"'),
        ("format = 1\ntitle = T", "line 2"),
        (HEAD, "needs the key lesson"),
        (HEAD + "lesson = [1]", "number 1 must be a table"),
        (HEAD + "[lesson]\nslug = 'voronoi'", "lesson must be a list of tables"),
        (HEAD + "[[lesson]]\nslug = 'cells'", 'number 1, slug: There is no lesson "cells"'),
        (LESSON + "note = 'x'", 'unknown key "note". Use: slug, notes, preset'),
        (LESSON + "notes = 3", "notes must be text"),
        (LESSON + "[[lesson]]\nslug = 'voronoi'", "number 2, slug: voronoi is listed twice"),
        (PRESET + "settings = { k = 0 }", "(voronoi), preset 1: k must be a whole number"),
        (PRESET + "link = 'http://host/curse?d=3'", "not to voronoi"),
    ],
)
@pytest.mark.parametrize("command", ["check", "serve"])
def test_a_faulty_file_is_refused_with_its_key_or_line(command, text, cause, tmp_path, capsys):
    (tmp_path / "c.toml").write_text(text)
    assert main([command, "--course", str(tmp_path / "c.toml")]) != 0
    assert cause in capsys.readouterr().err
