"""The parts on the plane: building the tree, and the three searches of one query."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache

import shapely

from mlviz.data.plane import Plane
from mlviz.figures.planes import plane_axes, plane_editor
from mlviz.figures.scene import Button, Examples, Handle, Key, Mark, Panel, Scene, Stepper
from mlviz.figures.theme import FOCUS, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View
from mlviz.geometry.box import Box
from mlviz.geometry.voronoi import voronoi_cells
from mlviz.learners.neighbors.search.hash_grid import HashGrid
from mlviz.learners.neighbors.search.kd_tree import KDTree
from mlviz.learners.neighbors.search.trace import Search
from mlviz.learners.neighbors.search.voronoi_walk import VoronoiWalk
from mlviz.lessons.kd_tree import words
from mlviz.lessons.kd_tree.compute.layouts import HEIGHT, WIDTH, laid_out
from mlviz.lessons.kd_tree.compute.search_costs import EXAMPLES_PER_CELL
from mlviz.lessons.kd_tree.draw import search_planes as drawn
from mlviz.lessons.kd_tree.draw.search_costs import scoreboard
from mlviz.lessons.kd_tree.draw.search_trees import building_panel, searching_panel
from mlviz.lessons.kd_tree.settings import END, Settings

BOX = Box(0, 0, WIDTH, HEIGHT)
# The largest square that tiles the box.
TILE = 3.0
JUMPS = (Button("To the start", {"step": 0}), Button("To the end", {"step": END}))


class Indexes:
    """All that is built before any query is asked."""

    def __init__(self, plane: Plane) -> None:
        self.points = plane.points
        across = TILE * (len(self.points) / EXAMPLES_PER_CELL / BOX.area) ** 0.5
        self.tree = KDTree(self.points)
        self.grid = HashGrid(self.points, TILE / max(1, round(across)))
        self.walk = VoronoiWalk(self.points)

    @cached_property
    def cells(self) -> list[shapely.Polygon]:
        return voronoi_cells(self.points, BOX)

    @cached_property
    def walls(self) -> shapely.Geometry:
        return shapely.GeometryCollection(self.cells)


@dataclass(frozen=True)
class Result:
    base: Plane
    plane: Plane
    indexes: Indexes | None
    searches: dict[str, Search]
    numbers: Numbers


@lru_cache(maxsize=32)
def _built(data: str, n: int, seed: int, points: str) -> tuple[Plane, Plane, Indexes | None]:
    """Kept, so that dragging the query only searches."""
    base = laid_out(data, n, seed)
    plane = base.edited(points)
    return base, plane, Indexes(plane) if len(plane.points) else None


def run(settings: Settings) -> Result:
    base, plane, indexes = _built(settings.data, settings.n, settings.seed, settings.points)
    numbers: Numbers = {"examples": len(plane.points)}
    if indexes is None:
        return Result(base, plane, None, {}, numbers)
    query = (settings.query_x, settings.query_y)
    searches = {
        "tree": indexes.tree.search(query),
        "grid": indexes.grid.search(query),
        "walk": indexes.walk.search(query),
    }
    brute = Search(indexes.tree.points, query)
    brute.measure(range(len(plane.points)))
    splits, every = indexes.tree.splits, {"brute": brute, **searches}
    numbers |= {
        "splits": len(splits),
        "leaves": len(splits) + 1,
        "depth": splits[-1].depth + 1 if splits else 0,
        "distances": {id: len(search.distances) for id, search in every.items()},
        "nearest": {id: search.nearest for id, search in every.items()},
        "subtrees_pruned": sum(step.action == "prune" for step in searches["tree"].steps),
        "cells_opened": len(searches["grid"].steps),
        "moves": len({step.place for step in searches["walk"].steps}) - 1,
    }
    return Result(base, plane, indexes, searches, numbers)


def show(settings: Settings, result: Result) -> View:
    if result.indexes is None:
        scene = _scene(result, [], "An empty plane.", note="Click to add an example.")
        return View(words.SETUPS[settings.part], scene, "There is nothing to search yet.")
    if settings.part == "build":
        return _building(settings, result, result.indexes.tree)
    return _searching(settings, result, result.indexes)


def _building(settings: Settings, result: Result, tree: KDTree) -> View:
    splits = tree.splits[: settings.step]
    finished = settings.step > len(tree.splits)
    newest = splits[-1] if splits and not finished else None
    caption = words.BUILT if finished else words.split_caption(newest)
    finding = words.built(result.numbers)
    scene = _scene(
        result,
        drawn.building_marks(splits, newest, BOX),
        f"A k-d tree's cuts on the plane, beside the tree. {caption}.",
        beside=[building_panel(tree, splits, newest)],
        stepper=_stepper(len(tree.splits), caption),
    )
    return View(words.SETUPS["build"], scene, finding)


def _searching(settings: Settings, result: Result, indexes: Indexes) -> View:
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
        marks = drawn.tree_marks(indexes.tree, steps, now, BOX)
        beside = searching_panel(indexes.tree, steps, now)
        legend.append(Key("pruned", MUTED, "area"))
    else:
        beside = scoreboard(result.numbers["distances"], part, so_far)
        if part == "grid":
            marks = drawn.grid_marks(indexes.grid, steps, now, BOX)
        else:
            marks = drawn.walk_marks(indexes.points, indexes.cells, indexes.walls, steps, now)
    marks += drawn.measuring_marks(search, steps, now)
    marks.append(Handle(settings.query_x, settings.query_y, ("query_x", "query_y")))
    caption = words.ENDINGS[part] if finished else words.step_caption(part, steps)
    finding = words.searched(part, result.numbers)
    scene = _scene(
        result,
        marks,
        f"A search for the example nearest to the query. {caption}. {finding}",
        caption=f"{so_far} of {len(search.points)} measured",
        beside=[beside],
        stepper=_stepper(len(search.steps), caption),
        legend=legend,
    )
    return View(words.SETUPS[part], scene, finding, words.NOTES.get(part, ()))


def _stepper(steps: int, caption: str) -> Stepper:
    return Stepper("step", (*range(steps + 1), END), caption, seconds=1.2 if steps < 32 else 0.4)


def _scene(
    result: Result,
    marks: Sequence[Mark],
    description: str,
    *,
    caption: str = "",
    note: str = "",
    beside: Sequence[Panel] = (),
    stepper: Stepper | None = None,
    legend: Sequence[Key] = (),
) -> Scene:
    plane = result.plane
    panel = Panel(
        "plane",
        "The plane",
        BOX,
        [*marks, Examples(plane.points, plane.classes)],
        plane_axes(plane),
        caption=caption,
        note=note,
        fitted=len(plane.points),
    )
    editor = plane_editor("points", result.base)
    panels = [panel, *beside]
    jumps = JUMPS if stepper else ()
    return Scene(
        panels, description, legend, editor, stepper=stepper, buttons=jumps, columns=len(panels)
    )
