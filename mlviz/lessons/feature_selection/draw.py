"""A search through subsets, the filter's ranking beside it, and the test that judges both.

A row is a feature and a column is a round, so a node is the last subset on the path with its row's
feature added or dropped.
"""

from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass

from mlviz.data.box import Box
from mlviz.experiments.feature_filter import Ranking
from mlviz.figures.bars import UNIT, Bar, bar_marks
from mlviz.figures.scene import Area, Axis, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE, TEST, TUNING
from mlviz.figures.tiles import rectangles
from mlviz.lessons.feature_selection.compute.subset_search import Node, Round, Trace
from mlviz.wording import exact_percent, shortened

# What fits on a projector and on a phone. Further features share one row.
MAX_ROWS, MAX_ROUNDS = 13, 5
MIN_ROWS, MIN_ROUNDS = 4, 3
NAME_LETTERS = 17
HALF_WIDTH, HALF_HEIGHT = 0.35, 0.36


@dataclass(frozen=True)
class Moment:
    """A point in a trace: a node has just been scored or, with `decided`, its round is settled."""

    node: Node
    round: int
    decided: bool = False


def moments(trace: Trace) -> list[Moment]:
    found = [Moment(trace.start, -1)]
    for number, round in enumerate(trace.rounds):
        found += [Moment(node, number) for node in round.tried]
        found.append(Moment(round.tried[-1], number, decided=True))
    return found


def share(accuracy: float) -> str:
    """To a tenth of a point, so that scores which the search tells apart never look alike."""
    return exact_percent(round(100 * accuracy, 1) / 100)


def bits(gain: float) -> str:
    return f"{gain:z.2f}"


def short(name: str) -> str:
    return shortened(name, NAME_LETTERS)


def braces(subset: Sequence[int], names: Sequence[str], cut: Callable[[str], str] = short) -> str:
    if len(subset) > 4:
        return f"{len(subset):,} features"
    return "{" + ", ".join(cut(names[j]) for j in subset) + "}" if subset else "no features"


@dataclass(frozen=True)
class Grid:
    """The rounds and the features that are on screen."""

    rounds: range
    features: Sequence[int]
    names: Sequence[str]

    @property
    def others(self) -> int:
        return len(self.names) - len(self.features)

    @property
    def rows(self) -> int:
        return len(self.features) + bool(self.others)

    def y(self, feature: int) -> float:
        if feature < 0:
            return (1 - self.rows) / 2
        return -(self.features.index(feature) if feature in self.features else len(self.features))

    def box(self, left: float, right: float) -> Box:
        spare = max(MIN_ROWS - self.rows, 0) / 2
        return Box(left, 0.4 - self.rows - spare, right, 0.6 + spare)

    @property
    def axis(self) -> Axis:
        ticks = {self.y(j): short(self.names[j]) for j in self.features}
        if self.others:
            ticks[-len(self.features)] = f"best of {self.others:,} more"
        return Axis("", ticks=ticks)


def grid_at(moment: Moment, trace: Trace, ranking: Ranking, names: Sequence[str]) -> Grid:
    first = max(moment.round + 1 - MAX_ROUNDS, 0)
    rounds = range(first, min(first + MAX_ROUNDS, len(trace.rounds)))
    if len(names) <= MAX_ROWS:
        return Grid(rounds, range(len(names)), names)
    # The path comes first, then the filter's favorites.
    path = [trace.rounds[number].best.feature for number in range(max(first - 1, 0), rounds.stop)]
    wanted = dict.fromkeys([*path, *ranking.order[:MAX_ROWS]])
    return Grid(rounds, sorted(list(wanted)[: MAX_ROWS - 3]), names)


