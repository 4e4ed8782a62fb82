"""Pictures of a set of images: a gallery, their distances from one, and their components."""

from collections.abc import Mapping
from typing import Any

import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.patterns import Floats
from mlviz.figures.plot import Plot
from mlviz.figures.scales import Scale, percent_scale
from mlviz.figures.scene import Area, Dots, Label, Line, Mark, Panel
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.figures.tiles import in_rows, squares
from mlviz.lessons.manifolds.compute.images import DARKEST, DIGITS, PIXELS, SIDE, ImageSet, digits
from mlviz.wording import counted, percent

NEIGHBORS = 5
GALLERY_ROWS = 4
REBUILT = np.arange(5)
# No two images of either set are much farther apart than this.
RIM = 80
RINGS = (20, 40, 60, RIM)
GOLDEN_RATIO = (1 + 5**0.5) / 2
SET_COLORS = {"digits": SAMPLE, "random": MUTED}

# Each pixel's center, in an image one unit across and centered on the origin.
_PIXEL_CENTERS = in_rows(PIXELS, SIDE) / SIDE + (-0.5, 0.5)


def gallery_panel(id: str, title: str, images: ImageSet, example: int, caption: str) -> Panel:
    """Images to pick from, and under them the picked one with its nearest neighbors."""
    # The first few of each digit, with a column for each.
    firsts = [np.flatnonzero(digits().classes == c)[:GALLERY_ROWS] for c in range(DIGITS)]
    gallery = np.ravel(firsts, order="F")
    spots = in_rows(len(gallery), DIGITS)
    near, distances = images.neighbors(example, NEIGHBORS), images.distances_from(example)
    y, big, small = -GALLERY_ROWS - 1.85, 1.9, 1.4
    strip = np.array([(1.0, y), *((3.05 + 1.55 * i, y) for i in range(NEIGHBORS))])
    centers, shown = np.vstack([spots, strip]), [*gallery, example, *near]
    sizes = [0.9] * len(gallery) + [big] + [small] * NEIGHBORS
    marks = image_marks(images.pixels[shown], centers, sizes)
    marks += map(_click_target, centers, sizes, shown)
    marks += [_highlight(spot, 0.9) for spot in spots[gallery == example]]
    marks += [
        _highlight(strip[0], big),
        Label(1, y + 1.3, "picked", FOCUS, 18, bold=True),
        Label(1, y - 1.3, f"class {images.classes[example]}", FOCUS, 18, bold=True),
        Label(strip[3, 0], y + 1.1, f"its {NEIGHBORS} nearest neighbors", size=18),
    ]
    for (x, _), other in zip(strip[1:], near, strict=True):
        marks.append(_class_label(x, y - 1.05, images, other, example))
        marks.append(Label(x, y - 1.55, f"{distances[other]:.0f} away", MUTED, 16))
    return Panel(id, title, Box(-0.25, y - 1.9, DIGITS + 0.25, 0.1), marks, caption=caption)


def _class_label(x: float, y: float, images: ImageSet, other: int, example: int) -> Label:
    """Stands out when the neighbor shares the picked image's class."""
    same = bool(images.classes[other] == images.classes[example])
    return Label(x, y, f"class {images.classes[other]}", FOCUS if same else INK, 18, bold=same)


