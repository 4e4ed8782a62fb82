"""A user's learner in every lesson that offers a choice, and each way in which it can fail."""

import json

import pytest
from sklearn.ensemble import AdaBoostClassifier

import mlviz
from mlviz.catalog import LESSONS
from mlviz.errors import InputError
from mlviz.figures.scene import Scene
from mlviz.figures.scene_json import scene_json
from mlviz.learners.own.roster import AndOwn
from mlviz.learners.registry import LEARNERS
from mlviz.lessons.frontiers import LESSON, Settings
from mlviz.settings import Choice, Several
from tests import students
from tests.students import Left, PlainKNN, Slow, line_of

pytestmark = pytest.mark.usefixtures("no_own_learners")

# Each lesson's views, where "?" stands for the learner.
VIEWS = [
    ("frontiers", {"panel3": "?", "n": 20, "shading": True, "why": "0,0"}),
    ("frontiers", {"part": "overlay", "panel1": "?", "data": "iris"}),
    ("frontiers", {"part": "match", "panel2": "?", "n": 20}),
    ("frontiers", {"part": "dimensions", "panels": 2, "panel2": "?"}),
    ("darts", {"part": "classes", "learner1": "?", "n": 20}),
    ("learning-curves", {"part": "data", "data": "iris", "learners": "?"}),
    ("your-data", {"data": "iris", "learners": "?"}),
    ("testbeds", {"learners": "?", "seed": 1}),
    ("neighbors", {"part": "local", "learner": "?", "k": 15}),
    ("feature-selection", {"data": "iris", "learner": "?"}),
    ("generalization", {"part": "labels", "learner": "?", "n": 20}),
    ("generalization", {"part": "folds", "learner": "?", "n": 20}),
    ("more-data", {"simple": "?", "n": 25, "more": 50, "clever": "forest"}),
    ("more-data", {"clever": "?", "n": 25, "more": 50}),
    ("ensembles", {"member": "?", "n": 20, "members": 3}),
    ("ensembles", {"part": "boosting", "member": "?", "n": 20, "rounds": 2}),
    ("ensembles", {"part": "stacking", "member2": "?", "n": 20}),
    ("errors", {"learner": "?", "n": 20}),
    ("errors", {"part": "classes", "learner": "?", "data": "iris"}),
]


def with_learner(id, slug, values):
    return mlviz.lesson(slug, **{name: id if v == "?" else v for name, v in values.items()})


def all_shown(outcome):
    view = outcome.view
    if isinstance(view.picture, Scene):
        json.dumps(scene_json(view.picture, outcome.settings), allow_nan=False)
    return json.dumps(outcome.numbers, allow_nan=False) + view.finding


def test_every_choice_of_learners_is_open_and_is_tried_here():
    # These take a learner apart, count its parameters, or fit a number and not a class.
    closed = {("components", "learner"), ("components", "entry"), ("darts", "learner")}
    closed |= {("more-data", "fixed"), ("more-data", "growing")}
    # These parts only share their ids with learners.
    closed.add(("ensembles", "part"))
    opened = set()
    for slug, lesson in LESSONS.items():
        for name, setting in lesson.settings.declared().items():
            kind = setting.kind
            if isinstance(kind, Choice | Several) and len({*kind.options} & {*LEARNERS}) > 1:
                assert isinstance(kind.options, AndOwn) != ((slug, name) in closed), (slug, name)
                opened |= set() if (slug, name) in closed else {slug}
    assert opened == {slug for slug, _ in VIEWS}


@pytest.mark.slow
@pytest.mark.parametrize(("slug", "values"), VIEWS)
@pytest.mark.parametrize(
    "learner", [PlainKNN, AdaBoostClassifier(n_estimators=5)], ids=["plain", "ada"]
)
def test_it_runs_in_the_lesson(learner, slug, values):
    mlviz.register_learner("mine", learner, "Mine <i>")
    outcome = with_learner("mine", slug, values)
    assert all_shown(outcome).endswith(".") and "faults" not in outcome.numbers
    assert not any("Mine <i>" in json.dumps(json.loads(f.to_json())) for f in outcome.figures)


@pytest.mark.slow
@pytest.mark.parametrize(
    ("slug", "values", "path"),
    [
        ("darts", {"part": "classes", "learner1": "?", "n": 20}, "learner1"),
        ("generalization", {"part": "folds", "learner": "?", "n": 20}, "fold_accuracy"),
        ("more-data", {"simple": "?", "n": 25, "more": 50, "clever": "forest"}, "mistakes"),
    ],
)
def test_a_plain_1nn_gets_the_built_in_ones_numbers_and_none_are_kept_once_it_changes(
    slug, values, path
):
    mlviz.register_learner("mine", Left)
    left = with_learner("mine", slug, values).numbers[path]
    mlviz.register_learner("mine", PlainKNN)
    assert (
        with_learner("mine", slug, values).numbers[path]
        == with_learner("1-nn", slug, values).numbers[path]
        != left
    )


@pytest.mark.slow
def test_on_the_testbeds_it_takes_the_stored_folds():
    mlviz.register_learner("mine", mlviz.make_learner("tree")[-1], "Mine")
    outcome = mlviz.lesson("testbeds", learners="tree,mine")
    assert all(row["mine"] == row["tree"] for row in outcome.numbers["accuracy"].values())
    assert "Mine is tested live, on the same folds." in outcome.view.notes


