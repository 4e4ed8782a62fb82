from itertools import product

import numpy as np
import pandas as pd
import pytest
from sklearn.metrics import log_loss
from sklearn.naive_bayes import CategoricalNB

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Label
from mlviz.lessons.bayes_nets.compute.networks import TWO_CAUSES


def bayes(data=None, **settings):
    return mlviz.lesson("bayes-nets", data, **settings)


@pytest.mark.parametrize("data", ["_clinic", "heart", "penguins"])
def test_the_product_the_copies_and_the_surprise_are_scikit_learns(data):
    outcome = bayes(data, case=7)
    cases = outcome.settings.cases

    def stock(columns):
        model = CategoricalNB(min_categories=np.take(cases.sizes, columns))
        return model.fit(cases.codes[:, columns], cases.classes).predict_proba(
            cases.test_codes[:, columns]
        )

    running = [stock(list(range(count)))[6, 1] for count in range(1, 6)]
    assert outcome.numbers["probabilities"][1:] == pytest.approx(running)
    copied = bayes(data, part="copies", copied="2", copies=2).numbers["confidence"]
    assert copied == pytest.approx(stock([0, 1, 2, 3, 4, 1, 1]).max(axis=1).mean())
    surprise = bayes(data, part="arrows").numbers["surprise"]["naive"]
    assert surprise == pytest.approx(
        log_loss(cases.test_classes, stock([0, 1, 2, 3, 4])) / np.log(2)
    )


def test_explaining_away_is_named_only_when_the_other_cause_has_become_likelier():
    said = 0
    for values in product(("unknown", "yes", "no"), repeat=5):
        outcome = bayes(part="beliefs", **dict(zip(TWO_CAUSES.nodes, values, strict=True)))
        finding, numbers = outcome.view.finding, outcome.numbers
        id, other = (
            ("flu", "allergy") if finding.startswith("The chance of flu") else ("allergy", "flu")
        )
        if "explains the sneezing away" in finding:
            said += 1
            assert outcome.settings.sneezing == "yes"
            assert numbers["beliefs"][other] > numbers["usual"][other]
        if "has no effect" in finding:
            assert numbers["beliefs"][id] == pytest.approx(numbers["without_rival"][id])
    assert said > 10


def test_a_link_with_a_loop_is_refused():
    with pytest.raises(InputError, match="loop"):
        bayes(part="arrows", arrows="1-2,2-3,3-1")


@pytest.mark.parametrize("part", ["product", "copies", "arrows"])
def test_a_small_table_with_gaps_and_one_useful_feature_is_shown(part):
    X = pd.DataFrame({"kg": [1, 2, np.nan, 4, 5, 6, 7, 8], "same": "x"})
    outcome = bayes(
        mlviz.Dataset(X, pd.Series(list("aaaabbbc"))), part=part, arrows="1-2", copied="4"
    )
    assert outcome.settings.cases.features == ("kg",)
    assert "A missing value counts as a typical one." in outcome.view.notes


def test_the_ranges_of_large_numbers_keep_the_digits_that_tell_them_apart():
    days = pd.DataFrame({"day": 20240101 + np.arange(30.0).repeat(4)})
    (values,) = bayes(mlviz.Dataset(days, days["day"] > 20240110)).settings.cases.values
    assert len({words.split()[-1] for words in values}) == 2
    assert values[0].startswith("≤ 20,240,1")


def test_a_long_name_and_its_range_are_drawn_whole():
    marks = bayes("penguins", case=2000).view.picture.panels[0].marks
    texts = {mark.text for mark in marks if isinstance(mark, Label)}
    assert {"flipper_length_mm:", "191.5 to 209.5", "body_mass_g:", "3,690 to 4,520"} <= texts
