"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Button, Label
from mlviz.figures.theme import FOCUS, MUTED
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step

NODE = the(Area, "tree", outline=FOCUS)
NO_HINT = [the(CAPTION), the(Button)]
QUESTIONS = the(Label, "tree", text=r"\?$")

TOUR = [
    Step(
        "Here is [a pile of {n} emails], some fine and some spam. A decision tree "
        "sorts them by asking yes-or-no questions, until each pile holds just one "
        "class. Which question should come first?",
        {"step": 0},
        Look("tree", mark=NODE, hide=[the(CAPTION), the(TITLE)], around=NODE),
    ),
    Step(
        "The learner tries every feature, and sees how mixed the two new piles would "
        "be. Information gain measures how much tidier they are, in bits. It picks "
        "[the feature that gains most].",
        {"step": 2},
        Look(
            "gains", mark=the(Area, outline=FOCUS), hide=the(TITLE), around=the(Area, color=MUTED)
        ),
    ),
    Step(
        "It then chooses [a question] for each new pile, in just the same way. A "
        "pile of one class needs none: it becomes a leaf, which gives an answer.",
        {"step": 3},
        Look("tree", mark=QUESTIONS, hide=NO_HINT),
        free=["step"],
        do="Press ▶, and let the tree grow to its end.",
        goal=lambda n: n["step"] >= n["steps"] - 1,
        done="It has {leaves:#leaf/leaves}, and gets {combinations_right} of the "
        "{combinations} kinds of email right.",
    ),
    Step(
        "Given every kind of email, the tree finds the true rule: spam is from a "
        "stranger, with a link or a prize. It needs just [three questions].",
        {"sample": "full"},
        Look("tree", mark=QUESTIONS, hide=NO_HINT),
        holds=lambda n: n["leaves"] == 4 and n["combinations_right"] == 16,
        ask=Question(
            "wrong-labels",
            "Now take 48 emails, and give one in five the wrong class. What happens to the tree?",
            ["It stays the same", "It grows larger"],
            {"n": 48, "flipped": 0.2},
            lambda n: int(n["leaves"] > 4),
            expected="It grows larger",
            because="It keeps [asking questions] to explain the wrong labels too. It ends with "
            "{leaves} leaves in place of 4, and gets {combinations_right} of the "
            "{combinations} kinds of email right.",
        ),
    ),
    Step(
        "A tree grows greedily: it asks [the question] that gains most now, and "
        "repeats that on each pile. That is quick and easy to read. But it never "
        "looks ahead, and left alone it fits noise too.",
        {},
        Look("tree", mark=the(Label, text=r"\?$", nth=0), hide=NO_HINT),
    ),
]

CHALLENGES = [
    Challenge(
        "beat-the-greedy-tree",
        "Bus or bike? The learner's own tree needs 6 leaves. Choose the questions "
        "yourself, and get every case right with fewer.",
        {"data": "commute", "sample": "full"},
        ["splits", "step"],
        lambda n: n["leaves"] < 6 and n["combinations_right"] == n["combinations"],
        hint="Click a feature to split on it. The best first question may gain nothing by itself.",
        done="Your tree has {leaves} leaves. The greedy choice is not always the best one.",
    )
]
