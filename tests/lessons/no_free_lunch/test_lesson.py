import numpy as np
import pytest
import shapely

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area
from mlviz.figures.theme import CLASS_COLORS
from mlviz.lessons.no_free_lunch.words import average


def lunch(**settings):
    return mlviz.lesson("no-free-lunch", **settings)


def areas(outcome):
    return [mark for mark in outcome.view.picture.panels[0].marks if isinstance(mark, Area)]


@pytest.mark.parametrize("settings", [{}, {"features": 4}, {"limit": 3}, {"part": "guess"}])
def test_the_mean_over_all_functions_is_exactly_one_half(settings):
    learners = ["1-nn", "naive-bayes", "tree", "majority", "contrarian"]
    assert lunch(**settings).numbers["mean_accuracy"] == dict.fromkeys(learners, 0.5)


def test_the_majority_class_wins_on_nearly_constant_functions_by_the_count_worked_by_hand():
    # It misses only an odd corner that it did not see: 2 classes x 4 corners, of 18 x 4 guesses.
    outcome = lunch(limit=3)
    assert outcome.numbers["kept"] == 18
    assert outcome.numbers["kept_accuracy"]["majority"] == pytest.approx(1 - 8 / 72)
    assert "the majority class leads with 89%" in outcome.view.finding


def test_what_is_won_on_the_smooth_functions_is_lost_on_the_rest():
    # Of 12 pairs, more than 5 clash just when at most 6 match.
    smooth, rest = lunch(limit=5).numbers, lunch(assumption="rough", limit=6).numbers
    for id, accuracy in smooth["kept_accuracy"].items():
        assert accuracy != 0.5
        assert accuracy * smooth["kept"] + rest["kept_accuracy"][id] * rest["kept"] == (
            pytest.approx(128)
        )


def test_a_limit_that_would_keep_nothing_keeps_the_constant_functions():
    outcome = lunch(assumption="simple", limit=0)
    assert (outcome.numbers["limit"], outcome.numbers["kept"]) == (1, 2)
    assert "4 learners lead with 100%, and the contrarian trails with 0%" in outcome.view.finding


def test_the_picture_draws_all_256_functions_and_fades_those_dropped():
    tiles = [area for area in areas(lunch(limit=4)) if area.color in CLASS_COLORS]
    assert sum(shapely.get_num_geometries(a.shape) for a in tiles) == 256 * 8
    assert sum(shapely.get_num_geometries(a.shape) for a in tiles if a.opacity == 1) == 48 * 8


def test_a_click_changes_one_guess_and_no_guess_beats_a_coin():
    picks = [area.pick for area in areas(lunch(part="guess", guess="0110")) if area.pick]
    assert [pick["guess"] for pick in picks] == ["1110", "0010", "0100", "0111"]
    assert {lunch(part="guess", **pick).numbers["your_accuracy"] for pick in picks} == {0.5}


def test_only_an_exact_half_is_written_as_50_percent():
    shares = [0.5, 0.504, 0.4991, 0.50003, 0.505, 0.61]
    assert list(map(average, shares)) == ["50%", "50.4%", "49.9%", "50.003%", "50.5%", "61%"]


@pytest.mark.parametrize(
    ("settings", "advice"),
    [({"features": 5}, "at most 4"), ({"features": 20}, "at most 4"), ({"guess": "012"}, "0110")],
)
def test_what_cannot_be_done_is_refused_with_advice(settings, advice):
    with pytest.raises(InputError, match=advice):
        lunch(**settings)


def test_over_all_functions_every_learners_bars_are_binomial():
    rows = [mark.shape for mark in lunch().view.picture.panels[1].marks if isinstance(mark, Area)]
    assert len(rows) == 5
    for row in rows:
        left, bottom, right, top = shapely.bounds(row.geoms).T
        assert (left + right) / 2 == pytest.approx([0, 0.25, 0.5, 0.75, 1])
        assert (top - bottom) / np.min(top - bottom) == pytest.approx([1, 4, 6, 4, 1])
