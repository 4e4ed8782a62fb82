"""The tour, and the challenge."""

import numpy as np

from mlviz.figures.scene import Button, Dots, Line
from mlviz.figures.theme import INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

TINY = {"part": "lookup", "size": 4}
LARGE = {"part": "lookup", "size": 64}
SEEN = [the(Dots, "table")]

TOUR = [
    Step(
        "The simplest way to learn is to memorize. This lookup table has been shown "
        "[one example], and knows the class of that cell. In the gray cells it has "
        "no answer.",
        TINY | {"n": 1},
        Look("table", mark=SEEN, hide=[the(Line, color=INK), the(CAPTION)]),
    ),
    Step(
        "Each example is a cell picked at random, and the table stores [every one "
        "that it sees]. In a space this small, memorizing can work.",
        TINY | {"n": 5},
        Look("table", mark=SEEN, hide=the(Line, color=INK)),
        reads="It has seen {seen} of the {cells} cells.",
        free=["n"],
        do="Give it more examples, until no cell is gray.",
        goal=lambda n: n["seen"] == n["cells"],
        done="It now has every answer, because it has seen every question.",
    ),
    Step(
        "With {n} examples, the table has [nearly every answer]. Now let each "
        "feature take 64 values instead of 4.",
        TINY,
        Look("table", mark=the(CAPTION), hide=the(Line, color=INK)),
        holds=lambda n: n["accuracy"]["table"] > 0.85,
        ask=Question(
            "larger-space",
            "With as many examples, how much of that space can it answer?",
            ["Most", "About a third", "Under 5%"],
            LARGE,
            lambda n: 2 - int(np.digitize(n["accuracy"]["table"], [0.05, 0.5])),
            expected="Under 5%",
            because="There are now {cells} cells, and it has seen {seen}: [a tiny share]. Real "
            "problems have far more cells than this.",
        ),
    ),
    Step(
        "The learner 1-NN stores the very same examples, but for a cell that it has "
        "not seen, it copies the nearest one that it has. That step, called "
        "generalizing, makes [the difference].",
        LARGE,
        Look("table", "1-nn", mark=the(CAPTION)),
        reads="1-NN gets {accuracy.1-nn:%} of all the cells right.",
        holds=lambda n: n["accuracy"]["1-nn"] > 0.75,
    ),
    Step(
        "MENACE learned tic-tac-toe by rote, in 1961. It keeps a matchbox for each "
        "position, and moves by drawing one of [its beads]. After a win it adds "
        "beads for the moves that it made, and after a loss it takes them away.",
        {},
        Look("board", "matchbox", mark=the(TITLE, "matchbox"), hide=the(Button, text="stump")),
        free=["game", "round"],
        do="You are O. Click an empty square.",
        goal=lambda n: bool(n["game"]),
        done="It opened the one box for that position, turned or flipped. What it learned "
        "in other positions is no help.",
    ),
    Step(
        "Memorizing answers only the questions that have come up. After {games} "
        "games, some of MENACE's boxes have [never been opened], and there it plays "
        "at random. Learning means doing well on cases that you have not seen.",
        {},
        Look("shelf", mark=the(CAPTION)),
        holds=lambda n: n["never_opened"] > 0,
    ),
]

CHALLENGES = [
    Challenge(
        "beat-the-table",
        "Find a space and a number of examples for which the table gets at most 5% "
        "of the cells right, while 1-NN gets over 90%.",
        TINY | {"n": 5},
        ["size", "n"],
        lambda n: (
            as_shown(n["accuracy"]["table"]) <= 0.05 and as_shown(n["accuracy"]["1-nn"]) > 0.9
        ),
        hint="The table needs an example for every cell. 1-NN only needs enough to trace "
        "the frontier, however fine the grid.",
        done="From the same {n} examples, the table gets {accuracy.table:%} and 1-NN "
        "{accuracy.1-nn:%}.",
        look=Look("table", "1-nn"),
    )
]
