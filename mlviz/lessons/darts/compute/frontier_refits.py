"""A classifier refitted on many training sets of two classes: fresh samples, or resamples."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import shapely
from sklearn.base import clone

from mlviz.data.box import Box
from mlviz.data.patterns import BOUNDS, PATTERNS, Classes, Floats, sample
from mlviz.data.plane import Plane
from mlviz.experiments.bias_variance import Decomposition, decompose
from mlviz.experiments.pool import in_batches
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, regions
from mlviz.learners.registry import make_learner, ran_out_of_steps
from mlviz.lessons.darts.compute.placing import Board, place_darts

RUNS = 50
RUNS_PER_JOB = 2
TEST_POINTS = 2000
# Only learners whose frontier has to be found on a grid are limited by this.
FINEST = 96


@dataclass(frozen=True, eq=False)
class Samples:
    """The training sets that every learner gets, and the test that every fit takes."""

    training: Sequence[tuple[Floats, Classes]]
    test_points: Floats
    truth: Classes
    box: Box
    true_frontier: shapely.Geometry | None = None


@dataclass(frozen=True)
class Refit:
    predictions: Classes
    regions: Regions
    frontier: shapely.Geometry
    unsettled: bool


@dataclass(frozen=True)
class FrontierRefits:
    fits: Sequence[Refit]
    # The board takes the classes as 0 and 1.
    board: Board
    zero_one: Decomposition


@lru_cache(maxsize=16)
def fresh_samples(data: str, n: int, noise: float, seed: int) -> Samples:
    """The truth is the generator's likeliest class, which no noise disturbs."""
    pattern, box = PATTERNS[data][1](2, noise), Box(*BOUNDS)
    training = [sample(pattern, n, np.random.default_rng([seed, 1 + run])) for run in range(RUNS)]
    test_points, _ = sample(pattern, TEST_POINTS, np.random.default_rng([seed, 0]))
    frontier = borders(regions(pattern, box, finest=128))
    return Samples(training, test_points, pattern.predict(test_points), box, frontier)


def resamples(plane: Plane, runs: int, seed: int) -> Samples:
    """The bootstrap. The test labels stand for the truth, so their noise counts as bias."""
    n = len(plane.points)
    drawn = np.random.default_rng(seed).integers(n, size=(runs, n))
    training = [(plane.points[rows], plane.classes[rows]) for rows in drawn]
    return Samples(training, plane.test_points, plane.test_classes, plane.box)


def _refit(model: Any, points: Floats, classes: Classes, test_points: Floats, box: Box) -> Refit:
    # Some learners refuse a single class; all that accept it predict it everywhere.
    model = clone(model) if len(set(classes)) > 1 else make_learner("majority")
    shapes = regions(model.fit(points, classes), box, FINEST)
    predictions = model.predict(test_points).astype(np.int8)
    return Refit(predictions, shapes, borders(shapes), ran_out_of_steps(model))


def refit_frontiers(samples: Samples, learner: str, **params: Any) -> FrontierRefits:
    model = make_learner(learner, scale=False, **params)
    jobs = [(model, *each, samples.test_points, samples.box) for each in samples.training]
    fits = in_batches(_refit, jobs, RUNS_PER_JOB)
    predictions, truth = np.array([fit.predictions for fit in fits]), samples.truth
    board = place_darts(predictions, truth)
    return FrontierRefits(fits, board, decompose(predictions, truth, "zero-one"))
