import numpy as np
import pytest

from mlviz.lessons.regression.compute import lines, pairs, polynomials
from mlviz.lessons.regression.settings import STRENGTHS

every_sample = pytest.mark.parametrize(
    "points", [pairs.generated(n, 1, 0.35, seed).points for n in (5, 12, 200) for seed in range(4)]
)


def centered_powers(points, degree):
    powers = (points[:, :1] / 3) ** np.arange(1, degree + 1)
    return powers - powers.mean(axis=0), points[:, 1] - points[:, 1].mean()


@every_sample
def test_the_best_line_is_numpys_and_descent_ends_there(points):
    best = np.polyfit(*points.T, 1)
    np.testing.assert_allclose(lines.least_squares(points), best)
    np.testing.assert_allclose(
        lines.descend(points, np.array([-1, 1.5]), 0.15).path[-1], best, atol=1e-3
    )


@every_sample
def test_a_step_is_the_step_size_times_the_finite_difference(points):
    start = np.array([-1, 1.5])
    rises = [
        lines.mean_squared(start + h, points) - lines.mean_squared(start - h, points)
        for h in 1e-6 * np.eye(2)
    ]
    np.testing.assert_allclose(
        lines.descend(points, start, 0.1).path[1], start - 0.1 * np.divide(rises, 2e-6), atol=1e-7
    )


@every_sample
def test_the_largest_step_size_is_where_descent_turns_from_falling_to_rising(points):
    def last_change(share):
        losses = lines.descend(
            points, np.array([-1, 1.5]), share * lines.largest_rate(points)
        ).losses
        return losses[-1] - losses[-2]

    assert last_change(0.99) < 0 < last_change(1.01)


@every_sample
def test_a_ring_joins_lines_of_equal_error(points):
    least = lines.mean_squared(lines.least_squares(points), points)
    (ring,) = lines.level_rings(points, np.array([0.5]))
    np.testing.assert_allclose([lines.mean_squared(line, points) for line in ring], least + 0.5)


@every_sample
def test_ridge_is_its_closed_form(points):
    degree, n = polynomials.highest_degree(points), len(points)
    X, y = centered_powers(points, degree)
    found = polynomials.penalized(points, degree, "ridge", np.array(STRENGTHS))
    for strength, weights in zip(STRENGTHS, found, strict=True):
        closed = np.linalg.solve(X.T @ X + n * strength * np.eye(degree), X.T @ y)
        np.testing.assert_allclose(weights[1:], closed, rtol=1e-5, atol=1e-7)
        assert polynomials.heights(weights, points[:, 0]).mean() == pytest.approx(
            points[:, 1].mean()
        )


@every_sample
def test_lasso_meets_the_conditions_for_its_minimum(points):
    degree = polynomials.highest_degree(points)
    X, y = centered_powers(points, degree)
    found = polynomials.penalized(points, degree, "lasso", np.array(STRENGTHS))[:, 1:]
    for strength, weights in zip(STRENGTHS, found, strict=True):
        pulls = 2 * X.T @ (y - X @ weights) / len(y) / strength
        np.testing.assert_allclose(pulls[weights != 0], np.sign(weights[weights != 0]), atol=0.01)
        assert np.abs(pulls).max() < 1.01
    assert not found[-1].any()
