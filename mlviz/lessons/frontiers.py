"""Do different learners draw the same line?"""

from dataclasses import dataclass
from functools import lru_cache
from typing import Any

import numpy as np

from mlviz.data.patterns import BOUNDS, PATTERNS, sample
from mlviz.data.plane import Plane
from mlviz.errors import InputError
from mlviz.experiments.comparison import DIMENSIONS, Fit, agreement_in, fit_plane, unanimous
from mlviz.experiments.pool import gather
from mlviz.figures import frontiers as figures
from mlviz.figures.planes import plane_axes, plane_sheet
from mlviz.figures.reasons import reason
from mlviz.figures.scene import Chart, Examples, Key, Mark, Panel, Scene
from mlviz.geometry.box import Box
from mlviz.geometry.lattice import Regions
from mlviz.geometry.regions import common_ground, regions
from mlviz.learners.registry import LEARNER_NAMES, ran_out_of_steps
from mlviz.lessons import sources
from mlviz.lessons.lesson import Claim, Lesson, Numbers, Preset, Question, View, percent
from mlviz.settings import BaseSettings, choice, flag, number, whole

PARTS = {"panels": "Side by side", "overlay": "Overlaid", "dimensions": "More dimensions"}
PANELS = ("panel1", "panel2", "panel3", "panel4")
TRIALS = 5
# Each learner's main knob: the setting, and the estimator's name for it.
KNOBS = {
    "svm": ("gamma", "gamma"),
    "linear-svm": ("cost", "C"),
    "logistic": ("cost", "C"),
    "knn": ("k", "k"),
    "tree": ("depth", "max_depth"),
    "forest": ("trees", "n_estimators"),
    "neural-net": ("units", "hidden_layer_sizes"),
}
TENFOLD = (0.01, 0.03, 0.1, 0.3, 1, 3, 10, 30, 100)


def on_plane(s: "Settings") -> bool:
    return s.part != "dimensions"


def generated(s: "Settings") -> bool:
    return on_plane(s) and sources.is_generated(s)


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    part: str = choice("panels", PARTS, "View")
    data: str = choice(
        "clusters",
        sources.GENERATED | sources.REAL,
        "Data",
        when=on_plane,
        resets=("x", "y", "points", "why"),
    )
    n: int = whole(
        200, 1, 5000, "Examples", (10, 20, 50, 100, 200, 500, 1000, 2000), when=generated
    )
    noise: float = number(
        0.2, 0, 1, "Noise", 0.05, help="How far each example is jostled.", when=generated
    )
    classes: int = whole(2, 2, 5, "Classes", when=generated)
    x: str = sources.feature("Across", when=on_plane, resets=("points", "why"))
    y: str = sources.feature("Up", when=on_plane, resets=("points", "why"))
    truth: bool = flag(
        False, "True frontier", help="The best that any learner could do.", when=generated
    )
    panel1: str = choice("svm", LEARNER_NAMES, "First learner")
    panel2: str = choice("naive-bayes", LEARNER_NAMES, "Second learner")
    panel3: str = choice("knn", LEARNER_NAMES, "Third learner")
    panel4: str = choice("tree", LEARNER_NAMES, "Fourth learner")
    gamma: float = number(
        1,
        0.1,
        100,
        "wiggle",
        stops=TENFOLD[2:],
        help="The kernel's γ, relative to its usual value.",
    )
    cost: float = number(
        1,
        0.01,
        100,
        "Cost C",
        stops=TENFOLD,
        help="What an SVM or logistic regression pays for a mistake.",
    )
    k: int = whole(
        1, 1, 99, "k", (1, 2, 3, 5, 7, 9, 15, 25, 49, 99), help="How many neighbors vote."
    )
    depth: int = whole(
        50, 1, 50, "depth", (*range(1, 9), 10, 15, 50), help="The most tests on one path."
    )
    trees: int = whole(30, 1, 100, "trees", (1, 3, 10, 30, 100), help="How many trees vote.")
    units: int = whole(20, 1, 100, "units", (1, 2, 3, 5, 10, 20, 50, 100), help="Hidden units.")
    points: str = sources.drawing()
    why: str = sources.probe()

    def check(self) -> None:
        if len({getattr(self, panel) for panel in PANELS}) < len(PANELS):
            raise InputError("Each panel needs a learner of its own. Pick one that is not shown.")
        sources.base_plane(self).edited(self.points)

    def after(self, changes: Any) -> "Settings":
        """Picking a learner that another panel has swaps the two."""
        swaps = {
            other: getattr(self, panel)
            for panel in PANELS
            for other in PANELS
            if changes.get(panel) == getattr(self, other)
        }
        return super().after({**swaps, **changes})

    def recipes(self, spread: float) -> dict[str, dict[str, Any]]:
        """Each panel's learner and its parameters, for examples of this total variance."""
        recipes: dict[str, dict[str, Any]] = {getattr(self, panel): {} for panel in PANELS}
        for id, params in recipes.items():
            if id in KNOBS:
                params[KNOBS[id][1]] = getattr(self, KNOBS[id][0])
            if id == "svm":
                params |= {"C": self.cost, "gamma": self.gamma / (spread or 1)}
            if id == "neural-net":
                # The stock step is too timid to bend a frontier within its 200 passes.
                params["learning_rate_init"] = 0.03
            if id in ("tree", "forest", "neural-net"):
                params["random_state"] = self.seed
        return recipes


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    fits: dict[str, Fit]
    agreed: Regions
    truth: Regions | None
    numbers: Numbers


