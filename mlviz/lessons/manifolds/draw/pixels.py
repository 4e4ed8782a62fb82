"""Small square images as marks. All the pixels of one shade in a panel make one mark."""

from typing import Any

import numpy as np
import shapely

from mlviz.figures.scene import Area, Line, Mark, Pick
from mlviz.figures.theme import FOCUS, INK, MUTED
from mlviz.lessons.manifolds.compute.images import DARKEST, SIDE

_ROWS, _COLUMNS = np.divmod(np.arange(SIDE * SIDE), SIDE)
# Each pixel's lower left corner, in an image one unit across and centered on the origin.
_CORNERS = np.column_stack([_COLUMNS, SIDE - 1 - _ROWS]) / SIDE - 0.5


def image_marks(pixels: Any, centers: Any, sizes: Any) -> list[Mark]:
    """Framed images, one for each row of `pixels`. Shades past either end are drawn as that end."""
    shades, centers = np.rint(pixels).clip(0, DARKEST).astype(int), np.asarray(centers)
    sizes = np.broadcast_to(sizes, len(shades))
    image, pixel = shades.nonzero()
    low = centers[image] + _CORNERS[pixel] * sizes[image, None]
    squares, inked = shapely.box(*low.T, *(low.T + sizes[image] / SIDE)), shades[image, pixel]
    return [
        *(
            Area(shapely.multipolygons(squares[inked == shade]), INK, shade / DARKEST)
            for shade in np.unique(inked)
        ),
        Line(shapely.multipolygons(square(centers.T, sizes)), MUTED, 1, opacity=0.6),
    ]


def square(center: Any, size: Any) -> Any:
    x, y = center
    return shapely.box(x - size / 2, y - size / 2, x + size / 2, y + size / 2)


def highlight(center: Any, size: float) -> Line:
    return Line(square(center, size), FOCUS, 3.5)


def target(center: Any, size: float, example: int) -> Area:
    """Lets a click on an image pick it."""
    pick: Pick = {"example": int(example)}
    return Area(square(center, size), FOCUS, 0, pick=pick, name=f"Image {example}")
