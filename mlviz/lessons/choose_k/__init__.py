"""How many neighbors?"""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Any, Self
from weakref import WeakKeyDictionary

from mlviz.data.plane import Plane
from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.figures.theme import INK, TEST, TUNING
from mlviz.frame import sources
from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers, View
from mlviz.lessons.choose_k import draw as figures
from mlviz.lessons.choose_k.compute import KS, MOST_TUNING, Sweep, lowest, sweep_k
from mlviz.settings import BaseSettings, choice, number, whole
from mlviz.wording import counted


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    data: str = choice(
        "circles", sources.GENERATED | sources.REAL, "Data", resets=("x", "y", "chosen")
    )
    n: int = whole(
        120, 1, 500, "Training examples", (10, 30, 60, 120, 250, 500), when=sources.is_generated
    )
    tuning: int = whole(
        200,
        1,
        MOST_TUNING,
        "Tuning examples",
        (10, 20, 50, 100, 200, 500, 1000),
        help="Kept out of training, and used only to compare values of k.",
        when=sources.is_generated,
    )
    noise: float = number(
        0.45,
        0,
        1,
        "Noise",
        0.05,
        help="How far each example is jostled.",
        when=sources.is_generated,
    )
    classes: int = whole(2, 2, 5, "Classes", when=sources.is_generated)
    x: str = sources.feature("Across")
    y: str = sources.feature("Up")
    k: int = whole(1, 1, KS[-1], "k", KS, view_only=True)
    chosen: int = whole(0, 0, KS[-1], "The k committed to", (0, *KS), help="0 is none yet.")

    def check(self) -> None:
        sources.base_plane(self)

    def after(self, changes: Mapping[str, Any]) -> Self:
        """Other examples are another problem, so the test error is hidden again."""
        changed = {n for n, value in changes.items() if self.read(n, value) != getattr(self, n)}
        return super().after({"chosen": 0, **changes} if changed - {"k"} else changes)


@dataclass(frozen=True)
class Result:
    sweep: Sweep
    numbers: Numbers


# Committing must not refit. A sweep lasts only as long as `sources` keeps its plane.
_sweeps: WeakKeyDictionary[Plane, Sweep] = WeakKeyDictionary()


def _nearest(ks: Sequence[int], k: int) -> int:
    return min(ks, key=lambda other: abs(other - k))


def run(settings: Settings) -> Result:
    plane = sources.base_plane(settings)
    if plane not in _sweeps:
        _sweeps[plane] = sweep_k(plane, settings.seed)
    sweep = _sweeps[plane]
    ks, trials = list(sweep.trials), sweep.trials.values()
    count = settings.tuning if sources.is_generated(settings) else len(sweep.tuning_points)
    tuning = [float(trial.tuning_wrong[:count].mean()) for trial in trials]
    numbers: Numbers = {
        "train_examples": len(sweep.plane.points),
        "tuning_examples": count,
        "test_examples": len(plane.test_points),
        "ks": ks,
        "train_error": [trial.train_error for trial in trials],
        "tuning_error": tuning,
        "tuned_k": lowest(ks, tuning),
    }
    if settings.chosen:
        test = [trial.test_error for trial in trials]
        numbers["test_error"] = test
        picks = {"chosen": _nearest(ks, settings.chosen), "tuned": numbers["tuned_k"]}
        # A pick that ties for the lowest test error is the best.
        as_good = [k for k in picks.values() if test[ks.index(k)] == min(test)]
        picks["best"] = as_good[0] if as_good else lowest(ks, test)
        for who, k in picks.items():
            numbers |= {f"{who}_k": k, f"{who}_test_error": test[ks.index(k)]}
    return Result(sweep, numbers)


def show(settings: Settings, result: Result) -> View:
    sweep, numbers = result.sweep, result.numbers
    ks, count = numbers["ks"], numbers["tuning_examples"]
    k = _nearest(ks, settings.k)
    errors = {"training": numbers["train_error"], "tuning": numbers["tuning_error"]}
    flags = []
    if settings.chosen:
        errors["test"] = numbers["test_error"]
        flags = [
            ("your choice", numbers["chosen_k"], INK),
            ("tuning set's choice", numbers["tuned_k"], TUNING),
            ("best on test", numbers["best_k"], TEST),
        ]
        button = Button("Try a new sample", {"seed": (settings.seed + 1) % 10_000})
        setup = "The test set is open, and so it is spent: to choose again, take a new sample."
    else:
        button = Button(f"Commit to k = {k}", {"chosen": k})
        setup = "Click a k to see its frontier. Commit to the one that you trust on new examples."
    here = {name: values[ks.index(k)] for name, values in errors.items()}
    trial = sweep.trials[k]
    frontier = figures.frontier_panel(
        sweep.plane,
        trial.regions,
        k,
        sweep.tuning_points[:count],
        trial.tuning_wrong[:count],
        "error: " + " · ".join(f"{name} {error:.1%}" for name, error in here.items()),
    )
    scene = Scene(
        [figures.error_panel(ks, errors, k, flags), frontier],
        f"Error on the {', '.join(errors)} sets at each k, beside the frontier for k = {k}.",
        [
            *figures.error_legend(list(errors)),
            *class_legend(sweep.plane.class_names),
            figures.MISTAKE_KEY,
        ],
        stepper=Stepper("k", ks),
        buttons=[button],
        columns=2,
    )
    finding = _verdict(numbers) if settings.chosen else _so_far(k, here, numbers)
    return View(setup, scene, finding, _notes(settings, result))


