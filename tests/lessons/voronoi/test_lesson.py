import numpy as np
import pandas as pd
import pytest
import shapely
from sklearn.neighbors import KNeighborsClassifier

import mlviz


@pytest.mark.parametrize("metric", ["euclidean", "manhattan", "chebyshev"])
@pytest.mark.parametrize("scale", [False, True])
def test_the_cells_and_the_learner_share_one_space(metric, scale):
    result = mlviz.lesson("voronoi", stretch=5, scale=scale, metric=metric).result
    space, stretch = result.space, 1 if scale else 5
    np.testing.assert_allclose(
        space.points, mlviz.lesson("voronoi").result.space.points * [1, stretch]
    )
    spots = space.test_points[:300]
    cells = shapely.STRtree(result.cells.tiling.tiles)
    spot, cell = cells.query(shapely.points(spots), "within")
    stock = KNeighborsClassifier(1, metric=metric).fit(space.points, space.classes)
    assert len(spot) == 300
    assert (result.cells.labels[cell] == stock.predict(spots[spot])).all()
    assert result.numbers["test_accuracy"] == stock.score(space.test_points, space.test_classes)


def test_a_shared_cell_has_the_color_that_the_learner_predicts(case):
    X, y = case("voronoi_duplicates")
    data = mlviz.Dataset(pd.DataFrame(X, columns=["x", "y"]), pd.Series(y))
    results = (mlviz.lesson("voronoi", data, seed=seed).result for seed in range(20))
    result = next(r for r in results if r.numbers["cells"] < r.numbers["examples"])
    points = result.space.points
    for point, answer in zip(points, result.fit.model.predict(points), strict=True):
        assert shapely.contains_xy(result.nearest[answer], *point)