def search_panel(trace: Trace, moment: Moment, grid: Grid, budget: int) -> Panel:
    """The trace up to `moment`. A click on a node goes to the step that scored it."""
    origin = trace.rounds[grid.rounds[0]].origin if grid.rounds else trace.start
    scores = [trace.start.accuracy, *(n.accuracy for r in trace.rounds for n in r.tried)]
    low, span = min(scores), max(max(scores) - min(scores), 0.05)
    size = 19 if len(grid.rounds) < MAX_ROUNDS - 1 and grid.rows <= 8 else 15
    marks: list[Mark] = []

    def draw(node: Node, column: int, step: int, taken: bool) -> None:
        y, current = grid.y(node.feature), node is moment.node and not moment.decided
        shape = rectangles((column, y), 2 * HALF_WIDTH, 2 * HALF_HEIGHT)
        outline = FOCUS if taken else INK if current else None
        name = f"Fit {node.fit}, {braces(node.subset, grid.names)}: {share(node.accuracy)}"
        shade = 0.1 + 0.4 * (node.accuracy - low) / span
        marks.append(Area(shape, TUNING, shade, outline, 3, {"step": step}, name))
        marks.append(Label(column, y, share(node.accuracy), size=size, bold=taken))

    def edge(parent: Node, child: Node, column: int) -> list[tuple[float, float]]:
        left, right = column - 1 + HALF_WIDTH, column - HALF_WIDTH
        return [(left, grid.y(parent.feature)), (right, grid.y(child.feature))]

    # Each settled round is a step too, so a node's step is its fit plus the rounds before it.
    draw(origin, 0, origin.fit - 1 + max(grid.rounds.start - 1, 0), taken=True)
    words = f"all {len(origin.subset):,}" if origin.subset else "none"
    words = words if origin is trace.start else f"{len(origin.subset):,} in"
    side = 1 if grid.y(origin.feature) < 0 else -1
    y = grid.y(origin.feature) + side * HALF_HEIGHT
    marks.append(Label(0, y, words, size=size, shift=(0, 13 * side)))
    ticks = {0.0: str(trace.rounds[grid.rounds.start - 1].tried[-1].fit if origin.fit > 1 else 1)}
    reached = range(grid.rounds.start, moment.round + 1)
    for column, number in enumerate(reached, 1):
        round = trace.rounds[number]
        nodes = _on_screen(round, moment, grid)
        moved = round.moved and (number < moment.round or moment.decided)
        marks.append(Line([edge(round.origin, n, column) for n in nodes], MUTED, 1, opacity=0.7))
        if moved:
            marks.append(Line(edge(round.origin, round.best, column), FOCUS, 4))
        for node in nodes:
            draw(node, column, node.fit - 1 + number, taken=moved and node is round.best)
        marks += _settled(trace, round.origin, column, grid, size)
        ticks[column] = str(min(round.tried[-1].fit, moment.node.fit))
    return Panel(
        "wrapper",
        "Wrapper",
        grid.box(-0.5, max(len(grid.rounds), MIN_ROUNDS) + 0.5),
        marks,
        (Axis(f"Fits spent, of a budget of {budget}", ticks=ticks), grid.axis),
        "free",
        caption="tuning accuracy",
        chooser="search",
    )


def _on_screen(round: Round, moment: Moment, grid: Grid) -> list[Node]:
    """The round's nodes so far. Of those that share the last row, the best stands for all."""
    scored = [node for node in round.tried if node.fit <= moment.node.fit]
    others = [node for node in scored if node.feature not in grid.features]
    own_row = [node for node in scored if node.feature in grid.features]
    return own_row + sorted(others, key=lambda node: -node.accuracy)[:1]


def _settled(trace: Trace, origin: Node, column: int, grid: Grid, size: float) -> list[Mark]:
    """Marks the features that earlier rounds added or dropped."""
    word, color = ("out", MUTED) if trace.start.subset else ("in", FOCUS)
    changed = {*trace.start.subset} ^ {*origin.subset}
    return [Label(column, grid.y(j), word, color, size) for j in grid.features if j in changed]


def filter_panel(ranking: Ranking, grid: Grid) -> Panel:
    best_other = [j for j in ranking.order[: MAX_ROWS + 1] if j not in grid.features][:1]
    longest = max(*ranking.gains, 0.01)
    bars = []
    for j in [*grid.features, *best_other]:
        gain, kept = ranking.gains[j], j in ranking.kept
        words, color = (f"{bits(gain)}, kept", SAMPLE) if kept else (bits(gain), MUTED)
        bars.append(Bar("", max(gain, longest / 100), words, color, opacity=0.8 if kept else 0.35))
    # Each bar is level with its feature's row in the search, and the axis names it.
    marks = bar_marks(bars, longest, Box(0, 0.5 - grid.rows, 1, 0.5), 17, 0.01, 0.55)
    axes = Axis("Information gain, bits", ticks={0.01: "0"}), grid.axis
    return Panel("filter", "Filter", grid.box(0, 1), marks, axes, 0.38, "0 fits")


def verdict_panel(accuracies: Mapping[str, float] | None, picked: str, examples: int) -> Panel:
    """A bar for each label in `accuracies`, which is None while the test set is sealed."""
    bars = [
        Bar(words, accuracy, share(accuracy), TEST, track=1, picked=words == picked)
        for words, accuracy in (accuracies or {}).items()
    ]
    marks = bar_marks(bars, 1, size=16) or [
        Label(0.5, 0.5, "Sealed until", MUTED, 19, shift=(0, 11)),
        Label(0.5, 0.5, "the search ends", MUTED, 19, shift=(0, -11)),
    ]
    caption = f"accuracy on {examples:,} unseen"
    return Panel("test", "Test", UNIT, marks, aspect=0.56, caption=caption)