@dataclass(frozen=True)
class Sweep:
    numbers: Numbers


def run(settings: Settings) -> Result | Sweep:
    if not on_plane(settings):
        return _sweep(settings)
    base = sources.base_plane(settings)
    plane = base.edited(settings.points)
    numbers: Numbers = {"examples": len(plane.points), "test_examples": len(plane.test_points)}
    numbers |= {"train_accuracy": {}, "test_accuracy": {}}
    numbers |= {"agreement_examples": None, "agreement_area": None}
    truth = None
    if settings.truth and plane.truth:
        truth, numbers["best_accuracy"] = _truth(settings.data, settings.classes, settings.noise)
    if len(np.unique(plane.classes)) < 2:
        return Result(base, plane, {}, {}, truth, numbers)

    fits = {
        id: fit_plane(plane, id, params, settings.draft)
        for id, params in settings.recipes(2 * plane.points.var()).items()
    }
    agreed = common_ground([fit.regions for fit in fits.values()])
    numbers["train_accuracy"] = {id: fit.train_accuracy for id, fit in fits.items()}
    numbers["test_accuracy"] = {id: fit.test_accuracy for id, fit in fits.items()}
    area = sum(shape.area for shape in agreed.values()) / Box(*plane.bounds).area
    numbers["agreement_area"] = round(area, 6)
    if len(plane.test_points):
        same = unanimous([fit.test_predictions for fit in fits.values()])
        numbers["agreement_examples"] = float(same.mean())
    return Result(base, plane, fits, agreed, truth, numbers)


@lru_cache(maxsize=32)
def _truth(data: str, classes: int, noise: float) -> tuple[Regions, float]:
    """The best possible regions, and their accuracy on a sample far larger than the test set."""
    pattern = PATTERNS[data][1](classes, noise)
    points, labels = sample(pattern, 20_000, np.random.default_rng(0))
    return regions(pattern, Box(*BOUNDS)), float((pattern.predict(points) == labels).mean())


def _sweep(settings: Settings) -> Sweep:
    # The clusters' variance is about 1.2 along each feature.
    jobs = [
        (d, settings.recipes(1.2 * d), (settings.seed, trial))
        for d in DIMENSIONS
        for trial in range(TRIALS)
    ]
    means = np.reshape(gather(agreement_in, jobs), (-1, TRIALS, 2)).mean(axis=1)
    examples, volume = means.T.tolist()
    return Sweep(
        {"dimensions": list(DIMENSIONS), "examples_by_dimension": examples}
        | {"volume_by_dimension": volume}
    )


def show(settings: Settings, result: Result | Sweep) -> View:
    if isinstance(result, Sweep):
        return _show_sweep(result.numbers)
    plane, overlaid = result.plane, settings.part == "overlay"
    panels = [_overlay(result)] if overlaid else [_panel(settings, result, p) for p in PANELS]
    legend: list[Key] = []
    if overlaid:
        legend += figures.overlay_legend(list(result.fits))
    elif any(map(figures.has_support_vectors, result.fits.values())):
        legend.append(figures.SUPPORT_KEY)
    if result.truth:
        legend.append(figures.TRUTH_KEY)
    names = ", ".join(LEARNER_NAMES[getattr(settings, panel)] for panel in PANELS)
    scene = Scene(
        panels,
        f"The frontiers of {names}, fitted on the same {len(plane.points):,} examples.",
        legend,
        plane_sheet("points", result.base),
        probe=None if overlaid else "why",
    )
    setup = (
        "All four frontiers at once. In the gray, the learners disagree."
        if overlaid
        else "Four learners, the same examples. Click to add one, drag to move one, "
        "hover to ask why."
    )
    return View(setup, scene, _finding(result), _notes(settings, result))


def _missing(plane: Plane) -> str:
    return "Add an example of a second class." if len(plane.points) else "Click to add an example."


def _panel(settings: Settings, result: Result, name: str) -> Panel:
    plane, id = result.plane, getattr(settings, name)
    fit, caption, note = result.fits.get(id), "", ""
    marks: list[Mark] = (
        figures.fit_marks(plane, fit) if fit else [Examples(plane.points, plane.classes)]
    )
    if result.truth:
        marks.append(figures.truth_mark(result.truth))
    if fit:
        caption = f"train {percent(fit.train_accuracy)}"
        if fit.test_accuracy is not None:
            caption += f" · test {percent(fit.test_accuracy)}"
    if not fit:
        note = _missing(plane)
    elif settings.why:
        why = reason(fit.model, plane, np.array(sources.spot(settings.why)))
        marks, note = [*marks, *why.marks], why.text
    return Panel(
        id,
        LEARNER_NAMES[id],
        Box(*plane.bounds),
        marks,
        plane_axes(plane),
        caption=caption,
        note=note,
        fitted=len(plane.points),
        knob=KNOBS[id][0] if id in KNOBS else None,
        chooser=name,
    )


