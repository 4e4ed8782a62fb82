"""`mlviz.lesson`'s result. tests/browser/test_notebook.py has it live."""

import nbclient
import nbformat
import numpy as np
import pandas as pd
import pytest

import mlviz
from mlviz.data.drawing import encode_points


def test_examples_are_in_their_own_units_and_say_which_were_drawn():
    X = pd.DataFrame({"drawn": np.arange(12.0) * 100, "class": np.arange(12.0) % 5})
    table, middle = mlviz.Dataset(X, pd.Series(list("uv") * 6)), encode_points([[0.5, 0.5]], 1)
    plain = mlviz.lesson("frontiers", table, x="drawn").examples
    assert set(plain.iloc[:, 0].round(6)) <= set(X["drawn"]) and not plain.iloc[:, 3].any()
    edited = mlviz.lesson("frontiers", table, x="drawn", points=middle).examples
    assert edited.iloc[:, 3].tolist() == [False] * len(plain) + [True]
    assert edited.iloc[-1, 2] == "v"
    assert edited.iloc[-1, 0] == pytest.approx(plain.iloc[:, 0].agg(["min", "max"]).mean(), abs=1)
    assert not mlviz.lesson("neighbors", part="classes", points=middle).examples["drawn"].any()
    with pytest.raises(ValueError, match="no plane"):
        _ = mlviz.lesson("frontiers", part="dimensions", panels=2).examples


@pytest.mark.slow
def test_without_the_extra_a_cells_class_reaches_the_workers_and_shows_as_stills():
    cells = [
        "import sys; sys.modules['anywidget'] = None; import mlviz, os",
        "KERNEL = os.getpid()\n"
        "class Mine:\n"
        "    def fit(self, X, y): assert os.getpid() != KERNEL\n"
        "    def predict(self, X): return [0] * len(X)\n"
        "mlviz.register_learner('mine', Mine)\n"
        "pooled = mlviz.lesson('your-data', data='iris', learners='mine')\n"
        "print(pooled.numbers['accuracy']['mine'])",
        "mlviz.lesson('frontiers', panel1='mine')",
    ]
    notebook = nbformat.v4.new_notebook(cells=list(map(nbformat.v4.new_code_cell, cells)))
    _, pooled, shown = nbclient.execute(notebook).cells
    assert float(pooled.outputs[0].text) == pytest.approx(1 / 3)
    kinds = [kind for output in shown.outputs for kind in output.data]
    assert kinds.count("application/vnd.plotly.v1+json") == 4
    assert not any("widget" in kind for kind in kinds)
