"""What is a learner made of?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.learners.rules.search import MOST_CONJUNCTIONS
from mlviz.learners.weights.losses import TRUST
from mlviz.lessons.components import mix, rules, table_map
from mlviz.lessons.components.settings import Settings
from mlviz.lessons.components.tour import CHALLENGES, TOUR
from mlviz.wording import as_shown, highest, percent

PARTS = Parts({"map": Part(table_map.run, table_map.show), "mix": Part(mix.run, mix.show)})

MIX = {"part": "mix"}
NETWORK = MIX | {"representation": "network", "optimizer": "quasi-newton"}
RULES = MIX | {"representation": "rules", "evaluation": "information-gain"}
EXACT = RULES | {"optimizer": "branch-and-bound"}
OVERSHOOT = MIX | {"evaluation": "squared-error", "rate": 2}
COSTLY = MIX | {"evaluation": "cost", "optimizer": "linear-programming"}


def _band(share: float, low: float, high: float) -> int:
    """Under `low`, from `low` to `high`, or over `high`."""
    return (share >= low) + (share > high)


def _overshoots(n: Numbers) -> bool:
    late = n["losses"][len(n["losses"]) // 2 :]
    return n["ending"] == "diverged" and late == sorted(late)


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
            lambda n: max(n["loss"].values()) - min(n["loss"].values()) < 1e-3,
            MIX,
            ["the three downhill optimizers all reach its bottom"],
        ),
        Claim(
            "Gradient descent takes the most steps to get there.",
            lambda n: highest(n["steps"]) == ["gradient-descent"],
            MIX,
        ),
        Claim(
            "On squared error, a step size of 2 makes gradient descent diverge.",
            _overshoots,
            OVERSHOOT,
            ["with a step size of 2, it overshoots more each time, and **diverges**"],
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
            ["a network of 6 units does well"],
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
            ["it tries under a tenth of the conjunctions"],
        ),
    ],
    questions=[
        Question(
            "flat-on-circles",
            "One class forms a ring around the other. You keep the flat frontier, but "
            "give it a first-rate optimizer. What share of test examples will it get "
            "right?",
            ["Under 70%", "70% to 90%", "Over 90%"],
            MIX | {"data": "circles", "optimizer": "quasi-newton"},
            lambda n: _band(as_shown(n["test_accuracy"]), 0.7, 0.9),
            expected="Under 70%",
            because="The left panel shows the flat frontier with the least loss, which gets "
            "{test_accuracy:%}. No straight line can separate a ring, whatever the "
            "optimizer.",
        ),
        Question(
            "rules-tried",
            f"Branch-and-bound is sure to find the best rule of up to {rules.MAX_LENGTH} "
            "conditions. On the moons, how many of the ways to combine the conditions does it try?",
            ["Under a tenth", "A tenth to a half", "More than half"],
            EXACT,
            lambda n: _band(n["first_tried"] / n["conjunctions"], 0.1, 0.5),
            expected="Under a tenth",
            because="Adding a condition can only lose examples, so a poor start rules out all "
            "that could follow it. The sentence under the picture counts the few tries "
            "that are left.",
        ),
    ],
    builds_on=["frontiers", "concepts"],
    for_tables=MIX,
    why_values={
        "examples": Settings.n,
        "noise": f"{Settings.noise:g}",
        "cost": f"{Settings.cost:g}",
        "rate": f"{Settings.rate:g}",
        "trust": percent(TRUST),
        "conditions": rules.MAX_LENGTH,
        "thresholds": Settings.thresholds,
        "most_conjunctions": MOST_CONJUNCTIONS,
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