def _overlay(result: Result) -> Panel:
    plane = result.plane
    marks: list[Mark] = (
        figures.overlay_marks(plane, result.fits, result.agreed)
        if result.fits
        else [Examples(plane.points, plane.classes)]
    )
    if result.truth:
        marks.append(figures.truth_mark(result.truth))
    note = "" if result.fits else _missing(plane)
    box, axes = Box(*plane.bounds), plane_axes(plane)
    return Panel("overlay", "", box, marks, axes, note=note, fitted=len(plane.points))


def _finding(result: Result) -> str:
    numbers = result.numbers
    if not result.fits:
        return f"A frontier needs examples of two classes. {_missing(result.plane)}"
    area, examples = numbers["agreement_area"], numbers["agreement_examples"]
    if examples is None:
        return f"All four agree on {percent(area)} of the box. There are no test examples here."
    finding = f"All four agree on {percent(examples)} of the test examples"
    if examples > area + 0.1:
        finding += f", but on only {percent(area)} of the box"
        finding += "." if result.truth else ": they differ most where examples are rare."
    else:
        finding += f", and on {percent(area)} of the box."
    if "best_accuracy" in numbers:
        finding += f" The best possible accuracy is {percent(numbers['best_accuracy'])}."
    return finding


def _notes(settings: Settings, result: Result) -> list[str]:
    plane, notes = result.plane, list(result.plane.notes)
    if len(plane.test_points):
        notes.append(
            f"Train is the accuracy on the {len(plane.points):,} examples drawn; test, on "
            f"{len(plane.test_points):,} others that the learners never saw."
        )
    if "knn" in result.fits and settings.k > len(plane.points):
        notes.append(f"k is limited to the {len(plane.points)} examples there are.")
    notes += [
        f"{LEARNER_NAMES[id]} used up its steps before it settled."
        for id, fit in result.fits.items()
        if ran_out_of_steps(fit.model)
    ]
    if not sources.is_generated(settings):
        notes.append(sources.dataset(settings).credit)
    return notes


def _show_sweep(numbers: Numbers) -> View:
    examples, volume = numbers["examples_by_dimension"], numbers["volume_by_dimension"]
    chart = Chart(
        figures.agreement_chart(DIMENSIONS, examples, volume),
        "Agreement on test examples and on the whole box, against the number of dimensions.",
    )
    return View(
        "The same four learners on clusters with more and more features.",
        [chart],
        f"From 2 to {DIMENSIONS[-1]} dimensions, agreement on test examples goes from "
        f"{percent(examples[0])} to {percent(examples[-1])}, and on the box from "
        f"{percent(volume[0])} to {percent(volume[-1])}.",
        [
            f"Each point is the mean of {TRIALS} trials, with two clusters a class, 200 training "
            "examples, 500 test examples and 500 random spots in the box."
        ],
    )


def _gaps(numbers: Numbers) -> Any:
    return np.subtract(numbers["examples_by_dimension"], numbers["volume_by_dimension"])


XOR = {"data": "xor", "noise": 0.05, "truth": True}
NOISY = {"data": "moons", "noise": 0.7, "truth": True}

LESSON = Lesson(
    slug="frontiers",
    name="Frontiers",
    title="Do different learners draw the same line?",
    settings=Settings,
    run=run,
    show=show,
    presets=[
        Preset("Where do they disagree?", {"part": "overlay"}),
        Preset("Noise fools 1-NN", NOISY),
        Preset("Real penguins", {"data": "penguins"}),
    ],
    claims=[
        Claim(
            "On clusters, the learners agree on far more of the test examples than of the box.",
            lambda n: n["agreement_examples"] > n["agreement_area"] + 0.1,
        ),
        Claim(
            "That gap is wider in 50 dimensions than in 2.",
            lambda n: _gaps(n)[-1] > _gaps(n)[0] + 0.1,
            {"part": "dimensions"},
        ),
        Claim(
            "On noisy moons 1-NN is perfect in training, but well short of the best in test.",
            lambda n: (
                n["train_accuracy"]["knn"] == 1
                and n["test_accuracy"]["knn"] < n["best_accuracy"] - 0.02
            ),
            NOISY,
        ),
        Claim(
            "On XOR, naive Bayes does worst.",
            lambda n: min(n["test_accuracy"], key=n["test_accuracy"].get) == "naive-bayes",
            XOR,
        ),
    ],
    questions=[
        Question(
            "In XOR data, the class depends on both features together and on neither alone. "
            "Which learner will do worst?",
            ["SVM", "Naive Bayes", "k-NN", "Decision tree"],
            XOR,
            lambda n: int(np.argmin(list(n["test_accuracy"].values()))),
        )
    ],
)
