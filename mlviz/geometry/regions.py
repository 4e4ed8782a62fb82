"""A classifier's regions as polygons, drawn from the model's own structure where it has one."""

from collections import defaultdict
from typing import Any

import numpy as np
import pandas as pd
import shapely
from numpy.typing import NDArray
from sklearn.linear_model import LogisticRegression, Perceptron
from sklearn.neural_network import MLPClassifier
from sklearn.pipeline import Pipeline
from sklearn.svm import SVC
from sklearn.tree import DecisionTreeClassifier

from mlviz.data.box import UNIT_SQUARE, Box, areas_only, valid
from mlviz.errors import InputError
from mlviz.geometry.contours import argmax_regions, bayes_regions, rbf_regions
from mlviz.geometry.lattice import (
    Predict,
    Regions,
    affordable_regions,
    as_coarse_as,
    lattice_regions,
)
from mlviz.geometry.merged_cells import merged_cells
from mlviz.geometry.tiling import Tiling
from mlviz.geometry.tree_votes import leaf_boxes, regions_by_tiles, tree_votes
from mlviz.learners.columns import Matrix
from mlviz.learners.ensembles.committee import Committee
from mlviz.learners.ensembles.stacking import Stacking
from mlviz.learners.naive_bayes import GaussianFactor, NaiveBayes
from mlviz.learners.neighbors.knn import KNN
from mlviz.learners.own.guard import OwnLearner
from mlviz.learners.quick_predict import own_answers
from mlviz.learners.registry import last_step
from mlviz.learners.scaling import Prepare

# Along a line where two examples are equally near, k-NN lets both vote, and may answer as it does
# on neither side. A step this small, as a share of the box, leaves such a line.
OFF_TIES = np.array([1e-6, 1e-6 / np.e])
# A cut then moves by half a pixel at most.
VOTE_LINES = 512


def frontier(model: Any, bounds: Any) -> Regions:
    """`{label: shapely geometry}` for a fitted two-feature classifier.

    The shapes tile `bounds` = (x_min, y_min, x_max, y_max), and differ from `predict` on at most
    0.3% of it. A class that is never predicted there is left out.

    >>> shapes = frontier(KNN(1, scale=False).fit([[0, 0], [2, 0]], ["a", "b"]), (0, 0, 4, 1))
    >>> {label: round(shape.area, 6) for label, shape in shapes.items()}
    {'a': 1.0, 'b': 3.0}
    """
    return regions(model, Box.of(bounds), exact=True)


def regions(model: Any, box: Box, finest: int = 2048, exact: bool = False) -> Regions:
    """`frontier`, for when speed matters more than the last pixel.

    `finest` limits the grid. Unless `exact`, 1-NN gets one too if its distance is not Euclidean.
    """
    if getattr(model, "n_features_in_", 2) != 2:
        raise InputError(
            f"A frontier needs a model of two features; this one has {model.n_features_in_}."
        )
    return placed_in(box, _unit_regions(*_unwrap(model, box), finest, exact))


def placed_in(box: Box, shapes: Regions) -> Regions:
    """Regions of the unit square, moved to the box. Empty ones are left out."""
    found = {label: shape for label, shape in shapes.items() if shape.area > 0}
    placed = shapely.transform(list(found.values()), box.from_unit)
    return as_coarse_as(shapes, dict(zip(found, map(valid, placed), strict=True)))


def _unwrap(model: Any, box: Box) -> tuple[Any, Box]:
    """Looks through our own preparation step, which only moves and stretches the box."""
    if isinstance(model, Pipeline) and len(model) == 2 and isinstance(model[0], Prepare):
        prepare = model[0]
        if all(column.kind == "continuous" for column in prepare.columns_):
            corners = prepare.scaling_.apply(np.reshape(box, (2, 2)))
            if (corners[1] > corners[0]).all():
                return model[1], Box(*corners.ravel())
    return model, box


