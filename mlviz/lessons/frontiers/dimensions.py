"""How far the same learners agree as features are added."""

import numpy as np

from mlviz.experiments.pool import gather
from mlviz.figures.scene import Chart
from mlviz.frame.view import Result, View
from mlviz.lessons.frontiers.compute.agreement import DIMENSIONS, agreement_in
from mlviz.lessons.frontiers.draw.chart import agreement_chart
from mlviz.lessons.frontiers.settings import Settings
from mlviz.wording import capitalized, listed, percent

TRIALS = 5


def run(settings: Settings) -> Result[None]:
    # The clusters' variance is about 1.2 along each feature.
    jobs = [
        (d, list(settings.recipes(1.2 * d).values()), (settings.seed, trial))
        for d in DIMENSIONS
        for trial in range(TRIALS)
    ]
    means = np.reshape(gather(agreement_in, jobs), (-1, TRIALS, 2)).mean(axis=1)
    examples, volume = means.T.tolist()
    return Result(
        None,
        {"dimensions": list(DIMENSIONS), "examples_by_dimension": examples}
        | {"volume_by_dimension": volume},
    )


def _course(shares: list[float]) -> str:
    first, last = percent(shares[0], 1), percent(shares[-1], 1)
    return f"starts and ends at {first}" if first == last else f"goes from {first} to {last}"


def show(settings: Settings, result: Result[None]) -> View:
    numbers = result.numbers
    examples, volume = numbers["examples_by_dimension"], numbers["volume_by_dimension"]
    chart = Chart(
        agreement_chart(DIMENSIONS, examples, volume),
        "Agreement on test examples and on random spots, against the number of dimensions.",
    )
    learners = listed(slot.in_a_sentence for slot in settings.slots)
    return View(
        f"{capitalized(learners)}, on clusters with more and more features.",
        [chart],
        f"From {DIMENSIONS[0]} to {DIMENSIONS[-1]} dimensions, agreement on test examples "
        f"{_course(examples)}. On random spots, it {_course(volume)}.",
        [
            f"Each point is the mean of {TRIALS} trials, with two clusters per class, 200 "
            "training examples, 500 test examples, and 500 random spots in a box around the "
            "clusters."
        ],
    )
