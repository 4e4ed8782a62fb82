import tomllib

import numpy as np
import pytest
from bs4 import BeautifulSoup

from mlviz.catalog import LESSONS
from mlviz.cli import main
from mlviz.errors import InputError
from mlviz.teaching.course import read_course, whole_course
from mlviz.teaching.draft import open_draft, write_draft
from mlviz.teaching.lecture import Shot
from mlviz.teaching.slides import slide_html
from tests.paths import SAMPLES

STORED = SAMPLES / "formats/course-2-lecture.toml"
HEAD = 'format = 2\ntitle = "T"\n[[lecture]]\nid = "l"\ntitle = "L"\n'
STEP = HEAD + '[[lecture.step]]\ntext = "Sound."\n[[lecture.step]]\n'
ASK = STEP + 'ask = "?"\n'


def test_a_stored_lecture_opens_whole():
    [lecture] = read_course(STORED).lectures
    slide, view, linked, ask, own, draw, darts, *tour = lecture.steps
    assert (lecture.id, slide.label, slide.text.count("<svg")) == ("margins", "Soft margins", 1)
    assert (view.title, view.text) == ("A large C", "<p>Watch the ringed examples.</p>\n")
    assert view.view == Shot("frontiers", {"data": "survey", "cost": "100"})
    assert linked.view == Shot("voronoi", {"tour": "2", "seed": "3"})
    assert (ask.ask.options, ask.ask.answer, ask.view) == (["More", "Fewer"], "More", None)
    assert own.ask.decides == Shot("frontiers", question="worst-on-xor")
    assert (draw.room, darts.room) == ("draw", "darts")
    assert [cue.view.opened()[2] for cue in tour] == list(LESSONS["voronoi"].tour)
    assert [cue.entry for cue in lecture.steps] == [*range(1, 8), *[8] * len(tour)]


def test_a_format_1_course_goes_through_its_lessons_by_its_own_views():
    course = read_course(SAMPLES / "formats/course-1.toml")
    steps = course.lecture_mode("darts").steps
    slugs = dict.fromkeys(cue.shots[0].lesson for cue in steps)
    assert list(slugs) == ["darts", *(lesson.slug for lesson in course.lessons)]
    first = course.lessons[0]
    labels = [cue.label for cue in steps if cue.view and cue.view.lesson == first.slug]
    assert labels == [first.name, *(view.label for view in course.saved_views[first.slug])]


def test_lecture_mode_has_every_preset_and_question():
    steps = whole_course().lecture_mode("curse").steps
    for lesson in LESSONS.values():
        own = [cue.shots[0].opened()[1] for cue in steps if cue.shots[0].lesson == lesson.slug]
        views = [{}, *(each.settings for each in [*lesson.presets, *lesson.questions])]
        assert own == [lesson.settings(**view) for view in views]


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD, "[[lecture]] l needs the key step"),
        (STEP + "text = 'a'\n" + STEP.partition('"T"\n')[2] + "text = 'a'", '"l" is taken'),
        (STEP, "l, step 2: It is empty"),
        (STEP + "txet = 'a'", 'step 2 has an unknown key "txet"'),
        (STEP + "lesson = 'cells'", 'step 2: There is no lesson "cells"'),
        (STEP + "settings = { k = 3 }", "It needs a lesson"),
        (STEP + "link = 'frontiers?k=many'", "k must be a whole number"),
        (STEP + "link = 'voronoi?tour=99'", "tour must be"),
        (STEP + "link = 'your-data?data=own'", "[data] table"),
        (STEP + "tour = 'voronoi'\nlesson = 'curse'", "both tour and lesson"),
        (STEP + "lesson = 'curse'\nquestion = 'x'", "Choose from: ball-in-ten"),
        (STEP + "lesson = 'curse'\nroom = 'draw'", "view of the plane"),
        (STEP + "link = 'frontiers?part=dimensions'\nroom = 'draw'", "draw"),
        (STEP + "lesson = 'darts'\nroom = 'darts'", 'part = "room"'),
        (STEP + "lesson = 'darts'\nroom = 'sing'", '"draw" or "darts"'),
        (ASK, "also needs options"),
        (ASK + "options = ['a', 'a ']", "different options"),
        (ASK + "options = [1, 2]", "in quotes"),
        (ASK + "options = ['a', 'b']\nanswer = 'c'", 'Its answer "c" is none of: a, b'),
        (STEP + "text = '![](gone.png)'", 'no picture "gone.png"'),
        (STEP + "text = '![](../up.png)'", "must lie beside"),
        (STEP + "text = '![](c.toml)'", "must be one of .png"),
        (STEP + "text = '![](https://example.org/a.png)'", "Save the picture"),
        (STEP + r"text = '$\frac{1$'", "cannot be read"),
        (STEP + r"text = '$\betta$'", r"unknown command, \betta"),
        (STEP + r'text = "$\beta$"', "single quotes"),
        (STEP + r'text = "$\theta$"', "single quotes"),
        (STEP + r'text = "$\nabla L$"', "single quotes"),
        (STEP + r"text = '$\begin{array}{c|c}a&b\end{array}$'", "Markdown table"),
        (STEP + f"text = '{'a' * 5001}'", "over 5,000"),
        (HEAD + "[[lecture.step]]\ntour = 'voronoi'\n" * 51, "over 300 steps"),
    ],
    ids=lambda value: value[-30:],
)
def test_check_names_a_fault_and_its_step(text, cause, tmp_path, capsys):
    (tmp_path / "c.toml").write_text(text)
    assert main(["check", "--course", str(tmp_path / "c.toml")]) == 2
    assert cause in capsys.readouterr().err


