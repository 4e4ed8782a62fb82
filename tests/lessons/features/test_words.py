import numpy as np
import pytest
from sklearn.linear_model import LogisticRegression
from sklearn.metrics import mutual_info_score
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import SVC

import mlviz
from mlviz.data.drawing import ALL_ERASED, encode_points
from mlviz.data.truth_tables import every_example
from mlviz.figures.scene import Label
from mlviz.lessons.features import LESSON
from mlviz.lessons.features.compute import boolean_examples


def page(**settings):
    return mlviz.lesson("features", **settings)


def drawn(*rows):
    rows = np.array(rows)
    return f"{encode_points(rows[:, :2], rows[:, 2].astype(int))}.{ALL_ERASED}"


def labels(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def linear_score(plane, *formulas):
    train, test = (
        np.column_stack([points, *(formula(*points.T) for formula in formulas)])
        for points in (plane.points, plane.test_points)
    )
    model = make_pipeline(StandardScaler(), LogisticRegression(C=100)).fit(train, plane.classes)
    return f"{model.score(test, plane.test_classes):.0%}"


@pytest.mark.parametrize(
    ("features", "words", "formulas"),
    [
        ("", "", []),
        ("product,radius", "x × y and radius", [np.multiply, np.hypot]),
        ("product,x2,radius", "3 more features", [np.multiply, lambda x, _: x**2, np.hypot]),
    ],
)
def test_the_lifted_scores_are_scikit_learns(features, words, formulas):
    outcome = page(features=features, noise=0.3)
    plane = outcome.settings.plane
    added = words and f"; with {words}, {linear_score(plane, *formulas)}"
    assert f"gets {linear_score(plane)} of the test examples right{added}. " in outcome.view.finding
    svm = SVC().fit(plane.points, plane.classes).score(plane.test_points, plane.test_classes)
    assert f"SVM {svm:.0%}" in outcome.view.finding


@pytest.mark.parametrize(
    ("settings", "title", "raised"),
    [
        ({}, "Lifted, and cut by a flat plane", True),
        ({"lift": 0}, "Not lifted: they lie flat", False),
        ({"points": drawn((0.5, 0.5, 0), (0.5, 0.5, 1))}, "No cut: one class everywhere", False),
        ({"features": ""}, "Nothing lifts them, so the cut is a wall", False),
    ],
)
def test_the_title_says_lifted_only_if_they_are(settings, title, raised):
    shown, lowered = (page(**settings | more).view.picture.panels[1] for more in ({}, {"lift": 0}))
    assert shown.title == title
    now, flat = (
        np.vstack([mark.points for mark in panel.marks if hasattr(mark, "points")])
        for panel in (shown, lowered)
    )
    assert np.allclose(np.sort(now, axis=0), np.sort(flat, axis=0)) != raised


def test_a_plane_that_misses_the_surface_is_not_said_to_cut_it():
    outcome = page(data="tumor")
    grid = np.mgrid[-2:2:41j, -2:2:41j].reshape(2, -1).T
    assert len({*outcome.result.model.predict(grid)}) == 1
    assert outcome.view.picture.panels[1].title == "No cut: one class everywhere"


def test_no_cut_falls_between_values_that_are_equal_but_for_rounding():
    outcome = page(part="rank", data="digits")
    plane = outcome.settings.plane
    # Both pixels run from 0 to 16, so the formulas can be worked in whole numbers.
    x, y = (np.rint(f.in_units(v)) - 8 for f, v in zip(plane.features, plane.points.T, strict=True))
    for name, values in {"x − y": x - y, "radius": x**2 + y**2, "x × y": x * y}.items():
        best = max(mutual_info_score(values > cut, plane.classes) for cut in np.unique(values))
        assert outcome.numbers["gain"][name] == pytest.approx(best / np.log(2)), name


@pytest.mark.parametrize("step", [1, 5, 121])
def test_the_gains_in_the_finding_read_as_they_do_in_the_ranking(step):
    outcome = page(part="rank", step=step)
    shown, name = labels(outcome.view.picture.panels[1]), outcome.numbers["picked"]
    own, x, y = (shown[shown.index(id) + 1] for id in (name, "x", "y"))
    assert f"{name} gains {own} bits, against {x} for x and {y} for y." in outcome.view.finding


def test_a_place_that_others_share_says_so():
    view = page(part="rank").view
    # The ranking's first page holds all that split the circles perfectly.
    perfect = labels(view.picture.panels[1]).count("1.000")
    assert view.finding.startswith(f"At rank 1 (tied with {perfect - 1} others), radius")
    alone = page(part="rank", data="spirals").view
    shown = labels(alone.picture.panels[1])
    assert shown.count(shown[1]) == 1
    assert alone.finding.startswith(f"At rank 1, {shown[0]} gains")


def test_a_candidate_changes_the_score_or_leaves_it_or_is_there_already():
    outcome = page(part="rank", data="xor", noise=0.1)
    plane = outcome.settings.plane
    places = {name: place for place, name in enumerate(outcome.numbers["gain"], 1)}
    before, after = linear_score(plane), linear_score(plane, np.multiply)
    assert linear_score(plane, np.add) == before != after
    for name, ending in {
        "x × y": f"goes from {before} to {after}.",
        "x + y": f"can make this sum itself; its test accuracy stays at {before}.",
        "x": f"has it already, and its test accuracy is {before}.",
    }.items():
        assert page(part="rank", data="xor", noise=0.1, step=places[name]).view.finding.endswith(
            ending
        )


@pytest.mark.parametrize(
    ("settings", "opening"),
    [
        ({"k": 3}, "The ranking fails: it puts the deciding features in places {}, {} and {}."),
        ({"k": 2, "seed": 96}, "By luck alone, the ranking puts the deciding features at the top."),
        ({"k": 1}, "The ranking puts what decides the class at the top."),
        ({"k": 3, "concept": "and"}, "The ranking puts what decides the class at the top."),
    ],
)
def test_the_ranking_is_judged_by_where_the_picture_has_the_deciding_features(settings, opening):
    view, k = page(part="xor", **settings).view, settings["k"]
    shown = labels(view.picture.panels[0])
    order = [text for text in shown if text.startswith("x")]
    places = sorted(order.index(f"x{j + 1}") + 1 for j in range(k))
    assert view.finding.startswith(opening.format(*places))
    assert ("fails" in view.finding) == (max(places) > k)
    assert shown.count(f"one of the true {k}" if k > 1 else "decides the class") == k
    assert ("Trying every group" in " ".join(view.notes)) == (k > 1)


@pytest.mark.parametrize("concept", ["xor", "and"])
@pytest.mark.parametrize("group", [[0, 1], [0, 3], [2]])
def test_a_gain_is_put_down_to_luck_only_if_the_truth_table_gives_none(concept, group):
    X = every_example(4).astype(int)
    y = X[:, 0] ^ X[:, 1] if concept == "xor" else X[:, 0] & X[:, 1]
    gain = mutual_info_score(X[:, group] @ 2 ** np.arange(len(group)), y)
    names = ",".join(f"x{j + 1}" for j in group)
    notes = page(part="xor", concept=concept, k=2, group=names).view.notes
    assert ("any gain is luck" in notes[0]) == (gain < 1e-12)


@pytest.mark.parametrize(("concept", "k"), [("xor", 4), ("and", 2)])
def test_the_guess_to_beat_is_the_commoner_training_class(concept, k):
    rng = np.random.default_rng(0)
    (_, y), (_, test) = (boolean_examples(concept, k, 1000, rng) for _ in range(2))
    name, right = ("B", test.mean()) if y.mean() > 0.5 else ("A", 1 - test.mean())
    finding = page(part="xor", concept=concept, k=k).view.finding
    assert finding.endswith(f"always saying {name} gets {right:.0%}.")


@pytest.mark.parametrize(
    ("concept", "k", "rule"),
    [
        ("xor", 1, "x1 is 1"),
        ("xor", 2, "exactly one of x1 and x2 is 1"),
        ("xor", 3, "an odd number of x1, x2 and x3 are 1"),
        ("and", 2, "x1 and x2 are both 1"),
        ("and", 3, "x1, x2 and x3 are all 1"),
    ],
)
def test_the_setup_states_the_concept(concept, k, rule):
    assert f"the class is B when {rule}." in page(part="xor", concept=concept, k=k).view.setup


def test_the_questions_map_numbers_to_their_options():
    few, three = LESSON.questions
    scores = ({"accuracy": {"with_features": 0.9, "svm": svm}} for svm in (0.89, 0.91, 0.902))
    assert [few.decide(numbers) for numbers in scores] == [0, 1, 2]
    assert [three.decide({"group_gain": gain}) for gain in (0.09, 0.1, 0.6, 0.61)] == [0, 1, 1, 2]
