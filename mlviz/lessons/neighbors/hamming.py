"""The lecture's example: three examples of three bits, and distances counted by hand."""

from dataclasses import dataclass

import numpy as np

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Scene
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Matrix
from mlviz.learners.neighbors.knn import KNN
from mlviz.lessons.neighbors.draw.cube import cube_panel
from mlviz.lessons.neighbors.draw.distance_table import Cell, Row, distance_table
from mlviz.lessons.neighbors.settings import BITS, Settings
from mlviz.lessons.neighbors.words import nearest_sentence

EXAMPLES = {"001": 1, "000": 0, "111": 1}
CLASS_NAMES = ("negative", "positive")
FEATURES = "abc"


@dataclass(frozen=True)
class Result:
    gaps: Matrix
    # 1-NN's answer at each corner of the cube.
    answers: dict[str, int]
    numbers: Numbers


def _table(rows: list[str]) -> np.ndarray:
    return np.array([[bit == "1" for bit in row] for row in rows])


def run(settings: Settings) -> Result:
    # Boolean values differ by 0 or 1, so the sum of the differences is the Hamming distance.
    model = KNN(1, metric="manhattan").fit(_table([*EXAMPLES]), [*EXAMPLES.values()])
    query = _table([settings.bits])
    gaps, (tally,) = model.differences(query)[0], model.tallies(query)
    numbers = {
        "distances": gaps.sum(axis=1).astype(int).tolist(),
        "nearest": sorted((tally.rows + 1).tolist()),
        "answer": CLASS_NAMES[tally.winner],
        "decided_by": tally.decided_by,
    }
    answers = dict(zip(BITS, model.predict(_table(BITS)).tolist(), strict=True))
    return Result(gaps, answers, numbers)


def show(settings: Settings, result: Result) -> View:
    bits, numbers, nearest = (
        settings.bits,
        result.numbers,
        [number - 1 for number in result.numbers["nearest"]],
    )
    flips = [bits[:j] + "10"[int(bit)] + bits[j + 1 :] for j, bit in enumerate(bits)]
    query = [Cell(bit, pick={"bits": flip}) for bit, flip in zip(bits, flips, strict=True)]
    rows = [
        Row([Cell(*pair) for pair in zip(example, gaps, strict=True)], c, i in nearest)
        for i, ((example, c), gaps) in enumerate(zip(EXAMPLES.items(), result.gaps, strict=True))
    ]
    table = distance_table("Count the bits that differ", list(FEATURES), query, rows, "{:.0f}", 1.1)
    cube = cube_panel(bits, [*EXAMPLES], [[*EXAMPLES][i] for i in nearest], result.answers)
    scene = Scene(
        [table, cube],
        "The query's bits against three examples, and all eight queries as the corners of a cube.",
        class_legend(CLASS_NAMES),
    )
    first, second, third = numbers["distances"]
    finding = f"The distances are {first}, {second} and {third}. {nearest_sentence(numbers)}"
    setup = "Hamming distance counts the features that differ. Click a bit of the query to flip it."
    return View(setup, scene, finding)
