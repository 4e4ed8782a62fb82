"""Every challenge can be met on any seed, and none is met by doing nothing."""

import numpy as np
import pytest
from scipy.spatial.distance import cdist

from mlviz.catalog import LESSONS
from mlviz.frame.places import Place
from mlviz.frame.step import Step
from mlviz.outcome import run_lesson
from mlviz.settings import Number
from mlviz.ui.controls import Offer
from tests.lessons.steps import drawing, erasing, told

SEEDS = range(20)
CHALLENGES = {each.id: (lesson, each) for lesson in LESSONS.values() for each in lesson.challenges}
every_challenge = pytest.mark.parametrize("id", CHALLENGES)
CORNERS = [(0.2, 0.2, 0), (0.8, 0.8, 0), (0.2, 0.8, 1), (0.8, 0.2, 1)]
RING = [(0.04 * np.cos(turn), 0.08 * np.sin(turn)) for turn in np.arange(6) * np.pi / 3]
FOUR_CLUMPS = drawing(*((x + a, y + b, c) for x, y, c in CORNERS for a, b in RING), erased=".~")
TRIVIAL = [
    ".~",
    drawing((0.5, 0.5, 0), erased=".~"),
    drawing((0.3, 0.5, 0), (0.7, 0.5, 1), erased=".~"),
    drawing(*CORNERS, erased=".~"),
    drawing(*[(0.5, 0.5, 0), (0.5, 0.5, 1)] * 12, erased=".~"),
    drawing(*((x / 25, 0.5, 0) for x in range(25)), erased=".~"),
    drawing(*((x / 25, 0.5, x > 12) for x in range(25)), erased=".~"),
]


def a_dozen_kept(start):
    """Erases whichever example the test score misses least, as a student watching it would."""
    plane = start.plane
    distances, gone = cdist(plane.test_points, plane.points), np.zeros(len(plane.points), bool)

    def score_without(place):
        left = np.flatnonzero(~gone & (np.arange(len(gone)) != place))
        return (plane.classes[left][distances[:, left].argmin(axis=1)] == plane.test_classes).mean()

    while (~gone).sum() > 12:
        gone[max(np.flatnonzero(~gone), key=score_without)] = True
    return [{"points": erasing(gone)}]


def in_a_gray_patch(start):
    scene = run_lesson(LESSONS["neighbors"], start.link() | {"k": 3}).view.picture
    gray = next(key.color for key in scene.legend if "tied" in key.label)
    tied = next(mark for mark in scene.panels[0].marks if getattr(mark, "color", "") == gray)
    largest = max(getattr(tied.shape, "geoms", [tied.shape]), key=lambda patch: patch.area)
    spot = largest.representative_point()
    return [{"k": 3, "query_x": spot.x, "query_y": spot.y}]


def each(name, *values, **fixed):
    return [{name: value, **fixed} for value in values]


# A few tries, of which one must succeed; or a way to work them out from the starting settings.
SOLUTIONS = {
    "fool-naive-bayes": [{"points": FOUR_CLUMPS}],
    "exactly-twenty": [{"conditions": "blue,circle", "join": "or"}],
    "beat-the-table": [{"n": 200, "size": 64}],
    "keep-a-dozen": a_dozen_kept,
    "tie-the-vote": in_a_gray_patch,
    "sum-up-the-moons": each("clusters", 12, 8),
    "defeat-the-tree": [{"data": "ring", "query_x": 4.5, "query_y": 3}],
    "beat-the-greedy-tree": [{"splits": "1"}],
    "learn-the-ring": [
        {"representation": "rules", "evaluation": "information-gain", "optimizer": "beam"},
    ],
    "fake-a-result": each("test_examples", 10, 30, tries=200),
    "commit-well": [{"k": k, "chosen": k} for k in (9, 15, 7, 25, 5, 3)],
    "poor-but-learned": [{"data": "tumor"}],
    "let-1-nn-win": [{"data": "voting", "learners": "naive-bayes"}],
    "find-every-rule": each("rule_length", 3, 2, 4, rule_count=2, size=10000),
    "make-a-genius": [{"funds": 10000, "years": 10}],
    "fool-cross-validation": each("noise", 0.5, 0.4, choices=1024),
    "hit-the-bullseye": [{"degree": 5, "n": 500}],
    "data-is-not-enough": [{"simple": "naive-bayes", "more": 3200}],
    "half-skin": each("d", 12, 14),
    "fool-the-tree": [{"irrelevant": 98, "n": 10}],
    "solve-xor": [{"learner": "5-nn", "search": "backward"}],
    "untangle-the-moons": [{"features": "x3"}],
    "fewest-numbers": [{"components": 9}],
    "let-the-contrarian-win": [{"assumption": "rough", "limit": 5}],
    "a-cheaper-promise": [{"epsilon": 0.1}],
    "weak-to-strong": each("depth", 4, 5, 3, rounds=100),
    "spell-a-number": [{"labels": "AABAABBA"}],
    "no-start-stuck": each("units", 8, 7),
    "records-that-lie": [{"effect": 0.2, "signup": -0.8}],
    "screen-for-a-rare-class": each("threshold", 0.15, 0.1, 0.2, 0.05, 0.3, learner="naive-bayes"),
    "bottom-in-eight": [{"rate": 0.25}],
    "few-votes": [{"gamma": 0.5, "cost": 100}],
    "fewest-units": [{"units1": 3}],
    "three-arrows": [{"arrows": "1-3,1-4,2-5"}],
    "outgrow-the-table": [{"links": 3, "generations": 4}],
    "neighbors-worth-most": each("noise", 1.6, 2, dependence=0.95),
}


