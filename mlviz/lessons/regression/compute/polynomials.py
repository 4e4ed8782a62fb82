"""Polynomials, as weights for the powers of x from the zeroth up, with x scaled to ±1."""

import warnings

import numpy as np
from numpy.polynomial.polynomial import polyval, polyvander
from sklearn.exceptions import ConvergenceWarning
from sklearn.linear_model import lars_path, ridge_regression

from mlviz.learners.columns import Matrix
from mlviz.learners.quick_fit import unchecked
from mlviz.lessons.regression.compute.pairs import BOX

MOST_DEGREE = 10


def heights(weights: Matrix, x: Matrix) -> Matrix:
    return np.asarray(polyval(x / BOX.x_max, weights))


def mean_squared(weights: Matrix, points: Matrix) -> float:
    return float(np.square(heights(weights, points[:, 0]) - points[:, 1]).mean())


def highest_degree(points: Matrix) -> int:
    """Past this, many polynomials would fit the examples equally well."""
    return min(len(np.unique(points[:, 0].round(9))) - 1, MOST_DEGREE)


def least_squares(points: Matrix, degree: int) -> Matrix:
    powers = polyvander(points[:, 0] / BOX.x_max, degree)
    return np.asarray(np.linalg.lstsq(powers, points[:, 1], rcond=None)[0])


def penalized(points: Matrix, degree: int, penalty: str, strengths: Matrix) -> Matrix:
    """For each strength, the weights with the least mean squared error + strength × penalty.

    Ridge's penalty is the sum of their squares, and lasso's of their sizes. The constant is free.
    """
    powers, y = polyvander(points[:, 0] / BOX.x_max, degree)[:, 1:], points[:, 1]
    solve = _ridge if penalty == "ridge" else _lasso
    with unchecked():
        weights = solve(powers - powers.mean(axis=0), y - y.mean(), strengths)
    return np.column_stack([y.mean() - weights @ powers.mean(axis=0), weights])


def _ridge(X: Matrix, y: Matrix, strengths: Matrix) -> Matrix:
    targets = np.tile(y[:, None], len(strengths))
    found = ridge_regression(X, targets, len(y) * strengths, solver="svd")
    return found.reshape(len(strengths), -1)


def _lasso(X: Matrix, y: Matrix, strengths: Matrix) -> Matrix:
    """Its weights run in straight lines between the knots that least-angle regression finds."""
    # It stops early once its alpha is tiny, so the problem is magnified.
    gain = 1e6
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ConvergenceWarning)
        knots, _, path = lars_path(
            X, gain * y, method="lasso", alpha_min=gain * strengths.min() / 2
        )
    along = [np.interp(-gain * strengths / 2, -knots, weight) for weight in path]
    # A weight that has just left is zero but for rounding.
    return (np.transpose(along) / gain).round(12)
