import numpy as np
import shapely

from mlviz.data.box import Box
from mlviz.data.drawing import STEPS
from mlviz.figures.scene_json import svg_paths

BOX = Box(0, 0, STEPS, STEPS)
HOLED = shapely.Polygon([(0, 0), (90, 0), (0, 90)], [[(10, 10), (10, 40), (40, 10)]])
LINE = shapely.LineString([(5, 5), (25, 5), (45, 5), (45, 65)])


def test_a_path_is_relative_steps_from_the_origin_without_needless_corners():
    assert svg_paths([LINE], [BOX]) == ["m5 5 40 0 0 60"]
    assert svg_paths([LINE], [Box(5, 0, 5 + STEPS / 2, STEPS)]) == ["m0 5 80 0 0 60"]
    assert svg_paths([HOLED], [BOX]) == ["m0 0 90 0 -90 90 0 -90 m10 10 0 30 30 -30 -30 0"]
    assert svg_paths([], []) == []


def test_paths_made_together_are_those_made_alone():
    shapes = [
        HOLED,
        LINE,
        HOLED.exterior,
        HOLED.boundary,
        shapely.Polygon(),
        shapely.LineString(),
        shapely.Point(1, 1),
        shapely.GeometryCollection([shapely.MultiPolygon([HOLED]), LINE, shapely.Point(2, 2)]),
    ]
    rng = np.random.default_rng(0)
    for _ in range(50):
        some = [shapes[i] for i in rng.integers(len(shapes), size=5)]
        boxes = [Box(*rng.uniform(-50, 0, 2), *rng.uniform(100, 200, 2)) for _ in some]
        alone = [svg_paths([shape], [box])[0] for shape, box in zip(some, boxes, strict=True)]
        assert svg_paths(some, boxes) == alone
