"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Button, Key, Label, Line
from mlviz.figures.theme import FOCUS, TEST
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step

RARE = {"share": 0.03, "n": 500, "noise": 0.9}
THRESHOLD = the(Line, "piles", color=FOCUS)

TOUR = [
    Step(
        "A learner has scored 1,000 new examples by how much they look like B. Each dot is one, "
        "piled by its true class. A score that reaches [the threshold] raises an alarm.",
        {},
        Look("piles", mark=THRESHOLD),
    ),
    Step(
        "There are [two ways to be wrong]: to miss a B, and to raise a false alarm over an A. "
        "Recall is the share of the Bs that are found, and precision is the share of the alarms "
        "that are right.",
        {},
        Look("piles", "matrix", mark=the(Area, "matrix", opacity=0.45)),
        reads="Recall is now {recall:%}.",
        free=["threshold"],
        no_control=["threshold"],
        do="Drag the threshold until at least 95% of the Bs are found.",
        goal=lambda n: n["recall"] >= 0.95,
        done="That costs {confusion.fp:#false alarm}. Precision is {precision:%}.",
    ),
    Step(
        "Every threshold gives one point on [the ROC curve]: the share of the Bs found, against "
        "the share of the As that raise an alarm. The area under it, the AUC, judges the scores "
        "without picking a threshold.",
        {},
        Look("piles", "roc", mark=the(Line, color=TEST)),
        ask=Question(
            "accurate-but-blind",
            "Now make B rare, 3% of the examples, and the classes overlap a little more. Accuracy "
            "will be about 97%. How many of the Bs will be found?",
            ["Nearly all", "Over half", "Half or fewer"],
            RARE,
            lambda n: (n["recall"] < 0.9) + (n["recall"] <= 0.5),
            expected="Half or fewer",
            because="It [misses] {confusion.fn} and finds {confusion.tp}. Its accuracy of "
            "{accuracy:.1%} says little, since no alarms at all would get {silent_accuracy:.1%}.",
        ),
        then=Look("piles", "matrix", mark=the(Label, "matrix", text="missed")),
    ),
    Step(
        "Suppose that a miss costs as much as {miss} false alarms. [This curve] adds up the bill "
        "at every threshold.",
        {"part": "costs", "miss": 10},
        Look(
            mark=the(Line, color=TEST),
            hide=[the(Line, dash="dot"), the(Key, text="long run"), the(Button)],
        ),
        free=["threshold"],
        no_control=["threshold"],
        do="Drag the threshold to where the cost is near its lowest.",
        goal=lambda n: n["cost"] <= 1.15 * n["best_cost"],
        done="Cheap false alarms are worth raising, to avoid dear misses. The cost is now {cost}.",
    ),
    Step(
        "Accuracy counts all mistakes alike. When a class is rare, or one mistake costs more, "
        "read the [confusion matrix], and set the threshold for what is at stake.",
        RARE | {"threshold": 0.05},
        Look("piles", "matrix", mark=the(Area, "matrix")),
    ),
]

CHALLENGES = [
    Challenge(
        "screen-for-a-rare-class",
        "One example in twenty is B. Find at least 80% of them, while at least 30% of your alarms "
        "are right.",
        {"data": "circles", "share": 0.05, "n": 1000, "noise": 0.3},
        ["learner", "threshold"],
        lambda n: n["recall"] >= 0.8 and n["precision"] >= 0.3,
        hint="No threshold can mend scores that rank badly. Find a learner whose curve reaches "
        "that corner, and then lower the threshold.",
        done="Recall is {recall:%} and precision {precision:%}. The learner sets the curve, and "
        "the threshold picks a point on it.",
    )
]
