"""How good is the simplest learner?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.testbeds.comparison import run, show
from mlviz.lessons.testbeds.settings import TESTBEDS, Settings


def _lead(n: Numbers, name: str, rival: str) -> float:
    return n["accuracy"][name]["1-nn"] - n["accuracy"][name][rival]


# Other seeds run live, where the neural net would take minutes over twenty of them.
QUICK = {"learners": ("tree", "naive-bayes")}

LESSON = Lesson(
    slug="testbeds",
    name="Testbeds",
    title="How good is the simplest learner?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(sidebar=["data", "learners"], lecture=["data"]),
    presets=[
        Preset("1-NN against the tree", {"learners": ("tree",)}),
        Preset("Add the penguins", {"data": "penguins"}),
        Preset("Deal new folds, live", {"seed": 1, **QUICK}),
    ],
    claims=[
        Claim(
            "1-NN beats the default by over 10 points on all three testbeds.",
            lambda n: all(_lead(n, name, "majority") > 0.1 for name in TESTBEDS),
            QUICK,
        ),
        Claim(
            "It keeps up with the decision tree: never 3 points behind.",
            lambda n: all(_lead(n, name, "tree") > -0.03 for name in TESTBEDS),
            QUICK,
        ),
        Claim(
            "Naive Bayes beats it on heart disease and on primary tumor.",
            lambda n: all(_lead(n, name, "naive-bayes") < -0.03 for name in ("heart", "tumor")),
            QUICK,
        ),
        Claim(
            "On Wisconsin it gets about 96%, not the lecture's 98%.",
            lambda n: abs(n["accuracy"]["wisconsin"]["1-nn"] - 0.96) < 0.012,
            QUICK,
        ),
    ],
    questions=[
        Question(
            "votes",
            "Naive Bayes does well here. On votes in Congress, many features say nearly the same "
            "thing. Which learner will better tell a member's party?",
            ["1-NN", "Naive Bayes"],
            {"data": "voting"},
            lambda n: int(_lead(n, "voting", "naive-bayes") < 0),
            expected="1-NN",
        )
    ],
    builds_on=["voronoi", "your-data"],
)
