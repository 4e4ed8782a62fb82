"""A hierarchical feature's tree, and the path between two of its values."""

from collections.abc import Mapping

from mlviz.data.box import Box
from mlviz.figures.diagrams import tree_places
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, PAPER
from mlviz.figures.tiles import rectangles


def _lineage(parents: Mapping[str, str], node: str) -> list[str]:
    return [node, *_lineage(parents, parents[node])] if node in parents else [node]


def tree_panel(
    setting: str, parents: Mapping[str, str], own: str | None, other: str | None
) -> Panel:
    """The root is at the left. A click on a leaf gives `setting` that value."""
    leaves = [node for node in parents if node not in parents.values()]
    root = _lineage(parents, leaves[0])[-1]
    places = tree_places(root, lambda node: [each for each in parents if parents[each] == node])
    spots = {node: (place.depth, 0.5 - place.middle) for node, place in places.items()}
    # The path climbs from each value until the two lineages meet.
    path = set(_lineage(parents, own)) ^ set(_lineage(parents, other)) if own and other else set()
    marks: list[Mark] = [
        Line([spots[child], spots[parent]], *((FOCUS, 6) if child in path else (MUTED, 1.5)))
        for child, parent in parents.items()
    ]
    for node, (x, y) in spots.items():
        tile = rectangles((x, y), 0.86, 0.34)
        marks += [Area(tile, PAPER, 1), Label(x, y, node, size=17, bold=node in (own, other))]
        if node in leaves:
            color = FOCUS if node == own else INK if node == other else MUTED
            width = 2.5 if node in (own, other) else 1
            marks.append(Area(tile, color, 0.1, color, width, {setting: node}, node))
        else:
            marks.append(Line(tile, MUTED, 1))
    depth = max(place.depth for place in places.values())
    title = f"From {own} to {other}: {len(path)} of {2 * depth} steps"
    if not (own and other):
        title = "A missing value has no place here"
    return Panel(
        "tree", title, Box(-0.47, 0.6 - len(leaves), depth + 0.47, 0.4), marks, aspect=0.68
    )
