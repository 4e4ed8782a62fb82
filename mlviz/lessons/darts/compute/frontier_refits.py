"""A classifier refitted on many fresh samples of a two-class pattern."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np
import shapely

from mlviz.data.patterns import BOUNDS, PATTERNS, Classes, Floats, Pattern, sample
from mlviz.experiments.bias_variance import Decomposition, decompose
from mlviz.experiments.pool import gather
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import borders, regions
from mlviz.learners.registry import make_learner, ran_out_of_steps
from mlviz.lessons.darts.compute.placing import Board, throw

RUNS = 50
RUNS_PER_JOB = 2
TEST_POINTS = 2000
BOX = Box(*BOUNDS)
# Only learners whose frontier has to be found on a grid are limited by this.
FINEST = 96


@dataclass(frozen=True)
class FrontierTrial:
    learner: str
    params: tuple[tuple[str, Any], ...]
    data: str
    n: int
    noise: float
    seed: int

    def training_set(self, run: int) -> tuple[Floats, Classes]:
        """The same for every learner."""
        rng = np.random.default_rng([self.seed, 1 + run])
        return sample(_pattern(self.data, self.noise), self.n, rng)

    def test_points(self) -> Floats:
        rng = np.random.default_rng([self.seed, 0])
        return sample(_pattern(self.data, self.noise), TEST_POINTS, rng)[0]


@dataclass(frozen=True)
class Refit:
    predictions: Classes
    regions: Regions
    frontier: shapely.Geometry
    unsettled: bool


@dataclass(frozen=True)
class FrontierRefits:
    trial: FrontierTrial
    fits: Sequence[Refit]
    # Both are measured against the noise-free labels. The board takes the classes as 0 and 1.
    board: Board
    zero_one: Decomposition


def _pattern(data: str, noise: float) -> Pattern:
    return PATTERNS[data][1](2, noise)


@lru_cache(maxsize=16)
def true_frontier(data: str, noise: float) -> shapely.Geometry:
    return borders(regions(_pattern(data, noise), BOX, finest=128))


def _refit(trial: FrontierTrial, runs: range) -> list[Refit]:
    test_points, fits = trial.test_points(), []
    for run in runs:
        points, classes = trial.training_set(run)
        model = make_learner(trial.learner, scale=False, **dict(trial.params))
        if len(set(classes)) == 1:
            # Some learners refuse a single class; all that accept it predict it everywhere.
            model = make_learner("majority")
        shapes = regions(model.fit(points, classes), BOX, FINEST)
        predictions = model.predict(test_points).astype(np.int8)
        fits.append(Refit(predictions, shapes, borders(shapes), ran_out_of_steps(model)))
    return fits


@lru_cache(maxsize=16)
def refit_frontiers(trial: FrontierTrial) -> FrontierRefits:
    """Kept, so that changing one of two learners does not refit the other."""
    jobs = [(trial, range(run, run + RUNS_PER_JOB)) for run in range(0, RUNS, RUNS_PER_JOB)]
    fits = [fit for batch in gather(_refit, jobs) for fit in batch]
    predictions = np.array([fit.predictions for fit in fits])
    truth = _pattern(trial.data, trial.noise).predict(trial.test_points())
    return FrontierRefits(
        trial, fits, throw(predictions, truth), decompose(predictions, truth, "zero-one")
    )
