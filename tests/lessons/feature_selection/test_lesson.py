import numpy as np
import pandas as pd
import pytest

from mlviz.data.dataset import Dataset
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Label
from mlviz.lessons.feature_selection import LESSON, Settings
from mlviz.outcome import run_lesson


def view_at(outcome, **values):
    return LESSON.show(outcome.settings.having(values), outcome.result)


def nodes(view):
    return [mark for mark in view.picture.panels[0].marks if isinstance(mark, Area)]


def table(columns, classes, **more):
    return Dataset(pd.DataFrame(columns), pd.Series(list(classes)), **more)


@pytest.mark.parametrize("search", ["forward", "backward"])
def test_each_node_shows_its_fits_score_and_a_click_goes_to_that_fit(search):
    outcome = run_lesson(LESSON, {"search": search})
    drawn = nodes(outcome.view)
    shown = [float(node.name.split()[-1].rstrip("%")) / 100 for node in drawn]
    assert shown == pytest.approx(outcome.numbers["nodes"][search])
    for fit, node in enumerate(drawn, 1):
        view = view_at(outcome, **node.pick)
        assert view.picture.stepper.caption.startswith(f"Fit {fit},")
        assert len(nodes(view)) == fit
        assert not any(isinstance(mark, Area) for mark in view.picture.panels[2].marks)


def test_a_wide_table_stops_at_the_budget_and_says_so():
    X = np.random.default_rng(0).random((40, 300))
    outcome = run_lesson(LESSON, {"budget": 10}, table(X, X[:, 0] > 0.5))
    assert outcome.numbers["fits"] == {"filter": 0, "forward": 10, "backward": 10}
    assert "stops at its budget of 10 fits" in outcome.view.finding
    assert "Only the first 9 of the 300 features were tried." in outcome.view.notes


def test_a_long_search_stays_readable_at_every_step():
    y = np.arange(40) % 2
    X = np.column_stack([np.zeros((40, 15)), y])
    outcome = run_lesson(LESSON, {"search": "backward"}, table(X, y))
    assert outcome.numbers["kept"]["backward"] == ["15"]
    for step in outcome.view.picture.stepper.values:
        view = view_at(outcome, step=step)
        panel = view.picture.panels[0]
        spots = [(m.x, m.y) for m in panel.marks if isinstance(m, Label)]
        assert len(spots) == len(set(spots))
        assert len(panel.axes[1].ticks) <= 13
        assert len(panel.axes[0].ticks) <= 6
        first = nodes(view)[0]
        again = view_at(outcome, **first.pick).picture.stepper.caption
        assert again.startswith(first.name.split(",")[0] + ",")


def test_a_slow_learner_gets_fewer_fits():
    assert Settings(learner="neural-net", budget=400).allowed_fits == 50


def test_mixed_types_gaps_and_hierarchies_are_searched():
    columns = {
        "shape": ["square", "circle", "triangle", "oval"] * 10,
        "size": [1e9, np.nan, 1e-6, 3, 4] * 8,
        "same": True,
    }
    tree = {"square": "polygon", "triangle": "polygon", "circle": "round", "oval": "round"}
    tree |= {"polygon": "shape", "round": "shape"}
    outcome = run_lesson(LESSON, {}, table(columns, "ab" * 20, hierarchies={"shape": tree}))
    assert outcome.numbers["kept"]["forward"] == ["shape"]


def test_one_class_and_too_few_rows_each_get_a_sentence():
    assert "same class" in run_lesson(LESSON, {}, table({"x": range(12)}, "a" * 12)).view.finding
    with pytest.raises(InputError, match="too few rows"):
        run_lesson(LESSON, {}, table({"x": range(3)}, "aba"))
