"""Continuous optimizers. Each records the weights that it passes through, and why it stopped."""

from dataclasses import dataclass
from functools import partial
from typing import Literal

import numpy as np
from scipy.optimize import linprog, minimize

from mlviz.learners.columns import Matrix
from mlviz.learners.weights.losses import Objective, squared_error

BUDGET = 300
# A search has converged when no weight's slope is steeper than this.
FLAT = 1e-4
# It has diverged when its loss is this many times what it began with.
BLOWN_UP = 1e4

Ending = Literal["converged", "out of budget", "diverged", "stalled"]


@dataclass(frozen=True)
class Descent:
    """`path` has the weights at the start and after each step, and `losses` their loss."""

    path: Matrix
    losses: Matrix
    ending: Ending

    @property
    def bounces(self) -> bool:
        """Whether the loss rose again and again in the last steps."""
        return bool((np.diff(self.losses[-20:]) > 0).sum() > 1)


def _descent(objective: Objective, path: list[Matrix], ending: Ending) -> Descent:
    return Descent(np.array(path), np.array([objective(weights)[0] for weights in path]), ending)


def gradient_descent(
    objective: Objective, start: Matrix, rate: float, budget: int = BUDGET
) -> Descent:
    path, losses = [start], []
    ending: Ending | None = None
    while ending is None:
        loss, gradient = objective(path[-1])
        losses.append(loss)
        if np.abs(gradient).max() <= FLAT:
            ending = "converged"
        elif loss > BLOWN_UP * max(losses[0], 1):
            ending = "diverged"
        elif len(path) > budget:
            ending = "out of budget"
        else:
            path.append(path[-1] - rate * gradient)
    return Descent(np.array(path), np.array(losses), ending)


def _scipy_search(
    method: str, objective: Objective, start: Matrix, budget: int = BUDGET
) -> Descent:
    path = [start]
    found = minimize(
        objective,
        start,
        jac=True,
        method=method,
        callback=lambda weights: path.append(weights.copy()),
        options={"maxiter": budget, "gtol": FLAT},
    )
    endings: dict[int, Ending] = {0: "converged", 1: "out of budget"}
    return _descent(objective, path, endings.get(found.status, "stalled"))


conjugate_gradient = partial(_scipy_search, "CG")
quasi_newton = partial(_scipy_search, "BFGS")


def _shortfalls(objective: Objective) -> tuple[Matrix, Matrix]:
    """A hyperplane's hinge loss, as constraints on its weights and each example's shortfall.

    Returns the price of each of these variables, and rows that times them must be at least 1.
    """
    X, signs = objective.X, objective.signs
    # At an output of zero, every example is short by exactly 1.
    prices, _ = objective.loss.charge(np.zeros(len(X)), signs)
    rows = np.column_stack([signs[:, None] * X, signs, np.eye(len(X))])
    return np.append(np.zeros(X.shape[1] + 1), prices), rows


def linear_program(objective: Objective, start: Matrix) -> Descent:
    """For a hyperplane under a hinge loss with no penalty. The solver reports only its answer."""
    prices, rows = _shortfalls(objective)
    bounds = [(None, None)] * len(start) + [(0, None)] * len(rows)
    found = linprog(prices, -rows, -np.ones(len(rows)), bounds=bounds)
    if not found.success:
        return _descent(objective, [start], "stalled")
    return _descent(objective, [start, found.x[: len(start)]], "converged")


def quadratic_program(objective: Objective, start: Matrix, budget: int = BUDGET) -> Descent:
    """For a hyperplane under squared error, or under a hinge loss with a penalty."""
    path, size = [start], len(start)
    solve = partial(
        minimize,
        jac=True,
        method="SLSQP",
        callback=lambda variables: path.append(variables[:size].copy()),
        options={"maxiter": budget, "ftol": 1e-8},
    )
    if objective.loss.charge is squared_error:
        found = solve(objective, start)
    else:
        prices, rows = _shortfalls(objective)
        squares = np.append(objective.penalties, np.zeros(len(rows)))
        found = solve(
            lambda v: (prices @ v + squares @ v**2 / 2, prices + squares * v),
            np.append(start, np.maximum(1 - rows[:, :size] @ start, 0)),
            bounds=[(None, None)] * size + [(0, None)] * len(rows),
            constraints={"type": "ineq", "fun": lambda v: rows @ v - 1, "jac": lambda v: rows},
        )
    if not np.array_equal(path[-1], found.x[:size]):
        path.append(found.x[:size])
    endings: dict[int, Ending] = {0: "converged", 9: "out of budget"}
    return _descent(objective, path, endings.get(found.status, "stalled"))
