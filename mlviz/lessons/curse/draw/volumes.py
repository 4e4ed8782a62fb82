"""Volumes in d dimensions drawn in a plane: as a true slice, or with their true share as area."""

from collections.abc import Sequence

import shapely

from mlviz.data.box import Box
from mlviz.figures.scene import Area, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import disc
from mlviz.lessons.curse.draw.clouds import square

# A shape less wide than this share of its picture is under a pixel or so.
VISIBLE = 0.004
UNSEEN = "too small to see"


def _width(share_log10: float) -> float:
    """How much a flat shape shrinks in width to keep this share of its area."""
    return 10 ** (share_log10 / 2)


def orange_by_area(pulp_log10: float) -> Panel:
    radius = _width(pulp_log10)
    marks: list[Mark] = [Area(disc(1) - disc(radius), FOCUS, 0.55)]
    if radius > VISIBLE:
        marks.append(Area(disc(radius), SAMPLE, 0.55))
    else:
        marks.append(Label(0, 0, f"the pulp is {UNSEEN}", size=18))
    return Panel("volume", "Its volume, drawn as area", square(1.04), marks)


def cube_slice(d: int, corner: float) -> Panel:
    """The plane through the first axis and a corner cuts the cube in a rectangle.

    The ball's radius is 1. The rectangle's long side is the diagonal of the other d - 1 axes.
    """
    half = (d - 1) ** 0.5
    cube = shapely.box(-half, -1, half, 1)
    marks: list[Mark] = [Area(cube, MUTED, 0.2, INK, 1.5), Area(disc(1), FOCUS, 0.7)]
    if d == 1:
        marks = [Line([(0, -1), (0, 1)], FOCUS, 6)]
    reach = max(1.3, 1.06 * half)
    marks += [
        Line([(0, 0), (half, 1)], INK, 1.2),
        Label(
            max(half, 0.7), 1, f"corner: {corner:.3g} × the radius", INK, 18, "end", shift=(0, 14)
        ),
    ]
    return Panel(
        "slice",
        "A true slice, through four corners" if d > 1 else "The whole line",
        square(reach),
        marks,
    )


def ball_by_area(share_log10: float) -> Panel:
    cube = square(1).polygon
    # No disc in a square covers all of it, as the ball does at d = 1.
    width = _width(share_log10) * (cube.area / disc(1).area) ** 0.5
    marks: list[Mark] = [Area(cube, MUTED, 0.2, INK, 1.5)]
    if width > VISIBLE:
        marks.append(Area(cube if share_log10 == 0 else disc(width), FOCUS, 0.7))
    else:
        marks.append(Label(0, 0, f"the ball is {UNSEEN}", size=18))
    return Panel("volume", "Their volumes, drawn as area", square(1.06), marks)


def covered_squares(sets: Sequence[tuple[str, float, str]]) -> Panel:
    """The whole space and the part covered, for each of four (name, log10 share, reading)."""
    marks: list[Mark] = []
    for place, (name, share_log10, reading) in enumerate(sets):
        x, y, side = 1.2 * (place % 2), 1.2 * (1 - place // 2), _width(share_log10)
        marks.append(Area(shapely.box(x, y, x + 1, y + 1), MUTED, 0.15, MUTED))
        if side > VISIBLE:
            marks.append(Area(shapely.box(x, y, x + side, y + side), FOCUS, 0.55))
        else:
            marks.append(Label(x + 0.5, y + 0.32, UNSEEN, MUTED))
        marks.append(Label(x + 0.5, y + 1.08, name, size=17))
        marks.append(Label(x + 0.5, y + 0.5, reading, size=20, bold=True))
    return Panel("covered", "Each square is the whole space", Box(-0.05, -0.02, 2.25, 2.38), marks)
