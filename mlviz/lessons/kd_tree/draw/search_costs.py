"""Distances computed by each search, beside brute force."""

from collections.abc import Mapping, Sequence

from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, log_scale, numbered
from mlviz.figures.scene import Key, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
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
    bars = {id: Bar(NAMES[id], count, str(count), MUTED) for id, count in computed.items()}
    count = computed[playing]
    reading = f"{so_far} of {count}" if so_far < count else str(count)
    bars[playing] = Bar(NAMES[playing], so_far, reading, track=count, picked=True)
    return bar_panel("scores", "Distances for this query", [*bars.values()], computed["brute"], 1.1)


def _series(plot: Plot, id: str, xs: Sequence[int], ys: Sequence[float]) -> None:
    color, dash, shape = STYLES[id]
    plot.series(xs, ys, color, shape, dash)


def size_panel(costs: Costs, title: str) -> Panel:
    across = log_scale("Examples", SIZES[0], SIZES[-1], numbered(SIZES)).with_margins(0.05, 0.08)
    plot = Plot(across, log_scale("Distances per query", 1, SIZES[-1]))
    plot.curve(SIZES, SIZES, MUTED, width=6)
    plot.label(160, 160, NAMES["brute"], MUTED)
    for id in filter(costs.__contains__, STYLES):
        _series(plot, id, SIZES, costs[id])
    return plot.panel("size", title, CHART_ASPECT)


def dimension_panel(by_dimension: Mapping[int, Costs], d: int) -> Panel:
    n, most = SIZES[-1], max(by_dimension)
    up = Scale("Distances per query", 0, n, numbered(range(0, n + 1, n // 4)), margins=(0.04, 0.12))
    plot = Plot(Scale("Dimensions", 1, most, numbered([1, *range(4, most + 1, 4)])), up)
    plot.shade((d - 0.35, d + 0.35), color=FOCUS)
    plot.curve([1, most], n, MUTED, width=6)
    plot.label(3, n, NAMES["brute"], MUTED)
    for id in STYLES:
        measured = {each: costs[id][-1] for each, costs in by_dimension.items() if id in costs}
        _series(plot, id, list(measured), list(measured.values()))
    return plot.panel("dimension", f"More dimensions, with {n:,} examples", CHART_ASPECT)
