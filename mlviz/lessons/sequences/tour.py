"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import TEST
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.lessons.sequences.settings import POSITIONS

TOUR = [
    Step(
        "Think of a watch that must tell resting, A, from walking, B, by one noisy reading a "
        "second. [The true labels] come in long runs. Judge each reading alone, and every stray "
        "one is a mistake.",
        {},
        Look("sequence", mark=the(Label, text="true labels")),
    ),
    Step(
        "A conditional random field, or [CRF], scores a whole labeling: each label should suit its "
        "reading, and keeping the last label earns a bonus. So neighbors can overrule a stray "
        "reading.",
        {},
        Look("sequence", mark=the(Label, text="CRF")),
        reads="On all the test sequences it gets {accuracy.crf:%} right, against "
        "{accuracy.alone:%}.",
        ask=Question(
            "gain-without-dependence",
            "Now let a coin decide every label afresh. How much will the CRF gain over judging "
            "each reading alone?",
            ["As much as now", "Less, but still some", "Nothing"],
            {"part": "gain", "dependence": 0},
            lambda n: (n["gain"] < 0.08) + (n["gain"] < 0.01),
            expected="Nothing",
            because="At no dependence [the gap] closes: {accuracy.crf:%} against "
            "{accuracy.alone:%}. The CRF learns a bonus near zero, since a neighbor tells nothing.",
        ),
        then=Look(mark=the(Area, color=TEST)),
    ),
    Step(
        "Seven positions have 128 labelings, and thirty have a billion. Viterbi's algorithm never "
        "lists them. For [each label] at each position, it keeps only the best way to get there.",
        {"part": "viterbi", "step": 1},
        Look(mark=the(Label, text="^[AB]$")),
        free=["step"],
        do="Step to the end, where it traces the best path back.",
        goal=lambda n: n["step"] > POSITIONS,
        done="The best labeling is {path}. The work grows only in step with the length.",
    ),
    Step(
        "Dependence helps a learner that models it, and fools a test that ignores it. [A shuffled "
        "split] puts near twins on both sides. Hold out a stretch of time, or whole recordings.",
        {"part": "split"},
        Look(mark=the(Label, text="^Shuffled")),
    ),
]

CHALLENGES = [
    Challenge(
        "neighbors-worth-most",
        "Make the CRF beat labeling each position alone by at least 16 points.",
        {"dependence": 0.6, "noise": 0.4},
        ["dependence", "noise"],
        lambda n: n["gain"] >= 0.16,
        hint="Neighbors help when runs are long, and only if one reading is not enough.",
        done="The CRF gets {accuracy.crf:%}, against {accuracy.alone:%}. Many weak readings add up "
        "to a strong one.",
    )
]
