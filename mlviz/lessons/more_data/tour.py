"""The tour, and the challenge."""

from mlviz.figures.scene import Label
from mlviz.frame.lesson import Question
from mlviz.frame.look import Look, the
from mlviz.frame.step import Challenge, Step

SAME = {"more": 100}
NOW = the(Label, text="now")

TOUR = [
    Step(
        "The truth here is a checkerboard, and in the pink patches the learner has "
        "it wrong. It is a simple one, 5-NN, which has seen {more} examples and lets "
        "the five nearest vote.",
        SAME,
        Look("simple", mark=NOW),
        reads="It makes {mistakes.more} [mistakes] on {test_examples} test examples, some "
        "of which noise makes unavoidable.",
    ),
    Step(
        "One way to improve is a cleverer learner. This one, called an SVM, has had "
        "its settings carefully tuned, and from the same examples it makes [fewer "
        "mistakes].",
        SAME,
        Look("clever", mark=NOW),
        reads="It misses {mistakes.clever}.",
        holds=lambda n: n["mistakes"]["clever"] < n["mistakes"]["start"],
        ask=Question(
            "sixteen-times",
            "The other way is more data. Who wins if simple 5-NN gets 1,600 examples?",
            ["The clever SVM", "Simple 5-NN"],
            {},
            lambda n: int(n["mistakes"]["more"] < n["mistakes"]["clever"]),
            expected="Simple 5-NN",
            because="With examples everywhere, there is little left to be clever about. Compare "
            "[their mistakes]: {mistakes.more} for 5-NN, and {mistakes.clever} for the "
            "SVM.",
        ),
        then=Look(mark=NOW),
    ),
    Step(
        "How much data is the cleverness worth? Compare [their mistakes] as the "
        "simple learner gets more.",
        SAME,
        Look(mark=NOW),
        free=["more"],
        do="Step forward until 5-NN makes fewer mistakes than the SVM.",
        goal=lambda n: n["mistakes"]["more"] < n["mistakes"]["clever"],
        done="With {more} examples it is ahead, {mistakes.more} to {mistakes.clever}.",
    ),
    Step(
        "Data helps only a learner that can use it. Naive Bayes keeps the same [few "
        "numbers] however much it sees, too few to describe a checkerboard, while a "
        "tree grows with its data.",
        {"part": "size"},
        Look(mark=the(Label, "fixed", text="parameters")),
        reads="With {more} examples, they get {accuracy.fixed:%} and {accuracy.growing:%} right.",
        holds=lambda n: n["accuracy"]["fixed"] < 0.6,
    ),
    Step(
        "A simple learner with lots of data often makes [fewer mistakes] than a "
        "clever one with little, if it is able to grow with that data. So try simple "
        "learners first, and ask whether you can get more examples.",
        {},
        Look(mark=the(Label, "simple", text="now")),
        holds=lambda n: n["mistakes"]["more"] < n["mistakes"]["clever"],
    ),
]

CHALLENGES = [
    Challenge(
        "data-is-not-enough",
        "Pick a simple learner that still loses to the SVM when it has 3,200 "
        "examples to the SVM's 100.",
        {},
        ["simple", "more"],
        lambda n: n["more"] == 3200 and n["mistakes"]["more"] > n["mistakes"]["clever"] + 50,
        hint="Which learners have a fixed size, and so cannot draw a checkerboard at all?",
        done="It makes {mistakes.more} mistakes, and the SVM {mistakes.clever}. No amount "
        "of data mends a representation that cannot hold the truth.",
    )
]
