import pandas as pd
import pytest

import mlviz
from mlviz.data.bundled import SOURCES
from mlviz.experiments.pool import listening
from tests.paths import SAMPLES

# scikit-learn's own pipelines on its own 5 x 10 folds.
REFERENCE = pd.read_csv(SAMPLES / "testbeds-reference.csv")
IDS = {"knn_1": "1-nn", "knn_5": "5-nn", "naive_bayes": "naive-bayes", "mlp": "neural-net"}


def test_every_accuracy_is_within_four_points_of_the_reference():
    accuracy = mlviz.lesson("testbeds", "voting").numbers["accuracy"]
    gaps = {
        (row.dataset, row.model): 100 * accuracy[row.dataset][IDS.get(row.model, row.model)]
        - row.accuracy_percent
        for row in REFERENCE.query("dataset != 'appendicitis'").itertuples()
    }
    assert gaps == pytest.approx(dict.fromkeys(gaps, 0), abs=4)
    assert len(gaps) == 24


def test_the_page_sets_the_lecture_beside_ours_and_says_where_each_is_from():
    shown = mlviz.lesson("testbeds")
    assert [list(figure.data[1].x) for figure in shown.figures] == [
        [0.98, 0.95, 0.96, 0.78, 0.76],
        [0.37, 0.38, 0.83, 0.85, 0.86],
    ]
    assert "5 stored repeats" in shown.view.setup
    assert any("98% for 1-NN on Wisconsin does not reproduce" in n for n in shown.view.notes)
    *credits, appendicitis = shown.view.details[1].rows["Notes and credit"]
    for id, credit in zip(["wisconsin", "heart", "tumor"], credits, strict=True):
        assert SOURCES[id].credit in credit
    assert "license" in appendicitis


def test_a_visitors_table_is_a_further_row_that_fills_in_live():
    X = pd.DataFrame({"x": [0, 1, 2, 3, 4, 5, 6, 7, 8, 50, 51, 52, 53, 54]})
    table = mlviz.Dataset(X, pd.Series(["a"] * 9 + ["b"] * 5), name="<b>x</b>")
    partials = []
    with listening(lambda done, so_far: so_far and partials.append(so_far())):
        shown = mlviz.lesson("testbeds", table, learners="tree")
    assert shown.numbers["accuracy"]["own"] == {"majority": 9 / 14, "1-nn": 1, "tree": 1}
    assert shown.numbers["stored"] == ["wisconsin", "heart", "tumor"]
    assert "2 live repeats on your table" in shown.view.setup
    assert shown.view.notes[0].startswith('Beware: "x"')
    assert shown.figures[0].layout.annotations[0].text == "&lt;b&gt;x&lt;/b&gt;"
    waiting = [p for p in partials if len(p.scores["own"]) < 3]
    assert {shown.lesson.show(shown.settings, p).finding for p in waiting} == {
        "1-NN and its rivals are being tested."
    }


def test_a_default_that_sinks_on_tied_classes_is_explained():
    table = mlviz.Dataset(pd.DataFrame({"x": [0] * 6}), pd.Series(list("aaabbb")))
    shown = mlviz.lesson("testbeds", table, learners="tree")
    assert shown.numbers["accuracy"]["own"]["majority"] == 0
    assert shown.view.notes[0].startswith("Always guessing one class can get 50%")
