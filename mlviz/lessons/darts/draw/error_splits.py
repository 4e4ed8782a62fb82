"""Bars that split an error into noise, bias and variance."""

from collections.abc import Mapping, Sequence

import shapely

from mlviz.experiments.bias_variance import Decomposition
from mlviz.figures.scene import Area, Axis, Label, Line, Mark, Panel
from mlviz.figures.theme import BIAS, FOCUS, INK, MUTED, VARIANCE
from mlviz.geometry.box import Box

TERMS = {"noise": MUTED, "bias": BIAS, "variance": VARIANCE}
TERM_NAMES = {"noise": "noise", "bias": "bias²", "variance": "variance"}


def tallest_bar(terms: Sequence[Mapping[str, float]]) -> float:
    """A polynomial's error can run to millions, which would flatten every other bar."""
    return min(max(each["error"] for each in terms), 1 + 3 * terms[0]["noise"])


def sweep_panel(
    terms: Sequence[Mapping[str, float]], setting: str, values: Sequence[int], now: int, title: str
) -> Panel:
    """A stacked bar for each of `values`. A click on one gives `setting` that value."""
    ceiling = tallest_bar(terms)
    top = 1.25 * ceiling
    marks: list[Mark] = []
    for place, (value, each) in enumerate(zip(values, terms, strict=True)):
        column = shapely.box(place - 0.5, 0, place + 0.5, top)
        name = f"{setting} = {value}"
        marks.append(Area(column, FOCUS, 0.1 * (value == now), pick={setting: value}, name=name))
        # Cutting a tall bar's top off would hide its variance, and leave what looks like bias.
        low, shrink = 0.0, ceiling / max(each["error"], ceiling)
        for term, color in TERMS.items():
            high = low + shrink * each[term]
            marks.append(Area(shapely.box(place - 0.36, low, place + 0.36, high), color, 0.9))
            low = high
        if each["error"] > ceiling:
            marks.append(Label(place, ceiling, "▲", size=20, shift=(0, 9)))
        elif value == now:
            marks.append(Label(place, low, f"{low:.2f}", size=17, bold=True, shift=(0, 10)))
    marks += [
        Label(len(values) * share - 0.5, 0.94 * top, f"■ {TERM_NAMES[term]}", color, 19, bold=True)
        for share, (term, color) in zip((0.17, 0.46, 0.79), TERMS.items(), strict=True)
    ]
    axes = Axis(title, ticks=dict(enumerate(map(str, values)))), Axis("Squared error")
    box = Box(-0.5, 0, len(values) - 0.5, top)
    return Panel("split", "Where the error comes from", box, marks, axes, "free")


def zero_one_panel(id: str, split: Decomposition, widest: float) -> Panel:
    """Bias, plus the strays that hurt, minus those that help, as steps that end at the error."""
    peak = split.error + split.lucky
    rows = [
        ("bias", 0, split.bias, BIAS, 0.9, ""),
        ("variance that hurts", split.bias, peak, VARIANCE, 0.9, "+ "),
        ("variance that helps", split.error, peak, VARIANCE, 0.4, "− "),
        ("error", 0, split.error, INK, 0.8, "= "),
    ]
    marks: list[Mark] = []
    for place, (name, low, high, color, opacity, sign) in enumerate(rows):
        y = len(rows) - 1 - place
        marks.append(Area(shapely.box(low, y + 0.06, high, y + 0.46), color, opacity))
        words = f"{sign}{abs(high - low):.1%} {name}"
        marks.append(Label(0, y + 0.72, words, INK, 19, "start", name == "error", (5, 0)))
    marks.append(Line([[0, 0], [0, len(rows)]], MUTED, 2))
    box = Box(0, 0, max(1.03 * widest, 0.01), len(rows))
    return Panel(id, "Share misclassified", box, marks, aspect=1.0)
