import numpy as np
import pytest

import mlviz
from mlviz.figures.scene import Dots, Label
from mlviz.lessons.rote import LESSON


def box_counts(view):
    return [int(m.text) for m in view.picture.panels[1].marks if isinstance(m, Label)]


def test_untrained_it_loses_as_often_as_a_random_first_player():
    # The second of two random players wins 121 games in 420.
    outcome = mlviz.lesson("rote", games=0)
    assert outcome.numbers["odds"]["loss"] == pytest.approx(121 / 420)
    assert outcome.view.finding.endswith(
        "moves at random, and loses 29% of games to a random player."
    )


@pytest.mark.parametrize(("games", "same"), [(1, True), (500, False)])
def test_training_that_has_changed_nothing_yet_says_so(games, same):
    outcome = mlviz.lesson("rote", games=games)
    now = round(100 * outcome.numbers["odds"]["loss"])
    assert (now == 29) == same
    assert outcome.view.finding.endswith(
        f"loses {now}% of the time to a random player. Untrained, it lost 29%{' too' * same}."
    )


def test_a_new_box_for_the_second_move_has_three_beads_for_each_of_seven_squares():
    assert mlviz.lesson("rote", game="51", games=0).view.finding == (
        "It never met this position, so it can only guess: the move in pink has 3 of 21 beads."
    )


def test_a_win_by_the_forced_move_is_not_credited_to_a_bead():
    # X takes 1, 2, 6 and 7, passing over 3, which is then the only square left.
    view = mlviz.lesson("rote", game="14256879", games=0).view
    assert view.finding == (
        "MENACE wins with a forced last move. It last chose in a position that it never met: "
        "1 of 3 beads would win at once, and it missed."
    )


def test_after_a_loss_the_beads_are_those_of_its_last_choice():
    # O takes the middle row while X, with 1 and 2, plays 9 and not 3.
    outcome = mlviz.lesson("rote", game="142596")
    opening = "You beat MENACE. It last chose in a position that it met in "
    beads = box_counts(outcome.view)
    assert outcome.view.finding.startswith(opening)
    assert outcome.view.finding.endswith(
        f": {beads[0]} of {sum(beads)} beads would win at once, and it missed."
    )


def test_it_is_said_to_draw_a_winning_bead_just_when_it_wins():
    views = [mlviz.lesson("rote", game="1425", games=0, round=r).view for r in range(12)]
    won = [view.picture.panels[0].caption == "MENACE wins" for view in views]
    assert [view.finding.endswith("and it drew one.") for view in views] == won
    assert set(won) == {True, False}


@pytest.mark.parametrize("games", [0, 500])
def test_a_dot_is_a_bead_only_if_they_are_as_many(games):
    view = mlviz.lesson("rote", games=games).view
    panel = view.picture.panels[1]
    dots = sum(len(m.points) for m in panel.marks if isinstance(m, Dots))
    exact = dots == sum(box_counts(view))
    assert exact == (games == 0)
    assert panel.caption.startswith("a dot is a bead" if exact else "a dot is about ")


@pytest.mark.parametrize(
    ("size", "n", "seed"), [(16, 60, 0), (16, 1000, 0), (4, 25, 0), (64, 2, 0)]
)
def test_the_lookup_notes_count_the_cells(size, n, seed):
    outcome = mlviz.lesson("rote", part="lookup", size=size, n=n, seed=seed)
    truth, view = outcome.result.value.truth, outcome.view
    seen = np.zeros_like(truth, dtype=bool)
    seen[tuple((np.random.default_rng(seed).random((n, 2)) * size).astype(int).T)] = True
    assert f"the {seen.sum()} cells it has seen, and mute on the other {(~seen).sum():,}." in (
        view.finding
    )
    guessed = np.mean(seen | (truth == ("“inside”" in view.notes[0])))
    same = round(100 * guessed) == round(100 * seen.mean())
    assert view.notes[0].startswith("A cell with no answer counts as a miss.")
    assert view.notes[0].endswith(
        f"{'leave the table at' if same else 'bring the table to'} {guessed:.0%}."
    )
    shared = [f"The {n:,} examples fall in only {seen.sum()} cells."]
    assert view.notes[1:] == (shared if seen.sum() < n else [])


def test_memorizing_is_enough_only_when_every_cell_is_seen():
    outcome = mlviz.lesson("rote", part="lookup", size=4, n=1000)
    assert outcome.view.finding == "The examples fill all 16 cells, so here memorizing is enough."
    assert (outcome.result.value.table == outcome.result.value.truth).all()


@pytest.mark.parametrize(("never", "place"), [(0, 0), (1, 1), (49, 1), (50, 2)])
def test_unopened_boxes_are_counted_into_the_right_option(never, place):
    assert LESSON.questions[1].decide({"never_opened": never}) == place


def test_the_coverage_question_states_its_own_space_and_expects_the_closed_form():
    question = LESSON.questions[0]
    assert mlviz.lesson("rote", **question.settings).numbers["cells"] == 1024
    expected = {"seen": 1 - (1 - 1 / 1024) ** 1000, "cells": 1}
    assert question.answer(expected) == question.expected
