import json

import numpy as np
import pandas as pd
import pytest
from scipy.stats import linregress

import mlviz
from mlviz.cli import main
from mlviz.data.bundled import bundled
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from tests.lessons.steps import drawing


def regression(data=None, **settings):
    return mlviz.lesson("regression", data, **settings)


@pytest.fixture
def houses(tmp_path):
    rng = np.random.default_rng(0)
    table = pd.DataFrame({"built": rng.integers(1950, 2020, 80), "area": rng.uniform(40, 200, 80)})
    table["price"] = (3000 * table["area"] + rng.normal(0, 2e4, 80)).round()
    table.loc[3, "price"] = np.nan
    table.to_csv(tmp_path / "houses.csv", index=False)
    return tmp_path / "houses.csv", table.dropna()


def test_the_squares_drawn_have_the_mean_area_that_is_stated():
    outcome = regression(left=0.2, right=0.1)
    squares = [m.shape for m in outcome.view.picture.panels[0].marks if isinstance(m, Area)]
    assert len(squares) == 12
    assert np.mean([square.area for square in squares]) == pytest.approx(outcome.numbers["error"])


def test_the_penguins_line_is_in_their_own_units():
    both = bundled("penguins").X[["flipper_length_mm", "body_mass_g"]].dropna().to_numpy()
    fit, outcome = linregress(*both.T), regression("penguins", best=True)
    assert outcome.numbers["best_line"] == pytest.approx(
        {"slope": fit.slope, "intercept": fit.intercept}
    )
    assert outcome.numbers["best_error"] == pytest.approx(both[:, 1].var() * (1 - fit.rvalue**2))
    assert "body_mass_g = 49.69 × flipper_length_mm − 5,781" in outcome.view.finding


@pytest.mark.parametrize("target", [[], ["--target", "PRICE"]])
def test_a_numeric_target_is_predicted_from_its_closest_feature(houses, target, capsys):
    path, table = houses
    assert main(["run", "regression", "--data", str(path), *target]) == 0
    slope = json.loads(capsys.readouterr().out)["numbers"]["best_line"]["slope"]
    assert slope == pytest.approx(linregress(table["area"], table["price"]).slope)


def test_your_data_leads_here_when_the_classes_were_cut_from_a_number(houses):
    report = mlviz.lesson(
        "your-data", mlviz.read_table(houses[0], "price", numeric=True), learners="tree"
    )
    assert [link.address for link in report.view.onward] == ["regression?data=own"]


def test_a_table_with_one_number_is_refused():
    table = mlviz.Dataset(pd.DataFrame({"kg": [1.0, 2, 3]}), pd.Series(list("aab")))
    with pytest.raises(InputError, match="needs two numeric columns"):
        regression(table)


def test_an_exported_script_reads_the_numeric_target(houses, tmp_path):
    script = tmp_path / "view.py"
    assert (
        main(
            [
                "export",
                "regression",
                "--data",
                str(houses[0]),
                "--target",
                "price",
                "-o",
                str(script),
            ]
        )
        == 0
    )
    exec(script.read_text(), scope := {})
    assert scope["result"].settings.plane.features[1].name == "price"


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({"noise": 0, "left": -0.6, "right": 0.8}, "To three digits, no line does better."),
        ({"part": "descent", "step": 0}, "The first line has"),
        ({"part": "descent", "rate": 0.2, "step": 50}, "that is the bottom."),
        ({"part": "descent", "rate": 1}, "so it cannot settle."),
        ({"part": "outlier", "noise": 0, "outlier_x": 2, "outlier_y": 0.8}, "All lie on the line."),
        ({"part": "degree", "degree": 1}, "underfits."),
        ({"part": "degree", "degree": 9}, "overfits."),
        ({"part": "degree", "degree": 7}, "No degree tests better."),
        (
            {"part": "penalty", "penalty": "lasso", "strength": 3},
            "It zeroes 10 weights.",
        ),
        ({"points": drawing((0.5, 0.2, 0), (0.5, 0.8, 0), erased=".~")}, "one further right"),
    ],
)
def test_each_branch_of_the_words(settings, words):
    assert words in regression(**settings).view.finding


def test_few_examples_limit_the_degree():
    outcome = regression(part="degree", degree=10, n=5)
    assert (outcome.numbers["fitted_degree"], outcome.numbers["train_error"]) == (4, 0)
    assert "These examples can settle no degree above 4." in outcome.view.notes
