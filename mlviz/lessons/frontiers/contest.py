"""The panels' learners fitted on one plane, and how far they agree."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import lru_cache, partial

import numpy as np

from mlviz.caching import cached_property
from mlviz.data.box import Box
from mlviz.data.patterns import BOUNDS, PATTERNS, sample
from mlviz.data.plane import Plane, generated_plane
from mlviz.errors import InputError
from mlviz.experiments.comparison import Fit
from mlviz.experiments.pool import gather_each
from mlviz.frame.view import Numbers
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import agreed_regions, regions
from mlviz.learners.own.roster import is_own
from mlviz.lessons.frontiers.compute.agreement import crowding, traced_agreement, unanimous
from mlviz.lessons.frontiers.compute.panels import Fault, Outcomes, Wanted, Work, fault, fit_panels
from mlviz.lessons.frontiers.settings import BEST_SAMPLE, Settings
from mlviz.lessons.frontiers.slots import Slot

# Past this share of the plot, what is left may be no more than the error of tracing.
NEARLY_ALIKE = 0.97


@dataclass(frozen=True)
class Result:
    plane: Plane
    truth: Regions | None
    numbers: Numbers
    outcomes: Outcomes = field(default_factory=dict)
    agreed: Regions = field(default_factory=dict)
    # If they were compared spot by spot: where all agree (True), and where not.
    traced: Regions | None = None
    # Whether that is yet to be found.
    provisional: bool = False

    @cached_property
    def works(self) -> dict[str, Work]:
        return {key: work for key, work in self.outcomes.items() if isinstance(work, Work)}

    @cached_property
    def fits(self) -> dict[str, Fit]:
        return {key: work.fit for key, work in self.works.items()}

    def works_of(self, slots: Sequence[Slot]) -> dict[Slot, Work]:
        return {slot: self.works[slot.key] for slot in slots if slot.key in self.works}


def run(settings: Settings) -> Result:
    plane = settings.plane
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    numbers |= {"train_accuracy": {}, "test_accuracy": {}}
    numbers |= {"agreement_examples": None, "agreement_area": None}
    truth = None
    if settings.truth and plane.truth:
        truth, numbers["best_accuracy"] = _truth(settings.data, settings.classes, settings.noise)
        numbers["truth_test_accuracy"] = _truth_on_test(
            settings.data, settings.classes, settings.noise, settings.seed
        )
    bare = Result(plane, truth, numbers)
    if not plane.learnable:
        return bare
    apart = settings.part == "panels"
    wanted = Wanted(settings.margins and apart, settings.shading and apart, settings.draft)
    compared = partial(_compared, settings, bare)
    result = compared(fit_panels(plane, settings.recipes(settings.variance), wanted, compared))
    return _traced(settings, bare, result) if result.provisional and not settings.draft else result


def _compared(settings: Settings, bare: Result, outcomes: Outcomes) -> Result:
    result = replace(bare, outcomes=outcomes, numbers=dict(bare.numbers))
    plane, numbers, fits = bare.plane, result.numbers, result.fits
    numbers["train_accuracy"] = {key: fit.train_accuracy for key, fit in fits.items()}
    numbers["test_accuracy"] = {key: fit.test_accuracy for key, fit in fits.items()}
    if faults := {key: each.message for key, each in outcomes.items() if isinstance(each, Fault)}:
        numbers["faults"] = faults
    if margins := {key: w.margin for key, w in result.works.items() if w.margin is not None}:
        numbers["margin_area"] = {k: round(m.area / plane.box.area, 6) for k, m in margins.items()}
        numbers["support_vectors"] = {key: len(fits[key].model.support_) for key in margins}
    if len(fits) < 2:
        return result
    agreed = agreed_regions([fit.regions for fit in fits.values()])
    area = sum(shape.area for shape in agreed.values()) / plane.box.area
    numbers["agreement_area"] = round(area, 6)
    same = unanimous([fit.test_predictions for fit in fits.values()])
    if len(plane.test_points):
        numbers["agreement_examples"] = float(same.mean())
        numbers["disputed_crowding"] = crowding(settings.base_plane(), ~same)
    if settings.part == "match":
        on_training = unanimous([fit.train_predictions for fit in fits.values()])
        numbers["differing"] = {"train": int((~on_training).sum()), "test": int((~same).sum())}
    has_own = any(is_own(slot.id) for slot in settings.slots if slot.key in fits)
    # Any two of these make slivers matter.
    reasons = has_own, area > NEARLY_ALIKE, settings.part == "match"
    return replace(result, agreed=agreed, provisional=sum(reasons) >= 2)


def _traced(settings: Settings, bare: Result, result: Result) -> Result:
    jobs = [(list(result.fits.values()),)]
    traced: Regions | InputError
    if any(is_own(slot.id) for slot in settings.slots):
        (traced,) = gather_each(traced_agreement, jobs, lambda values: result).values()
    else:
        traced = traced_agreement(*jobs[0])
    if isinstance(traced, InputError):
        # It held up for its own picture, and failed at some other spot.
        own = {s.key: fault(traced, s.id) for s in settings.slots if is_own(s.id)}
        return _compared(settings, bare, result.outcomes | own)
    differing = traced[False].area / result.plane.box.area if False in traced else 0
    numbers = result.numbers | {"agreement_area": round(1 - differing, 6)}
    return replace(result, numbers=numbers, traced=traced, provisional=False)


@lru_cache(maxsize=32)
def _truth(data: str, classes: int, noise: float) -> tuple[Regions, float]:
    """The best possible regions, and their accuracy on a sample far larger than the test set."""
    pattern = PATTERNS[data][1](classes, noise)
    points, labels = sample(pattern, BEST_SAMPLE, np.random.default_rng(0))
    return regions(pattern, Box(*BOUNDS)), float((pattern.predict(points) == labels).mean())


@lru_cache(maxsize=32)
def _truth_on_test(data: str, classes: int, noise: float, seed: int) -> float:
    """The best possible regions' accuracy on the learners' test set, which no edit changes."""
    plane = generated_plane(data, 1, classes, noise, seed)
    answers = PATTERNS[data][1](classes, noise).predict(plane.test_points)
    return float((answers == plane.test_classes).mean())
