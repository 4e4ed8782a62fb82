import numpy as np
import pandas as pd
import pytest
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import KNeighborsClassifier

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.figures.scene import Label
from mlviz.lessons.choose_k import LEFT_OUT, LESSON, Settings, words
from mlviz.wording import listed


def drawn(classes):
    spots = np.random.default_rng(0).random((len(classes), 2))
    return f"{encode_points(spots, np.array(classes))}.{ALL_ERASED}"


def seen(**values):
    return mlviz.lesson("choose-k", **values)


def flags(outcome):
    marks, ks = outcome.view.picture.panels[0].marks, outcome.numbers["ks"]
    return {mark.text: ks[round(mark.x)] for mark in marks if isinstance(mark, Label)}


def test_a_question_that_commits_to_no_k_shows_the_test_errors_but_no_choice_of_yours():
    outcome = seen(**LESSON.questions[1].settings)
    assert "your" not in f"{outcome.view.finding} {flags(outcome)}".lower()
    assert flags(outcome)["best on test"] == outcome.numbers["best_k"]


def test_patients_who_share_a_spot_are_given_as_the_reason_that_k_1_errs():
    outcome = seen(data="heart")
    plane = outcome.result.sets.plane
    spots = pd.Series(plane.classes).groupby([*plane.points.T])
    outvoted = sum(len(classes) - np.bincount(classes).max() for _, classes in spots)
    assert outcome.view.finding.startswith(
        f"With k = 1, k-NN gets {outvoted / len(plane.points):.1%} of its own training"
    )
    assert "different classes share a spot" in outcome.view.finding
    assert "unless examples of different classes share a spot" in " ".join(LESSON.why.split())


def test_a_new_split_of_the_same_rows_is_not_offered_as_a_fresh_test():
    first, second = (seen(data="iris", chosen=5, seed=seed) for seed in (0, 1))
    assert "fresh" not in first.view.setup
    assert "A new split only deals the same rows again" in first.view.setup
    assert [button.label for button in first.view.picture.buttons] == ["New split"]
    assert rows_of(first) == pytest.approx(rows_of(second))


def rows_of(outcome):
    plane, tuning, _ = outcome.result.sets
    points = np.vstack([plane.points, tuning, plane.test_points])
    return np.sort([f.in_units(c) for f, c in zip(plane.features, points.T, strict=True)])


def test_generated_and_drawn_examples_are_told_how_to_get_a_fresh_test():
    first, second = (seen(chosen=5, seed=seed) for seed in (0, 1))
    assert first.view.setup.endswith("for a fresh one, take a new sample.")
    assert not np.isin(rows_of(second), rows_of(first)).any()
    assert seen(points=drawn([0, 1] * 6), chosen=1).view.setup.endswith("clear and draw anew.")
    assert seen().view.setup.startswith("Click a k")


@pytest.mark.parametrize("k", [1, 7])
def test_the_errors_so_far_are_scikit_learns_and_blame_no_shared_spot(k):
    outcome = seen(k=k)
    plane, points, classes = outcome.result.sets
    theirs = KNeighborsClassifier(k).fit(plane.points, plane.classes)
    training, tuning = theirs.score(plane.points, plane.classes), theirs.score(points, classes)
    assert outcome.view.finding == (
        f"With k = {k}, k-NN gets {1 - training:.1%} of its own training examples wrong, "
        f"and {1 - tuning:.1%} of the tuning set."
    )
    assert outcome.view.notes == [
        "The frontier is fitted on 120 training examples. "
        "The tuning set has another 200, and the test set 1,000."
    ]


def test_leave_one_out_states_and_rings_scikit_learns_mistakes():
    outcome = seen(**LEFT_OUT, n=30, k=3)
    plane, scene = outcome.result.sets.plane, outcome.view.picture
    model = KNeighborsClassifier(3)
    wrong = cross_val_predict(model, plane.points, plane.classes, cv=LeaveOneOut()) != plane.classes
    assert outcome.view.finding.endswith(f"and {wrong.mean():.1%} when each is left out in turn.")
    assert scene.panels[1].caption.endswith(f"left out {wrong.mean():.1%}")
    assert np.array_equal(scene.panels[1].marks[-1].points, plane.points[wrong])
    assert [key.label for key in scene.legend][1:] == ["leave-one-out error", "wrong when left out"]
    assert outcome.view.notes[0].endswith("with no tuning set. The test set has 1,000.")


@pytest.mark.parametrize("source", [{"data": "iris"}, {"points": drawn([0, 1] * 9)}])
def test_leave_one_out_trains_on_what_would_have_tuned_and_keeps_the_test_set(source):
    apart, whole = (seen(**source, **way) for way in ({}, LEFT_OUT))
    train, tuning = (apart.numbers[f"{name}_examples"] for name in ("train", "tuning"))
    assert (whole.numbers["train_examples"], whole.numbers["tuning_examples"]) == (
        train + tuning,
        0,
    )
    assert np.array_equal(whole.result.sets.plane.test_points, apart.result.sets.plane.test_points)
    tuned_on = "Every third of the others in each class is held out for tuning."
    assert (tuned_on in apart.view.notes) == ("points" in source)
    assert tuned_on not in whole.view.notes


