"""Pictures of a set of images: a wall of them, their distances from one, and their components."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from mlviz.data.patterns import Classes, Floats
from mlviz.figures.scene import Axis, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.geometry.box import Box
from mlviz.lessons.manifolds.compute.image_spaces import ImageSpace
from mlviz.lessons.manifolds.compute.images import DIGITS, PIXELS
from mlviz.lessons.manifolds.draw.pixels import highlight, image_marks, target

NEIGHBORS = 5
WALL_ROWS = 4
# No two images of either set are much farther apart than this.
RIM = 80
RINGS = (20, 40, 60, RIM)
GOLDEN_RATIO = (1 + 5**0.5) / 2
SET_COLORS = {"digits": SAMPLE, "random": MUTED}


def wall_panel(
    id: str, title: str, space: ImageSpace, wall: Classes, example: int, caption: str
) -> Panel:
    """Images to pick from, and under them the picked one with its nearest neighbors."""
    row, column = np.divmod(np.arange(len(wall)), DIGITS)
    spots = np.column_stack([column + 0.5, -row - 0.5])
    near, distances = space.neighbors(example, NEIGHBORS), space.distances_from(example)
    y, big, small = -WALL_ROWS - 1.85, 1.9, 1.4
    strip = np.array([(1.0, y), *((3.05 + 1.55 * i, y) for i in range(NEIGHBORS))])
    centers, shown = np.vstack([spots, strip]), [*wall, example, *near]
    sizes = [0.9] * len(wall) + [big] + [small] * NEIGHBORS
    marks = image_marks(space.pixels[shown], centers, sizes)
    marks += map(target, centers, sizes, shown)
    marks += [highlight(spot, 0.9) for spot in spots[wall == example]]
    marks += [
        highlight(strip[0], big),
        Label(1, y + 1.3, "picked", FOCUS, 18, bold=True),
        Label(1, y - 1.3, f"class {space.classes[example]}", FOCUS, 18, bold=True),
        Label(strip[3, 0], y + 1.1, f"its {NEIGHBORS} nearest neighbors", size=18),
    ]
    for (x, _), other in zip(strip[1:], near, strict=True):
        marks.append(_class_label(x, y - 1.05, space, other, example))
        marks.append(Label(x, y - 1.55, f"{distances[other]:.0f} away", MUTED, 16))
    return Panel(id, title, Box(-0.25, y - 1.9, DIGITS + 0.25, 0.1), marks, caption=caption)


def _class_label(x: float, y: float, space: ImageSpace, other: int, example: int) -> Label:
    """Stands out when the neighbor shares the picked image's class."""
    same = bool(space.classes[other] == space.classes[example])
    return Label(x, y, f"class {space.classes[other]}", FOCUS if same else INK, 18, bold=same)


def distances_panel(id: str, title: str, space: ImageSpace, example: int) -> Panel:
    """Every image at its true distance from the picked one, in its class's slice of a disk."""
    numbers, distances = np.arange(len(space.classes)), space.distances_from(example)
    # Multiples of the golden ratio spread evenly across a slice.
    spots = _polar(distances, space.classes + 0.05 + 0.9 * (numbers * GOLDEN_RATIO % 1))
    same, near = space.classes == space.classes[example], space.neighbors(example, NEIGHBORS)
    slices, origin, size = np.arange(DIGITS), (0, 0), 0.3 * RIM
    marks: list[Mark] = [
        Line([_polar(ring, np.linspace(0, DIGITS, 97)) for ring in RINGS], MUTED, 0.6),
        Line(np.stack([_polar(RINGS[0], slices), _polar(RIM, slices)], axis=1), MUTED, 0.6),
    ]
    for chosen, color in ((~same, SAMPLE), (same & (numbers != example), FOCUS)):
        picks = [{"example": other} for other in numbers[chosen].tolist()]
        marks.append(Dots(spots[chosen], color, size=4.5, opacity=0.75, picks=picks))
    column = [(1.37 * RIM, (0.78 - 0.425 * i) * RIM) for i in range(NEIGHBORS)]
    marks += image_marks(
        space.pixels[[example, *near]], [origin, *column], [0.2 * RIM] + [size] * NEIGHBORS
    )
    marks += [target(center, size, other) for center, other in zip(column, near, strict=True)]
    marks += [highlight(origin, 0.2 * RIM), Dots(spots[near], size=10, hollow=True)]
    for c, (x, y) in enumerate(_polar(1.08 * RIM, slices + 0.5)):
        color = FOCUS if c == space.classes[example] else INK
        marks.append(Label(x, y, str(c), color, 20, bold=True))
    marks += [Label(0, ring, str(ring), MUTED, 14) for ring in RINGS]
    marks.append(Label(1.37 * RIM, 1.04 * RIM, "nearest", size=17))
    for (x, y), other in zip(column, near, strict=True):
        marks.append(Label(x, y - 0.205 * RIM, f"{distances[other]:.0f} away", size=15))
    return Panel(id, title, Box(*RIM * np.array([-1.16, -1.2, 1.6, 1.14])), marks)


def _polar(radius: Floats | float, slices: Any) -> Floats:
    """Clockwise from the top, with one slice for each digit."""
    angles = 2 * np.pi * slices / DIGITS
    return np.column_stack([radius * np.sin(angles), radius * np.cos(angles)])


def rebuilt_panel(
    title: str, spaces: Mapping[str, ImageSpace], examples: Classes, components: int
) -> Panel:
    """For each named set, a row of images over the same images rebuilt."""
    pixels, centers, labels = [], [], []
    for place, (name, space) in enumerate(spaces.items()):
        rows = {name: space.pixels[examples], "rebuilt": space.rebuilt(examples, components)}
        for row, (text, images) in enumerate(rows.items()):
            y = -0.5 - row - 2.3 * place
            pixels.append(images)
            centers += [(column + 0.5, y) for column in range(len(examples))]
            labels.append(Label(-0.08, y, text, FOCUS if row else INK, 18, "end", bold=True))
    marks = [*image_marks(np.vstack(pixels), centers, 0.92), *labels]
    return Panel("rebuilt", title, Box(-0.95, 0.3 - 2.3 * len(spaces), len(examples), 0), marks)


def variance_panel(spaces: Mapping[str, ImageSpace], components: int, enough: float) -> Panel:
    """The share of each set's variance that its first components hold. A click picks a count."""
    counts = np.arange(PIXELS + 1)
    marks: list[Mark] = [
        Line([(0, enough), (PIXELS + 1, enough)], MUTED, 1.2, "dot"),
        Line([(components, 0), (components, 1.05)], FOCUS, 2),
    ]
    for name, space in spaces.items():
        color = SET_COLORS[name]
        curve, needed = np.column_stack([counts, space.variance_held]), space.components_for(enough)
        picks = [{"components": count} for count in counts[1:].tolist()]
        marks += [
            Line(curve, color, 3.5),
            Dots(curve[1:], color, size=3, picks=picks),
            Dots(curve[needed], color, size=12),
            Dots(curve[components], FOCUS, size=11),
            Label(needed, enough, str(needed), color, 20, "start", bold=True, shift=(7, -17)),
        ]
    shares = {share: f"{share:.0%}" for share in (0, 0.25, 0.5, 0.75, enough, 1)}
    axes = (Axis("Principal components kept"), Axis("Share of the variation held", ticks=shares))
    title = f"Components needed to hold {enough:.0%}"
    return Panel("variance", title, Box(0, 0, PIXELS + 1, 1.05), marks, axes, aspect="free")
