"""Whose neighborhood is this?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.lessons.voronoi.cells import run, show
from mlviz.lessons.voronoi.settings import Settings
from mlviz.lessons.voronoi.tour import CHALLENGES, TOUR

STRETCHED = {"data": "circles", "noise": 0.1, "stretch": 10}
SMOOTHED = {"n": 200, "noise": 0.5, "k": 15}

LESSON = Lesson(
    slug="voronoi",
    name="Voronoi cells",
    title="Whose neighborhood is this?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["metric", "stretch", "scale", "spare", "data", "n", "x", "y"],
        folded=["noise", "classes"],
        lecture=["metric", "stretch", "scale"],
    ),
    presets=[
        Preset("Which could we drop?", {"n": 80, "noise": 0.15, "spare": True}),
        Preset("Change the units", STRETCHED),
        Preset("Let 15 neighbors vote", SMOOTHED),
    ],
    claims=[
        Claim(
            "With little noise, most examples do not shape the frontier.",
            lambda n: n["spare"] > n["examples"] / 2,
            {"n": 80, "noise": 0.15},
        ),
        Claim(
            "Stretching one axis tenfold lowers 1-NN's accuracy on circles.",
            lambda n: n["test_accuracy"] < n["unstretched_accuracy"],
            STRETCHED,
        ),
        Claim(
            "On noisy moons, 15 neighbors draw a shorter frontier than one.",
            lambda n: n["frontier_length"] < 0.8 * n["frontier_length_1nn"],
            SMOOTHED,
        ),
    ],
    questions=[
        Question(
            "shapers",
            "Take 200 examples in two clean moons. How many of them shape 1-NN's frontier?",
            ["Fewer than a third", "About half", "More than two thirds"],
            {"n": 200, "noise": 0.05, "spare": True},
            lambda n: min(int(3 * (1 - n["spare"] / n["examples"])), 2),
            expected="Fewer than a third",
            because="Only cells that touch the thick frontier shape it. The ringed examples, "
            "{spare} of the {examples}, lie behind others of their own class.",
        )
    ],
    builds_on=["frontiers"],
    tour=TOUR,
    challenges=CHALLENGES,
)
