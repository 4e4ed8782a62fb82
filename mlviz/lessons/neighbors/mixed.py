"""One distance over nominal, ordered, hierarchical and continuous features, some missing."""

from dataclasses import dataclass
from functools import cache

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Scene
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import KNN
from mlviz.lessons.neighbors.compute import toys
from mlviz.lessons.neighbors.draw.distance_table import Cell, Row, distance_table
from mlviz.lessons.neighbors.draw.is_a_tree import tree_panel
from mlviz.lessons.neighbors.settings import MISSING, UNKNOWN, Settings
from mlviz.lessons.neighbors.words import nearest_sentence

HEADINGS = ["color\nnominal", "size\nordered", "shape\nhierarchical", "grams\ncontinuous"]
RULES = "Colors differ by 0 or 1. A gap in rank, in the tree or in grams is divided by the widest."


@dataclass(frozen=True)
class Result:
    gaps: Matrix
    # What stands in for a missing value of each feature, if anything does.
    typical: list[str] | None
    numbers: Numbers


@cache
def _model(missing: str) -> KNN:
    model = KNN(1, metric="manhattan", hierarchies={"shape": toys.SHAPES}, missing=missing)
    return model.fit(toys.table(toys.EXAMPLES), toys.CLASSES)


def _query(settings: Settings) -> list[str | None]:
    values = [getattr(settings, column) for column in toys.CHOICES]
    return [None if value == UNKNOWN else value for value in values]


def run(settings: Settings) -> Result:
    model, query = _model(settings.missing), toys.table([_query(settings)])
    gaps, (tally,) = model.differences(query)[0], model.tallies(query)
    typical = None
    if model.space_.typical is not None:
        typical = [
            column.values[int(code)] if column.values else f"{code:g}"
            for column, code in zip(model.columns_, model.space_.typical, strict=True)
        ]
    numbers = {
        "differences": dict(zip(toys.CHOICES, gaps.T.tolist(), strict=True)),
        "distances": gaps.sum(axis=1).tolist(),
        "nearest": sorted((tally.rows + 1).tolist()),
        "answer": toys.CLASS_NAMES[tally.winner],
        "decided_by": tally.decided_by,
    }
    return Result(gaps, typical, numbers)


def show(settings: Settings, result: Result) -> View:
    numbers, values = result.numbers, _query(settings)

    def shown(j: int, value: str | None) -> str:
        return value or (f"? → {result.typical[j]}" if result.typical else "?")

    query = []
    for j, (column, choices) in enumerate(toys.CHOICES.items()):
        cycle = [*choices, UNKNOWN, choices[0]]
        following = cycle[cycle.index(getattr(settings, column)) + 1]
        query.append(Cell(shown(j, values[j]), pick={column: following}))
    rows = [
        Row(
            [Cell(shown(j, value), result.gaps[i, j]) for j, value in enumerate(example)],
            toys.CLASSES[i],
            i + 1 in numbers["nearest"],
        )
        for i, example in enumerate(toys.EXAMPLES)
    ]
    j = [*toys.CHOICES].index("shape")
    own = values[j] or (result.typical[j] if result.typical else None)
    scene = Scene(
        [
            distance_table("Add up the differences", HEADINGS, query, rows, "{:.2f}", 1.55),
            tree_panel("shape", toys.SHAPES, own, toys.EXAMPLES[numbers["nearest"][0] - 1][j]),
        ],
        "A query's difference from four toys in each feature, and the is-a tree of their shapes.",
        class_legend(toys.CLASS_NAMES),
    )
    finding = f"The least distance is {min(numbers['distances']):.2f}. {nearest_sentence(numbers)}"
    setup = "Each type of feature has its own difference, from 0 to 1. Click the query's values."
    missing = f"A missing value (?) is {MISSING[settings.missing].lower()}."
    return View(setup, scene, finding, [RULES, missing])
