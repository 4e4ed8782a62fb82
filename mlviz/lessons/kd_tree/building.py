"""A k-d tree, built one cut at a time."""

from mlviz.frame.view import Numbers, View
from mlviz.learners.neighbors.search.kd_tree import LEAF_SIZE, Node
from mlviz.lessons.kd_tree import plane
from mlviz.lessons.kd_tree.draw.search_planes import building_marks
from mlviz.lessons.kd_tree.draw.search_trees import building_panel, cut_text
from mlviz.lessons.kd_tree.settings import Settings
from mlviz.wording import counted

SETUP = (
    f"A k-d tree halves the examples in any cell that has over {LEAF_SIZE}. "
    "Press play, or click to add an example."
)
ONE_SPOT = "A cell whose examples all share one spot is not cut, however many it holds."


def show(settings: Settings, result: plane.Result) -> View:
    if result.indexes is None:
        return plane.empty_view(settings, result, SETUP)
    tree = result.indexes.tree
    splits, finished = tree.splits[: settings.step], settings.step > len(tree.splits)
    newest = splits[-1] if splits and not finished else None
    caption = "Done: no cell is left to cut" if finished else _caption(newest)
    panels = [
        plane.examples_panel(result.plane, building_marks(splits, newest, plane.BOX)),
        building_panel(tree, splits, newest),
    ]
    description = f"A k-d tree's cuts on the plane, beside the tree. {caption}."
    scene = plane.editable_scene(
        settings, result, panels, description, stepper=plane.stepper(len(tree.splits), caption)
    )
    notes = [ONE_SPOT] if result.indexes.fullest[-1] > LEAF_SIZE else []
    return View(SETUP, scene, _finding(result.numbers, len(splits)), notes)


def _caption(node: Node | None) -> str:
    if node is None:
        return "One cell holds every example"
    below, above = (len(child.examples) for child in node.children)
    widest = "Equal spreads" if node.tied else f"Examples spread most along {'xy'[node.feature]}"
    return f"{widest}: cut at {cut_text(node)}, into {below} and {above}"


def _finding(numbers: Numbers, cuts: int) -> str:
    if not numbers["splits"]:
        return f"No cut is made: that takes over {LEAF_SIZE} examples, not all on one spot."
    if not cuts:
        return f"Before any cut, all {numbers['examples']} examples share one cell."
    cells = f"With {counted(cuts, 'cut')}, the {numbers['examples']} examples fall into {cuts + 1}"
    if cuts < numbers["splits"]:
        fullest = numbers["by_step"]["build"]["fullest"][cuts]
        return f"{cells} cells. The fullest still holds {fullest}."
    return f"{cells} cells. Any cell is at most {counted(numbers['depth'], 'step')} down the tree."