def assert_only_its_panel_fails(learner, *told):
    mlviz.register_learner("mine", learner, "Mine")
    outcome = mlviz.lesson("frontiers", panel2="mine", shading=True)
    notes = [panel.note for panel in outcome.view.picture.panels]
    assert notes == ["", outcome.numbers["faults"]["mine"], "", ""]
    assert all(words in notes[1] for words in told), notes[1]
    assert list(outcome.numbers["test_accuracy"]) == ["svm", "knn", "tree"]
    assert outcome.view.finding.startswith("These three agree on")


@pytest.mark.parametrize(
    ("learner", "told"),
    [
        (students.Raises, "Mine failed in fit, at line"),
        (students.Raises, "ZeroDivisionError: division by zero."),
        (students.Exits, "SystemExit: <b>done</b>."),
        (students.ReturnsNothing, "For 32 examples it returned None. Return one class for each"),
        (
            students.Column,
            "returned the shape (32, 1). Return one class for each, in the shape (32,).",
        ),
        (students.Ragged, "rows of unequal length"),
        (
            students.Signs,
            "It returned -1, which is not among the classes that fit was given: 0, 1.",
        ),
        (students.Words, "It returned 'A', which is not"),
        (students.Counts, "add up to 1"),
        (students.KeepsAGenerator, "cannot be copied"),
        pytest.param(students.Loops, "fit had not returned after", marks=pytest.mark.slow),
    ],
)
def test_a_failure_stays_in_its_panel_and_names_its_line(learner, told):
    assert_only_its_panel_fails(learner, told, line_of(learner))


@pytest.mark.slow
def test_a_loop_that_nothing_can_interrupt_ends_its_worker():
    assert_only_its_panel_fails(students.LoopsInC, "Mine was stopped", "endless loop")


def test_a_stock_estimator_that_fails_is_placed_where_it_was_registered():
    assert_only_its_panel_fails(
        AdaBoostClassifier(n_estimators=-1), "n_estimators", "of test_own_learners.py"
    )


def test_a_lesson_without_panels_gives_the_same_message():
    mlviz.register_learner("mine", students.Raises)
    with pytest.raises(InputError, match=f"mine failed in fit, at {line_of(students.Raises)}"):
        mlviz.lesson("your-data", learners="mine")


def test_a_slow_learner_gets_a_coarser_picture_that_says_so():
    mlviz.register_learner("slow", Slow)
    mlviz.register_learner("quick", AdaBoostClassifier(n_estimators=1))
    outcome = mlviz.lesson("frontiers", panel1="slow", panel2="quick")
    (note,) = (note for note in outcome.view.notes if "coarser" in note)
    assert note.startswith("Slow is slow, so its picture is coarser: it is traced on a 32 by 32")
    assert outcome.view.picture.panels[0].marks[-1].text == "slow, so drawn coarsely"
    assert outcome.result.fits["slow"].regions[0].area == pytest.approx(16, rel=0.01)


def test_while_the_hand_moves_a_stuck_learner_is_not_waited_for():
    mlviz.register_learner("mine", students.Loops)
    settings = Settings(panel1="mine", draft=True)
    view = LESSON.view(settings, LESSON.run(settings))
    assert view.picture.panels[0].note == "mine follows when you let go."


def test_mine_matches_only_where_it_is_right():
    mlviz.register_learner("mine", PlainKNN)
    view = {"part": "match", "panel1": "mine", "panel2": "knn", "data": "moons", "n": 20}
    same = mlviz.lesson("frontiers", **view)
    assert same.view.finding.endswith(
        "1,000 test examples, and no difference was found on the plane."
    )
    assert (same.numbers["agreement_area"], same.view.details) == (1, [])

    other = mlviz.lesson("frontiers", **view, k2=5)
    plane = other.result.plane
    one, five = (
        mlviz.learners.KNN(k, scale=False).fit(plane.points, plane.classes) for k in (1, 5)
    )
    train, test = (
        (one.predict(X) != five.predict(X)).sum() for X in (plane.points, plane.test_points)
    )
    assert other.view.finding.startswith(
        f"They differ on {train} of the 20 training examples and {test} of"
    )
    exact = mlviz.lesson("frontiers", **view | {"panel1": "1-nn"}, k2=5).numbers["agreement_area"]
    assert other.numbers["agreement_area"] == pytest.approx(exact, abs=0.005)
    (table,) = other.view.details
    assert (table.rows["mine says"] != table.rows["k-NN says"]).all()
    assert (table.rows["Example"] == "training").sum() == train


def test_the_part_that_compares_brings_ones_own_learner_forward():
    assert Settings().after({"part": "match"}).panel1 == "svm"
    mlviz.register_learner("mine", Left)
    assert Settings().after({"part": "match"}).panel1 == "mine"
    assert Settings(panel2="mine").after({"part": "match"}).panel1 == "svm"


def test_a_view_that_needs_a_learner_which_is_not_here_says_so():
    settings, (complaint,) = Settings().salvage({"panel1": "theirs", "k": "5"})
    assert settings == Settings(k=5)
    assert '"theirs". If that is someone\'s own learner, it is not registered here' in complaint
