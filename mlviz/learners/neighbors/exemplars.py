"""What learners that keep only some examples share: answering with the nearest one kept."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from mlviz.learners.columns import Matrix, Rows, TableClassifier
from mlviz.learners.neighbors.distance import BLOCK_CELLS, SAME, Space


def first_nearest(distances: Matrix) -> Any:
    """Where the least distance is along the last axis. Among equals, the first wins."""
    return (distances <= distances.min(axis=-1, keepdims=True) * SAME).argmax(axis=-1)


def nearest_examples(space: Space, queries: Matrix) -> Rows:
    blocks = np.array_split(queries, 1 + len(queries) * len(space.examples) // BLOCK_CELLS)
    return np.concatenate([first_nearest(space.distances(block)) for block in blocks])


class NearestExemplar(TableClassifier):
    """Predicts the class of the nearest exemplar: a kept example, or a stand-in for several."""

    scale: bool
    # Holds the exemplars alone. The other training rows are gone.
    space_: Space
    exemplar_classes_: Rows

    def _learn_space(self, X: Any, y: Any) -> tuple[Space, Rows]:
        matrix, classes = self._learn_table(X, y)
        return Space(matrix, self.columns_, scale=self.scale, missing="farthest"), classes

    def predict(self, X: Any) -> NDArray[Any]:
        matrix = self._encode(X)
        nearest = nearest_examples(self.space_, self.space_.place(matrix))
        return self.classes_[self.exemplar_classes_[nearest]]
