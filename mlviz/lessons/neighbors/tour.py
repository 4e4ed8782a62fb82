"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Handle, Label, Line
from mlviz.figures.theme import CLASS_COLORS, FOCUS, MUTED, learner_style
from mlviz.frame.lesson import Question
from mlviz.frame.look import TITLE, Look, the
from mlviz.frame.step import Challenge, Step

# One example near the query, and two of the other class a little farther off.
ONE_NEAR = {
    "points": "YzWZgYzHMwOZwzAJm6ZgLMmZgmzR_x0zZmRzMoAB6ZQzB.~",
    "query_x": 0.4,
    "query_y": 0.1,
}
QUERY = the(Handle)
BALL = the(Area, color=FOCUS)
NO_REGIONS = [the(Area, "knn", color=color) for color in (*CLASS_COLORS[:2], MUTED)] + [
    the(Line, "knn", color=MUTED)
]

TOUR = [
    Step(
        "[The pink dot] is a query: a new case, whose class we want to guess. Its "
        "circle grows until it reaches an example, and the query copies that nearest "
        "neighbor.",
        ONE_NEAR | {"k": 1},
        Look("knn", mark=QUERY, hide=[*NO_REGIONS, the(TITLE)]),
        reads="Here the answer is {answer}.",
        free=["query_x", "query_y"],
        do="Drag the query until the answer is A.",
        goal=lambda n: n["answer"] == "A",
        done="Nothing was worked out ahead. The learner only stored the examples, and "
        "looked when asked.",
    ),
    Step(
        "One neighbor could be a fluke. So k-NN lets [the circle] grow until it "
        "holds k examples, and gives each of them one vote.",
        ONE_NEAR | {"k": 1},
        Look("knn", mark=BALL, hide=[*NO_REGIONS, the(TITLE)]),
        reads="With k = 1, the answer here is {answer}.",
        ask=Question(
            "three-voters",
            "What will it be with k = 3?",
            ["A", "B"],
            ONE_NEAR | {"k": 3},
            lambda n: "AB".index(n["answer"]),
            expected="A",
            because="[The circle] now holds {counts.A} of class A and {counts.B} of B. The "
            "nearest one is outvoted.",
        ),
        then=Look(
            "knn",
            "votes",
            mark=the(Area, "knn", color=FOCUS),
            hide=NO_REGIONS,
        ),
    ),
    Step(
        "Should a far neighbor count as much as a near one? A kernel is a rule that "
        "turns each distance into a weight. The class with the heavier pile [wins].",
        ONE_NEAR | {"k": 3},
        Look(
            "knn",
            "votes",
            mark=the(Label, text="wins"),
            hide=NO_REGIONS,
        ),
        free=["kernel"],
        do="Choose the kernel 1 / distance.",
        goal=lambda n: n["kernel"] == "inverse" and n["answer"] == "B",
        done="One near neighbor now outweighs two far ones.",
    ),
    Step(
        "Hold that vote at every spot, and color the spot by the winner. [The line "
        "between the colors] is k-NN's frontier.",
        {"k": 1},
        Look("knn", mark=the(Line, color=MUTED), hide=[the(TITLE), the(Label)]),
        free=["k"],
        do="Raise k to 15 or more.",
        goal=lambda n: n["k"] >= 15,
        done="With {k} voters, no single example can claim a patch of its own.",
    ),
    Step(
        "To predict a number instead of a class, k-NN averages its neighbors' "
        "values. Doing so all along the axis gives [this curve], which follows the "
        "dashed truth in small steps.",
        {"part": "regression"},
        Look(mark=the(Line, color=learner_style("knn")[0])),
        holds=lambda n: n["error"] < 0.4,
    ),
    Step(
        "k-NN stores its examples, and lets [the k nearest] vote on each query. You "
        "choose how many vote, how much each counts, and how distance is measured.",
        {},
        Look("knn", "votes", mark=the(Area, "knn", color=FOCUS)),
    ),
]

CHALLENGES = [
    Challenge(
        "tie-the-vote",
        "Among five classes, make the vote a tie with an odd number of voters.",
        {"part": "classes", "k": 1},
        ["k", "query_x", "query_y"],
        lambda n: n["voters"] % 2 == 1 and n["decided_by"] != "votes",
        hint="Raise k to 3 or 5, and drag the query into a gray patch, where several classes meet.",
        done="An odd k prevents ties only between two classes. Here a tie rule had to "
        "pick {answer}.",
        look=Look("knn", "votes"),
    )
]
