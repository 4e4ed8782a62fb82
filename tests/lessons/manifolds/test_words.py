import re
from dataclasses import replace

import numpy as np
import pytest
from scipy.sparse.csgraph import connected_components
from scipy.spatial.distance import cdist, pdist
from sklearn.decomposition import PCA
from sklearn.neighbors import kneighbors_graph

import mlviz
from mlviz.figures.scene import Line
from mlviz.lessons.manifolds import LESSON
from mlviz.lessons.manifolds.compute.swiss_roll import swiss_roll


def manifolds(**settings):
    return mlviz.lesson("manifolds", **settings)


def dashed(panel):
    [line] = (m.path for m in panel.marks if isinstance(m, Line) and m.dash == "dash")
    return line


def test_the_random_images_are_set_against_guessing_their_commonest_class():
    shown = manifolds()
    images = shown.result.value["random"]
    nearest = (cdist(images.pixels, images.pixels) + 1e9 * np.eye(1797)).argmin(axis=1)
    right = np.mean(images.classes[nearest] == images.classes)
    guess = max(np.mean(images.classes == digit) for digit in range(10))
    assert shown.view.finding.endswith(
        f"it gets {right:.1%}, where always guessing the commonest class gets {guess:.1%}."
    )


def test_the_typical_distance_in_the_finding_is_a_ring_in_the_picture():
    shown = manifolds(part="distances")
    for panel in shown.view.picture.panels:
        pixels = shown.result.value[panel.id].pixels
        others = np.sort(cdist(pixels[[14]], pixels)[0])[1:]
        assert np.hypot(*dashed(panel).T) == pytest.approx(np.median(others))
        assert f"is {others[0] / np.median(others):.0%} as far" in shown.view.finding


@pytest.mark.parametrize(("example", "tie"), [(14, False), (113, True)])
def test_equally_near_neighbors_are_called_so(example, tie):
    shown = manifolds(example=example)
    squares = [
        ((s.pixels - s.pixels[example]) ** 2).sum(axis=1) for s in shown.result.value.values()
    ]
    assert any(len(set(np.sort(each)[1:7])) < 6 for each in squares) == tie
    assert any("equally near" in note for note in shown.view.notes) == tie


def test_the_variation_kept_is_that_of_the_largest_eigenvalues():
    shown = manifolds(part="dimension", components=1)
    digits, random = (np.linalg.eigvalsh(np.cov(s.pixels.T)) for s in shown.result.value.values())
    assert shown.view.finding.startswith(
        f"With 1 component, you keep {digits[-1] / digits.sum():.0%} of the digits' variation, "
        f"and {random[-1] / random.sum():.0%} of"
    )


@pytest.mark.parametrize(("components", "digits"), [(55, 1), (56, 0)])
def test_a_share_reads_as_90_percent_only_from_the_count_that_the_chart_marks(components, digits):
    shown = manifolds(part="dimension", components=components)
    held = PCA(components).fit(shown.result.value["random"].pixels).explained_variance_ratio_.sum()
    assert shown.numbers["components_for_90"]["random"] == 56
    assert held > 0.895 and (held < 0.9) == (components == 55)
    assert f"and {held:.{digits}%} of the random" in shown.view.finding


def test_a_random_images_nearest_neighbor_is_about_three_quarters_of_a_typical_distance():
    pixels = manifolds().result.value["random"].pixels
    others = np.sort(cdist(pixels, pixels))[:, 1:]
    assert np.mean(others[:, 0] / np.median(others, axis=1)) == pytest.approx(0.75, abs=0.02)
    assert "about three quarters as far" in LESSON.why


@pytest.mark.parametrize("seed", range(20))
def test_two_components_see_the_roll_end_on(seed):
    # The sheet's width runs along the second axis.
    dropped = PCA(3).fit(swiss_roll(500, seed).points).components_[2]
    assert abs(dropped[1]) > 0.97
    assert "see it end on" in LESSON.why


@pytest.mark.parametrize("k", [2, 7, 25])
def test_the_maps_verdict_follows_from_the_links(k):
    shown = manifolds(part="roll", k=k)
    roll, flat = shown.result.unrolled.roll, shown.result.unrolled.flat
    graph = kneighbors_graph(roll.points, k)
    pieces, piece = connected_components(graph, directed=False)
    ends = np.array(np.triu((graph + graph.T).toarray()).nonzero())
    # The spiral's radius is its angle, and half a turn is π.
    radii = np.hypot(*roll.points[:, ::2].T)
    shortcuts = np.sum(abs(radii[ends[0]] - radii[ends[1]]) > np.pi)
    assert (pieces > 1, shortcuts > 0) == (k == 2, k == 25)
    if k == 2:
        says = f"{pieces} pieces, and the map holds just one, with {max(np.bincount(piece))} of the"
    else:
        off = f"off by {abs(pdist(flat) - pdist(roll.sheet)).sum() / pdist(roll.sheet).sum():.0%}"
        says = f"{off} from those on the true sheet."
        if k == 25:
            says = f"With {shortcuts} shortcuts between layers, the map's distances are {off}."
    assert says in shown.view.finding


def test_an_unrolled_picture_says_that_its_straight_line_was_measured_before():
    rolled, flat = (manifolds(part="roll", unroll=unroll) for unroll in (0, 1))
    first, *_, last = rolled.result.unrolled.roll.points[rolled.result.path]
    apart = f"{np.linalg.norm(first - last):.0f} apart in a straight line"
    assert f"The path's ends are {apart}" in rolled.view.finding
    assert f"Rolled up, the path's ends were {apart}" in flat.view.finding


@pytest.mark.parametrize("length", [0.04, 0.4, 2.6, 40])
def test_ends_that_are_close_are_not_0_apart(length):
    shown = manifolds(part="roll")
    path = dict.fromkeys(shown.numbers["path"], length)
    result = replace(shown.result, numbers=shown.numbers | {"path": path})
    assert (
        float(re.search(r"(\S+) apart", LESSON.view(shown.settings, result).finding)[1]) == length
    )


def test_the_questions_are_decided_at_the_bounds_that_their_options_name():
    ten, links = LESSON.questions
    assert [ten.decide({"digit_accuracy": a}) for a in (0.699, 0.7, 0.949, 0.951)] == [0, 1, 1, 2]
    assert [links.decide({"distance_error": {"isomap": e}}) for e in (0.08, 0.46)] == [0, 1]
