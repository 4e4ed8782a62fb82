import numpy as np
import pytest

from mlviz.errors import InputError
from mlviz.lessons.learning_curves.compute.rule_concepts import (
    RuleConcept,
    draw_concept,
    draw_sample,
)


def meets(X, rule):
    return (X[:, list(rule)] == list(rule.values())).all(axis=1)


@pytest.mark.parametrize("size", [1, 11, 1000])
def test_half_the_rows_are_positive_and_exactly_those_meet_a_rule(size):
    concept = draw_concept(0)
    X, y = draw_sample(concept, size, 1)
    assert (X.shape, X.dtype, y.sum()) == ((size, 64), bool, size // 2)
    assert (np.any([meets(X, rule) for rule in concept.rules], axis=0) == y).all()


def test_rules_take_turns_and_rows_are_shuffled():
    # Rules this long are never met by chance.
    concept = draw_concept(0, rule_count=5, rule_length=50)
    X, y = draw_sample(concept, 44, 1)
    assert [meets(X, rule).sum() for rule in concept.rules] == [5, 5, 4, 4, 4]
    assert 0 < y[:22].sum() < 22


def test_rules_take_each_feature_independently_and_demand_either_value():
    rules = draw_concept(0, rule_count=1000, rule_length=16).rules
    lengths = [len(rule) for rule in rules]
    assert np.mean(lengths) == pytest.approx(16, abs=0.4)
    assert np.var(lengths) == pytest.approx(64 * 0.25 * 0.75, rel=0.15)
    assert np.bincount([j for rule in rules for j in rule]) == pytest.approx([250] * 64, abs=60)
    assert np.mean([v for rule in rules for v in rule.values()]) == pytest.approx(0.5, abs=0.02)


def test_empty_rules_are_redrawn():
    lengths = [len(draw_concept(seed, 1, 1).rules[0]) for seed in range(400)]
    assert min(lengths) == 1
    assert np.mean(lengths) == pytest.approx(1 / (1 - (63 / 64) ** 64), abs=0.15)


def test_noise_flips_its_share_of_labels_and_nothing_else():
    concept = draw_concept(0)
    (X, y), (noisy_X, noisy_y) = (draw_sample(concept, 4000, 1, noise) for noise in (0, 0.2))
    assert (noisy_X == X).all()
    assert np.mean(y != noisy_y) == pytest.approx(0.2, abs=0.02)


def test_the_seed_decides_the_concept():
    assert draw_concept(3) == draw_concept(3) != draw_concept(4)


def test_rules_that_cover_everything_are_refused_with_advice():
    advice = "Lower the rule count or raise the rule length"
    with pytest.raises(InputError, match=advice):
        draw_concept(0, rule_count=128, rule_length=2)
    with pytest.raises(InputError, match=advice):
        draw_sample(RuleConcept(masks=(1, 1), values=(0, 1)), 10, 0)


@pytest.mark.parametrize(
    ("draw", "name"),
    [
        (lambda: draw_concept(0, rule_count=0), "rule count must"),
        (lambda: draw_concept(0, rule_count=10**9), "rule count must"),
        (lambda: draw_concept(0, rule_length=0), "rule length must"),
        (lambda: draw_concept(0, rule_length=65), "rule length must"),
        (lambda: draw_sample(draw_concept(0), 0, 0), "at least 1 example"),
        (lambda: draw_sample(draw_concept(0), 10, 0, noise=0.6), "noise must"),
    ],
)
def test_a_parameter_out_of_range_is_named(draw, name):
    with pytest.raises(InputError, match=name):
        draw()
