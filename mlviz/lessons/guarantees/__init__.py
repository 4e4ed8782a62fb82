"""What does a bound promise?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.guarantees import demand, fine_print, limit, union
from mlviz.lessons.guarantees.settings import Settings
from mlviz.lessons.guarantees.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "union": Part(union.run, union.show),
        "demand": Part(demand.run, demand.show),
        "fine-print": Part(fine_print.run, fine_print.show),
        "limit": Part(limit.run, limit.show),
    }
)


def _times_demanded(numbers: Numbers, space: str) -> float:
    """The demand over what the learner needed, or 0 if it never got there."""
    needed = numbers["measured"][space]
    return 10 ** numbers["demanded_log10"][space] / needed if needed else 0


def _bayes_leads(numbers: Numbers) -> bool:
    scores = zip(numbers["sizes"], *numbers["accuracy"].values(), strict=True)
    return all(bayes > table for size, bayes, table in scores if size >= 100)


DEMAND, LIMIT = {"part": "demand"}, {"part": "limit"}
BUSHY = {**DEMAND, "leaves": 64}
# The truth is one row short of a square of the 2 x 2 grid; 98 is what the bound demands.
ALL_BAD = {"part": "fine-print", "grid": "2", "x1": 0, "y1": 1, "x2": 5, "y2": 5}
ALL_BAD |= {"epsilon": 0.04, "delta": 0.2, "n": 98}

LESSON = Lesson(
    slug="guarantees",
    name="Guarantees",
    title="What does a bound promise?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["grid", "depth", "leaves", "epsilon", "delta"], lecture=["part", "grid", "epsilon"]
    ),
    presets=[
        Preset("See how loose it is", {"stage": "solve", "n": 60}),
        Preset("Half a million examples", DEMAND),
        Preset("A promise kept, and useless", ALL_BAD),
        Preset("Wait for the limit", LIMIT),
    ],
    claims=[
        Claim(
            "For the rectangles the bound demands 1,263 examples; under 150 are enough.",
            lambda n: n["demanded"] == 1263 and n["enough"] < 150,
            quotes=["fewer than 150 will do"],
        ),
        Claim(
            "Adding up the exact chances demands only 122 examples, close to the measured need.",
            lambda n: n["demanded_by_sum"] == 122 and abs(n["enough"] / 122 - 1) < 0.2,
            quotes=["demands just 122"],
        ),
        Claim(
            "The simple form is the larger one: 1,263 against 1,256.",
            lambda n: (n["demanded"], n["demanded_sharper"]) == (1263, 1256),
            quotes=["the two give 1,263 and 1,256 examples"],
        ),
        Claim(
            "For trees of 10 levels on 100 features the bound demands 542,548 examples.",
            lambda n: n["examples_needed"] == 542_548,
            quotes=["For 100 features, 10 levels", "the bound demands 542,548 examples"],
        ),
        Claim(
            "Real learners need under a twentieth of the demand, for conjunctions and 16 leaves.",
            lambda n: (
                n["hidden_leaves"] == 16
                and min(_times_demanded(n, id) for id in ("conjunctions", "trees")) > 20
            ),
            DEMAND,
            quotes=["a tree of 16 leaves, under a twentieth of the demand does"],
        ),
        Claim(
            "On a true tree of 64 leaves, some run is still over ε after 16,384 examples.",
            lambda n: n["measured"]["trees"] is None and n["most_tried"]["trees"] == 16_384,
            BUSHY,
            quotes=["At 64 leaves", "after the 16,384 that we try"],
        ),
        Claim(
            "For all Boolean functions, the bound is within a factor of 20 of a table's need.",
            lambda n: 1 < 10 ** (n["demanded_log10"]["functions"] - n["table_need_log10"]) < 20,
            DEMAND,
            quotes=["within a factor of 20"],
        ),
        Claim(
            "The 5 × 5 grid cuts the demand to 1,003 examples, and then nothing fits them.",
            lambda n: n["demanded"] == 1003 and n["runs"]["none"] == sum(n["runs"].values()),
            {"part": "fine-print", "n": 1003},
            quotes=["the 5 × 5 grid cuts the demand to 1,003"],
        ),
        Claim(
            "On the coarsest grid the promise is kept, though every hypothesis that fits is bad.",
            lambda n: n["demanded"] == 98 and 0 < n["runs"]["bad"] <= 200 and not n["runs"]["good"],
            ALL_BAD,
            quotes=["on the 2 × 2 grid the promise can be kept"],
        ),
        Claim(
            "Naive Bayes settles at 87.5%, yet leads from 100 examples until about 10^30.",
            lambda n: (
                _bayes_leads(n)
                and n["naive_bayes_limit"] == 0.875
                and round(n["overtakes_log10"]) == 30
            ),
            LIMIT,
            quotes=[
                "settles at 87.5%",
                "with 100 features naive Bayes leads from 100 examples until about $10^{30}$",
            ],
        ),
    ],
    questions=[
        Question(
            "smaller-risk",
            "You want a tenth of the risk: δ = 0.1% instead of 1%. How many more examples does "
            "the bound demand for the rectangles?",
            ["Under a quarter more", "About twice as many", "Ten times as many"],
            {"stage": "solve", "delta": 0.001},
            lambda n: bisect([1.25, 5], n["demanded"] / union.run(Settings()).numbers["demanded"]),
            expected="Under a quarter more",
            because="The risk enters only through its logarithm. The bound's curve falls so "
            "steeply that it reaches the lower risk soon after, at {demanded} examples.",
        ),
        Question(
            "eight-features",
            "With only 8 features, which scores higher after 1,000 examples?",
            ["Naive Bayes", "The lookup table"],
            {**LIMIT, "features": 8},
            lambda n: int(n["accuracy"]["table"][-1] > n["accuracy"]["naive-bayes"][-1]),
            expected="The lookup table",
            because="Eight features make only 256 inputs, so 1,000 examples cover nearly all of "
            "them. On the left, the table's curve has already passed naive Bayes's.",
        ),
    ],
    builds_on=["rote", "concepts", "no-free-lunch", "multiple-testing"],
    tour=TOUR,
    challenges=CHALLENGES,
)