@pytest.mark.parametrize(
    ("classes", "doomed"), [([0, 1] * 6, True), ([0, 1] * 5 + [0] * 3, False), ([0, 1] * 7, True)]
)
def test_leave_one_out_says_why_it_gets_every_example_wrong(classes, doomed):
    outcome = seen(**LEFT_OUT, points=drawn(classes))
    plane, k = outcome.result.sets.plane, outcome.numbers["ks"][-1]
    model = KNeighborsClassifier(k)
    wrong = cross_val_predict(model, plane.points, plane.classes, cv=LeaveOneOut()) != plane.classes
    assert wrong.all() == doomed
    assert any(n.startswith(f"At k = {k} all the rest vote") for n in outcome.view.notes) == doomed


def test_an_erased_row_stays_the_same_row_under_leave_one_out():
    apart, whole = (seen(data="iris", points=".B", **way).settings.plane for way in ({}, LEFT_OUT))
    assert np.array_equal(whole.points[: len(apart.points)], apart.points)


@pytest.mark.parametrize(
    ("values", "said"),
    [
        ({"n": 1}, "With one example left out, none is left to vote. Click to add another."),
        ({"n": 3}, "With so few training examples, only k = 1 can be tried."),
        ({"n": 4}, "With k = 1, k-NN gets 0.0%"),
        ({"points": drawn([0, 1] * 2)}, "held out, to test. Draw at least three of one class."),
        ({"points": drawn([0, 0, 0, 1])}, "only k = 1 can be tried"),
    ],
)
def test_leave_one_out_says_when_it_has_too_few_examples(values, said):
    assert said in seen(**LEFT_OUT, **values).view.finding


@pytest.mark.parametrize(
    ("yours", "tuned", "verdict"),
    [
        (3, 3, "10.0%: it is the tuning set's choice too, and no k here does better."),
        (1, 1, "30.0%; the tuning set chose it too, but the lowest is 10.0%, at k = 3 and 7."),
        (7, 5, "10.0%, and no k here does better; the tuning set's k = 5 has 20.0%."),
        (7, 3, "10.0%, and no k here does better; the tuning set's k = 3 has 10.0%."),
        (1, 7, "30.0%; the tuning set's k = 7 has 10.0%, and no k here does better."),
        (1, 5, "30.0%; the tuning set's k = 5 has 20.0%; the lowest is 10.0%, at k = 3 and 7."),
        (None, 7, "10.0%, and no k here does better."),
        (None, 5, "20.0%; the lowest is 10.0%, at k = 3 and 7."),
    ],
)
def test_the_verdict_names_every_k_that_tests_best(yours, tuned, verdict):
    numbers = {"ks": [1, 3, 5, 7], "test_error": [0.3, 0.1, 0.2, 0.1], "tuned_k": tuned}
    whose = f"Your k = {yours}" if yours else f"The tuning set's k = {tuned}"
    said = words.verdict(Settings(chosen=yours or 0), numbers | {"chosen_k": yours})
    assert said == f"{whose} has a test error of {verdict}"


@pytest.mark.parametrize(("values", "tie"), [({}, False), ({"noise": 0}, True)])
def test_ties_for_the_best_and_for_the_tuning_sets_choice_are_owned(values, tie):
    outcome = seen(chosen=1, **values)
    (plane, *tuning), ks = outcome.result.sets, np.array(outcome.numbers["ks"])
    models = [KNeighborsClassifier(k).fit(plane.points, plane.classes) for k in ks]
    tests = np.array([model.score(plane.test_points, plane.test_classes) for model in models])
    tunes = np.array([model.score(*tuning) for model in models])
    best, tuned = ks[tests == tests.max()], ks[tunes == tunes.max()]
    assert (len(best) > 1, len(tuned) > 1) == (tie, tie)
    assert flags(outcome) == {
        "your choice": 1,
        "tuning set's choice": tuned.max(),
        "tied best on test" if tie else "best on test": best.min(),
    }
    note = f"For the tuning set, k = {listed(map(str, tuned))} tie, and a tie goes to the larger k."
    assert (note in outcome.view.notes) == tie


def test_leave_one_out_is_named_as_the_chooser():
    outcome = seen(**LEFT_OUT, opened=True)
    errors = dict(zip(outcome.numbers["ks"], outcome.numbers["tuning_error"], strict=True))
    k = flags(outcome)["leave-one-out's choice"]
    assert errors[k] == min(errors.values())
    assert outcome.view.finding.startswith(f"Leave-one-out's k = {k} has")


def test_a_k_that_cannot_be_tried_is_explained():
    outcome = seen(n=4, chosen=9)
    assert outcome.view.finding.startswith("The nearest to yours, k = 3, has")
    assert flags(outcome)["nearest to yours"] == 3
    assert outcome.view.notes[1:3] == [
        "k goes no higher than the number of examples that can vote.",
        "k = 9 was not tried, so the nearest k stands in for it.",
    ]


def test_other_examples_close_a_test_set_that_a_question_opened():
    assert Settings(opened=True).after({"k": 5}).opened
    assert not Settings(opened=True).after({"seed": 1}).opened
    assert not Settings(chosen=5).after(LEFT_OUT).chosen


def test_the_questions_options_meet_where_they_say():
    behind, best = (question.decide for question in LESSON.questions)
    errors = [{"chosen_test_error": e, "best_test_error": 0.12} for e in (0.12, 0.121, 0.14, 0.141)]
    assert list(map(behind, errors)) == [0, 1, 1, 2]
    assert [best({"best_k": k}) for k in (3, 5, 15, 25)] == [0, 1, 1, 2]
