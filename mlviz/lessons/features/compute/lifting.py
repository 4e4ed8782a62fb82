"""A linear learner's added features as a height, over which its frontier is one flat plane."""

import numpy as np

from mlviz.learners.columns import Matrix
from mlviz.learners.weights.constructed_features import LinearOnFormulas, construct
from mlviz.lessons.features.compute.square_planes import EDGE

# The lifted examples stay between this far below the origin and this far above it.
HALF_HEIGHT = 1.7
_TICKS = np.linspace(-EDGE, EDGE, 41)
_GRID = np.stack(np.meshgrid(_TICKS, _TICKS), axis=-1).reshape(-1, 2)


class Lifting:
    """One added feature is the height itself. Several are mixed as the learner weighs them.

    `share` runs from 0, flat on the floor, to 1, fully lifted.
    """

    def __init__(self, model: LinearOnFormulas, share: float = 1) -> None:
        self.model = model
        weights = model.weights_[2:]
        self.heaviest = max(weights, key=abs, default=0) or 1
        self.mix = weights / self.heaviest
        heights = construct(model.added, _GRID) @ self.mix
        self.lowest, self.span = heights.min(), np.ptp(heights)
        self.stretch = share * 2 * HALF_HEIGHT / self.span if self.span else 0

    def place(self, points: Matrix) -> Matrix:
        heights = construct(self.model.added, points) @ self.mix
        return np.column_stack([points, (heights - self.lowest) * self.stretch - HALF_HEIGHT])

    @property
    def plane(self) -> tuple[Matrix, float] | None:
        """The normal and offset that give the learner's score at every lifted point.

        There is none while the learner uses a height that is not shown.
        """
        level, offset = self.model.weights_[:2], self.model.offset_
        if not self.stretch:
            return None if self.span else (np.append(level, 0), offset)
        upward = self.heaviest / self.stretch
        return np.append(level, upward), offset + self.heaviest * self.lowest + upward * HALF_HEIGHT
