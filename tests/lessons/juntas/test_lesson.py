import pytest
import shapely

import mlviz
from mlviz.figures.scene import Area
from mlviz.figures.theme import FOCUS, SAMPLE

EXPECTED = {100: (1.0, 0.90, 0.78, 0.71), 1000: (1.0, 1.0, 0.82, 0.73)}


@pytest.mark.parametrize("n", EXPECTED)
def test_1nn_sinks_as_expected_while_the_tree_holds(n):
    for irrelevant, expected in zip((0, 8, 28, 98), EXPECTED[n], strict=True):
        numbers = mlviz.lesson("juntas", n=n, irrelevant=irrelevant).numbers
        assert numbers["knn_accuracy"] == pytest.approx(expected, abs=0.03)
        assert numbers["tree_accuracy"] > 0.97
        assert numbers["default_accuracy"] == 0.75


def test_a_count_between_the_stops_is_measured_too():
    between, usual = mlviz.lesson("juntas", irrelevant=6).numbers, mlviz.lesson("juntas").numbers
    curve = dict(zip(between["counts"], between["knn_curve"], strict=True))
    assert curve[4] > curve.pop(6) == between["knn_accuracy"] > curve[8]
    assert list(curve.values()) == usual["knn_curve"]


@pytest.mark.parametrize("irrelevant", [28, 98])
def test_the_filled_cells_add_up_to_the_distances(irrelevant):
    outcome = mlviz.lesson("juntas", irrelevant=irrelevant)
    panel, query = outcome.view.picture.panels[0], outcome.numbers["queries"][0]
    filled = [m.shape for m in panel.marks if isinstance(m, Area) and m.color in (FOCUS, SAMPLE)]
    assert len(shapely.get_parts(filled)) == sum(query["distances"]) + query["alike_distance"]
    assert "outvoted" in panel.title
    assert query["answer"] != query["class"]


def test_the_finding_says_worse_only_below_the_default():
    assert "worse than always saying no" in mlviz.lesson("juntas", irrelevant=98).view.finding
    assert "worse" not in mlviz.lesson("juntas", irrelevant=8).view.finding


def test_one_training_example_outvotes_nothing():
    for query in range(1, 6):
        assert (
            "outvoted" not in mlviz.lesson("juntas", n=1, query=query).view.picture.panels[0].title
        )
