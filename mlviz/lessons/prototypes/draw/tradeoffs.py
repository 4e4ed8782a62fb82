"""Accuracy against the share of the training examples that is stored."""

import math
from collections.abc import Mapping

import numpy as np

from mlviz.figures.scene import Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import GRID, SAMPLE, learner_style
from mlviz.geometry.box import Box
from mlviz.lessons.prototypes.compute.storage import Tradeoff

INSTANCES = learner_style("knn")[0]
PERCENTS = (0.05, 0.1, 0.2, 0.5, 1, 2, 5, 10, 20, 50, 100)


def _spot(share: float, tradeoff: Tradeoff) -> tuple[float, float]:
    return math.log10(share), tradeoff.score.accuracy


def _whisker(share: float, tradeoff: Tradeoff, color: str) -> Line:
    ends = [(math.log10(share), end) for end in tradeoff.score.interval]
    return Line(ends, color, 1.5, opacity=0.5)


def _instance_marks(found: Mapping[str, Tradeoff]) -> list[Mark]:
    ib1, ib2, ib3 = found["ib1"], found["ib2"], found["ib3"]
    used, stored = _spot(ib3.used, ib3), _spot(ib3.stored, ib3)
    # IB2 and IB3 often land together, so their names go to opposite sides.
    up = 20 if ib3.score.accuracy >= ib2.score.accuracy else -20
    marks: list[Mark] = [Line([used, stored], INSTANCES, 2, "dot")]
    for each in ib1, ib2, ib3:
        marks += [_whisker(each.used, each, INSTANCES)]
        marks += [Dots(_spot(each.used, each), INSTANCES, size=15)]
    middle = (used[0] + stored[0]) / 2
    return [
        *marks,
        Dots(stored, INSTANCES, size=15, hollow=True),
        Label(*_spot(ib1.used, ib1), "IB1", INSTANCES, 19, "end", True, (-6, 20)),
        Label(*_spot(ib2.used, ib2), "IB2", INSTANCES, 19, "start", True, (6, -up)),
        Label(middle, used[1], "IB3", INSTANCES, 19, bold=True, shift=(0, up)),
    ]


def _cluster_marks(clusters: Mapping[int, Tradeoff]) -> list[Mark]:
    # On a small table, several counts can come to the same clusters.
    spots = {_spot(each.used, each): k for k, each in reversed(list(clusters.items()))}
    return [
        *(_whisker(each.used, each, SAMPLE) for each in clusters.values()),
        Dots(list(spots), SAMPLE, "diamond", 13),
        *(
            Label(*at, f"{k} clusters", SAMPLE, 15, "end", shift=(-11, 0))
            for at, k in spots.items()
        ),
    ]


def tradeoff_panel(instances: Mapping[str, Tradeoff], clusters: Mapping[int, Tradeoff]) -> Panel:
    everything = [*instances.values(), *clusters.values()]
    ends = np.array([each.score.interval for each in everything])
    low, high = ends.min(), ends.max()
    pad = 0.1 * (high - low)
    box = Box(min(math.log10(each.used) for each in everything) - 0.3, low - pad, 0.12, high + pad)
    gap = next(gap for gap in (1, 2, 5, 10, 20) if (high - low) * 100 / gap <= 7)
    levels = {p / 100: f"{p}%" for p in range(0, 101, gap) if box.y_min <= p / 100 <= box.y_max}
    grid = Line([[(box.x_min, y), (box.x_max, y)] for y in levels], GRID, 1)
    return Panel(
        "storage",
        "Clusters",
        box,
        [grid, *_cluster_marks(clusters), *_instance_marks(instances)],
        (
            Axis(
                "Share of the training examples (log scale)",
                ticks={math.log10(p / 100): f"{p:g}%" for p in PERCENTS},
            ),
            Axis("Test accuracy", ticks=levels),
        ),
        aspect="free",
    )


def tradeoff_legend(clusters: str) -> list[Key]:
    return [
        Key("used to predict", INSTANCES, "circle"),
        Key("all that IB3 stores", INSTANCES, "ring"),
        Key(f"cluster {clusters}", SAMPLE, "diamond"),
    ]
