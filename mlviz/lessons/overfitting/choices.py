"""The part in which cross-validation is given so much to choose that it overfits."""

from bisect import bisect
from dataclasses import dataclass

from mlviz.data.patterns import Floats
from mlviz.figures.scene import Dots, Key, Scene, Stepper
from mlviz.figures.theme import FOCUS
from mlviz.frame.view import Numbers, View
from mlviz.lessons.overfitting import words
from mlviz.lessons.overfitting.compute.tiled_trees import CHOICES, Patchwork, patchworks
from mlviz.lessons.overfitting.compute.tree_sizes import Study, study
from mlviz.lessons.overfitting.draw import pruned_trees as drawn
from mlviz.lessons.overfitting.draw.error_columns import Columns, columns_panel
from mlviz.lessons.overfitting.settings import Settings
from mlviz.wording import counted

SETUP = (
    "Let cross-validation choose the tree's size anew for each tile of the plane. Click a number."
)
MENDED_KEY = Key("mistake chosen away", FOCUS, "ring")


@dataclass(frozen=True)
class Result:
    study: Study
    patchwork: Patchwork
    # The examples that cross-validation got wrong after one choice, and gets right now.
    mended: Floats
    numbers: Numbers


def run(settings: Settings) -> Result:
    grown = study(settings.source)
    every = patchworks(grown.box, grown.points, grown.held_out)
    test_mistakes = grown.test.mistakes(grown.sizes)
    promised = [each.error(grown.points, grown.held_out) for each in every]
    test = [each.error(grown.test_points, test_mistakes) for each in every]
    picked = bisect(CHOICES, settings.choices) - 1
    numbers = {
        "tried": list(CHOICES),
        "cross_validation_errors": promised,
        "test_errors": test,
        "choices": CHOICES[picked],
        "cross_validation_error": promised[picked],
        "test_error": test[picked],
    }
    before, now = (every[i].wrong(grown.points, grown.held_out) for i in (0, picked))
    return Result(grown, every[picked], grown.points[before & ~now], numbers)


def show(settings: Settings, result: Result) -> View:
    numbers, patchwork = result.numbers, result.patchwork
    count = numbers["choices"]
    columns = Columns(
        "Choices made by cross-validation, one for each tile",
        [f"{each:,}" for each in CHOICES],
        {"cross-validation": numbers["cross_validation_errors"], "test": numbers["test_errors"]},
        CHOICES.index(count),
        "choices",
        CHOICES,
        ("one size for all", "a size for each spot"),
    )
    plane = drawn.tree_panel(
        result.study,
        patchwork.regions(result.study),
        [drawn.grid_lines(patchwork), Dots(result.mended, FOCUS, size=19, hollow=True)],
        counted(count, "tile"),
        {"cross-validation": numbers["cross_validation_error"], "test": numbers["test_error"]},
    )
    scene = Scene(
        [columns_panel(columns, "What is promised, and what you get"), plane],
        "Cross-validation and test error as choices multiply, beside the frontier.",
        [*columns.legend, *drawn.CLASS_KEYS, MENDED_KEY],
        stepper=Stepper("choices", CHOICES, counted(count, "choice"), seconds=1),
        columns=2,
    )
    notes = [
        "A tile takes the size with the fewest cross-validation mistakes inside it. A ring marks "
        "an example that cross-validation got wrong after one choice, and now gets right. "
        + words.examples(settings)
    ]
    if count != settings.choices:
        notes.append(f"Tiles come by halving, so {count:,} stands in for {settings.choices:,}.")
    return View(SETUP, scene, _finding(numbers), notes)


def _finding(numbers: Numbers) -> str:
    count, error = numbers["choices"], numbers["test_error"]
    opening = (
        f"After {counted(count, 'choice')}, cross-validation promises "
        f"{numbers['cross_validation_error']:.1%} error. The test error is {error:.1%}"
    )
    if count == 1:
        return f"{opening}."
    lowest, fewer = min(zip(numbers["test_errors"][: CHOICES.index(count)], CHOICES, strict=False))
    if error <= lowest:
        return f"{opening}, and fewer choices do no better."
    return f"{opening}, up from {lowest:.1%} after {fewer}."
