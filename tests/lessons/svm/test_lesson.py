import numpy as np
import pytest
import shapely
from sklearn.svm import SVC

import mlviz
from mlviz.figures.scene import Line
from mlviz.geometry.strips import widest
from mlviz.lessons.svm.compute import Machine, lifted
from tests.lessons.steps import drawing, erasing


def svm(**settings):
    return mlviz.lesson("svm", **settings)


def test_a_case_worked_by_hand():
    # The nearest pair is (1, 1) and (3, 3): w = (1/2, 1/2), b = -2, and each has the weight 1/4.
    points = np.array([(1.0, 1), (0, 1), (1, -1), (3, 3), (4, 3), (3, 5)])
    machine = Machine.fit(points, np.array([0, 0, 0, 1, 1, 1]), kernel="linear", C=100)
    np.testing.assert_allclose(np.r_[machine.line], [0.5, 0.5, -2], atol=1e-6)
    np.testing.assert_allclose(machine.weights, [0.25, 0, 0, 0.25, 0, 0], atol=1e-6)
    assert widest(points, np.array([0, 0, 0, 1, 1, 1]))[2] == pytest.approx(np.sqrt(8))


def test_two_drawn_examples_are_a_margin_apart():
    numbers = svm(points=drawing((0.25, 0.5, 0), (0.625, 0.5, 1), erased=".~")).numbers
    assert (numbers["margin_width"], numbers["support_vectors"]) == (pytest.approx(3, abs=2e-3), 2)


@pytest.mark.parametrize("seed", range(8))
def test_a_hard_margin_is_the_gap_between_the_classes_hulls(seed):
    hard, by_geometry = svm(cost=1000, seed=seed), svm(part="yours", seed=seed)
    assert hard.numbers["margin_width"] == pytest.approx(
        by_geometry.numbers["widest_width"], rel=1e-4
    )


@pytest.mark.parametrize("cost", [0.1, 1, 10])
def test_the_width_is_two_over_w_and_is_the_width_drawn(cost):
    outcome = svm(noise=0.8, n=50, cost=cost)
    plane, width = outcome.settings.plane, outcome.numbers["margin_width"]
    stock = SVC(kernel="linear", C=cost, tol=1e-6).fit(plane.points, plane.classes)
    assert width == pytest.approx(2 / np.linalg.norm(stock.coef_), rel=1e-4)
    assert outcome.numbers["support_vectors"] == len(stock.support_)
    marks = outcome.view.picture.panels[0].marks
    (edges,) = (mark.shape for mark in marks if isinstance(mark, Line) and mark.dash == "dash")
    assert shapely.distance(*edges.geoms) == pytest.approx(width)
    machine = outcome.result.machine
    np.testing.assert_allclose(machine.weights[machine.has_slack], cost)


@pytest.mark.parametrize("seed", range(4))
def test_only_support_vectors_matter(seed):
    weights = svm(seed=seed).result.machine.weights
    assert svm(seed=seed, points=erasing(weights == 0)).view.finding.endswith(
        "have not changed it."
    )
    assert svm(seed=seed, points=erasing(weights == weights.max())).view.finding.endswith(
        "have changed it."
    )


def test_your_margin_is_twice_the_way_to_the_nearest_example():
    points = drawing((0.25, 0.5, 0), (0.75, 0.5, 1), erased=".~")

    def upright_at(x):
        return svm(part="yours", points=points, x1=x, x2=x, y1=-1, y2=1)

    assert upright_at(1).numbers["your_width"] == pytest.approx(2, abs=2e-3)
    assert "no line has a wider one" in upright_at(0).view.finding
    assert "so it has no margin" in upright_at(3).view.finding
    assert "No line parts" in svm(part="yours", data="circles").view.finding


def test_where_no_line_helps_there_is_no_margin():
    corners = (0.25, 0.25, 0), (0.75, 0.75, 0), (0.25, 0.75, 1), (0.75, 0.25, 1)
    outcome = svm(points=drawing(*corners, erased=".~"), cost=1)
    assert (outcome.numbers["margin_width"], outcome.view.finding[:7]) == (None, "No line")


@pytest.mark.parametrize("kernel", ["linear", "poly", "rbf"])
def test_the_scores_drawn_are_the_weighted_vote(kernel):
    outcome = svm(part="kernels", kernel=kernel, cost=1)
    plane, machine = outcome.settings.plane, outcome.result.machine
    corner = np.array(plane.box[2:])
    alike = {
        "linear": plane.points @ corner,
        "poly": (0.5 * plane.points @ corner + 1) ** 3,
        "rbf": np.exp(-0.5 * np.square(plane.points - corner).sum(axis=1)),
    }[kernel]
    vote = machine.weights * np.where(plane.classes, 1, -1) @ alike + machine.model.intercept_[0]
    assert outcome.result.scores[-1, -1] == pytest.approx(vote)


@pytest.mark.parametrize("data", ["circles", "xor", "iris"])
def test_the_kernel_finds_the_plane_that_a_linear_svm_finds_among_the_lifted(data):
    outcome = svm(part="lift", data=data, cost=1)
    plane = outcome.settings.plane
    flat = SVC(kernel="linear", tol=1e-7).fit(lifted(plane.centered(plane.points)), plane.classes)
    np.testing.assert_allclose(outcome.numbers["normal"], flat.coef_[0], atol=1e-3)
    assert outcome.numbers["right_by_plane"] == outcome.numbers["right_by_kernel"]


def test_a_line_that_is_off_the_picture_is_said_to_be():
    assert "lies off the picture" in svm(data="penguins", cost=0.01).view.finding


def test_a_tie_is_settled_as_predict_settles_it_and_a_tiny_weight_can_be_picked():
    twins = drawing((0.6, 0.5, 0), (0.6, 0.5, 1), erased=".~")
    assert svm(part="kernels", points=twins).numbers["train_accuracy"] == 0.5
    assert "× 10⁻" in svm(part="kernels", kernel="poly", gamma=100, degree=5, picked=1).view.finding
