import numpy as np
import pytest
from scipy.stats import gaussian_kde

import mlviz
from mlviz.data.patterns import PATTERNS, sample
from mlviz.lessons.frontiers import LESSON, Settings, dimensions, words
from mlviz.lessons.frontiers.draw.chart import agreement_chart


def density_where_they_split(outcome):
    """Around a typical disputed test example, over that around any typical one."""
    points = outcome.result.plane.test_points
    answers = np.array([fit.model.predict(points) for fit in outcome.result.fits.values()])
    density = gaussian_kde(points.T, 0.15)(points.T)
    return np.median(density[(answers != answers[0]).any(axis=0)]) / np.median(density)


def test_on_moons_the_learners_differ_among_crowds():
    outcome = mlviz.lesson("frontiers", data="moons", part="overlay")
    assert "rare" not in outcome.view.finding
    assert outcome.view.finding.endswith("They differ even where examples are common.")
    assert density_where_they_split(outcome) > 0.7


def test_two_disputed_irises_are_not_called_common():
    outcome = mlviz.lesson("frontiers", data="iris")
    points = outcome.result.plane.test_points
    answers = np.array([fit.model.predict(points) for fit in outcome.result.fits.values()])
    assert (answers != answers[0]).any(axis=0).sum() == 2
    assert outcome.view.finding.endswith("but on only 53% of the plot's area.")


def test_on_clusters_they_differ_where_examples_are_rare():
    outcome = mlviz.lesson("frontiers")
    assert outcome.view.finding == (
        "All four agree on 97% of the test examples, but on only 76% of the plot's area: "
        "they differ mostly where examples are rare."
    )
    assert density_where_they_split(outcome) < 0.3


@pytest.mark.parametrize(
    ("examples", "area", "crowding", "ending"),
    [
        (0.904, 0.796, 0.1, "90% of the test examples, and on 80% of the plot's area."),
        (0.6, 0.72, 0.1, "60% of the test examples, and on 72% of the plot's area."),
        (0.9, 0.5, 0.6, "90% of the test examples, but on only 50% of the plot's area."),
        (1.0, 0.5, None, "100% of the test examples, but on only 50% of the plot's area."),
        (None, 0.5, None, "50% of the plot's area. There are no test examples."),
    ],
)
def test_the_gap_is_judged_as_shown(examples, area, crowding, ending):
    numbers = {"agreement_examples": examples, "agreement_area": area}
    finding = words.agreement("All four", numbers | {"disputed_crowding": crowding})
    assert finding == f"All four agree on {ending}"


def test_the_true_frontier_takes_the_same_test_as_the_learners():
    outcome = mlviz.lesson("frontiers", data="moons", truth=True)
    plane = outcome.result.plane
    score = (plane.truth.predict(plane.test_points) == plane.test_classes).mean()
    assert f"On the same test, the true frontier gets {score:.1%}" in outcome.view.finding
    best = outcome.numbers["best_accuracy"]
    assert any(f"On 20,000 further examples, it gets {best:.1%}" in n for n in outcome.view.notes)


@pytest.mark.parametrize(
    ("svm", "knn", "ending"),
    [
        (0.9, 0.924, "gets 92%."),
        (0.9, 0.93, "gets 92%; k-NN beats it by luck."),
        (0.94, 0.93, "gets 92%; the SVM and k-NN beat it by luck."),
    ],
)
def test_a_learner_that_shows_a_higher_score_than_the_truth_is_called_lucky(svm, knn, ending):
    numbers = {"agreement_examples": 0.9, "agreement_area": 0.5, "truth_test_accuracy": 0.916}
    numbers["test_accuracy"] = {"svm": svm, "knn": knn}
    assert words.against_the_truth(Settings().slots[::2], numbers).endswith(ending)


def test_no_one_is_told_to_hover():
    assert "hover" not in mlviz.lesson("frontiers").view.setup


def test_one_example_has_no_frontiers_to_describe():
    view = mlviz.lesson("frontiers", n=1, part="overlay").view
    assert view.picture.description == "1 example on a plane, and no frontier yet."
    assert view.finding.startswith("A frontier needs examples of two classes.")
    assert (view.picture.legend, view.notes) == ([], [])


def test_the_notes_name_only_what_is_on_show():
    settings = {"n": 3, "panel3": "5-nn"}
    panels, overlay = (
        mlviz.lesson("frontiers", part=p, **settings).view for p in ("panels", "overlay")
    )
    assert panels.notes[0].startswith("Train is the accuracy on the 3 examples drawn; test, on 1,0")
    assert overlay.notes[0].startswith("The learners are fitted on the 3 examples drawn")
    assert panels.notes[1:] == ["k is limited to the 3 training examples."]


