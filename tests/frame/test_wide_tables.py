from concurrent.futures import ThreadPoolExecutor
from threading import Event

import numpy as np
import pandas as pd
import pytest

from mlviz import Dataset
from mlviz.data.plane import by_information, real_plane
from mlviz.frame import plane_settings
from mlviz.frame.plane_settings import PlaneSettings

pytestmark = pytest.mark.slow


def wide():
    X = pd.DataFrame(np.random.default_rng(0).normal(size=(80, 250))).add_prefix("x")
    return Dataset(X, X["x240"] > 0)


def test_columns_are_ranked_once_whatever_the_axis_or_seed(monkeypatch):
    calls, table = [], wide()
    counted = lambda *arguments: calls.append(1) or by_information(*arguments)  # noqa: E731
    monkeypatch.setattr(plane_settings, "by_information", counted)
    for seed in range(10):
        plane = PlaneSettings(data="own", table=table, y=str(seed + 1), seed=seed).plane
        assert [feature.name for feature in plane.features] == ["x240", f"x{seed}"]
    assert len(calls) == 1


def test_a_wide_table_of_truth_values_gets_the_same_components_from_the_pool():
    table = Dataset(wide().X > 0, wide().y)
    plane = PlaneSettings(data="own", table=table).plane
    np.testing.assert_allclose(plane.points, real_plane(table, None, 0).points, atol=1e-6)


def test_nobody_waits_while_another_visitors_columns_are_ranked(monkeypatch):
    ranking, answered = Event(), Event()

    def slow(*arguments):
        ranking.set()
        assert answered.wait(60)
        return by_information(*arguments)

    monkeypatch.setattr(plane_settings, "by_information", slow)
    with ThreadPoolExecutor(1) as other:
        theirs = other.submit(PlaneSettings, data="own", table=wide())
        assert ranking.wait(60)
        assert len(PlaneSettings(n=20).plane.points) == 20
        answered.set()
        assert theirs.result().plane.features[0].name == "x240"
