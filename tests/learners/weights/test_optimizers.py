from functools import partial
from itertools import combinations

import numpy as np
import pytest
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.svm import SVC

from mlviz.learners.weights.losses import Objective, losses
from mlviz.learners.weights.models import Hyperplane
from mlviz.learners.weights.optimizers import (
    conjugate_gradient,
    gradient_descent,
    linear_program,
    quadratic_program,
    quasi_newton,
)

START = np.array([1.0, -1.0, 0.0])
DOWNHILL = [partial(gradient_descent, rate=0.7, budget=2000), conjugate_gradient, quasi_newton]
seeds = pytest.mark.parametrize("seed", range(3))


def problem(evaluation, seed, n=50):
    rng = np.random.default_rng(seed)
    X = rng.normal(size=(n, 2))
    signs = np.sign(X @ [1, 0.5] + 0.3 + 1.5 * rng.normal(size=n))
    return Objective(Hyperplane(2), losses(cost=3)[evaluation], X, signs)


def weights_of(model, X, y, **more):
    model.fit(X, y, **more)
    return np.append(model.coef_, model.intercept_)


@seeds
@pytest.mark.parametrize(
    ("evaluation", "reference", "optimizers"),
    [
        ("squared-error", LinearRegression(), [*DOWNHILL, quadratic_program]),
        ("likelihood", LogisticRegression(C=np.inf, tol=1e-8), DOWNHILL),
        ("posterior", LogisticRegression(C=1, tol=1e-8), DOWNHILL),
        ("margin", SVC(kernel="linear", C=1, tol=1e-7), [quadratic_program]),
    ],
)
def test_optimizers_reach_scikit_learns_optimum(evaluation, reference, optimizers, seed):
    objective = problem(evaluation, seed)
    best = weights_of(reference, objective.X, objective.signs)
    for optimize in optimizers:
        descent = optimize(objective, START)
        assert descent.ending == "converged"
        assert descent.path[-1, :2] == pytest.approx(best[:2], abs=3e-3)
        assert descent.losses[-1] == pytest.approx(objective(best)[0], abs=1e-6)


@seeds
def test_kl_divergence_is_logistic_regression_on_softened_labels(seed):
    objective = problem("kl-divergence", seed)
    X, signs = np.tile(objective.X, (2, 1)), np.append(objective.signs, -objective.signs)
    reference = LogisticRegression(C=np.inf, tol=1e-8)
    best = weights_of(reference, X, signs, sample_weight=np.repeat([0.9, 0.1], 50))
    for optimize in DOWNHILL:
        assert optimize(objective, START).path[-1] == pytest.approx(best, abs=3e-3)


@seeds
def test_the_linear_program_finds_the_cheapest_corner(seed):
    objective = problem("cost", seed, n=14)
    rows = np.column_stack([objective.X, np.ones(14)])
    # At a corner of the loss, three examples lie exactly on the margin.
    corners = (
        np.linalg.solve(rows[three], objective.signs[three])
        for three in map(list, combinations(range(14), 3))
    )
    cheapest = min(objective(corner)[0] for corner in corners)
    assert linear_program(objective, START).losses[-1] == pytest.approx(cheapest)


@pytest.mark.parametrize(
    ("evaluation", "solve"), [("cost", linear_program), ("margin", quadratic_program)]
)
def test_downhill_searches_stop_just_short_of_a_hinges_optimum(evaluation, solve):
    objective = problem(evaluation, 0)
    best = solve(objective, START).losses[-1]
    for optimize in [partial(gradient_descent, rate=0.1), conjugate_gradient, quasi_newton]:
        assert best - 1e-9 <= optimize(objective, START).losses[-1] < 1.05 * best


def test_gradient_descent_diverges_just_past_twice_the_inverse_curvature():
    objective = problem("squared-error", 0)
    rows = np.column_stack([objective.X, np.ones(50)])
    limit = 2 / np.linalg.eigvalsh(rows.T @ rows / 50).max()
    below, at, above = (gradient_descent(objective, START, f * limit) for f in (0.95, 1.001, 1.05))
    assert [below.ending, at.ending, above.ending] == ["converged", "out of budget", "diverged"]
    assert at.bounces
    assert not below.bounces


@pytest.mark.parametrize(
    "optimize",
    [partial(gradient_descent, rate=0.1), conjugate_gradient, quasi_newton, quadratic_program],
)
def test_a_search_cut_short_says_so_and_is_the_start_of_the_whole_one(optimize):
    objective = problem("squared-error", 0)
    short, whole = optimize(objective, START, budget=2), optimize(objective, START)
    assert short.ending == "out of budget"
    assert np.array_equal(short.path, whole.path[:3])
    assert short.losses.tolist() == [objective(weights)[0] for weights in short.path]
