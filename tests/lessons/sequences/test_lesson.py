import re

import numpy as np
import pytest
from scipy.special import ndtr

import mlviz


def sequences(**settings):
    return mlviz.lesson("sequences", **settings)


@pytest.mark.parametrize("noise", [0.6, 1.2, 3])
def test_one_position_alone_gets_what_one_reading_allows(noise):
    assert sequences(noise=noise).numbers["accuracy"]["alone"] == pytest.approx(
        ndtr(1 / noise), abs=0.025
    )


@pytest.mark.parametrize("sequence", range(1, 6))
def test_the_lattices_sums_add_up_as_written(sequence):
    for step in range(2, 8):
        finding = sequences(part="viterbi", step=step, sequence=sequence).view.finding.replace(
            "−", "-"
        )
        sums = re.findall(r"(-?[\d.]+) ([+-]) ([\d.]+) = (-?\d+\.\d)", finding)
        assert len(sums) == 2
        for first, sign, second, total in sums:
            assert float(first) + float(sign + second) == pytest.approx(float(total))


@pytest.mark.slow
def test_a_split_in_order_is_honest_on_average_and_a_shuffled_one_is_not():
    runs = [sequences(part="split", seed=seed).numbers for seed in range(20)]
    gaps = {
        id: np.mean([n["accuracy"][id] - n["fresh_accuracy"][id] for n in runs])
        for id in runs[0]["accuracy"]
    }
    assert abs(gaps["in_order"]) < 0.03
    assert gaps["shuffled"] > 0.2


@pytest.mark.parametrize(
    ("settings", "words"),
    [
        ({}, "neighbors help"),
        ({"dependence": 0}, "little or nothing."),
        ({"part": "split"}, "The split flatters it"),
        ({"part": "split", "dependence": 0}, "no clear sign"),
        ({"part": "viterbi", "step": 8}, "gives AAABBBB."),
    ],
)
def test_each_branch_of_the_words(settings, words):
    assert words in sequences(**settings).view.finding