def is_met(id, seed, changes):
    lesson, challenge = CHALLENGES[id]
    outcome = run_lesson(lesson, {**challenge.settings, **changes, "seed": seed})
    return challenge.step.is_reached(outcome.settings, outcome.result)


def tries(id, seed):
    lesson, challenge = CHALLENGES[id]
    found = SOLUTIONS[id]
    return found(lesson.settings(**challenge.settings, seed=seed)) if callable(found) else found


def test_every_lesson_has_a_challenge_whose_id_is_its_own():
    assert all(lesson.challenges for lesson in LESSONS.values())
    assert len(CHALLENGES) == sum(len(lesson.challenges) for lesson in LESSONS.values())
    assert set(SOLUTIONS) == set(CHALLENGES)


@pytest.mark.slow
@every_challenge
def test_it_is_solved_on_twenty_seeds_and_starts_unsolved_on_each(id):
    assert [seed for seed in SEEDS if is_met(id, seed, {})] == []
    assert [seed for seed in SEEDS if not any(is_met(id, seed, t) for t in tries(id, seed))] == []


@every_challenge
def test_the_page_offers_the_solution_and_has_words_for_it(id):
    lesson, challenge = CHALLENGES[id]
    solved = next(each for each in tries(id, 0) if is_met(id, 0, each))
    assert set(solved) <= set(challenge.free)
    telling = told(lesson, challenge.step, solved)
    assert telling.reached
    assert telling.task.endswith(".")
    assert "{" not in telling.task
    stepper = getattr(telling.view.picture, "stepper", None)
    for name, value in (pair for each in tries(id, 0) for pair in each.items()):
        kind = lesson.settings.declared()[name].kind
        if stepper and stepper.setting == name:
            assert value in stepper.values
        elif isinstance(kind, Number) and name not in telling.in_picture:
            assert value in kind.positions()


@pytest.mark.parametrize("id", [id for id, (_, c) in CHALLENGES.items() if "points" in c.free])
def test_no_empty_or_trivial_drawing_solves_it(id):
    lesson, challenge = CHALLENGES[id]
    for points in TRIVIAL:
        assert not any(is_met(id, seed, {"points": points}) for seed in SEEDS)
        assert not told(lesson, challenge.step, {"points": points}).reached


@pytest.mark.slow
@pytest.mark.parametrize("seed", [501, 919, 6981])
def test_boosting_can_be_solved_on_seeds_that_leave_little_room(seed):
    assert any(is_met("weak-to-strong", seed, each) for each in tries("weak-to-strong", seed))


def test_a_setting_that_is_not_free_cannot_solve_it():
    assert is_met("half-skin", 0, {"d": 14})
    assert not is_met("half-skin", 0, {"d": 14, "part": "ball"})


def test_a_view_invites_nothing_that_its_step_does_not_allow():
    lesson, challenge = CHALLENGES["keep-a-dozen"]
    fixed = Step("", with_finding=True)
    assert "Click" in run_lesson(lesson, challenge.settings).view.setup
    assert (
        told(lesson, fixed).view.setup == "1-NN gives each spot the class of its nearest example."
    )


def test_a_commitment_has_no_control_to_take_it_back_with():
    lesson, challenge = CHALLENGES["commit-well"]
    assert Offer.at(Place(challenge.step), lesson).main == ["k"]
