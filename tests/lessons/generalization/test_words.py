import numpy as np
import pytest
import shapely
from sklearn.linear_model import LogisticRegression
from sklearn.model_selection import KFold, cross_val_score
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.data.drawing import encode_points
from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import MUTED, TEST
from mlviz.frame.view import Result
from mlviz.learners import registry
from mlviz.lessons.generalization import LESSON
from mlviz.lessons.generalization.words import score, sealed_verdict, unsettled_notes

QUESTIONS = {question.id: question for question in LESSON.questions}


def lesson(**values):
    return mlviz.lesson("generalization", **values)


def drawing(xs, classes):
    return encode_points(np.column_stack([xs, np.full(len(xs), 0.5)]), np.array(classes)) + ".~"


def labels(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def reworded(shown, **numbers):
    """The view that these numbers would get."""
    return LESSON.show(shown.settings, Result(shown.result.value, shown.numbers | numbers))


def scores(model, shown):
    """Training and test accuracy by scikit-learn, on real labels and then on random ones."""
    for fit in shown.result.value.values():
        plane = fit.plane
        model.fit(plane.points, plane.classes)
        yield model.score(plane.points, plane.classes)
        yield model.score(plane.test_points, plane.test_classes)


def test_a_memorizer_is_told_from_a_learner_only_by_the_test_set():
    shown = lesson(learner="1-nn", n=20)
    real, real_test, random, random_test = scores(KNeighborsClassifier(1), shown)
    assert real == random == 1
    assert shown.view.finding == (
        "Real and random labels both score 100% in training. "
        f"Only the test set tells them apart: {real_test:.0%} against {random_test:.0%}."
    )


def test_a_line_scores_about_the_same_on_both_sets():
    shown = lesson(learner="logistic")
    real, real_test, random, random_test = scores(LogisticRegression(), shown)
    assert max(abs(real - real_test), abs(random - random_test)) < 0.1
    assert shown.view.finding == (
        f"Here training and test agree to within 10 points: {real:.0%} and {real_test:.0%} on "
        f"real labels, {random:.0%} and {random_test:.0%} on random ones."
    )


@pytest.mark.parametrize(
    ("train", "test", "examples", "words"),
    [
        ((0.904, 0.5), (0.796, 0.5), 300, "agree to within 10 points: 90% and 80%"),
        ((0.91, 0.5), (0.8, 0.5), 300, "real labels go from 91% to 80%, and random ones from 50%"),
        ((1, 1), (0.61, 0.5), 300, "Only the test set tells them apart: 61% against 50%"),
        ((1, 1), (0.604, 0.496), 300, "real labels go from 100% to 60%"),
        ((1, 1), (1, 0.5), 4, "real labels go from 100% to 100%"),
    ],
)
def test_gaps_are_judged_as_shown_and_a_tiny_test_set_tells_nothing(train, test, examples, words):
    view = reworded(
        lesson(n=10),
        train_accuracy=dict(zip(("real", "random"), train, strict=True)),
        test_accuracy=dict(zip(("real", "random"), test, strict=True)),
        test_examples=examples,
    )
    assert words in view.finding


def test_a_drawing_from_scratch_has_nothing_to_test_on():
    points = drawing([0.1, 0.2, 0.8, 0.9], [0, 0, 1, 1])
    view = lesson(points=points).view
    assert view.finding.endswith("100% on random ones. Nothing is left to test on.")
    assert (view.picture.panels[1].note, view.notes) == ("No test examples are left.", [])
    assert lesson(part="folds", learner="1-nn", points=points, step=99).view.finding == (
        "Cross-validation says 100%. Trained on all 4 examples, the learner scores 100% on them, "
        "and none are left to test it on."
    )


@pytest.mark.parametrize(("n", "which"), [(10, "tied for commonest"), (11, "the commonest class")])
def test_the_class_to_guess_is_called_commonest_only_if_it_is(n, which):
    shown = lesson(n=n)
    assert np.bincount(shown.settings.plane.classes).tolist() == [n - 5, 5]
    assert f"guessing “A”, {which} in training, scores 50% on the test set." in shown.view.notes[0]


@pytest.mark.parametrize(
    ("step", "result"), [(1, "the one held out right"), (2, "the one held out wrong")]
)
def test_a_round_that_holds_out_one_example_says_how_it_went(step, result):
    # 1-NN is right on an A, which has another beside it, and must be wrong on the only B.
    classes = np.zeros(3, dtype=int)
    classes[list(KFold(3, shuffle=True, random_state=0).split(classes))[1][1]] = 1
    points = drawing(0.1 + 0.05 * np.arange(3) + 0.6 * classes, classes)
    view = lesson(part="folds", learner="1-nn", points=points, step=step).view
    assert view.finding == f"Round {step} trains afresh on 2 examples, and gets {result}."
    assert view.notes == ["With 3 examples, there can be only 3 folds."]


def test_the_rounds_and_the_last_fit_are_reported_as_scikit_learn_scores_them():
    first, last = (lesson(part="folds", learner="1-nn", n=50, step=step) for step in (1, 99))
    plane, model = last.settings.plane, KNeighborsClassifier(1)
    folds = KFold(5, shuffle=True, random_state=0)
    rounds = cross_val_score(model, plane.points, plane.classes, cv=folds)
    new = model.fit(plane.points, plane.classes).score(plane.test_points, plane.test_classes)
    assert first.view.finding.endswith(f"gets {10 * rounds[0]:.0f} of the 10 held out right.")
    assert last.view.finding == (
        f"Cross-validation says {rounds.mean():.0%}. Trained on all 50 examples, the learner "
        f"scores 100% on them, and {new:.0%} on 1,000 new ones."
    )


@pytest.mark.parametrize(("rounds", "noted"), [([0.9, 0.8], False), ([0.904, 0.814], True)])
def test_an_average_that_the_rounded_scores_do_not_give_is_explained(rounds, noted):
    shown = lesson(part="folds", folds=2, n=10, step=99)
    view = reworded(shown, fold_accuracy=rounds, cross_validated_accuracy=np.mean(rounds))
    assert ("The average is taken before the rounds' scores are rounded." in view.notes) == noted


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.ConvergenceWarning")
@pytest.mark.parametrize("part", ["labels", "folds"])
def test_a_learner_that_its_budget_stopped_is_named(part, monkeypatch):
    hasty = registry.Learner("", registry.prepared(LogisticRegression, max_iter=1))
    monkeypatch.setitem(registry.LEARNERS, "logistic", hasty)
    notes = lesson(part=part, learner="logistic", n=21).view.notes
    assert notes[-1] == "Logistic regression used up its steps before it settled."
    assert unsettled_notes("svm", 1, 6) == [
        "The SVM used up its steps before it settled, in 1 of its 6 fits."
    ]


@pytest.mark.parametrize(("part", "trained"), [("labels", 4), ("folds", 2)])
def test_five_neighbors_are_not_promised_from_fewer_examples(part, trained):
    notes = lesson(part=part, learner="5-nn", n=4, folds=2).view.notes
    assert f"k is limited to the {trained} training examples." in notes


def test_a_cell_is_colored_and_named_as_above_one_half_just_when_it_is():
    shown = lesson(part="tuning", tries=200, test_examples=1000)
    accuracy = shown.result.tuning.test_accuracy
    assert ((accuracy > 0.5) & (accuracy < 0.505)).any()
    marks = shown.view.picture.panels[0].marks
    for area in (mark for mark in marks if isinstance(mark, Area) and mark.name):
        x, y = shapely.get_coordinates(shapely.centroid(shapely.get_parts(area.shape))).T
        own = accuracy[np.rint(10 * x + y).astype(int)]
        assert area.color in (TEST, MUTED)
        assert set(own > 0.5) == {area.color == TEST} == {float(area.name[:-1]) > 50}


def test_only_an_exact_half_is_written_as_50_percent():
    assert list(map(score, [0.5, 0.504, 0.499, 0.51])) == ["50%", "50.4%", "49.9%", "51%"]


@pytest.mark.parametrize(
    ("test", "sealed", "sentence"),
    [
        (0.7, 0.51, "T, but S: the gain was luck."),
        (0.54, 0.498, "T, but S: the gain was luck."),
        (0.5, 0.44, "T, and S: there was no gain to lose."),
        (0.4, 0.5, "T, and S: there was no gain to lose."),
        (0.54, 0.53, "T, and S. On pure noise, anything above 50% is luck."),
        (0.51, 0.53, "T, and S. On pure noise, anything above 50% is luck."),
    ],
)
def test_a_gain_is_said_to_vanish_only_if_there_was_one_and_it_did(test, sealed, sentence):
    assert sealed_verdict("T", "S", {"test_accuracy": test, "sealed_accuracy": sealed}) == sentence


def test_a_single_try_is_not_called_the_best_and_a_sealed_set_keeps_its_score():
    one, chosen = lesson(part="tuning", tries=1), lesson(part="selection")
    (own,) = one.result.tuning.test_accuracy[one.result.tried]
    right, question = 20 - chosen.result.value.test.wrong.sum(), "Will that hold on the sealed set?"
    assert one.view.finding == f"Your one try scores {own:.0%} on the test set. {question}"
    assert chosen.view.finding.endswith(f"the test set says {5 * right}%. {question}")


@pytest.mark.parametrize("tries", [10, 200])
def test_the_best_try_is_the_maps_highest_and_its_equals_are_counted(tries):
    shown = lesson(part="tuning", tries=tries, test_examples=10, opened=True)
    tried = shown.result.tuning.test_accuracy[shown.result.tried].tolist()
    best, equals = max(tried), tried.count(max(tried))
    finding = shown.view.finding
    assert finding.startswith(f"The best of {tries} tries scores {best:.0%} on the test set, but")
    assert shown.view.notes[0].startswith(f"{equals} tries tie for" if equals > 1 else "Every try")


@pytest.mark.parametrize(
    ("values", "caption", "role", "opening", "ending"),
    [
        ({}, "Best 20 of 2,000 features", "helped make", "20 features chosen before", "fair judge"),
        ({"keep": 1}, "Best 1 of 2,000", "helped make", "1 feature chosen before", "fair judge"),
        (
            {"select": "after"},
            "Best 20 of 2,000",
            "had no say",
            "20 features chosen after",
            "is luck",
        ),
        ({"features": 20}, "All 20 features", "had nothing to", "every feature kept", "is luck"),
        ({"features": 1}, "The only feature", "had nothing to", "every feature kept", "is luck"),
    ],
)
def test_the_test_set_is_blamed_only_where_it_had_a_say(values, caption, role, opening, ending):
    shown = lesson(part="selection", opened=True, **values)
    honest = lesson(part="selection", **values | {"select": "after"})
    leaked = set(shown.result.value.kept) != set(honest.result.value.kept)
    view = shown.view
    assert ("Nothing leaked" not in view.finding) == leaked
    assert view.finding.startswith(f"With {opening}")
    assert view.finding.endswith(f"{ending}.")
    assert view.picture.stepper.caption.startswith(caption)
    assert labels(view.picture.panels[1])[-1].startswith(role)


@pytest.mark.parametrize(
    ("values", "link"), [({}, "but"), ({"features": 20, "keep": 10, "seed": 9999}, "and")]
)
def test_a_leak_is_named_whether_or_not_it_paid(values, link):
    shown = lesson(part="selection", opened=True, **values)
    right = 20 - shown.result.value.test.wrong.sum()
    assert (right > 10) == (link == "but")
    assert f"the test set says {5 * right}%, {link} the sealed set says" in shown.view.finding
    assert shown.view.finding.endswith("The test set helped choose, so it is no fair judge.")


def test_with_nothing_to_choose_the_test_set_has_no_say_in_the_colors_either():
    chosen = lesson(part="selection", features=20).result.value
    agreeing = (chosen.train.flips == chosen.train.classes[:, None]).sum(axis=0)
    assert chosen.heads_class.tolist() == (agreeing >= 10).tolist()


@pytest.mark.parametrize(
    ("id", "numbers", "answer"),
    [
        ("random-labels", {"train_accuracy": {"random": 0.598}}, "Under 60%"),
        ("random-labels", {"train_accuracy": {"random": 0.6}}, "From 60% to 95%"),
        ("random-labels", {"train_accuracy": {"random": 0.95}}, "From 60% to 95%"),
        ("large-test-set", {"test_accuracy": 0.5}, "50% or less"),
        ("large-test-set", {"test_accuracy": 0.501}, "Between 50% and 60%"),
        ("large-test-set", {"test_accuracy": 0.6}, "60% or more"),
    ],
)
def test_a_score_on_a_boundary_gets_the_option_that_names_it(id, numbers, answer):
    assert QUESTIONS[id].answer(numbers) == answer
