"""Distances computed by each search, beside brute force."""

from collections.abc import Mapping

import numpy as np
import shapely

from mlviz.figures.scene import Area, Axis, Dots, Key, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, GRID, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.kd_tree.compute.search_costs import SIZES, Costs

NAMES = {"brute": "Brute force", "tree": "k-d tree", "grid": "Hash grid", "walk": "Voronoi walk"}
STYLES = {
    "walk": (INK, "dot", "triangle-up"),
    "grid": (SAMPLE, "solid", "square"),
    "tree": (FOCUS, "solid", "circle"),
}
# Wide enough for the note under the charts to stay on the first screen.
CHART_ASPECT = 1.2
LEGEND = [Key(NAMES[id], color, shape) for id, (color, _, shape) in reversed(STYLES.items())]


def scoreboard(computed: Mapping[str, int], playing: str, so_far: int) -> Panel:
    """One bar for each search of the same query. The one that is playing fills as it goes."""
    marks: list[Mark] = []
    for row, (id, count) in enumerate(computed.items()):
        top, own = len(computed) - row - 0.42, id == playing

        def bar(length: int, top: float = top) -> shapely.Polygon:
            return shapely.box(0, top - 0.4, length / computed["brute"], top)

        marks.append(Area(bar(count), MUTED, 0.4))
        if own:
            marks.append(Area(bar(so_far), SAMPLE, 1))
        text = f"{so_far} of {count}" if own and so_far < count else str(count)
        marks.append(Label(0, top, f"{NAMES[id]}: {text}", INK, 22, "start", own, (0, 15)))
    box = Box(-0.02, 0, 1.02, len(computed))
    return Panel("scores", "Distances for this query", box, marks, aspect=1.1)


def _curve(id: str, x: object, y: object) -> list[Mark]:
    color, dash, shape = STYLES[id]
    points = np.column_stack([np.asarray(x), np.asarray(y)])
    return [Line(points, color, 3, dash), Dots(points, color, shape, 9)]


def _rules(box: Box, axis: Axis) -> Line:
    return Line([[(box.x_min, y), (box.x_max, y)] for y in axis.ticks or ()], GRID, 1)


def size_panel(costs: Costs, title: str) -> Panel:
    x, box = np.log10(SIZES), Box(0.9, 0, 3.15, 3.25)
    across = Axis("Examples (log scale)", ticks={np.log10(n): f"{n:,}" for n in SIZES})
    up = Axis("Distances per query (log scale)", ticks={p: f"{10**p:,}" for p in range(4)})
    marks: list[Mark] = [
        _rules(box, up),
        Line(np.column_stack([x, x]), MUTED, 7, opacity=0.6),
        Label(2.2, 2.2, NAMES["brute"], MUTED, 19, "end", True, (-10, 14)),
    ]
    for id in filter(costs.__contains__, STYLES):
        marks += _curve(id, x, np.log10(costs[id]))
    return Panel("size", title, box, marks, (across, up), CHART_ASPECT)


def dimension_panel(by_dimension: Mapping[int, Costs], d: int) -> Panel:
    n, most = SIZES[-1], max(by_dimension)
    box = Box(0.3, -0.04 * n, most + 0.7, 1.12 * n)
    across = Axis("Dimensions", ticks={each: str(each) for each in (1, *range(4, most + 1, 4))})
    up = Axis("Distances per query", ticks={y: f"{y:,}" for y in range(0, n + 1, n // 4)})
    marks: list[Mark] = [
        _rules(box, up),
        Area(shapely.box(d - 0.35, box.y_min, d + 0.35, box.y_max), FOCUS, 0.14),
        Line([(1, n), (most, n)], MUTED, 7, opacity=0.6),
        Label(3, n, NAMES["brute"], MUTED, 19, "start", True, (0, 17)),
    ]
    for id in STYLES:
        measured = {each: costs[id][-1] for each, costs in by_dimension.items() if id in costs}
        marks += _curve(id, list(measured), list(measured.values()))
    return Panel(
        "dimension", f"More dimensions, with {n:,} examples", box, marks, (across, up), CHART_ASPECT
    )
