"""The part that counts distances against the number of examples and of dimensions."""

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.kd_tree.compute.search_costs import (
    EXAMPLES_PER_CELL,
    MOST_WALKED,
    QUERIES,
    SIZES,
    Costs,
    costs_by_dimension,
)
from mlviz.lessons.kd_tree.draw.search_costs import LEGEND, dimension_panel, size_panel
from mlviz.lessons.kd_tree.settings import DIMENSIONS, Settings
from mlviz.wording import counted

SETUP = "Spread examples evenly through a cube, and count distances. Press play to add dimensions."
NOTES = (
    f"Means of {QUERIES} queries. Past {MOST_WALKED} dimensions, Voronoi neighbors are too slow to "
    f"find here. The grid's cells must average {EXAMPLES_PER_CELL} examples or more, so in many "
    "dimensions it has just one cell, and measures them all.",
)


def run(settings: Settings) -> Result[dict[int, Costs]]:
    # A link's d may lie between two stops.
    dimensions = tuple(sorted({*DIMENSIONS, settings.d}))
    by_dimension = costs_by_dimension(dimensions, settings.seed)
    costs = by_dimension[settings.d]
    numbers = {
        "examples": SIZES[-1],
        "distances": {"brute": SIZES[-1]} | {id: means[-1] for id, means in costs.items()},
        "sizes": list(SIZES),
        "distances_by_size": {id: list(means) for id, means in costs.items()},
        "distances_by_dimension": {
            str(d): {id: means[-1] for id, means in each.items()}
            for d, each in by_dimension.items()
        },
    }
    return Result(by_dimension, numbers)


def _finding(dimensions: str, numbers: Numbers) -> str:
    computed, n = round(numbers["distances"]["tree"]), numbers["examples"]
    said = f"In {dimensions}, the tree averages {computed:,} of brute force's {n:,} distances"
    if computed == n:
        return f"{said}: the gain is gone."
    return f"{said}: the gain is almost gone." if computed > 0.9 * n else f"{said}."


def show(settings: Settings, result: Result[dict[int, Costs]]) -> View:
    by_dimension, dimensions = result.value, counted(settings.d, "dimension")
    finding = _finding(dimensions, result.numbers)
    panels = [
        size_panel(by_dimension[settings.d], f"More examples, in {dimensions}"),
        dimension_panel(by_dimension, settings.d),
    ]
    scene = Scene(
        panels,
        f"Distances computed by three searches and by brute force. {finding}",
        LEGEND,
        stepper=Stepper("d", list(by_dimension), dimensions, seconds=1),
        buttons=[new_sample(settings)],
    )
    return View(SETUP, scene, finding, NOTES)
