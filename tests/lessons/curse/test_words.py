import math
import re
from fractions import Fraction

import numpy as np
import pytest
from scipy.spatial.distance import cdist

import mlviz
from mlviz.figures.scene import Label, Line
from mlviz.lessons.curse import LESSON
from mlviz.lessons.curse.compute.random_examples import cube_examples


def view(**settings):
    return mlviz.lesson("curse", **settings).view


def labels(shown):
    marks = [mark for panel in shown.picture.panels for mark in panel.marks]
    return [mark.text for mark in marks if isinstance(mark, Label)]


@pytest.mark.parametrize(("d", "digits"), [(1, 0), (85, 0), (100, 1), (134, 1)])
def test_the_skins_share_is_stated_with_no_subtracting(d, digits):
    shown, share = view(part="orange", d=d), f"{1 - 0.95**d:.{digits}%}"
    assert shown.finding.endswith(f"holds {share} of the orange.")
    assert share in labels(shown)


@pytest.mark.parametrize(("d", "pulp"), [(135, "0.098%"), (1000, "5.3 × 10⁻²³")])
def test_a_skin_that_is_nearly_all_is_never_said_to_be_all(d, pulp):
    assert f"{0.95**d:.1e}" in ("9.8e-04", "5.3e-23")
    shown = view(part="orange", d=d)
    assert shown.finding.endswith(f"over 99.9% of the orange. The pulp is just {pulp} of it.")
    assert ("the pulp is too small to see" in labels(shown)) == (d == 1000)


@pytest.mark.parametrize(
    ("d", "says"),
    [
        (1, "the ball fills 100%."),
        (2, f"fills {math.pi / 4:.0%} of the cube, whose corners are {2**0.5:.2f} times"),
        (10, f"fills {math.pi**5 / 120 / 2**10:.2%} of the cube, whose corners are 3.16 times"),
        (20, f"fills {1e8 * math.pi**10 / math.factorial(10) / 2**20:.1f} × 10⁻⁸ of the cube"),
    ],
)
def test_the_balls_share_is_its_volume_over_the_cubes(d, says):
    shown = view(part="ball", d=d)
    assert says in shown.finding
    assert ("the ball is too small to see" in labels(shown)) == (d == 20)


@pytest.mark.parametrize(
    ("d", "name", "examples"),
    [
        (10, "thousand", 10**3),
        (20, "million", 10**6),
        (30, "billion", 10**9),
        (40, "trillion", 10**12),
    ],
)
def test_coverage_tells_of_the_largest_set_that_falls_short(d, name, examples):
    assert examples < 2**d <= 1000 * examples
    share = float(Fraction(examples, 2**d))
    assert f"a {name} examples at best cover {share:.0%} of" in view(part="coverage", d=d).finding


def test_a_space_of_512_inputs_can_be_covered():
    assert "a thousand examples can cover all the" in view(part="coverage", d=9).finding


@pytest.mark.parametrize("d", [1, 2, 3])
def test_the_grids_axes_are_called_fanned_out_only_when_they_are(d):
    shown = view(part="grid", d=d)
    [axes] = (mark.path for mark in shown.picture.panels[0].marks if isinstance(mark, Line))
    square = np.allclose(axes[:, 0] @ axes[:, 0].T, np.eye(d))
    assert ("fanned out" in shown.notes[0]) != square
    others = np.indices((3,) * d).reshape(d, -1).T - 1
    assert f"{np.sum(np.linalg.norm(others, axis=1) == 1)} examples tie" in shown.finding
    assert "all its other points" in shown.setup


@pytest.mark.parametrize("part", ["shell", "distances"])
def test_a_line_has_no_second_feature_and_no_programmers_numbers(part):
    line = view(part=part, d=1, seed=2)
    assert "two features" not in line.notes[0]
    assert not re.search(r"\de-", " ".join([line.finding, *labels(line)]))
    assert "first two features" in view(part=part, d=3, seed=2).notes[0]


def test_the_faces_finding_is_what_brute_force_finds():
    examples = cube_examples(3, 0)
    to_face, to_other = 0.5 - abs(examples).max(axis=1), np.sort(cdist(examples, examples))[:, 1]
    assert view(part="faces", d=3).finding == (
        f"In 3 dimensions, {np.mean(to_face < to_other):.0%} are closer to a face. Typically a "
        f"face is {np.median(to_face):.2g} away, and a neighbor {np.median(to_other):.2g}."
    )


def test_the_questions_are_decided_at_the_bounds_that_their_options_name():
    ball, faces = LESSON.questions
    assert "79% of its square in 2 dimensions and 52% of its cube in 3" in ball.prompt
    shares = np.log10([0.0099, 0.0101, 0.099, 0.101])
    assert [ball.decide({"ball_in_cube_log10": s}) for s in shares] == [0, 1, 1, 2]
    assert [faces.decide({"closer_to_face": s}) for s in (0.333, 0.334, 0.666, 0.667)] == [
        0,
        1,
        1,
        2,
    ]
