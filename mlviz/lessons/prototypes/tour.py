"""The tour, and the challenge."""

from mlviz.figures.scene import Button, Dots, Label, Line
from mlviz.figures.theme import CLASS_COLORS, FOCUS, INK
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, TITLE, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.wording import as_shown

CLEAN = {"flipped": 0}
KEPT = [the(Dots, color=color) for color in CLASS_COLORS[:2]]
COUNTS = the(CAPTION)
NEWEST = [the(Dots, color=FOCUS), the(Line, color=FOCUS), the(Label)]
FLIPPED = the(Dots, color=INK, hollow=True)

TOUR = [
    Step(
        "1-NN stores every example, which takes memory and time. The learner IB2 "
        "tries to keep fewer. Examples reach it one by one, and it has to store [the "
        "first].",
        CLEAN | {"step": 1},
        Look("ib2", mark=KEPT, hide=[COUNTS, FLIPPED]),
    ),
    Step(
        "IB2 guesses each newcomer's class from the nearest one that it has stored. "
        "If it is right, the newcomer is [forgotten], and turns gray. If it is "
        "wrong, the newcomer is [stored].",
        CLEAN | {"step": 2},
        Look("ib2", mark=the(Label), hide=[FLIPPED, the(Button)]),
        free=["step"],
        do="Press ▶, and let at least 30 examples arrive.",
        goal=lambda n: n["step"] >= 30,
        done="It stores only what surprised it.",
    ),
    Step(
        "After all {n} examples, compare it with 1-NN, in the first plot, which "
        "keeps everything. IB2 [stores far fewer], and gives up some accuracy.",
        CLEAN,
        Look("ib1", "ib2", mark=COUNTS, hide=[*NEWEST, FLIPPED, the(TITLE, "ib1")]),
        reads="IB2 stores {ib2.stored}, and gets {ib2.accuracy:%} of new examples right.",
        holds=lambda n: n["ib2"]["stored"] < 40 and n["ib2"]["accuracy"] <= n["ib1"]["accuracy"],
        ask=Question(
            "wrong-labels-kept",
            "Now give one example in ten the wrong class. What will IB2 do with those?",
            ["Forget most", "Store most"],
            {},
            lambda n: int(n["ib2"]["flipped_stored"] > n["flipped"] / 2),
            expected="Store most",
            because="A wrong label looks just like a surprise. IB2 stores {ib2.flipped_stored} "
            "of the {flipped} [wrong ones], and its score falls to {ib2.accuracy:%}.",
        ),
        then=Look("ib2", mark=FLIPPED, hide=NEWEST),
    ),
    Step(
        "IB3 puts each stored example on trial, drawn hollow, and uses it only once "
        "it has a good record. [Wrongly labeled examples] seldom earn one.",
        {},
        Look("ib3", mark=FLIPPED, hide=NEWEST),
        reads="Of the {flipped}, IB3 uses {ib3.flipped_used}.",
        holds=lambda n: n["ib3"]["flipped_used"] < n["flipped"] / 4,
    ),
    Step(
        "A few well-chosen examples, called prototypes, can stand in for them all, "
        "though keeping your mistakes also keeps the noise. Averaging avoids that: "
        "here [each marker] is the center of a whole cluster.",
        {},
        Look("clusters", mark=KEPT),
        reads="These {clusters.stored} get {clusters.accuracy:%} right.",
    ),
]

CHALLENGES = [
    Challenge(
        "sum-up-the-moons",
        "In the last panel, sum up the two moons in cluster centers: at most one for "
        "every 16 examples, and still with 92% of the test examples right.",
        CLEAN | {"clusters": 2, "noise": 0.1},
        ["clusters"],
        lambda n: (
            16 * n["clusters"]["stored"] <= n["examples"]
            and as_shown(n["clusters"]["accuracy"]) >= 0.92
        ),
        hint="One center for each class can only draw a straight frontier. A curved moon "
        "needs several.",
        done="{clusters.stored} prototypes stand in for {examples} examples, and get "
        "{clusters.accuracy:%} right.",
        look=Look("ib2", "ib3", "clusters", hide=NEWEST),
    )
]
