"""What each panel draws of its learner. A user's own is fitted apart, to hold up nobody."""

from collections.abc import Callable, Mapping
from contextlib import nullcontext
from dataclasses import dataclass
from typing import Any, NamedTuple

import shapely
from sklearn.svm import SVC

from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.experiments.comparison import Fit, fit_plane
from mlviz.experiments.pool import gather_each
from mlviz.learners.own.guard import TooSlow
from mlviz.learners.own.patience import hurried
from mlviz.learners.own.roster import is_own
from mlviz.learners.registry import LEARNER_NAMES
from mlviz.lessons.frontiers.compute.confidence import Shading, margin, shading
from mlviz.workers.schedule import Exhausted

# While the hand moves, a user's learner gets this long for a frame.
DRAFT_SECONDS = 0.5


class Wanted(NamedTuple):
    margins: bool
    shading: bool
    draft: bool


@dataclass(frozen=True)
class Work:
    fit: Fit
    margin: shapely.Geometry | None
    shading: Shading | None


@dataclass(frozen=True)
class Fault:
    message: str


# A panel that has neither is still waiting for its learner.
Outcomes = dict[str, Work | Fault]
Recipe = tuple[str, Mapping[str, Any]]


def _work(plane: Plane, recipe: Recipe, wanted: Wanted) -> Work:
    fit = fit_plane(plane, *recipe, wanted.draft)
    return Work(
        fit,
        margin(fit.model, plane.box) if wanted.margins and isinstance(fit.model, SVC) else None,
        shading(fit.model, plane.box, fit.finest) if wanted.shading else None,
    )


def _own_work(plane: Plane, recipe: Recipe, wanted: Wanted) -> Work | None:
    try:
        with hurried(DRAFT_SECONDS) if wanted.draft else nullcontext():
            work = _work(plane, recipe, wanted)
            # Asked for now, so that whatever goes wrong does so here.
            _ = work.fit.test_predictions, work.fit.regions
    except TooSlow:
        if wanted.draft:
            return None
        raise
    return work


def fault(error: InputError, id: str) -> Fault:
    if isinstance(error, Exhausted):
        return Fault(
            f"{LEARNER_NAMES[id]} was stopped: it crashed, or took more time or memory than there "
            "is. Look for an endless loop."
        )
    return Fault(str(error))


def fit_panels(
    plane: Plane, recipes: Mapping[str, Recipe], wanted: Wanted, partial: Callable[[Outcomes], Any]
) -> Outcomes:
    """By the keys of `recipes`, in their order. `partial` gets those that are done so far."""
    own = [key for key, (id, _) in recipes.items() if is_own(id)]
    ready: Outcomes = {k: _work(plane, r, wanted) for k, r in recipes.items() if k not in own}
    if not own:
        return ready

    def with_own(values: Mapping[int, Work | InputError | None]) -> Outcomes:
        found = dict(ready)
        for place, value in values.items():
            if value is not None:
                key = own[place]
                found[key] = value if isinstance(value, Work) else fault(value, recipes[key][0])
        return {key: found[key] for key in recipes if key in found}

    jobs = [(plane, recipes[key], wanted) for key in own]
    return with_own(gather_each(_own_work, jobs, lambda values: partial(with_own(values))))
