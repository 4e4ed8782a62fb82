"""A weighted model, a loss and an optimizer, put together on a plane."""

from collections.abc import Callable
from dataclasses import dataclass
from functools import partial

import numpy as np

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.geometry.contours import sides_of
from mlviz.geometry.lattice import Regions
from mlviz.learners.columns import Matrix
from mlviz.learners.weights import optimizers as search
from mlviz.learners.weights.losses import Loss, Objective
from mlviz.learners.weights.models import Hyperplane, WeightModel

GRID_LINES = 121


@dataclass(frozen=True)
class WeightProblem:
    """Features are standardized, so that one step size suits data in any units."""

    objective: Objective
    start: Matrix
    mean: Matrix
    sd: Matrix

    def outputs(self, weights: Matrix, points: Matrix) -> Matrix:
        return self.objective.model.forward(weights, (points - self.mean) / self.sd)[0]

    def solve(self, optimizer: str, rate: float) -> search.Descent:
        optimizers: dict[str, Callable[[Objective, Matrix], search.Descent]] = {
            "gradient-descent": partial(search.gradient_descent, rate=rate),
            "conjugate-gradient": search.conjugate_gradient,
            "quasi-newton": search.quasi_newton,
            "linear-programming": search.linear_program,
            "quadratic-programming": search.quadratic_program,
        }
        return optimizers[optimizer](self.objective, self.start)

    def regions(self, weights: Matrix, box: Box, level: float = 0) -> Regions:
        """Where the output is below `level` (class 0), and above it (class 1)."""
        flat = isinstance(self.objective.model, Hyperplane)
        lines = 2 if flat else GRID_LINES
        return sides_of(lambda points: self.outputs(weights, points) - level, box, lines)

    def landscape(self, across: Matrix, up: Matrix, offset: float) -> Matrix:
        """A hyperplane's loss on a grid of its two weights, at one offset."""
        X, signs, loss = self.objective.X, self.objective.signs, self.objective.loss
        weights = np.stack(np.meshgrid(across, up), axis=-1)
        charges, _ = loss.charge(weights @ X.T + offset, signs)
        return (charges.sum(axis=-1) + loss.penalty * (weights**2).sum(axis=-1) / 2) / len(X)


def weight_problem(plane: Plane, model: WeightModel, loss: Loss, seed: int) -> WeightProblem:
    mean, sd = plane.points.mean(axis=0), plane.points.std(axis=0)
    sd = np.where(sd > 1e-9, sd, 1)
    objective = Objective(model, loss, (plane.points - mean) / sd, 2.0 * plane.classes - 1)
    start = np.random.default_rng([seed, 2]).normal(size=len(model.offsets))
    if isinstance(model, Hyperplane):
        # Through the middle of the examples, at a random angle.
        start = np.append(1.5 * start[:2] / np.hypot(*start[:2]), 0)
    return WeightProblem(objective, start, mean, sd)