def distances_panel(id: str, title: str, images: ImageSet, example: int, typical: float) -> Panel:
    """Every image at its true distance from the picked one, in its class's slice of a disk."""
    numbers, distances = np.arange(len(images.classes)), images.distances_from(example)
    # Multiples of the golden ratio spread evenly across a slice.
    spots = _polar(distances, images.classes + 0.05 + 0.9 * (numbers * GOLDEN_RATIO % 1))
    same, near = images.classes == images.classes[example], images.neighbors(example, NEIGHBORS)
    slices, origin, size = np.arange(DIGITS), (0, 0), 0.3 * RIM
    marks: list[Mark] = [
        Line([_polar(ring, np.linspace(0, DIGITS, 97)) for ring in RINGS], MUTED, 0.6),
        Line(np.stack([_polar(RINGS[0], slices), _polar(RIM, slices)], axis=1), MUTED, 0.6),
    ]
    for chosen, color in ((~same, SAMPLE), (same & (numbers != example), FOCUS)):
        picks = [{"example": other} for other in numbers[chosen].tolist()]
        marks.append(Dots(spots[chosen], color, size=4.5, opacity=0.75, picks=picks))
    marks.append(Line(_polar(typical, np.linspace(0, DIGITS, 97)), INK, 1.5, "dash"))
    column = [(1.37 * RIM, (0.78 - 0.425 * i) * RIM) for i in range(NEIGHBORS)]
    marks += image_marks(
        images.pixels[[example, *near]], [origin, *column], [0.2 * RIM] + [size] * NEIGHBORS
    )
    marks += [
        _click_target(center, size, other) for center, other in zip(column, near, strict=True)
    ]
    marks += [_highlight(origin, 0.2 * RIM), Dots(spots[near], size=10, hollow=True)]
    for c, (x, y) in enumerate(_polar(1.08 * RIM, slices + 0.5)):
        color = FOCUS if c == images.classes[example] else INK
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


def rebuilt_panel(sets: Mapping[str, ImageSet], components: int) -> Panel:
    """For each named set, a row of images over the same images rebuilt."""
    pixels, centers, labels = [], [], []
    for place, (name, images) in enumerate(sets.items()):
        rows = {name: images.pixels[REBUILT], "rebuilt": images.rebuilt(REBUILT, components)}
        for row, (text, shown) in enumerate(rows.items()):
            y = -0.5 - row - 2.3 * place
            pixels.append(shown)
            centers += [(column + 0.5, y) for column in range(len(shown))]
            labels.append(Label(-0.08, y, text, FOCUS if row else INK, 18, "end", bold=True))
    marks = [*image_marks(np.vstack(pixels), centers, 0.92), *labels]
    title = f"Rebuilt from {counted(components, 'number')} each"
    return Panel("rebuilt", title, Box(-0.95, 0.3 - 2.3 * len(sets), len(REBUILT), 0), marks)


def variance_panel(sets: Mapping[str, ImageSet], components: int, enough: float) -> Panel:
    """The share of each set's variance that its first components hold. A click picks a count."""
    counts = range(PIXELS + 1)
    picks = [{"components": count} for count in counts[1:]]
    across = Scale("Principal components kept", 0, PIXELS, margins=(0, 0.03))
    plot = Plot(across, percent_scale("Share of the variation held").with_margins(0, 0.05))
    plot.level(enough, percent(enough))
    plot.upright(components)
    for name, images in sets.items():
        color, held, needed = SET_COLORS[name], images.variance_held, images.components_for(enough)
        plot.curve(counts, held, color, width=3.5)
        plot.dots(counts[1:], held[1:], color, size=3, picks=picks)
        plot.dots(needed, held[needed], color, size=12)
        plot.dots(components, held[components], FOCUS, size=11)
        plot.label(needed, enough, str(needed), color, -17, size=20, anchor="start")
    return plot.panel("variance", f"Components needed to hold {percent(enough)}")


def image_marks(pixels: Any, centers: Any, sizes: Any) -> list[Mark]:
    """Framed images, one for each row of `pixels`. Shades past either end are drawn as that end.

    All the pixels of one shade make one mark.
    """
    shades, centers = np.rint(pixels).clip(0, DARKEST).astype(int), np.asarray(centers)
    sizes = np.broadcast_to(sizes, len(shades))
    image, pixel = shades.nonzero()
    spots = centers[image] + _PIXEL_CENTERS[pixel] * sizes[image, None]
    boxes, inked = squares(spots, sizes[image] / SIDE), shades[image, pixel]
    return [
        *(Area(boxes[inked == shade], INK, shade / DARKEST) for shade in np.unique(inked)),
        Line(shapely.multipolygons(squares(centers, sizes)), MUTED, 1, opacity=0.6),
    ]


def _highlight(center: Any, size: float) -> Line:
    return Line(squares(center, size), FOCUS, 3.5)


def _click_target(center: Any, size: float, example: int) -> Area:
    """Lets a click on an image pick it."""
    pick = {"example": int(example)}
    return Area(squares(center, size), FOCUS, 0, pick=pick, name=f"Image {example}")