def test_agreement_by_dimension_is_quoted_as_the_chart_labels_it():
    numbers = {"examples_by_dimension": [0.9884] * 6, "volume_by_dimension": [0.738] * 5 + [0.2224]}
    view = dimensions.show(Settings(), dimensions.Result(None, numbers))
    assert view.finding == (
        "From 2 to 50 dimensions, agreement on test examples starts and ends at 98.8%. "
        "On random spots, it goes from 73.8% to 22.2%."
    )
    lines = view.picture[0].figure.data
    assert [list(filter(None, line.text)) for line in lines] == [["98.8%"] * 2, ["73.8%", "22.2%"]]
    close = agreement_chart([2, 50], [0.5, 0.9], [0.52, 0.2]).data
    assert [line.textposition for line in close] == [
        ("bottom center", "top center"),
        ("top center", "top center"),
    ]
    other = dimensions.show(Settings(panel4="forest"), dimensions.Result(None, numbers))
    assert other.setup.startswith("The SVM, naive Bayes, k-NN and the forest, on clusters")


def test_neither_feature_alone_tells_xors_class():
    points, classes = sample(PATTERNS["xor"][1](2, 0.05), 5000, np.random.default_rng(0))
    right, up = (points > 0).T
    assert ((right ^ up) == classes).mean() > 0.95
    assert [classes[side].mean() for side in (right, up)] == pytest.approx([0.5, 0.5], abs=0.03)


def test_the_questions_options_are_in_the_panels_order():
    (question,) = LESSON.questions
    ids = list(mlviz.lesson("frontiers", **question.settings).numbers["test_accuracy"])
    names = {"svm": "SVM", "naive-bayes": "Naive Bayes", "knn": "k-NN", "tree": "Decision tree"}
    for worst, name in names.items():
        assert question.answer({"test_accuracy": {id: id != worst for id in ids}}) == name


@pytest.mark.parametrize(
    ("margins", "tested", "told"),
    [
        (
            [0.9, 0.5, 0.5, 0.2],
            [0.8, 0.9, 0.9, 0.7],
            "narrows from 90% to 20% of the plot. Test accuracy is highest at C = 2 and 3.",
        ),
        (
            [0.9, 0.1, 0.5, 0.2],
            [0.8] * 4,
            "goes from 90% to 20% of the plot. Test accuracy is 80% throughout.",
        ),
        (
            [0.1, 0.2, 0.3, 0.4],
            [0.801, 0.804, 0.7, 0.7],
            "widens from 10% to 40% of the plot. Test accuracy is highest at C = 1 and 2.",
        ),
        ([0.5, 0.1, 0.3, 0.502], None, "starts and ends at 50% of the plot."),
        ([1, 1, 1, 1], None, "stays at 100% of the plot."),
    ],
)
def test_a_spread_names_a_direction_only_if_every_step_keeps_to_it(margins, tested, told):
    numbers = {
        "margin_area": dict(zip("abcd", margins, strict=True)),
        "test_examples": bool(tested),
    }
    numbers["test_accuracy"] = dict(zip("abcd", tested or (), strict=False))
    sentence = words.along("C", {"d": 4, "a": 1, "c": 3, "b": 2}, numbers)
    assert sentence == f"As C goes from 1 to 4, the margin {told}"


@pytest.mark.parametrize(
    ("settings", "opening"),
    [
        ({"panels": 2}, "Both agree on "),
        ({"panels": 1, "part": "overlay"}, "Both agree on "),
        ({"panels": 1}, "The SVM gets 98% of the training examples right, and 99% of the test"),
        ({"enlarged": 2}, "Naive Bayes gets 98% of the training"),
        ({"panel1": "knn", "k1": 9, "enlarged": 1}, "k-NN (k = 9) gets"),
        ({"panel1": "knn", "enlarged": 3}, "k-NN (panel 3) gets 100%"),
        ({"panel2": "svm", "kernel2": "linear", "enlarged": 2}, "The SVM (linear kernel) gets"),
        (
            {"panels": 2, "panel2": "svm", "gamma1": 9, "gamma2": 2},
            "As γ goes from 2 to 9, training",
        ),
    ],
)
def test_the_finding_is_about_the_panels_on_show(settings, opening):
    assert mlviz.lesson("frontiers", **settings).view.finding.startswith(opening)
