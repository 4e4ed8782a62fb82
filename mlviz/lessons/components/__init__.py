"""What is a learner made of?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.components import mix, table_map, weights
from mlviz.lessons.components.settings import Settings

PARTS = Parts({"map": Part(table_map.run, table_map.show), "mix": Part(mix.run, mix.show)})

MIX = {"part": "mix"}
NETWORK = MIX | {"representation": "network", "optimizer": "quasi-newton"}
RULES = MIX | {"representation": "rules", "evaluation": "information-gain"}
EXACT = RULES | {"optimizer": "branch-and-bound"}
OVERSHOOT = MIX | {"evaluation": "squared-error", "rate": 2}
COSTLY = MIX | {"evaluation": "cost", "optimizer": "linear-programming"}

LESSON = Lesson(
    slug="components",
    name="Three components",
    title="What is a learner made of?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "x", "y", "units", "thresholds"],
        folded=["n", "noise"],
        lecture=["part", "data"],
    ),
    presets=[
        Preset("Bend the frontier", MIX | {"representation": "network"}),
        Preset("Overshoot", OVERSHOOT),
        Preset("Search for rules", RULES | {"optimizer": "beam"}),
        Preset("Make a bad mix", MIX | {"evaluation": "accuracy"}),
    ],
    claims=[
        Claim(
            "On a hyperplane's likelihood, the three downhill optimizers reach the same loss.",
            lambda n: max(n["loss"].values()) - min(n["loss"].values()) < weights.SAME_LOSS,
            MIX,
        ),
        Claim(
            "Gradient descent takes the most steps to get there.",
            lambda n: max(n["steps"], key=n["steps"].get) == "gradient-descent",
            MIX,
        ),
        Claim(
            "On squared error, a step size of 2 makes gradient descent diverge.",
            lambda n: n["ending"] == "diverged",
            OVERSHOOT,
        ),
        Claim(
            "No hyperplane found gets 80% of the circles right.",
            lambda n: n["train_accuracy"] < 0.8,
            MIX | {"data": "circles", "optimizer": "quasi-newton"},
        ),
        Claim(
            "A network gets over 90% of the same examples right.",
            lambda n: n["train_accuracy"] > 0.9,
            NETWORK | {"data": "circles", "units": 6},
        ),
        Claim(
            "When missing a B costs five times as much, more examples are called B than are B.",
            lambda n: n["called_second"] > n["in_second"],
            COSTLY,
        ),
        Claim(
            "For its first rule, branch-and-bound tries under a tenth of the conjunctions.",
            lambda n: n["first_tried"] < 0.1 * n["conjunctions"],
            EXACT,
        ),
    ],
    questions=[
        Question(
            "flat-on-circles",
            "One class forms a ring around the other. You keep the flat frontier, but give it a "
            "first-rate optimizer. How many test examples will it get right?",
            ["Under 70%", "70% to 90%", "Over 90%"],
            MIX | {"data": "circles", "optimizer": "quasi-newton"},
            lambda n: bisect([0.7, 0.9], n["test_accuracy"]),
            expected="Under 70%",
        ),
        Question(
            "rules-tried",
            "Branch-and-bound is sure to find the best rule of up to four conditions. How many "
            "of the ways to combine the conditions must it try?",
            ["Under a tenth", "A tenth to a half", "More than half"],
            EXACT,
            lambda n: bisect([0.1, 0.5], n["first_tried"] / n["conjunctions"]),
            expected="Under a tenth",
        ),
    ],
    builds_on=["frontiers", "concepts"],
    for_tables=MIX,
)