def test_only_the_pictures_that_slides_name_are_served(tmp_path):
    (tmp_path / "figures").mkdir()
    for name in "my plot é.PNG", "exam.png":
        (tmp_path / "figures" / name).touch()
    (tmp_path / "c.toml").write_text(STEP + "text = '![a](<figures/my plot é.PNG>)'", "utf-8")
    course = read_course(tmp_path / "c.toml")
    [(address, path)] = course.pictures.items()
    assert (path.name, address in course.lectures[0].steps[1].text) == ("my plot é.PNG", True)


def soup(text):
    return BeautifulSoup(slide_html(text, lambda name: None), "html.parser")


def test_a_slide_takes_no_html_and_names_no_other_host():
    page = soup(
        "<script>a</script> <img src=//x> [a](javascript:b) ![<i>](p.png) "
        r'$\color{url(//x)}{y} \text{" onload="z}$'
        "\n\n$$a<b$$ (label)"
    )
    assert {tag.name for tag in page.find_all()} <= {"p", "span", "div", "svg", "path"}
    assert {tag.get("fill") for tag in page.find_all("path")} == {"currentColor"}
    assert not page.find_all(onload=True)
    assert "<script>a</script>" in page.text


def test_formulas_are_drawn_and_prices_are_not():
    assert soup("It costs $5 or $6, and \\$7.").text.strip() == "It costs $5 or $6, and $7."
    aligned = r"\begin{aligned} a &= b \\ c &= d \end{aligned}"
    page = soup(f"Let $x_1$ and $x_2$ be\n$$\n{aligned}\n$$\nor $ y $.")
    assert [each["aria-label"] for each in page.select("svg")] == ["x_1", "x_2", aligned, "y"]
    # Its four letters and two signs, and no "&".
    assert len(page.select("svg")[2].select("path")) == 6


@pytest.mark.parametrize(
    ("typed", "formulas", "words"),
    [
        ("It costs $5, so $x$ is small", ["x"], "It costs $5, so is small"),
        ("$5-$6, or $2x$ (or $7)", ["2x"], "$5-$6, or (or $7)"),
        (r"2$\times$2, and $1 + 2$", [r"\times", "1 + 2"], "22, and"),
        (r"\(x^2\) and \[y\], not `$z$`", ["x^2", "y"], "and , not $z$"),
        ("| a | b |\n|-|-|\n| $P(y|x)$ | kept |", ["P(y|x)"], "a b kept"),
        ("![a](my fig.png)", [], "my fig.png shows once the course file is served."),
    ],
)
def test_a_slide_is_read_as_it_was_meant(typed, formulas, words):
    page = soup(typed)
    assert [each["aria-label"] for each in page.select("svg")] == formulas
    assert " ".join(page.text.split()) == words


@pytest.mark.parametrize(
    ("typed", "glyphs"),
    [
        (r"\operatorname*{arg\,min}_w", 7),
        (r"\text{if $x$, 5\%}", 6),
        (r"a \not= b \label{eq}", 3),
        (r"x \tag{1}", 4),
    ],
)
def test_a_formula_has_no_sign_that_latex_would_not_draw(typed, glyphs):
    assert len([path for path in soup(f"$${typed}$$").select("path") if path["d"]]) == glyphs


def test_check_warns_of_a_formula_where_text_is_plain(tmp_path, capsys):
    for options, notes in ("['$k=1$', 'b']", 1), ("['$5 or $6', '$7']", 0):
        (tmp_path / "c.toml").write_text(f"{ASK}options = {options}")
        assert main(["check", "--course", str(tmp_path / "c.toml")]) == 0
        assert capsys.readouterr().out.count("are plain text") == notes


def test_whatever_is_typed_into_a_draft_comes_back_from_its_file():
    rng = np.random.default_rng(0)
    pieces = ["'", '"', "\\", "\n", "\r", "\t", "\x7f", " ", "é", "#", "[[a]]", "'" * 3, "😀"]
    for _ in range(200):
        title, text, option = ("".join(rng.choice(pieces, rng.integers(1, 6))) for _ in range(3))
        steps = [{"text": text, "settings": {"a b": text}}, {"ask": text, "options": [option]}]
        lectures = [{"id": "a", "title": title, "step": steps}]
        written = write_draft("", title, lectures, {})
        assert tomllib.loads(written) == {"format": 2, "title": title, "lecture": lectures}


@pytest.mark.parametrize("name", ["course-1", "course-2", "course-2-lecture"])
def test_editing_a_course_file_keeps_all_else_in_it(name):
    text = "# Mine.\n" + (SAMPLES / f"formats/{name}.toml").read_text("utf-8")
    draft = open_draft(text.replace("\n", "\r\n").encode("utf-8-sig"))
    lectures = [*draft["lectures"], {"id": "new", "title": "New", "step": [{"tour": "curse"}]}]
    brought = {"survey": {"file": "other.csv"}}
    written = write_draft(draft["text"], draft["title"], lectures, brought)
    expected = {"data": brought} | tomllib.loads(text) | {"format": 2, "lecture": lectures}
    assert (tomllib.loads(written), written.startswith("# Mine.")) == (expected, True)


@pytest.mark.parametrize(
    "file",
    [
        b"\x89PNG\0",
        b"title = 'T'",
        (STEP + "text = 2026-01-01").encode(),
        (STEP + "text = 1").encode(),
    ],
)
def test_a_file_that_is_no_course_is_refused_in_words(file):
    with pytest.raises(InputError):
        open_draft(file)
