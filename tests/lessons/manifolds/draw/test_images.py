import numpy as np
import shapely

from mlviz.figures.scene import Area
from mlviz.lessons.manifolds.draw.images import image_marks


def test_the_images_can_be_read_back_from_one_mark_for_each_shade():
    pixels = np.random.default_rng(0).integers(17, size=(2, 64))
    areas = [m for m in image_marks(pixels, [(4, 4), (28, 8)], [8, 16]) if isinstance(m, Area)]
    assert len(areas) == 16
    row, column = np.indices((8, 8)).reshape(2, -1) + 0.5
    x, y = np.array([column, 20 + 2 * column]), np.array([8 - row, 16 - 2 * row])
    ink = sum(
        16 * area.opacity * shapely.contains_xy(square, x, y)
        for area in areas
        for square in area.shape.geoms
    )
    assert np.array_equal(ink, pixels)