def _unit_regions(model: Any, box: Box, finest: int, exact: bool) -> Regions:
    def rows(unit_points: Matrix) -> Any:
        points, names = box.from_unit(unit_points), getattr(model, "feature_names_in_", None)
        return points if names is None else pd.DataFrame(points, columns=names)

    def predict(unit_points: Matrix) -> NDArray[Any]:
        return np.asarray(model.predict(rows(unit_points)))

    if has_own_code(model) and not exact:
        return affordable_regions(predict, finest)
    if is_vote_of_trees(model) and exact:
        return regions_by_tiles(model.members_, model.says_, box, finest)
    if is_vote_of_trees(model):
        return tree_votes(model.members_, model.says_, box, min(finest, VOTE_LINES)).regions()
    if isinstance(model, DecisionTreeClassifier):
        return _tree_regions(model, box)
    if hasattr(model, "cuts_"):
        return _merge_boxes(_grid_runs(model.cuts_, box, predict), predict)
    if isinstance(model, KNN) and _evenness(model) < 1e-12:
        # Only one feature counts, so the regions are stripes, and one fine line finds them all.
        j = int(_influence(model).argmax())
        return _merge_boxes(_stripes(j, 16 * finest, predict), predict)
    if isinstance(model, KNN) and model.k_ == 1 and (exact or model.metric == "euclidean"):
        space = model.space_
        low, high = space.place(np.reshape(box, (2, 2)))
        if (low < high).all() and not space.nominal.any() and not np.isnan(space.examples).any():
            if model.metric == "euclidean":
                return _merge_cells(model, Box(*low, *high))
            return _merge_tiles(space.examples, Box(*low, *high), model.metric, predict)
    if isinstance(model, NaiveBayes) and all(isinstance(f, GaussianFactor) for f in model.factors_):
        return bayes_regions(model, box)
    kernel = getattr(model, "kernel", "linear")
    if (
        isinstance(model, SVC | LogisticRegression | Perceptron)
        and kernel == "linear"
        and len(model.classes_) == 2
    ):
        ends = np.array([0.0, 1.0])
        scores = model.decision_function(rows(_mesh(ends, ends))).reshape(2, 2)
        return argmax_regions(model.classes_, ends, ends, np.array([0 * scores, scores]))
    is_rbf = isinstance(model, SVC) and kernel == "rbf" and not model.break_ties
    if is_rbf and (shapes := rbf_regions(model, box, finest)):
        return shapes
    ask = (lambda xy: predict(xy + OFF_TIES)) if isinstance(model, KNN) else predict
    if isinstance(model, KNN) and _evenness(model) < 0.1 and finest > 512:
        count = 8 if _evenness(model) > 0.02 else 16
        return _in_strips(int(_influence(model).argmax()), count, ask)
    # We know these to have no long, thin regions, which could hide between a coarse grid's lines.
    rounded = isinstance(model, SVC | LogisticRegression | Perceptron | MLPClassifier) or (
        isinstance(model, KNN) and model.kernel == "uniform" and _evenness(model) == 1
    )
    return lattice_regions(ask, start=64 if rounded else min(256, finest), finest=finest)


def has_own_code(model: Any) -> bool:
    """Whether a user's learner, of unknown speed, has a hand in its answers."""
    learner = last_step(model)
    parts = learner.members_ if isinstance(learner, Committee) else [learner]
    return any(isinstance(part, OwnLearner) for part in parts)


def is_vote_of_trees(model: Any) -> bool:
    # A stack mixes probabilities, and counts no votes.
    votes = isinstance(model, Committee) and not isinstance(model, Stacking)
    return votes and all(isinstance(each, DecisionTreeClassifier) for each in model.members_)


def _influence(model: KNN) -> Matrix:
    """Each feature's weight. Scaling makes a constant feature count for nothing."""
    return model.space_.weights * np.isfinite(model.space_.scaling.span)


def _evenness(model: KNN) -> float:
    """The lighter feature's weight over the heavier one's."""
    lighter, heavier = np.sort(_influence(model))
    return float(lighter / heavier) if lighter else 0.0


def _in_strips(j: int, count: int, predict: Predict) -> Regions:
    """A heavy feature j makes slivers. A grid for each strip is finer in that direction alone."""
    along, pieces = np.eye(2)[j], defaultdict(list)

    def trace(strip: int) -> None:
        def place(points: Matrix) -> Matrix:
            return (points + strip * along) / np.where(along, count, 1)

        for label, shape in lattice_regions(lambda xy: predict(place(xy)), 256, 512).items():
            pieces[label].append(valid(shapely.transform(shape, place)))

    for strip in range(count):
        trace(strip)
    return {label: areas_only(shapely.union_all(own)) for label, own in pieces.items()}


def _tree_regions(model: DecisionTreeClassifier, box: Box) -> Regions:
    leaves, named = leaf_boxes(model, box)
    edges = box.to_unit(leaves.reshape(-1, 2)).reshape(-1, 4)
    shown = (edges[:, 2:] > edges[:, :2]).all(axis=1)
    return _unions(edges[shown], named[shown])


