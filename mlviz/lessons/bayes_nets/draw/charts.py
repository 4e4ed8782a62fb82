"""One example's factors and their product, and confidence against accuracy."""

from collections.abc import Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, percent_scale
from mlviz.figures.scene import Area, Label, Mark, Panel
from mlviz.figures.theme import BIAS, CLASS_COLORS, FOCUS, INK, MUTED, SAMPLE, TEST
from mlviz.lessons.bayes_nets.compute.judging import Judged
from mlviz.wording import figure, percent

BARS_FROM, LONGEST = 0.37, 0.33


def factors_panel(names: Sequence[list[str]], shares: Sequence[list[float]], step: int) -> Panel:
    """A row for the classes' shares, and one for each feature. Rows past `step` are pale."""
    marks: list[Mark] = [
        Area(shapely.box(0, -step - 1, 1, -step), FOCUS, 0.1),
        Label(0.99, 0.25, "Odds", MUTED, 17, "end"),
        Label(BARS_FROM, 0.25, "How common in each class", MUTED, 17, "start"),
    ]
    for row, (lines, pair) in enumerate(zip(names, shares, strict=True)):
        ink, opacity = (INK, 0.85) if row <= step else (MUTED, 0.2)
        for place, line in enumerate(lines):
            y = -row - 0.5 + 0.4 * ((len(lines) - 1) / 2 - place)
            marks.append(Label(0.01, y, line, ink, 18, "start", row == step))
        for c, top in ((1, -row - 0.14), (0, -row - 0.53)):
            end = BARS_FROM + LONGEST * pair[c]
            marks.append(
                Area(shapely.box(BARS_FROM, top - 0.33, end, top), CLASS_COLORS[c], opacity)
            )
            marks.append(Label(end + 0.01, top - 0.165, percent(pair[c]), ink, 16, "start"))
        ratio = "× " * (row > 0) + figure(pair[1] / pair[0])
        marks.append(Label(0.99, -row - 0.5, ratio, ink, 21, "end", True))
    return Panel("factors", "", Box(0, -len(names), 1, 0.55), marks, aspect=1.35)


def running_panel(probabilities: Sequence[float], count: int, name: str) -> Panel:
    steps = np.arange(len(probabilities))
    across = Scale("Features multiplied in", 0, count, {n: str(n) for n in range(count + 1)})
    plot = Plot(across, percent_scale(f"Probability of {name}").with_margins(0.04, 0.1))
    plot.series(steps, probabilities, CLASS_COLORS[1])
    plot.dots(steps[-1:], probabilities[-1:], FOCUS, size=20, hollow=True)
    plot.label(steps[-1], probabilities[-1], percent(probabilities[-1]), rise=20)
    return plot.panel("running", "", 0.9)


def copies_panel(confidence: Sequence[float], accuracy: Sequence[float], copies: int) -> Panel:
    counts = np.arange(len(accuracy))
    low = np.floor(10 * min(*accuracy, *confidence) - 0.2) / 10
    across = Scale("Copies", 0, counts[-1], {n: str(n) for n in counts.tolist()})
    plot = Plot(across, percent_scale("On the test examples", max(low, 0)))
    plot.upright(copies)
    plot.series(counts, confidence, SAMPLE, "square")
    plot.series(counts, accuracy, TEST)
    return plot.panel("copies", "How sure it is, and how often right")


def confidence_panel(judged: Judged) -> Panel:
    """The test examples by how sure it is of its answer, with the wrong answers at the bottom."""
    edges = np.linspace(0.5, 1, 11)
    middles, sure = (edges[1:] + edges[:-1]) / 2, judged.confidence.clip(0.5, 1)
    every, wrong = (np.histogram(each, edges)[0] for each in (sure, sure[~judged.is_right]))
    plot = Plot(
        percent_scale("How sure it is", 0.5),
        Scale("Test examples", 0, len(sure), margins=(0, 0.02)),
    )
    plot.bars(middles, every, MUTED, 0.45, 0.044, wrong)
    plot.bars(middles, wrong, BIAS, 0.9, 0.044)
    return plot.panel("sureness", "Its answers")
