"""Can your concept be learned?"""

from scipy.special import ndtri, stdtrit

from mlviz.experiments.cross_validation import FOLDS, MIN_ROWS
from mlviz.experiments.suspects import GIVEAWAY_ACCURACY
from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.learners.wilson import wilson_interval
from mlviz.lessons.your_data.compute import MOST_LUCK
from mlviz.lessons.your_data.report import run, show
from mlviz.lessons.your_data.settings import Settings
from mlviz.lessons.your_data.tour import CHALLENGES, TOUR
from mlviz.wording import percent

FEW_ROWS = 14
SHUFFLED_HEART = {"data": "heart", "shuffle": True, "learners": ("tree",)}


def _best(n: Numbers) -> float:
    return max(n["accuracy"].values())


LESSON = Lesson(
    slug="your-data",
    name="Your data",
    title="Can your concept be learned?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(
        sidebar=["data", "learners", "shuffle"], folded=["repeats"], lecture=["data", "shuffle"]
    ),
    presets=[
        Preset("Nothing to learn", {"shuffle": True}),
        Preset("21 classes, some rare", {"data": "tumor", "learners": ("naive-bayes", "tree")}),
    ],
    claims=[
        Claim(
            "On the penguins, every learner clearly beats the default of 44%.",
            lambda n: len(n["beat_default"]) == 4 and round(n["default_accuracy"], 2) == 0.44,
            quotes=["the default is 44%, and the four learners"],
        ),
        Claim(
            "With the classes shuffled, none clearly beats it.",
            lambda n: not n["beat_default"],
            {"shuffle": True},
        ),
        Claim(
            "Guessing the commoner class gets 54% of the heart patients right.",
            lambda n: percent(n["default_accuracy"]) == "54%",
            SHUFFLED_HEART,
        ),
    ],
    questions=[
        Question(
            "shuffled-tree",
            "Guessing the commoner class gets 54% of the heart patients right. "
            "Shuffle the classes among them: what will a decision tree get?",
            ["Near 0%", "Near 50%", "Over 70%, since it can fit anything"],
            SHUFFLED_HEART,
            lambda n: 0 if _best(n) < 0.25 else 1 if _best(n) <= 0.7 else 2,
            expected="Near 50%",
            because="The tree can memorize its training rows, but the bar shows its score on "
            "rows that it never saw: {accuracy.tree:%}. That does not clear the dashed "
            "default line.",
        )
    ],
    builds_on=["frontiers"],
    why_values={
        "folds": FOLDS,
        "t": f"{stdtrit(FOLDS - 1, 0.975):.2f}",
        "few": FEW_ROWS,
        "few_low": percent(wilson_interval(FEW_ROWS, FEW_ROWS, ndtri(0.975))[0]),
        "fewest": MIN_ROWS,
        "most_luck": percent(MOST_LUCK),
        "giveaway": percent(GIVEAWAY_ACCURACY),
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
