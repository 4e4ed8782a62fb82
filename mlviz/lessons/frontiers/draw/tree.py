"""A tree's diagram, and its boxes on the plane."""

from collections.abc import Sequence

import shapely

from mlviz.data.box import Box
from mlviz.data.plane import Plane
from mlviz.figures.diagrams import Place, tree_places
from mlviz.figures.reasons import in_own_units
from mlviz.figures.scene import Area, Examples, Label, Line, Mark, Panel
from mlviz.figures.theme import CLASS_COLORS, FOCUS, MUTED, PAPER
from mlviz.lessons.frontiers.compute.trees import NO, Branch, window
from mlviz.wording import counted, shortened

# A node's height, as a share of the distance between two levels.
HEIGHT = 0.5
NARROWEST, SHALLOWEST = 5, 3


def with_boxes(marks: Sequence[Mark], root: Branch, picked: Branch | None) -> list[Mark]:
    """Every cut, and the picked node's box, under the examples."""
    added: list[Mark] = [Line([_cut(b) for b in root.walk() if b.test], MUTED, 1)]
    if picked:
        added.append(Area(picked.box.polygon, FOCUS, 0.07, FOCUS, 3.5))
        added += [Line(_cut(picked), FOCUS, 2.5, "dash")] if picked.test else []
    under = next(place for place, mark in enumerate(marks) if isinstance(mark, Examples))
    return [*marks[:under], *added, *marks[under:]]


def _cut(branch: Branch) -> list[tuple[float, float]]:
    below, above = (child.box for child in branch.children)
    return [above[:2], below[2:]]


def diagram(plane: Plane, root: Branch, picked: Branch | None, hovered: Branch | None) -> Panel:
    top, opened = window(root, picked or root)
    places = tree_places(top, lambda branch: branch.children if branch in opened else ())
    width, levels = places[top].right, max(place.depth for place in places.values())
    lit = (hovered or picked or root).path
    marks: list[Mark] = []
    for branch in (b for b in places if b in opened):
        for child in branch.children:
            marks += _edge(places[branch], places[child], child, lit.startswith(child.path))
    for branch, place in places.items():
        is_lit = branch is picked or bool(
            hovered and branch not in opened and lit.startswith(branch.path)
        )
        marks += _node(plane, branch, place, branch in opened, is_lit, branch is picked)
    spare = max(0, NARROWEST - width) / 2
    box = Box(-spare, -max(levels, SHALLOWEST) - 0.3, width + spare, 0.3)
    caption = counted(root.leaves, "leaf", "leaves")
    if top is not root:
        caption += f" · {counted(len(top.path), 'test')} above"
    return Panel("diagram", "Its tests", box, marks, aspect=1.2, caption=caption)


def _edge(upper: Place, lower: Place, child: Branch, is_lit: bool) -> list[Mark]:
    start, end = (
        (upper.middle, -upper.depth - HEIGHT / 2),
        (lower.middle, -lower.depth + HEIGHT / 2),
    )
    is_no = child.path.endswith(NO)
    return [
        Line([start, end], FOCUS if is_lit else MUTED, 3.5 if is_lit else 1.5),
        Label(
            (start[0] + end[0]) / 2,
            (start[1] + end[1]) / 2,
            "no" if is_no else "yes",
            size=13,
            anchor="start" if is_no else "end",
            shift=(6 if is_no else -6, 4),
        ),
    ]


def _node(
    plane: Plane, branch: Branch, place: Place, is_open: bool, is_lit: bool, is_picked: bool
) -> list[Mark]:
    color, opacity, count = MUTED, 0.12, int(branch.counts.sum())
    if branch.test and is_open:
        j, at = branch.test
        lines = shortened(plane.features[j].name, 17), f"≤ {in_own_units(plane, j, at)}"
    elif branch.test:
        lines = f"{branch.leaves}", "leaves"
    else:
        color, opacity = CLASS_COLORS[branch.label], 0.35
        lines = shortened(plane.class_names[branch.label], 9), f"{count:,}"
    x, y, half = place.middle, -place.depth, 0.88 if is_open else 0.46
    shape = shapely.box(x - half, y - HEIGHT / 2, x + half, y + HEIGHT / 2)
    pick = {"branch": "" if is_picked else branch.path or "-"}
    what = " ".join(lines) if branch.test else f"Leaf of class {plane.class_names[branch.label]}"
    name = f"{what}: {counted(count, 'example')}"
    return [
        Area(shape, PAPER, 1),
        Area(shape, color, opacity, FOCUS if is_lit else color, 3 if is_lit else 1, pick, name),
        Label(
            x, y, lines[0], size=15 if len(lines[0]) <= 13 * half else 12.5, bold=True, shift=(0, 8)
        ),
        Label(x, y, lines[1], size=14, shift=(0, -8)),
    ]
