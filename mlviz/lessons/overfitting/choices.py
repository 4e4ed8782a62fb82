"""The part in which cross-validation is given so much to choose that it overfits."""

from bisect import bisect
from dataclasses import dataclass

import shapely

from mlviz.data.patterns import Floats
from mlviz.figures.errors import error_caption, error_legend
from mlviz.figures.planes import held_out_legend
from mlviz.figures.scene import Dots, Key, Line, Mark, Scene, Stepper
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.view import Numbers, View
from mlviz.geometry.lattice import Regions
from mlviz.lessons.overfitting.compute.tiled_trees import CHOICES, Tiling, tilings
from mlviz.lessons.overfitting.compute.tree_sizes import GrownTree
from mlviz.lessons.overfitting.draw.pruned_trees import Columns, errors_panel, tree_panel
from mlviz.lessons.overfitting.examples import example_notes
from mlviz.lessons.overfitting.settings import Settings
from mlviz.lessons.overfitting.words import choices_verdict
from mlviz.wording import counted

SETUP = (
    "Let cross-validation choose the tree's size anew for each tile of the plane. Click a number."
)
MENDED_KEY = Key("mistake chosen away", FOCUS, "ring")


@dataclass(frozen=True)
class Result:
    tiling: Tiling
    regions: Regions
    # The examples that cross-validation got wrong after one choice, and gets right now.
    mended: Floats
    numbers: Numbers


def run(settings: Settings) -> Result:
    plane = settings.divided
    grown = GrownTree(plane, settings.seed)
    every = tilings(grown.box, plane.points, grown.fold_mistakes)
    test_mistakes = grown.test.mistakes(grown.sizes)
    promised = [each.error(plane.points, grown.fold_mistakes) for each in every]
    test = [each.error(plane.test_points, test_mistakes) for each in every]
    picked = bisect(CHOICES, settings.choices) - 1
    numbers = {
        "tried": list(CHOICES),
        "cross_validation_errors": promised,
        "test_errors": test,
        "choices": CHOICES[picked],
        "cross_validation_error": promised[picked],
        "test_error": test[picked],
    }
    before, now = (every[i].wrong(plane.points, grown.fold_mistakes) for i in (0, picked))
    return Result(every[picked], every[picked].regions(grown), plane.points[before & ~now], numbers)


def show(settings: Settings, result: Result) -> View:
    numbers, plane = result.numbers, settings.divided
    count, picked = numbers["choices"], CHOICES.index(numbers["choices"])
    errors = {
        "cross-validation": numbers["cross_validation_errors"],
        "test": numbers["test_errors"],
    }
    columns = Columns(
        "What is promised, and what you get",
        "Choices made by cross-validation, one for each tile",
        ("one size for all", "a size for each spot"),
        [f"{each:,}" for each in CHOICES],
        Stepper("choices", CHOICES, counted(count, "choice"), seconds=1),
    )
    marks: list[Mark] = [
        Line(shapely.multipolygons(result.tiling.tiles()), MUTED, 1, opacity=0.35),
        Dots(result.mended, FOCUS, size=19, hollow=True),
    ]
    title, caption = counted(count, "tile"), error_caption(errors, picked)
    tree = tree_panel(settings.plane, plane, result.regions, marks, title, caption)
    scene = Scene(
        [errors_panel(columns, errors, picked), tree],
        "Cross-validation and test error as choices multiply, beside the frontier.",
        [*error_legend(errors), *held_out_legend(plane), MENDED_KEY],
        stepper=columns.stepper,
    )
    notes = [
        "A tile takes the size with the fewest cross-validation mistakes inside it, and on a tie "
        "keeps the size that it had. A pink ring marks an example that cross-validation got wrong "
        "after one choice, and now gets right.",
        *example_notes(settings),
    ]
    if count != settings.choices:
        notes.append(f"Tiles come by halving, so {count:,} stands in for {settings.choices:,}.")
    return View(SETUP, scene, choices_verdict(numbers, settings.pure_noise), notes)
