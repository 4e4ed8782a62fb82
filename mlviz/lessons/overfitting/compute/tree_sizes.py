"""One tree at every size, judged on its training examples, on held-out folds and on a test set."""

from dataclasses import dataclass
from functools import cached_property, lru_cache
from typing import Any, Self

import numpy as np
import shapely
from numpy.typing import NDArray

from mlviz.data.patterns import Classes, Floats
from mlviz.experiments.cross_validation import assign_folds
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.learners.trees.pruning import FullTree, Nodes
from mlviz.lessons.overfitting.compute.mislabeled import Mislabeled, bounds_around

Flags = NDArray[np.bool_]
# The numbers of leaves that are tried, besides the full tree's.
SIZES = (1, 2, 3, 4, 5, 6, 8, 10, 13, 16, 20, 25, 32, 40, 50, 64, 80, 100, 128, 160, 200)


@dataclass(frozen=True)
class Exam:
    """Some examples sent down a tree. Both arrays are nodes x examples."""

    tree: FullTree
    reaches: Flags
    # The example reaches the node, and is not of the node's class.
    wrong: Flags

    @classmethod
    def of(cls, tree: FullTree, points: Floats, classes: Classes) -> Self:
        paths = tree.model.tree_.decision_path(points.astype(np.float32))
        reaches = paths.astype(bool).T.toarray(order="C")
        return cls(tree, reaches, reaches & (tree.labels[:, None] != classes))

    def error(self, leaves: Nodes) -> float:
        return float(self.wrong[leaves].any(axis=0).mean())

    def refuted(self, leaves: Nodes) -> Nodes:
        """The leaves that are wrong about most of the examples that reach them."""
        return leaves[2 * self.wrong[leaves].sum(axis=1) > self.reaches[leaves].sum(axis=1)]

    def mistakes(self, sizes: list[int]) -> Flags:
        """Sizes x examples. Each cut hands a node's examples on to its two children."""
        wrong = self.wrong
        changes = np.vstack([wrong[:1], wrong[self.tree.cuts] ^ (wrong[1::2] | wrong[2::2])])
        return np.logical_xor.accumulate(changes)[np.minimum(sizes, self.tree.size) - 1]


@dataclass(frozen=True)
class Study:
    """A full tree, with what is needed to judge and to draw any pruning of it."""

    points: Floats
    classes: Classes
    test_points: Floats
    box: Box
    tree: FullTree
    training: Exam
    test: Exam
    sizes: list[int]
    seed: int

    @cached_property
    def held_out(self) -> Flags:
        return held_out_mistakes(self.points, self.classes, self.sizes, self.seed)

    @cached_property
    def cells(self) -> Any:
        """Each node's part of the plane."""
        return shapely.box(*node_boxes(self.tree, self.box).T)

    def regions(self, leaves: Nodes) -> Regions:
        labels, cells = self.tree.labels[leaves], self.cells[leaves]
        return {c: shapely.union_all(cells[labels == c]) for c in np.unique(labels).tolist()}


@lru_cache(maxsize=16)
def study(source: Mislabeled) -> Study:
    """Kept, so that trying another pruning grows no tree."""
    training, test = source.training_set(), source.test_set()
    tree, box = FullTree(*training), Box(*bounds_around(training[0], test[0]))
    exams = Exam.of(tree, *training), Exam.of(tree, *test)
    sizes = [*(size for size in SIZES if size < tree.size), tree.size]
    return Study(*training, test[0], box, tree, *exams, sizes, source.seed)


def held_out_mistakes(points: Floats, classes: Classes, sizes: list[int], seed: int) -> Flags:
    """Sizes x examples: whether a tree grown without the example's fold gets it wrong."""
    folds = assign_folds(classes, seed, 0)
    mistakes = np.zeros((len(sizes), len(points)), dtype=bool)
    for fold in np.unique(folds):
        out = folds == fold
        tree = FullTree(points[~out], classes[~out])
        mistakes[:, out] = Exam.of(tree, points[out], classes[out]).mistakes(sizes)
    return mistakes


def smallest_within(sizes: list[int], errors: Floats, slack: float) -> int:
    return sizes[int(np.argmax(errors <= errors.min() + slack + 1e-12))]


def node_boxes(tree: FullTree, box: Box) -> Floats:
    """Each node's part of the plane, as nodes x (x_min, y_min, x_max, y_max)."""
    grown = tree.model.tree_
    edges = np.tile(np.array(box, dtype=float), (grown.node_count, 1))
    for node, j, at in zip(
        tree.cuts, grown.feature[tree.cuts], grown.threshold[tree.cuts], strict=True
    ):
        left, right = tree.left[node], tree.right[node]
        edges[left] = edges[right] = edges[node]
        edges[left, j + 2] = edges[right, j] = at
    return edges
