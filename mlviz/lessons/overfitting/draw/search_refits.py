"""The rules of one fit, where all of a search's fits go wrong, and by how much."""

from collections.abc import Mapping, Sequence

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.figures.bars import UNIT, Bar, bar_marks
from mlviz.figures.planes import class_areas, class_dots
from mlviz.figures.scene import Dots, Key, Line, Mark, Panel
from mlviz.figures.theme import BIAS, INK, MUTED, VARIANCE
from mlviz.learners.rules.rule_set import Condition
from mlviz.lessons.overfitting.compute.mislabeled import Sample
from mlviz.lessons.overfitting.compute.search_refits import Refits
from mlviz.wording import percent

MAP_KEYS = (Key("most fits wrong", BIAS, "x"), Key("fits disagree", VARIANCE, "circle"))
BAR_COLORS = {"bias": BIAS, "variance": VARIANCE, "error": INK}
SHADES = 5


def rules_marks(
    rules: Sequence[Sequence[Condition]], target: int, sample: Sample, box: Box
) -> list[Mark]:
    """What no rule covers has a class's tint only if there is just one other class."""
    boxes = [box.meeting(rule) for rule in rules]
    covered = shapely.union_all(boxes)
    others = set(sample[1].tolist()) - {target}
    rest = {others.pop(): box.polygon - covered} if len(others) == 1 else {}
    return [
        *class_areas({**rest, target: covered}),
        Line(shapely.MultiPolygon(boxes), width=1.2),
        *class_dots(*sample, 6),
    ]


def map_marks(refits: Refits, points: Floats) -> list[Mark]:
    """A test point is the bluer the more evenly the fits split on it."""
    shades = np.rint(2 * SHADES * refits.disagreement)
    size = 5 if len(points) > 300 else 10
    return [
        Dots(points[shades == 0], MUTED, size=0.6 * size, opacity=0.3),
        *(
            Dots(points[shades == shade], VARIANCE, size=size, opacity=(shade / SHADES) ** 1.5)
            for shade in range(1, SHADES + 1)
        ),
        Dots(points[refits.biased], BIAS, "x", 1.1 * size),
    ]


def bars_panel(searches: Mapping[str, Mapping[str, float]]) -> Panel:
    bars = [
        Bar(f"{search} {term}", shares[term], percent(shares[term], 1), color)
        for term, color in BAR_COLORS.items()
        for search, shares in searches.items()
    ]
    marks = bar_marks(bars, 1.15 * max(bar.end for bar in bars), size=17, name_room=0.42)
    return Panel("bars", "Over all the test examples", UNIT, marks, aspect=1.6)
