"""What the parts on the plane say about each step, and about the outcome."""

from collections.abc import Sequence

from mlviz.frame.view import Numbers
from mlviz.learners.neighbors.search.kd_tree import LEAF_SIZE, Node
from mlviz.learners.neighbors.search.trace import Step
from mlviz.lessons.kd_tree.draw.search_trees import cut_text
from mlviz.wording import counted

SETUPS = {
    "build": f"A k-d tree halves each cell until it holds at most {LEAF_SIZE} examples. "
    "Press play, or click to add an example.",
    "tree": "Which example is nearest to the pink query? A k-d tree skips whole cells. "
    "Drag the query, or press play.",
    "grid": "A hash grid files examples by square, and opens the nearest squares first. "
    "Drag the query, or press play.",
    "walk": "Start at one example, and keep moving to the neighbor nearest the query. "
    "Drag the query, or press play.",
}
NOTES = {"walk": ["Neighbors are examples whose Voronoi cells touch, even beyond the picture."]}
BUILT = "Done: no cell is left to cut"
ENDINGS = {
    "tree": "Done: every cell is visited or pruned",
    "grid": "Done: no square in reach is left",
    "walk": "Done: no neighbor is nearer",
}


def split_caption(node: Node | None) -> str:
    if node is None:
        return "One cell holds every example"
    below, above = (len(child.examples) for child in node.children)
    return f"Widest along {'xy'[node.feature]}: cut at {cut_text(node)}, into {below} and {above}"


def step_caption(part: str, steps: Sequence[Step]) -> str:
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


def built(numbers: Numbers) -> str:
    if not numbers["splits"]:
        return f"No cut is made: that takes over {LEAF_SIZE} examples, not all on one spot."
    return (
        f"With {counted(numbers['splits'], 'cut')}, the {numbers['examples']} examples fall into "
        f"{numbers['leaves']} cells. Any cell is at most {counted(numbers['depth'], 'step')} "
        "down the tree."
    )


def searched(part: str, numbers: Numbers) -> str:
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
