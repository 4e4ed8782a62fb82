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
NOTES = {
    "walk": [
        "Neighbors are examples whose Voronoi cells touch, even beyond the picture. "
        "Where several tie for nearest, the walk tries each."
    ]
}
# What each search does besides measuring: has done, does, and to what.
WORK = {
    "tree": ("pruned", "prunes", "subtree"),
    "grid": ("opened", "opens", "square"),
    "walk": ("made", "makes", "move"),
}
ENDINGS = {
    "tree": "Done: every cell is visited or pruned",
    "grid": "Done: no square in reach is left to open",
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
        Key("nearest so far", FOCUS, "ring"),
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
            if not drawn.beyond_examples(indexes.grid, plane.BOX).is_empty:
                legend.append(Key("known empty", MUTED, "area"))
        else:
            marks = drawn.walk_marks(indexes.points, indexes.cells, indexes.walls, steps, now)
    marks += drawn.measuring_marks(search, steps, now)
    marks.append(Handle(settings.query_x, settings.query_y, ("query_x", "query_y")))
    caption = ENDINGS[part] if finished else _caption(part, steps)
    numbers = result.numbers
    finding = _finding(part, numbers) if finished else _so_far(part, numbers, len(steps))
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
    computed, tied = (steps[-2].computed, steps[-2].tied) if len(steps) > 1 else (0, ())
    new = now.computed - computed
    if not new:
        return "No new neighbor to measure" if part == "walk" else "This square is empty"
    measured = counted(new, "new neighbor" if part == "walk" else "example")
    if not computed:
        return f"Measure {measured}; draw the circle"
    if not set(tied) & set(now.tied):
        return f"Measure {measured}: a new nearest"
    if ties := len(set(now.tied) - set(tied)):
        return f"Measure {measured}: {counted(ties, 'ties', 'tie')} with the nearest"
    return f"Measure {measured}: {'it is farther' if new == 1 else 'none is nearer'}"


def _so_far(part: str, numbers: Numbers, step: int) -> str:
    computed, work = (numbers["by_step"][part][name][step] for name in ("distances", "work"))
    verb, _, noun = WORK[part]
    done = f"{verb} {counted(work, noun)} and " if work else ""
    distances = counted(computed, "distance") if computed else "no distances"
    return (
        f"So far the {part} has {done}computed {distances}. "
        f"Brute force needs {numbers['examples']}."
    )


def _finding(part: str, numbers: Numbers) -> str:
    computed, n, tied = numbers["distances"][part], numbers["examples"], numbers["tied_for_nearest"]
    if computed == n:
        cause = " Every example is equally near, so none can be skipped." if tied == n > 1 else ""
        return (
            f"No gain here: like brute force, the {part} computes {counted(n, 'distance')}.{cause}"
        )
    work, (_, verb, noun) = numbers["by_step"][part]["work"][-1], WORK[part]
    done = f"{verb} {counted(work, noun)}" if work else "stays put"
    found = "the nearest example" if tied == 1 else f"the {tied} that tie for nearest"
    return (
        f"The {part} {done} and finds {found} with {counted(computed, 'distance')}. "
        f"Brute force needs {n}."
    )
