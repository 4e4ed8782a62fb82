"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Label
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

TREE = {"learners": "tree"}
CLASSES, SCORES = "1", "2"

TOUR = [
    Step(
        "A data set is a table with one row for each example: here a penguin, whose "
        "species is the class to predict. [The commonest species] is the one to "
        "guess if you know nothing else.",
        TREE,
        Look(CLASSES, mark=the(Area, nth=0)),
        reads="It has {class_counts.Adelie} of the {rows} rows.",
    ),
    Step(
        "Always guessing that species gives [the default accuracy], the dashed line. "
        "A learner has learned something only if it gets past that line.",
        TREE,
        Look(SCORES, mark=the(Label, text="efault")),
        reads="Here the line is at {default_accuracy:%}.",
    ),
    Step(
        "[The bar] is a decision tree's score on penguins that it was not trained "
        "on. Its whisker shows how far the score might move with other penguins, and "
        "all of it should clear the line.",
        TREE,
        Look(SCORES, mark=the(Area)),
        reads="The tree gets {accuracy.tree:%} right.",
        ask=Question(
            "shuffled-species",
            "Now deal the species out to the rows at random. Will the tree still clearly "
            "beat the default?",
            ["Yes, it can fit anything", "No"],
            TREE | {"shuffle": True},
            lambda n: int(not n["beat_default"]),
            expected="No",
            because="The measurements now say nothing about the class, so nothing carries over "
            "to rows that the tree has not seen. [Its bar] falls to {accuracy.tree:%}, "
            "against the default's {default_accuracy:%}.",
        ),
    ),
    Step(
        "Every data set has [its own default], so a score means nothing by itself.",
        TREE,
        Look(SCORES, mark=the(Label, text="efault")),
        reads="On this one the default is {default_accuracy:%}, and the tree gets "
        "{accuracy.tree:%}.",
        free=["data"],
        do="Pick another data set, and see where the line goes.",
        goal=lambda n: n["data"] != "penguins",
        done="Judge a learner by how far it gets past the line.",
    ),
    Step(
        "To see whether a concept can be learned, try [several learners] on rows "
        "that they have not seen, and compare them with the default. Choose Explore "
        "freely to load a table of your own.",
        {},
        Look(SCORES, mark=the(Area)),
    ),
]

CHALLENGES = [
    Challenge(
        "poor-but-learned",
        "Find a data set on which the decision tree is wrong more often than right, "
        "and yet beats the default by 5 points or more.",
        TREE,
        ["data"],
        lambda n: as_shown(n["default_accuracy"]) + 0.049 < as_shown(n["accuracy"]["tree"]) < 0.5,
        hint="The more classes there are, the lower the default tends to be.",
        done="The tree gets {accuracy.tree:%} where the default gets "
        "{default_accuracy:%}. A low score can still be real learning.",
        look=Look(SCORES),
    )
]
