"""A learner on a plane, scored on what it saw and on what was kept from it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

import numpy as np
from sklearn.model_selection import KFold

from mlviz.data.plane import Plane
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.experiments.pool import at_once, gather
from mlviz.learners.own.roster import is_own
from mlviz.learners.registry import BOLDER_STEP, ran_out_of_steps

PARAMS = {"neural-net": {"hidden_layer_sizes": 20, **BOLDER_STEP}}
# Past this many training examples, over all the fits, the work goes to the pool.
QUICK_EXAMPLES = 3000
SLOW_LEARNERS = {"neural-net": 0, "forest": 0, "stacking": 0}
SLOW_LEARNERS |= dict.fromkeys(["5-nn", "bagging", "boosting"], 250)
SLOW_LEARNERS |= dict.fromkeys(["svm", "linear-svm", "c45-tree", "rules"], 1000)
# Random labels shatter these learners' regions, which would take seconds to trace in full.
SHATTERED, COARSE_GRID = ("5-nn", "forest", "stacking"), 256


def shuffled_labels(plane: Plane, seed: int) -> Plane:
    """The same spots and as many of each class, but a spot no longer says anything of its class."""
    train, test = (np.random.default_rng([seed, 2, which]) for which in range(2))
    return replace(
        plane,
        classes=train.permutation(plane.classes),
        test_classes=test.permutation(plane.test_classes),
        truth=None,
    )


def fold_planes(plane: Plane, folds: int, seed: int) -> list[Plane]:
    """For each fold of the training examples, a plane that tests on it and trains on the rest."""
    return [
        plane.holding_out(fold)
        for _, fold in KFold(folds, shuffle=True, random_state=seed).split(plane.points)
    ]


def fit_each(planes: Sequence[Plane], learner: str, draft: bool = False) -> list[Fit]:
    """A fresh learner for each plane."""
    jobs = [(plane, learner, draft) for plane in planes]
    examples = sum(len(plane.points) for plane in planes)
    quick = examples <= SLOW_LEARNERS.get(learner, QUICK_EXAMPLES) and not is_own(learner)
    return (at_once if quick else gather)(_fit, jobs)


def _fit(plane: Plane, learner: str, draft: bool) -> Fit:
    # Some learners refuse a single class, and none could do anything but answer with it.
    if not plane.learnable:
        learner = "majority"
    fit = fit_plane(plane, learner, PARAMS.get(learner, {}), draft)
    if learner in SHATTERED and not draft:
        fit = replace(fit, finest=COARSE_GRID)
    # Asked for now, so that this work too is done in the pool.
    _ = fit.regions, fit.test_predictions
    return fit


def unsettled(fits: Iterable[Fit]) -> int:
    return sum(bool(ran_out_of_steps(fit.model)) for fit in fits)
