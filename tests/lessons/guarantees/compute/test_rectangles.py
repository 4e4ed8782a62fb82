import numpy as np
import pytest

from mlviz.lessons.guarantees.compute import rectangles

TRUTHS = [(2, 2, 8, 7), (0, 1, 5, 5), (4, 4, 5, 5)]


def labels(space, points):
    """Hypotheses x examples, from the examples' coordinates alone."""
    return ((space[:, None, :2] <= points) & (points < space[:, None, 2:])).all(axis=2)


def fitting(space, run, n, truth):
    points, positive = rectangles.training_sets(0).examples(run, n, truth)
    assert (labels(np.array([truth]), points) == positive).all()
    return (labels(space, points) == positive).all(axis=1)


@pytest.mark.parametrize(("grid", "size"), [(2, 10), (5, 226), (10, 3026)])
def test_a_space_lists_each_rectangle_once(grid, size):
    space = rectangles.space(grid)
    assert len(space) == len({cells.tobytes() for cells in rectangles.covered(space)}) == size


@pytest.mark.parametrize("truth", TRUTHS)
def test_a_hypothesis_stands_for_as_long_as_it_fits(truth):
    space, first = rectangles.space(10), rectangles.training_sets(0).first[:20]
    wrong = rectangles.mistakes(space, truth)
    ends = np.array([rectangles.knocked_out_at(wrong, run) for run in first])
    for n in 1, 12, 40:
        assert ((ends[n % 20] > n) == fitting(space, n % 20, n, truth)).all()
    bad = wrong.sum(axis=1) > 4
    assert (rectangles.last_knocked_out_at(wrong[bad], first) == ends[:, bad].max(axis=1)).all()


@pytest.mark.parametrize("truth", TRUTHS)
@pytest.mark.parametrize("grid", [2, 5])
def test_the_learner_finds_the_least_fitting_rectangle_whenever_one_fits(truth, grid):
    space, seen = rectangles.space(grid), rectangles.training_sets(0).first[:30] <= 25
    areas = (space[:, 2:] - space[:, :2]).prod(axis=1)
    for run, (edges, fits) in enumerate(zip(*rectangles.tightest(seen, truth, grid), strict=True)):
        candidates = fitting(space, run, 25, truth)
        assert fits == candidates.any()
        assert not fits or (edges == space[candidates][areas[candidates].argmin()]).all()
