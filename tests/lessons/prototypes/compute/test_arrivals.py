import numpy as np
import pytest

from mlviz.data.drawing import encode_points
from mlviz.data.plane import generated_plane
from mlviz.learners import IB1, IB2, IB3
from mlviz.lessons.prototypes.compute.arrivals import stream_of, traces

PLANE = generated_plane("moons", 150, 3, 0.2, 0)


def test_shuffling_changes_the_order_and_nothing_else():
    first, other = (stream_of(PLANE, "", 100, 0.1, order, 0) for order in (0, 1))
    assert np.flatnonzero(first.flipped).tolist() == list(range(9, 100, 10))
    assert not np.array_equal(first.plane.points, other.plane.points)
    assert np.array_equal(first.plane.points[other.identity], other.plane.points)
    assert np.array_equal(first.plane.classes[other.identity], other.plane.classes)


@pytest.mark.parametrize(("id", "learner"), [("ib1", IB1), ("ib2", IB2), ("ib3", IB3)])
def test_each_step_is_what_a_fit_on_the_examples_so_far_gives(id, learner):
    plane = stream_of(PLANE, "", 150, 0.1, 0, 0).plane
    trace = traces(plane, 0)[id]
    for n in 1, 2, 40, 101, 150:
        model = learner(scale=False).fit(plane.points[:n], plane.classes[:n])
        assert np.array_equal(trace.steps[n - 1].kept, model.kept_)
        assert trace.accuracy[n - 1] == model.score(plane.test_points, plane.test_classes)


def test_an_edit_leaves_the_other_examples_their_order_and_labels():
    before = stream_of(PLANE, "", 1000, 0.1, 0, 0).plane
    # "B" erases the data's first example.
    drawing = encode_points(np.array([(1, 1), (0, 0)]), np.array([2, 0])) + ".B"
    after = stream_of(PLANE, drawing, 1000, 0.1, 0, 0).plane
    others = (before.points != PLANE.points[0]).any(axis=1)
    assert after.points.tolist() == [*before.points[others].tolist(), [4, 2], [-4, -2]]
    assert after.classes.tolist() == [*before.classes[others], 2, 0]


def test_a_full_stream_makes_room_for_a_drawn_example():
    stream = stream_of(PLANE, encode_points(np.ones((1, 2)), np.array([0])), 100, 0, 0, 0)
    assert len(stream.plane.points) == 100
    assert stream.plane.points[-1].tolist() == [4, 2]


def test_drawn_examples_get_their_share_of_flips():
    drawing = encode_points(np.random.default_rng(0).random((20, 2)), np.zeros(20, int)) + ".~"
    stream = stream_of(PLANE, drawing, 100, 0.2, 1, 0)
    assert stream.flipped.sum() == 4
    assert np.array_equal(stream.flipped, stream.plane.classes != 0)
