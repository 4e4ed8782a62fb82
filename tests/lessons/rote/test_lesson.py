from random import Random

import numpy as np
import pytest
import shapely

import mlviz
from mlviz.errors import InputError
from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import CLASS_COLORS
from mlviz.lessons.rote import NEVER_MET


def squares(view):
    return [mark for mark in view.picture.panels[0].marks if isinstance(mark, Area)]


@pytest.mark.parametrize(
    ("game", "message"),
    [
        ("55", "is taken"),
        ("142536", "is over"),
        ("5", "yours last"),
        ("50", "from 1 to 9"),
        ("<b>", "from 1 to 9"),
    ],
)
def test_an_impossible_game_gets_a_sentence(game, message):
    with pytest.raises(InputError, match=message):
        mlviz.lesson("rote", game=game)


def test_clicking_free_squares_plays_games_to_every_ending():
    rng, endings = Random(0), set()
    for round in range(40):
        view = mlviz.lesson("rote", games=0, round=round).view
        while view.picture.panels[0].caption == "Your move":
            pick = rng.choice([s.pick for s in squares(view) if s.name.endswith("free")])
            view = mlviz.lesson("rote", games=0, round=round, **pick).view
        endings.add(view.finding.split(".")[0].removesuffix(" with a forced last move"))
    assert endings == {"MENACE wins", "You beat MENACE", "You tie with MENACE"}


def test_the_preset_shows_a_missed_win_in_a_box_never_opened():
    view = mlviz.lesson("rote", **NEVER_MET).view
    assert view.finding.startswith("It never met this position")
    assert view.finding.endswith("2 of 10 beads would win at once, and it missed.")
    # X holds two opposite corners.
    assert [(m.x, m.y) for m in view.picture.panels[0].marks if isinstance(m, Label)] == [
        (1.5, 1.5)
    ]


@pytest.mark.parametrize(("games", "past"), [(500, "It never met"), (10_000, "It met")])
def test_stumping_it_sets_up_a_win_that_it_knows_least(games, past):
    pick = mlviz.lesson("rote", games=games).view.picture.buttons[1].pick
    finding = mlviz.lesson("rote", games=games, **pick).view.finding
    assert past in finding
    assert "would win at once" in finding


@pytest.mark.parametrize(("size", "n"), [(4, 1000), (13, 60), (64, 1)])
def test_the_colored_cells_are_the_learners_answers(size, n):
    outcome = mlviz.lesson("rote", part="lookup", size=size, n=n)
    space, (x, y) = outcome.result.value, np.indices((size, size)) + 1
    for panel, answers in zip(
        outcome.view.picture.panels, [space.table, space.nearest], strict=False
    ):
        areas = {mark.color: mark.shape for mark in panel.marks if isinstance(mark, Area)}
        for label in (0, 1):
            drawn = shapely.union_all(shapely.get_parts(areas[CLASS_COLORS[label]]))
            assert (shapely.contains_xy(drawn, x, y) == (answers == label)).all()
