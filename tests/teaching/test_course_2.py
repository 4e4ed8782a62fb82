import hashlib
import json
import runpy
import shutil

import pytest

import mlviz
from mlviz.catalog import LESSONS
from mlviz.cli import main
from mlviz.data import class_sets
from mlviz.frame.sources import takes_tables
from mlviz.outcome import run_lesson
from mlviz.teaching.course import _built_in_data, read_course
from mlviz.teaching.fields import ID
from tests.paths import ROOT
from tests.teaching.hand_ins import COURSE, homework

SURVEY = COURSE.with_name("course-2-survey.csv")
HEAD = 'format = 2\ntitle = "T"\n'
TASK = HEAD + '[[homework]]\nid = "hw"\ntitle = "H"\n[[homework.task]]\nid = "t"\nprompt = "?"\n'
VIEW = TASK + 'lesson = "voronoi"\n'
GOAL = VIEW + 'free = ["k"]\n'


def test_a_version_2_file_opens_whole():
    course = read_course(COURSE)
    assert [lesson.slug for lesson in course.lessons] == ["voronoi", "frontiers"]
    assert course.notes["voronoi"] == "Plain *text*."
    assert course.presets(course.lessons[1])[0].settings == {"data": "survey", "cost": "100"}
    survey = course.data["survey"].dataset
    assert (survey.name, survey.X.shape) == ("Our *class* <survey>", (40, 3))
    [only] = course.homework
    assert (only.id, only.title, only.text) == ("hw1", "Nearest neighbors", "Five tasks.")
    assert [(t.id, t.kind, t.points) for t in only.tasks] == [
        ("spare", "number", 1),
        ("smooth", "goal", 2),
        ("survey", "number", 0.5),
        ("fool", "goal", 1),
        ("why", "written", 0),
    ]
    assert only.tasks[2].step.settings == {"data": "survey"}
    assert class_sets.current() == {}


def test_a_file_with_no_tables_teaches_every_lesson(tmp_path):
    (tmp_path / "c.toml").write_text(HEAD)
    course = read_course(tmp_path / "c.toml")
    assert (course.title, len(course.lessons), len(course.first_path)) == ("T", len(LESSONS), 5)


def test_a_seed_follows_from_the_ids_as_the_manual_says():
    digest = hashlib.sha256(b"hw1\ns0042").hexdigest()
    assert homework().seed_of(" S0042 ") == int(digest, 16) % 10_000 == 2868
    assert homework().seed_of("007") != homework().seed_of("7")


def test_the_example_passes_check_without_a_warning(capsys):
    assert main(["check", "--course", str(ROOT / "examples/homework/course.toml")]) == 0
    assert {line.split()[0] for line in capsys.readouterr().out.splitlines()} == {"ok"}


@pytest.mark.slow
@pytest.mark.parametrize("slug", [slug for slug in LESSONS if takes_tables(LESSONS[slug].settings)])
def test_a_class_set_is_a_table_like_any_other_in_every_lesson_that_takes_one(slug):
    class_sets.adopt(read_course(COURSE).data)
    lesson = LESSONS[slug]
    cheap = {"learners": "tree"} if "learners" in lesson.settings.declared() else {}
    by_id = run_lesson(lesson, {**lesson.for_tables, **cheap, "data": "survey"})
    as_own = run_lesson(lesson, cheap, mlviz.read_table(SURVEY, "commute"))
    assert json.dumps(by_id.numbers).replace('"survey"', '"own"') == json.dumps(as_own.numbers)
    assert by_id.settings.link()["data"] == "survey"
    assert by_id.view.finding