def _so_far(k: int, here: Mapping[str, float], numbers: Numbers) -> str:
    if len(numbers["ks"]) == 1:
        return "With so few training examples, only k = 1 can be tried. Add examples."
    return (
        f"With k = {k}, k-NN gets {here['training']:.1%} of its own training examples wrong, "
        f"and {here['tuning']:.1%} of the tuning set."
    )


def _verdict(numbers: Numbers) -> str:
    yours, tuned, best = (numbers[f"{who}_k"] for who in ("chosen", "tuned", "best"))
    error = {k: f"{e:.1%}" for k, e in zip(numbers["ks"], numbers["test_error"], strict=True)}
    opening = f"Your k = {yours} has a test error of {error[yours]}"
    if yours == tuned == best:
        return f"{opening}: it is the tuning set's choice too, and no k here does better."
    if yours == tuned:
        return (
            f"{opening}; the tuning set chose it too, but the best, k = {best}, has {error[best]}."
        )
    theirs = f"the tuning set's k = {tuned} has {error[tuned]}"
    if yours == best:
        return f"{opening}, and no k here does better; {theirs}."
    if tuned == best:
        return f"{opening}; {theirs}, and no k here does better."
    return f"{opening}; {theirs}; the best, k = {best}, has {error[best]}."


def _notes(settings: Settings, result: Result) -> list[str]:
    numbers = result.numbers
    notes = [
        f"The frontier is fitted on {counted(numbers['train_examples'], 'training example')}. "
        f"The tuning set has {numbers['tuning_examples']:,} more, and the test set "
        f"{numbers['test_examples']:,}.",
        *result.sweep.plane.notes,
    ]
    if len(numbers["ks"]) < len(KS):
        notes.append("k goes no higher than the number of training examples.")
    if settings.chosen and settings.chosen != numbers["chosen_k"]:
        notes.append(f"k = {settings.chosen} was not tried, so the nearest k stands in for it.")
    if not sources.is_generated(settings):
        notes.append(sources.dataset(settings).credit)
    return notes


OPENED = {"chosen": 1}
FINE = {"data": "checkerboard", "noise": 0}

LESSON = Lesson(
    slug="choose-k",
    name="Choosing k",
    title="How many neighbors?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["data", "n", "tuning", "noise", "x", "y"],
        folded=["classes"],
        lecture=["data", "tuning"],
    ),
    presets=[
        Preset("Tune on only 10", {"tuning": 10}),
        Preset("Fine detail, no noise", FINE),
        Preset("Real patients", {"data": "heart"}),
    ],
    claims=[
        Claim(
            "On noisy circles, k = 1 makes no training error, yet is not the best on the test set.",
            lambda n: n["train_error"][0] == 0 and n["test_error"][0] > n["best_test_error"] + 0.02,
            OPENED,
        ),
        Claim(
            "There the largest k is far worse than the best, too.",
            lambda n: n["test_error"][-1] > n["best_test_error"] + 0.05,
            OPENED,
        ),
        Claim(
            "The tuning set's choice comes within three points of the best test error.",
            lambda n: n["tuned_test_error"] <= n["best_test_error"] + 0.03,
            OPENED,
        ),
        Claim(
            "On a clean checkerboard the best k is 1 or 3.",
            lambda n: n["best_k"] <= 3,
            FINE | OPENED,
        ),
    ],
    questions=[
        Question(
            "On two noisy, overlapping clusters, you commit to the k with the lowest training "
            "error. How will it do on the test set?",
            ["Best of all", "Within two points of the best", "Further behind"],
            {"data": "clusters", "noise": 0.8, "chosen": 1},
            lambda n: sum(n["chosen_test_error"] > n["best_test_error"] + gap for gap in (0, 0.02)),
        ),
        Question(
            "Take just 30 examples from two clean spirals. Which k will test best?",
            ["1 or 3", "5 to 15", "25 or more"],
            {"data": "spirals", "n": 30, "noise": 0.05, "chosen": 9, "k": 9},
            lambda n: (n["best_k"] > 3) + (n["best_k"] > 15),
        ),
    ],
    builds_on=["darts", "neighbors"],
)
