"""What the parts on the plane share: the tree, the three searches of one query, and the scene."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import lru_cache
from itertools import accumulate, pairwise
from typing import Any

import shapely

from mlviz.caching import cached_property
from mlviz.data.box import Box
from mlviz.data.drawing import ALL_ERASED
from mlviz.data.plane import Plane
from mlviz.figures.planes import examples, plane_editor, plane_panel
from mlviz.figures.scene import Button, Mark, Panel, Scene, Stepper
from mlviz.frame.plane_view import what_to_add
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.geometry.voronoi import voronoi_cells
from mlviz.learners.neighbors.search.hash_grid import HashGrid
from mlviz.learners.neighbors.search.kd_tree import KDTree
from mlviz.learners.neighbors.search.trace import Search
from mlviz.learners.neighbors.search.voronoi_walk import VoronoiWalk
from mlviz.lessons.kd_tree.compute.layouts import HEIGHT, WIDTH, laid_out
from mlviz.lessons.kd_tree.compute.search_costs import EXAMPLES_PER_CELL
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
    def fullest(self) -> list[int]:
        """The most examples in one cell, after each number of cuts from none on."""
        sizes, most = [len(self.points)], [len(self.points)]
        for node in self.tree.splits:
            sizes.remove(len(node.examples))
            sizes += [len(child.examples) for child in node.children]
            most.append(max(sizes))
        return most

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


def _progress(id: str, search: Search) -> dict[str, list[int]]:
    """After each number of steps from none on. The work is prunings, squares opened or moves."""
    counts = {
        "tree": (step.action == "prune" for step in search.steps),
        "grid": (True for _ in search.steps),
        "walk": (False, *(a.place != b.place for a, b in pairwise(search.steps))),
    }[id]
    return {
        "distances": [0, *(step.computed for step in search.steps)],
        "work": list(accumulate(counts, initial=0)),
    }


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
    by_step = {id: _progress(id, search) for id, search in searches.items()}
    by_step["build"] = {"fullest": indexes.fullest}
    numbers |= {
        "splits": len(splits),
        "leaves": len(splits) + 1,
        "depth": splits[-1].depth + 1 if splits else 0,
        "distances": {id: len(search.distances) for id, search in every.items()},
        "nearest": {id: search.nearest for id, search in every.items()},
        "tied_for_nearest": len(brute.tied),
        "by_step": by_step,
        "subtrees_pruned": by_step["tree"]["work"][-1],
        "cells_opened": by_step["grid"]["work"][-1],
        "moves": by_step["walk"]["work"][-1],
    }
    return Result(base, plane, indexes, searches, numbers)


def editable_scene(
    settings: Settings, result: Result, panels: Sequence[Panel], description: str, **more: Any
) -> Scene:
    """`more` goes to the Scene."""
    buttons = [] if settings.points.endswith(ALL_ERASED) else [new_sample(settings)]
    buttons += JUMPS if result.indexes else ()
    editor = plane_editor("points", result.base)
    return Scene(panels, description, editor=editor, buttons=buttons, **more)


def examples_panel(plane: Plane, marks: Sequence[Mark], **more: Any) -> Panel:
    return plane_panel("plane", "The plane", plane, [*marks, examples(plane)], **more)


def stepper(steps: int, caption: str) -> Stepper:
    return Stepper("step", (*range(steps + 1), END), caption, seconds=1.2 if steps < 32 else 0.4)


def empty_view(settings: Settings, result: Result, setup: str) -> View:
    panel = examples_panel(result.plane, [], note=what_to_add(result.plane))
    scene = editable_scene(settings, result, [panel], "An empty plane.")
    return View(setup, scene, "There is nothing to search yet.")
