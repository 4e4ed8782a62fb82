import pandas as pd
import pytest

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Label
from mlviz.lessons.learning_curves import bayes_vs_rules
from mlviz.lessons.learning_curves.compute import figure2


def lesson(data=None, **settings):
    return mlviz.lesson("learning-curves", data, **settings)


def test_the_default_is_the_stored_mean_and_names_no_winner_at_1000():
    shown = lesson()
    means = pd.read_csv(figure2.STORED_PATH).groupby("size").mean()
    for name in ("naive_bayes", "c45_rules"):
        assert shown.numbers[name] == pytest.approx(means[name].tolist())
        assert 1000 not in shown.numbers[f"{name}_leads_at"]
    assert "100 stored runs" in shown.view.setup
    assert "pass it near 1,000" in shown.view.finding


def test_resampled_runs_vary_by_seed_and_are_not_called_live():
    first, second = (lesson(resample=True, seed=seed) for seed in (0, 1))
    assert first.numbers["naive_bayes"] != second.numbers["naive_bayes"]
    assert "picks from the stored runs" in second.view.setup


@pytest.mark.parametrize(
    "change",
    [
        {"seed": 1},
        {"rule_count": 64},
        {"rule_length": 9},
        {"noise": 0.1},
        {"runs": 10},
        {"noise": 0.1, "resample": True},
    ],
)
def test_any_change_runs_the_experiment_that_was_asked_for(change, monkeypatch):
    asked, one = [], figure2.Run((10, 100), (0.6, 0.7), (0.5, 0.8))
    monkeypatch.setattr(
        bayes_vs_rules, "gather", lambda _, jobs, partial: asked.extend(jobs) or [one] * 10
    )
    shown = lesson(**change)
    s = shown.settings
    assert asked == [(s.seed, i, s.rule_count, s.rule_length, s.noise) for i in range(10)]
    assert "Mean of 10 live runs." in shown.view.setup


@pytest.mark.parametrize("part", ["curves", "rules"])
def test_a_concept_that_cannot_be_drawn_is_a_sentence(part):
    with pytest.raises(InputError, match="Lower the rule count or raise the rule length"):
        lesson(part=part, rule_length=2)


def test_the_pages_spell_out_every_true_rule_once():
    shown = lesson(part="rules", rule_count=32, rule_length=10)
    words = []
    for page in range(1, len(shown.result.pages) + 1):
        view = shown.lesson.show(shown.settings.having({"page": page}), shown.result)
        labels = [mark.text for mark in view.picture.panels[0].marks if isinstance(mark, Label)]
        words += [text for text in labels if "=" in text]
    concept = shown.result.fits[0].concept
    assert sorted(words) == sorted(f"x{j + 1}={v}" for r in concept.rules for j, v in r.items())


def test_a_table_lands_on_its_curves_even_with_a_class_of_one_row():
    X = pd.DataFrame({"x": [*range(10), *range(100, 110), 500]})
    shown = lesson(mlviz.Dataset(X, pd.Series(["a"] * 10 + ["b"] * 10 + ["c"])), runs=3)
    assert shown.settings.part == "data"
    assert shown.numbers["sizes"] == [2, 5, 10, 15]
    assert shown.numbers["accuracy"]["tree"][-1] == 1


def test_a_bundled_set_is_credited():
    shown = lesson("iris", part="data", learners="1-nn", runs=3)
    assert any("Fisher" in note for note in shown.view.notes)