def _grid_runs(cuts: list[Matrix], box: Box, predict: Predict) -> Matrix:
    """The boxes between a model's cuts, joined along each row while the label stays the same."""
    xs, ys = (
        np.unique(np.clip([0, 1, *(cuts[j] - box.corner[j]) / box.size[j]], 0, 1)) for j in (0, 1)
    )
    labels = predict(_mesh((xs[1:] + xs[:-1]) / 2, (ys[1:] + ys[:-1]) / 2)).reshape(len(ys) - 1, -1)
    changes = np.pad(labels[:, 1:] != labels[:, :-1], ((0, 0), (1, 1)), constant_values=True)
    row, first = np.nonzero(changes[:, :-1])
    last = np.nonzero(changes[:, 1:])[1]
    return np.column_stack([xs[first], ys[row], xs[last + 1], ys[row + 1]])


def _stripes(j: int, count: int, predict: Predict) -> Matrix:
    """The boxes of a model that heeds feature j alone, from `count` spots along it."""
    spots = np.full((count, 2), 0.5)
    spots[:, j] = (np.arange(count) + 0.5) / count
    labels = predict(spots)
    cuts = np.r_[0, np.flatnonzero(labels[1:] != labels[:-1]) + 1, count] / count
    edges = np.tile([0.0, 0.0, 1.0, 1.0], (len(cuts) - 1, 1))
    edges[:, j], edges[:, j + 2] = cuts[:-1], cuts[1:]
    return edges


def _merge_boxes(edges: Matrix, predict: Predict) -> Regions:
    return _unions(edges, predict((edges[:, :2] + edges[:, 2:]) / 2))


def _unions(edges: Matrix, labels: NDArray[Any]) -> Regions:
    """Each label's boxes as one shape. Together they tile the unit square."""
    boxes, present = shapely.box(*edges.T), sorted(set(labels.tolist()))
    if len(present) != 2:
        return {label: shapely.union_all(boxes[labels == label]) for label in present}
    first = shapely.union_all(boxes[labels == present[0]])
    return {present[0]: first, present[1]: UNIT_SQUARE.difference(first)}


def _merge_cells(model: KNN, box: Box) -> Regions:
    """1-NN's regions are its examples' Voronoi cells, merged by class."""
    merged = merged_cells(model.space_.examples, own_answers(model), box)
    return {model.classes_.item(c): shape for c, shape in merged.items()}


def _merge_tiles(examples: Matrix, box: Box, metric: str, predict: Predict) -> Regions:
    tiling = Tiling.of(examples, box, metric)
    merged = tiling.merged(predict(box.to_unit(tiling.spots)))
    return {label: valid(shapely.transform(s, box.to_unit)) for label, s in merged.items()}


def _mesh(xs: Matrix, ys: Matrix) -> Matrix:
    return np.column_stack([np.tile(xs, len(ys)), np.repeat(ys, len(xs))])


def borders(shapes: Regions) -> shapely.Geometry:
    """The lines along which unlike regions meet."""
    if len(shapes) < 2:
        return shapely.MultiLineString()
    tiles = np.array(list(shapes.values()))
    lefts, bottoms, rights, tops = shapely.bounds(tiles[~shapely.is_empty(tiles)]).T.tolist()
    left, bottom, right, top = min(lefts), min(bottoms), max(rights), max(tops)
    dx, dy = 1e-6 * (right - left), 1e-6 * (top - bottom)
    # The last region's edges are all shared with the others.
    edges = shapely.clip_by_rect(
        shapely.boundary(tiles[:-1]), left + dx, bottom + dy, right - dx, top - dy
    )
    if len(edges) == 1 and not edges[0].is_empty:
        return edges[0]
    return shapely.multilinestrings(shapely.get_parts(edges[~shapely.is_empty(edges)]))


def frontier_length(shapes: Regions) -> float:
    """`borders` holds some lines twice where there are three classes. This counts each once."""
    if len(shapes) < 2:
        return 0.0
    tiles = list(shapes.values())
    rim = Box(*shapely.total_bounds(tiles)).polygon.length
    return float(shapely.length(tiles).sum() - rim) / 2


def uncovered(box: Box, shapes: Regions) -> shapely.Geometry:
    return areas_only(box.polygon.difference(shapely.union_all(list(shapes.values()))))


def agreed_regions(all_shapes: list[Regions]) -> Regions:
    """For each class, where every one of several classifiers predicts it."""
    shared = [label for label in all_shapes[0] if all(label in other for other in all_shapes)]
    return {
        label: areas_only(shapely.intersection_all([shapes[label] for shapes in all_shapes]))
        for label in shared
    }
