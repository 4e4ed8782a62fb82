"""Regions of classifiers that have a smooth score, from that score's contours."""

from collections.abc import Callable
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from scipy.ndimage import map_coordinates
from scipy.special import comb
from sklearn.svm import SVC

from mlviz.data.box import UNIT_SQUARE, Box, areas_only
from mlviz.geometry.lattice import Regions, above_zero, either_side, lattice_regions
from mlviz.learners.columns import Matrix
from mlviz.learners.evidence import svm_pairs
from mlviz.learners.naive_bayes import NaiveBayes

MOST_SCORES = 4_000_000
EVEN_TICKS = np.linspace(0, 1, 81).round(12)


def bayes_regions(model: NaiveBayes, box: Box) -> Regions:
    xs, ys = (bell_ticks(model.factors_[j], box, j) for j in (0, 1))
    return argmax_regions(model.classes_, xs, ys, bayes_scores(model, box, xs, ys))


def rbf_regions(model: SVC, box: Box, finest: int) -> Regions | None:
    """From an SVM's scores on a grid well finer than its kernel, if such a grid is affordable."""
    pairs = list(svm_pairs(model))
    lines = np.maximum(8 * box.size * np.sqrt(model._gamma), 65).round()
    if lines.prod() * len(pairs) > MOST_SCORES:
        return None
    xs, ys = (np.linspace(0, 1, int(count)) for count in lines)
    scores = svm_scores(model, box, xs, ys)
    if len(pairs) == 1:
        return argmax_regions(model.classes_, xs, ys, np.array([scores[0], 0 * scores[0]]))

    def elect(unit_points: Matrix) -> NDArray[Any]:
        places = (unit_points * (lines - 1)).T[::-1]
        votes = np.zeros((len(model.classes_), len(unit_points)), dtype=np.int8)
        for (i, j, _, _), grid in zip(pairs, scores, strict=True):
            won = map_coordinates(grid, places, order=1, mode="nearest") > 0
            votes[i] += won
            votes[j] += ~won
        return model.classes_[votes.argmax(axis=0)]

    return lattice_regions(elect, 64, finest)


def svm_scores(model: SVC, box: Box, xs: Matrix, ys: Matrix) -> list[Matrix]:
    """For each of `svm_pairs`, its score on a grid whose lines are shares of the box."""
    spots = [box[j] + ticks[:, None] * box.size[j] for j, ticks in enumerate((xs, ys))]
    vectors, pairs = model.support_vectors_, list(svm_pairs(model))
    if model.kernel == "rbf":
        # The kernel is a product of one factor per axis, so a whole grid is one matrix product.
        along, up = (np.exp(-model._gamma * (spots[j] - vectors[:, j]) ** 2) for j in (0, 1))
        return [(up * weights) @ along.T + offset for _, _, weights, offset in pairs]
    # The others are polynomials, and the multinomial theorem gives each power's coefficient.
    degree, gamma, constant = model.degree, model._gamma, float(model.coef0)
    if model.kernel == "linear":
        degree, gamma, constant = 1, 1, 0
    powers = np.arange(degree + 1)
    rest = degree - powers - powers[:, None]
    ways = comb(degree, powers) * comb(degree - powers, powers[:, None]) * constant ** rest.clip(0)
    across, high = ((gamma * vectors[:, j, None]) ** powers for j in (0, 1))
    along, up = (spot**powers for spot in spots)
    return [up @ (ways * ((high.T * w) @ across)) @ along.T + offset for _, _, w, offset in pairs]


def bell_ticks(bells: Any, box: Box, j: int) -> Matrix:
    """An even grid, with more lines around any bell that is too narrow for it."""
    mean, sd = (bells.mean - box.corner[j]) / box.size[j], np.sqrt(bells.variance) / box.size[j]
    narrow = sd < 0.04
    if not narrow.any():
        return EVEN_TICKS
    steps = np.geomspace(0.5, 2000, 40)
    near = mean[narrow, None] + sd[narrow, None] * np.concatenate([-steps, [0], steps])
    return np.unique(np.clip(np.concatenate([EVEN_TICKS, near.ravel()]), 0, 1).round(12))


def bayes_scores(model: NaiveBayes, box: Box, xs: Matrix, ys: Matrix) -> Matrix:
    along = model.factors_[0].log_likelihood(box.x_min + xs * box.size[0])
    up = model.factors_[1].log_likelihood(box.y_min + ys * box.size[1])
    return (np.log(model.prior_) + along).T[:, None] + up.T[:, :, None]


def argmax_regions(classes: NDArray[Any], xs: Matrix, ys: Matrix, scores: Matrix) -> Regions:
    """Where each class's smooth score beats every later class's, out of what is left."""
    if len(classes) == 2:
        # An exact tie goes to the first class.
        halves = either_side(xs, ys, scores[1] - scores[0])
        return dict(zip(classes.tolist(), map(_straightened, halves), strict=True))
    shapes, rest = {}, UNIT_SQUARE
    for c, label in enumerate(classes.tolist()):
        beaten = shapely.union_all(
            [above_zero(xs, ys, later - scores[c]) for later in scores[c + 1 :]]
        )
        shapes[label] = areas_only(rest.difference(beaten))
        rest = areas_only(rest.intersection(beaten))
    return shapes


def sides_of(score: Callable[[Matrix], Matrix], box: Box, lines: int = 101) -> Regions:
    """Where a smooth score is at most zero (0), and where it is above (1), from a square grid."""
    ticks = np.linspace(0, 1, lines)
    grid = box.from_unit(np.stack(np.meshgrid(ticks, ticks), axis=-1).reshape(-1, 2))
    scores = score(grid).reshape(lines, lines)
    halves = argmax_regions(np.arange(2), ticks, ticks, np.array([0 * scores, scores]))
    return {side: shapely.transform(s, box.from_unit) for side, s in halves.items() if s.area > 0}


def _straightened(shape: shapely.Geometry) -> shapely.Geometry:
    """Valid, and without the grid's points along the box's sides, which slow every later step."""
    return shapely.simplify(shape, 0, preserve_topology=False)