def test_run_and_export_take_a_courses_data(tmp_path, capsys):
    assert main(["run", "voronoi?data=survey"]) == 2
    view = ["voronoi?data=survey&x=minutes_by_bus", "--course", str(COURSE)]
    assert main(["run", *view]) == 0
    numbers = json.loads(capsys.readouterr().out)["numbers"]
    assert main(["export", *view, "-o", str(tmp_path / "v.py")]) == 0
    class_sets.adopt({})
    assert runpy.run_path(str(tmp_path / "v.py"))["result"].numbers == numbers


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (HEAD + "[data.a]\nfile = 'gone.csv'", "[data.a]: Cannot open"),
        (HEAD + "[data.a]\nfile = '../s.csv'", "must lie beside the course file"),
        (HEAD + "[data.a]\nfile = 's.csv'\ntarget = 'mode'", 'There is no column "mode"'),
        (HEAD + "[data.Moons]\nfile = 's.csv'", 'The id "Moons" is taken'),
        (HEAD + "[data.own]\nfile = 's.csv'", 'The id "own" is taken'),
        (HEAD + "[data.'a b']\nfile = 's.csv'", "letters, digits"),
        (HEAD + "[[homework]]\nid = 'hw'\ntitle = 'H'", "[[homework]] hw needs the key task"),
        (TASK + TASK.removeprefix(HEAD), 'The id "hw" is taken'),
        (TASK.replace('"t"', '"total"'), 'The id "total" is taken'),
        (TASK.replace('prompt = "?"', ""), "task t: It needs a prompt"),
        (TASK + "number = 'spare'", "task t: It needs a lesson"),
        (TASK + "challenge = 'x'", 'no challenge "x". Use: fool-naive-bayes'),
        (VIEW + "challenge = 'half-skin'", "Use: keep-a-dozen."),
        (VIEW + "number = 'spares'", 'task t: This view has no number "spares". Use: examples'),
        (VIEW + "number = 'on_cell_edges'", "has no number"),
        (VIEW + "number = 'spare'\ntolerance = -1", "tolerance must be 0 or more"),
        (VIEW + "number = 'spare'\npoints = nan", "points must be a number"),
        (VIEW + "settings = { k = 0 }", "task t: k must be a whole number"),
        (VIEW + "settings = { seed = 3 }", "leave seed out"),
        (VIEW + "free = ['kk']", 'free has no setting "kk"'),
        (VIEW + "free = 'k'", "free must be a list of texts"),
        (VIEW + "goal = [{ number = 'spare', at_least = 1 }]", "it also needs free"),
        (GOAL + "goal = [{ number = 'spare' }]", "needs at_least, at_most or both"),
        (GOAL + "goal = [{ number = 'test_accuracy', at_least = 80 }]", "for 80%, write 0.8"),
        (GOAL + "goal = [{ number = 'x.y', at_most = 1 }]", 'has no number "x.y"'),
    ],
)
def test_check_names_a_fault_and_its_place(text, cause, tmp_path, capsys):
    shutil.copy(SURVEY, tmp_path / "s.csv")
    (tmp_path / "c.toml").write_text(text)
    assert main(["check", "--course", str(tmp_path / "c.toml")]) == 2
    assert cause in capsys.readouterr().err


def test_check_finds_every_fault_at_once_and_warns_of_what_can_be_copied(tmp_path, capsys):
    more = '[[homework.task]]\nid = "{}"\nprompt = "?"\nlesson = "{}"\n{}\n'.format
    sealed = "free = ['chosen']\ngoal = [{ number = 'chosen_test_error', at_most = 0.2 }]"
    (tmp_path / "c.toml").write_text(
        VIEW
        + "number = 'x'\n"
        + more("u", "cells", "")
        + more("v", "curse", "number = 'shell_mean'\ntolerance = 0\nfree = ['d']")
        + more("w", "choose-k", sealed)
        + "[data.a]\nfile = 'gone.csv'\n"
    )
    assert main(["check", "--course", str(tmp_path / "c.toml")]) == 2
    out, err = capsys.readouterr()
    places = [line.split(": ")[2] for line in err.splitlines()]
    assert places == ["[data.a]", "[[homework]] hw, task u", "[[homework]] hw, task t"]
    assert "task v: Its number is the same on 3 seeds" in out
    assert out.count("task v") == 3


def test_no_new_built_in_data_takes_an_id_that_a_stored_course_may_use():
    assert {id for id in _built_in_data() if ID.fullmatch(id)} == {
        *("clusters", "moons", "circles", "spirals", "xor", "checkerboard", "own"),
        *("penguins", "iris", "wine", "wisconsin", "heart", "voting", "tumor", "digits"),
        *("area", "exam", "none"),
    }


@pytest.mark.parametrize("id", ["clinic", "blobs", "auto"])
def test_a_class_set_may_have_a_name_that_a_lesson_uses_otherwise(id, tmp_path):
    shutil.copy(SURVEY, tmp_path / "s.csv")
    (tmp_path / "c.toml").write_text(f"{HEAD}[data.{id}]\nfile = 's.csv'")
    class_sets.adopt(read_course(tmp_path / "c.toml").data)
    assert len(mlviz.lesson("svm", id).settings.plane.points) == 28
