import json

import numpy as np
import pytest
from scipy.stats import false_discovery_control

import mlviz
from mlviz.figures.scene import Dots, Label
from mlviz.figures.scene_json import scene_json
from mlviz.figures.theme import FOCUS


def lesson(**values):
    return mlviz.lesson("multiple-testing", **values)


def words(panel):
    return [mark.text for mark in panel.marks if isinstance(mark, Label)]


def test_a_thousand_funds_and_ten_years_give_the_papers_likely_winner():
    outcome = lesson()
    assert outcome.numbers["p_any_perfect"] == pytest.approx(0.6236, abs=5e-5)
    assert "62%" in words(outcome.view.picture.panels[0])
    assert "1 in 1,024" in outcome.view.notes[0]


def test_a_tiny_chance_is_not_rounded_to_nothing():
    outcome = lesson(years=60)
    assert outcome.numbers["p_any_perfect"] == pytest.approx(1000 / 2**60, rel=1e-9, abs=0)
    assert "1 in 1.2 quadrillion" in words(outcome.view.picture.panels[0])
    assert outcome.view.finding.startswith("None is perfect")


def test_each_year_lights_the_unbeaten_funds_and_later_years_keep_the_winners():
    unbeaten = lesson(funds=200, years=3).numbers["unbeaten"]
    for step, expected in enumerate([*unbeaten, unbeaten[-1]]):
        crowd = lesson(funds=200, years=3, step=step).view.picture.panels[0]
        assert [len(mark.points) for mark in crowd.marks if mark.color == FOCUS] == [expected]


def test_the_counts_and_the_marks_equal_scipys_verdicts():
    outcome = lesson(part="corrections", alpha=0.2)
    passed = false_discovery_control(outcome.result.p_values) <= 0.2
    false, missed = passed[50:].sum(), (~passed[:50]).sum()
    assert outcome.numbers["false_discoveries"]["benjamini-hochberg"] == false > 0
    assert outcome.numbers["misses"]["benjamini-hochberg"] == missed > 0
    dots = [mark for mark in outcome.view.picture.panels[2].marks if isinstance(mark, Dots)]
    assert [len(mark.points) for mark in dots] == [950 - false, false, missed, 50 - missed]
    assert len(np.unique(np.vstack([mark.points for mark in dots]), axis=0)) == 1000


@pytest.mark.parametrize(
    "values",
    [
        {"funds": 1, "years": 1, "fund": 1, "step": 0},
        {"funds": 1, "years": 60, "fund": 2},
        {"funds": 10_000, "years": 60, "fund": 10_000},
        {"part": "corrections", "hypotheses": 10, "real": 200},
        {"part": "cutoffs", "hypotheses": 10, "real": 0, "alpha": 0.001},
        {"part": "cutoffs", "hypotheses": 10_000, "effect": 3, "correction": "none"},
    ],
)
def test_extreme_settings_draw_every_dot_inside_its_panel(values):
    outcome = lesson(**values)
    json.dumps(scene_json(outcome.view.picture, outcome.settings), allow_nan=False)
    for panel in outcome.view.picture.panels:
        dots = [np.reshape(mark.points, (-1, 2)) for mark in panel.marks if isinstance(mark, Dots)]
        assert (abs(panel.box.to_unit(np.vstack(dots)) - 0.5) < 0.5).all()


def test_the_ranking_puts_each_p_value_over_its_rank():
    outcome = lesson(part="cutoffs", hypotheses=200, effect=0.5)
    dots = [mark.points for mark in outcome.view.picture.panels[0].marks if isinstance(mark, Dots)]
    drawn = sorted((10 ** np.vstack(dots)).tolist())
    assert np.allclose(drawn, list(enumerate(sorted(outcome.result.p_values), 1)), atol=0)


@pytest.mark.parametrize("part", ["funds", "corrections", "cutoffs"])
def test_another_sample_after_the_last_seed_is_the_first(part):
    assert [button.pick for button in lesson(part=part, seed=9999).view.picture.buttons] == [
        {"seed": 0}
    ]
