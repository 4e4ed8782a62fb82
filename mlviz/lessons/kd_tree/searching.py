"""One query's search, step by step: in the k-d tree, in the hash grid or by the Voronoi walk."""

from collections.abc import Sequence

from mlviz.figures.scene import Handle, Key
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.learners.neighbors.search.trace import Step
from mlviz.lessons.kd_tree import plane
from mlviz.lessons.kd_tree.draw import search_planes as drawn
from mlviz.lessons.kd_tree.draw.search_costs import scoreboard
from mlviz.lessons.kd_tree.draw.search_trees import searching_panel
from mlviz.lessons.kd_tree.settings import Settings
from mlviz.wording import counted

SETUPS = {
    "tree": "Which example is nearest to the pink query? A k-d tree skips whole cells. "
    "Drag the query, or press play.",
    "grid": "A hash grid files examples by square, and opens the nearest squares first. "
    "Drag the query, or press play.",
    "walk": "Start at one example, and keep moving to the neighbor nearest the query. "
    "Drag the query, or press play.",
}
NOTES = {"walk": ["Neighbors are examples whose Voronoi cells touch, even beyond the picture."]}
ENDINGS = {
    "tree": "Done: every cell is visited or pruned",
    "grid": "Done: no square in reach is left",
    "walk": "Done: no neighbor is nearer",
}


def show(settings: Settings, result: plane.Result) -> View:
    if (indexes := result.indexes) is None:
        return plane.empty_view(settings, result, SETUPS[settings.part])
    part, search = settings.part, result.searches[settings.part]
    steps, finished = search.steps[: settings.step], settings.step > len(search.steps)
    now = steps[-1] if steps and not finished else None
    so_far = steps[-1].computed if steps else 0
    legend = [
        Key("query", FOCUS, "circle"),
        drawn.MEASURED_KEY,
        Key("nearest", FOCUS, "ring"),
        Key("visited", SAMPLE, "area"),
    ]
    if part == "tree":
        marks = drawn.tree_marks(indexes.tree, steps, now, plane.BOX)
        beside = searching_panel(indexes.tree, steps, now)
        legend.append(Key("pruned", MUTED, "area"))
    else:
        beside = scoreboard(result.numbers["distances"], part, so_far)
        if part == "grid":
            marks = drawn.grid_marks(indexes.grid, steps, now, plane.BOX)
        else:
            marks = drawn.walk_marks(indexes.points, indexes.cells, indexes.walls, steps, now)
    marks += drawn.measuring_marks(search, steps, now)
    marks.append(Handle(settings.query_x, settings.query_y, ("query_x", "query_y")))
    caption = ENDINGS[part] if finished else _caption(part, steps)
    finding = _finding(part, result.numbers)
    panel = plane.examples_panel(
        result.plane, marks, caption=f"{so_far} of {len(search.points)} measured"
    )
    scene = plane.editable_scene(
        settings,
        result,
        [panel, beside],
        f"A search for the example nearest to the query. {caption}. {finding}",
        stepper=plane.stepper(len(search.steps), caption),
        legend=legend,
    )
    return View(SETUPS[part], scene, finding, NOTES.get(part, ()))


def _caption(part: str, steps: Sequence[Step]) -> str:
    if not steps:
        return "Nothing is measured yet"
    now = steps[-1]
    if now.action == "start":
        return "Start at the first example"
    if now.action == "descend":
        return "Go down to the query's side of the cut"
    if now.action == "cross":
        return "The circle reaches this cell: look inside"
    if now.action == "prune":
        return f"Out of reach: prune {counted(len(now.place.examples), 'example')}"
    computed, radius = (steps[-2].computed, steps[-2].radius) if len(steps) > 1 else (0, None)
    new = now.computed - computed
    if not new:
        return "No new neighbor to measure" if part == "walk" else "This square is empty"
    measured = counted(new, "new neighbor" if part == "walk" else "example")
    if not computed:
        return f"Measure {measured}; draw the circle"
    return f"Measure {measured}: {'none is nearer' if now.radius == radius else 'a new nearest'}"


def _finding(part: str, numbers: Numbers) -> str:
    computed, n = numbers["distances"][part], numbers["examples"]
    if computed == n:
        return f"No gain here: like brute force, the {part} computes {counted(n, 'distance')}."
    work = {
        "tree": f"prunes {counted(numbers['subtrees_pruned'], 'subtree')}",
        "grid": f"opens {counted(numbers['cells_opened'], 'square')}",
        "walk": f"makes {counted(numbers['moves'], 'move')}",
    }[part]
    return (
        f"The {part} {work} and finds the nearest example with {counted(computed, 'distance')}. "
        f"Brute force needs {n}."
    )
