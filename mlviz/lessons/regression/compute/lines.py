"""Straight lines, as (slope, height at zero), and their squared errors."""

import numpy as np

from mlviz.learners.columns import Matrix
from mlviz.learners.weights.losses import Loss, Objective, squared_error
from mlviz.learners.weights.models import Hyperplane
from mlviz.learners.weights.optimizers import Descent, gradient_descent

STEPS = 50


def least_squares(points: Matrix) -> Matrix:
    """The points must not all have the same x."""
    x, y = points.T
    slope = (x - x.mean()) @ (y - y.mean()) / np.square(x - x.mean()).sum()
    return np.array([slope, y.mean() - slope * x.mean()])


def misses(line: Matrix, points: Matrix) -> Matrix:
    return points[:, 1] - (line[0] * points[:, 0] + line[1])


def mean_squared(line: Matrix, points: Matrix) -> float:
    return float(np.square(misses(line, points)).mean())


def curvature(points: Matrix) -> Matrix:
    """A line that is d from the best one has an error that is higher by d @ this @ d."""
    terms = np.column_stack([points[:, 0], np.ones(len(points))])
    return terms.T @ terms / len(points)


def largest_rate(points: Matrix) -> float:
    """Past this, each step overshoots the valley by more than the last."""
    return float(1 / np.linalg.eigvalsh(curvature(points))[-1])


def descend(points: Matrix, start: Matrix, rate: float) -> Descent:
    # The shared loss is half the mean squared error.
    objective = Objective(Hyperplane(1), Loss(squared_error), points[:, :1], points[:, 1])
    return gradient_descent(objective, start, 2 * rate, STEPS)


def level_rings(points: Matrix, rises: Matrix) -> Matrix:
    """Rings x spots x 2: the lines whose error is higher than the best one's by each of `rises`."""
    steepness, directions = np.linalg.eigh(curvature(points))
    turns = np.linspace(0, 2 * np.pi, 97)
    circle = np.column_stack([np.cos(turns), np.sin(turns)])
    ring = circle / np.sqrt(steepness) @ directions.T
    return least_squares(points) + np.sqrt(rises)[:, None, None] * ring
