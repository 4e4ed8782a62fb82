"""How good is the simplest learner?"""

from scipy.special import stdtrit

from mlviz.experiments.cross_validation import FOLDS
from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.learners.registry import bare_learner
from mlviz.lessons.testbeds.comparison import LECTURE, LIVE_REPEATS, run, show
from mlviz.lessons.testbeds.compute import STORED_REPEATS
from mlviz.lessons.testbeds.settings import TESTBEDS, Settings
from mlviz.lessons.testbeds.tour import CHALLENGES, TOUR
from mlviz.wording import percent


def _lead(n: Numbers, name: str, rival: str) -> float:
    return n["accuracy"][name]["1-nn"] - n["accuracy"][name][rival]


def _tumor_is_learned(n: Numbers) -> bool:
    """By the default's whisker: it must end well short of 35%."""
    default, top = n["accuracy"]["tumor"]["majority"], n["interval"]["tumor"]["majority"][1]
    return (n["classes"]["tumor"], percent(default)) == (21, "25%") and top < 0.31


def _widest_gap_to_the_lecture(n: Numbers) -> float:
    ours, theirs = n["accuracy"], n["lecture"]
    return max(abs(ours[s][id] - theirs[s][id]) for s in TESTBEDS for id in ("1-nn", "tree"))


NET = bare_learner("neural-net")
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
            quotes=["you will see about 96%"],
        ),
        Claim(
            "With 21 kinds of tumor the default gets 25%, and 35% is far beyond its whisker.",
            _tumor_is_learned,
            QUICK,
            quotes=["With 21 kinds of tumor to tell apart the default gets 25%, so even 35%"],
        ),
        Claim(
            "1-NN and the tree are within a few points of the lecture's figures.",
            lambda n: _widest_gap_to_the_lecture(n) < 0.065,
            QUICK,
        ),
    ],
    questions=[
        Question(
            "votes",
            "Naive Bayes does well on the three testbeds. On votes in Congress, many features say "
            "nearly the same thing. Which learner will better tell a member's party?",
            ["1-NN", "Naive Bayes"],
            {"data": "voting", "learners": ("naive-bayes",)},
            lambda n: int(_lead(n, "voting", "naive-bayes") < 0),
            expected="1-NN",
            because="Naive Bayes counts each vote as fresh evidence, so it counts the same "
            "opinion many times. In the first chart its bar ends at "
            "{accuracy.voting.naive-bayes:%}, and 1-NN's at {accuracy.voting.1-nn:%}.",
        )
    ],
    builds_on=["voronoi", "your-data"],
    why_values={
        "folds": FOLDS,
        "t": f"{stdtrit(STORED_REPEATS * FOLDS - 1, 0.975):.2f}",
        "stored": STORED_REPEATS,
        "live": LIVE_REPEATS,
        "units": sum(NET.hidden_layer_sizes),
        "passes": NET.max_iter,
        "lecture": percent(LECTURE["wisconsin"]["1-nn"]),
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
