"""The tour, and the challenge."""

from mlviz.figures.scene import Dots, Label, Line
from mlviz.figures.theme import FOCUS, INK, TEST, TRAINING, TUNING
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step

MISTAKES = the(Dots, "knn", color=FOCUS)
FRONTIER = the(Line, "knn", color=INK)
TUNING_ERROR = the(Dots, "errors", color=TUNING)

TOUR = [
    Step(
        "k-NN gives each spot the class that most of its k nearest examples have. "
        "Here k is 1, and there are just {n} examples. [The frontier] is where its "
        "answer changes.",
        {"n": 8},
        Look("knn", mark=FRONTIER, hide=[MISTAKES, the(CAPTION)]),
    ),
    Step(
        "Now it has {n} examples. [Its frontier] bends around every example that it "
        "was trained on, even those that noise has thrown among the other class.",
        {},
        Look("knn", mark=FRONTIER, hide=[MISTAKES, the(CAPTION)]),
        reads="So its error on those training examples is {train_error.0:%}.",
    ),
    Step(
        "That score is no help, since each example is its own nearest neighbor. So "
        "we keep other examples aside, as a tuning set, and [a cross] marks each "
        "that k-NN gets wrong.",
        {},
        Look("knn", mark=MISTAKES, hide=the(CAPTION)),
        reads="That is {tuning_error.0:.1%} of them.",
        ask=Question(
            "ninety-nine-voters",
            "More voters drown out noise. Will k = 99 make fewer mistakes?",
            ["Fewer", "More"],
            {"k": 99},
            lambda n: int(n["tuning_error"][-1] > n["tuning_error"][0]),
            expected="More",
            because="With 99 of the {train_examples} examples voting, the vote hardly depends on "
            "where the query is. [The mistakes] rise to {tuning_error.-1:.1%}.",
        ),
    ),
    Step(
        "So the best k lies in between. This chart shows [the tuning error] at every "
        "k. A setting like k, which you choose and the learner does not, is called a "
        "hyperparameter.",
        {},
        Look(
            mark=TUNING_ERROR, hide=[MISTAKES, the(CAPTION), the(Label), the(Dots, color=TRAINING)]
        ),
        holds=lambda n: n["ks"][0] < n["tuned_k"] < n["ks"][-1],
        free=["k"],
        do="Click the k with the lowest tuning error.",
        goal=lambda n: (
            dict(zip(n["ks"], n["tuning_error"], strict=True)).get(n["k"]) == min(n["tuning_error"])
        ),
        done="k = {k} is the tuning set's choice.",
    ),
    Step(
        "We picked that k because it did well on the tuning set, perhaps partly by "
        "luck. For an honest score we open a third set, used for nothing so far, and "
        "measure [the test error].",
        {"opened": True},
        Look("errors", mark=the(Dots, color=TEST), hide=the(Dots, color=TRAINING)),
        reads="The chosen k = {tuned_k} has {tuned_test_error:.1%}, and the best k has "
        "{best_test_error:.1%}.",
    ),
    Step(
        "[The training error] favors k = 1, so it cannot choose for you. Train on "
        "one set, choose k on a second, and report the error on a third.",
        {"opened": True},
        Look("errors", mark=the(Dots, color=TRAINING)),
        holds=lambda n: n["train_error"][0] == min(n["train_error"]),
    ),
]

CHALLENGES = [
    Challenge(
        "commit-well",
        "Commit to a k whose test error is within two points of the best. Only your "
        "first try is an honest one, for it opens the test set.",
        {},
        ["k", "chosen"],
        lambda n: bool(n["chosen"]) and n["chosen_test_error"] <= n["best_test_error"] + 0.0201,
        hint="Go by the tuning error, and prefer the middle of a low stretch to one lucky "
        "dip. Then press Commit.",
        done="Your k = {chosen_k} has a test error of {chosen_test_error:.1%}, and the "
        "best has {best_test_error:.1%}.",
        no_control=["chosen"],
    )
]
