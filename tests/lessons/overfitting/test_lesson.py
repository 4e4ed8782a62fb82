import json

import pytest

import mlviz
from mlviz.figures.scene_json import scene_json
from mlviz.lessons.overfitting.search import verdict


def outcome(**settings):
    return mlviz.lesson("overfitting", **settings)


@pytest.mark.parametrize(("leaves", "word"), [(1, "underfits"), (400, "overfits")])
def test_the_finding_names_the_fault(leaves, word):
    assert word in outcome(leaves=leaves).view.finding


def test_without_noise_the_full_tree_is_not_said_to_overfit():
    assert "lowest" in outcome(noise=0).view.finding


def test_a_remedy_that_fails_at_every_strength_is_not_called_good():
    assert "underfits" in outcome(part="chi-square", data="checkerboard", level=1e-6).view.finding


@pytest.mark.parametrize("part", ["size", "penalty", "chi-square", "cross-validation"])
def test_a_click_on_a_column_gives_that_columns_tree(part):
    first = outcome(part=part, n=50)
    columns = [m for m in first.view.picture.panels[0].marks if getattr(m, "name", "")]
    picks = {place: column.pick for place, column in enumerate(columns) if column.pick}
    assert len(picks) > 1
    for place, pick in picks.items():
        assert outcome(part=part, n=50, **pick).result.picked == place


@pytest.mark.parametrize(
    "settings",
    [
        {"leaves": 7},
        {"part": "penalty", "penalty": 0.0137},
        {"part": "chi-square", "level": 5e-324},
        {"part": "chi-square", "level": 0},
        {"part": "choices", "choices": 3},
        {"part": "choices", "data": "xor", "n": 20, "noise": 0},
        {"part": "memorizer", "seen": 2},
    ],
)
def test_values_between_stops_and_at_the_ends_show(settings):
    shown = outcome(**settings)
    assert json.dumps(scene_json(shown.view.picture, shown.settings), allow_nan=False)
    stepper = shown.view.picture.stepper
    assert shown.numbers.get("choices", getattr(shown.settings, stepper.setting)) in stepper.values


def test_the_memorizer_has_a_term_for_each_positive_and_errs_on_the_other_positives():
    numbers = outcome(part="memorizer", seen=100).numbers
    assert numbers["terms"]["memorizer"] == 50
    assert numbers["test_error"]["memorizer"] == (128 - 50) / (256 - 100)


@pytest.mark.parametrize(
    ("bias", "variance", "words"),
    [
        (0.05, 0.15, "less bias and more variance, as claimed"),
        (0.05, 0.101, "less bias and about the same variance, so the claim half holds"),
        (0.15, 0.05, "more bias and less variance, against the claim"),
    ],
)
def test_the_verdict_on_beam_search_follows_the_measurement(bias, variance, words):
    greedy = {"bias": 0.1, "variance": 0.1, "error": 0.2}
    assert words in verdict(
        {"greedy": greedy, "beam": greedy | {"bias": bias, "variance": variance}}
    )


def test_searches_that_only_guess_get_no_verdict():
    greedy = {"bias": 0.5, "variance": 0.3, "error": 0.5}
    beam = {"bias": 0.47, "variance": 0.35, "error": 0.49}
    assert "cannot be judged" in verdict({"greedy": greedy, "beam": beam})
