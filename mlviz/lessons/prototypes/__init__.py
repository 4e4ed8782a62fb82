"""Which examples are worth keeping?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.learners.neighbors.instance_based import Z_ACCEPT, Z_DROP
from mlviz.lessons.prototypes import arrivals, storage
from mlviz.lessons.prototypes.settings import Settings
from mlviz.lessons.prototypes.tour import CHALLENGES, TOUR
from mlviz.lessons.prototypes.words import LONG_RUN

PARTS = Parts(
    {"arrivals": Part(arrivals.run, arrivals.show), "storage": Part(storage.run, storage.show)}
)


CLEAN = {"flipped": 0}
SHUFFLED = {"flipped": 0, "order": 1}
LONG = {"n": LONG_RUN}
VOTING = {"part": "storage", "data": "voting", "flipped": 0}


def _ib3_is_ever_last(numbers: Numbers) -> bool:
    """Within the first half of the run, at a step where the clusters are up to date."""
    steps = numbers["by_step"]
    return any(
        steps["ib3"]["accuracy"][row]
        < min(fit["accuracy"], steps["ib1"]["accuracy"][row], steps["ib2"]["accuracy"][row])
        for fit in steps["clusters"]
        if (row := fit["examples"] - 1) < numbers["examples"] / 2
    )


def _flipped_stored(numbers: Numbers) -> int:
    share = numbers["ib2"]["flipped_stored"] / numbers["flipped"]
    return (share >= 0.25) + (share > 0.5)


LESSON = Lesson(
    slug="prototypes",
    name="Prototypes",
    title="Which examples are worth keeping?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["flipped", "data", "n", "clusters", "x", "y"],
        folded=["noise", "classes"],
        lecture=["flipped", "n"],
    ),
    presets=[
        Preset("No flips", CLEAN),
        Preset("No flips, new order", SHUFFLED),
        Preset("Give IB3 time", LONG),
        Preset("Real votes", VOTING),
    ],
    claims=[
        Claim(
            "With no label flipped, IB2 stores under a fifth of the moons and gets over 90% right.",
            lambda n: n["ib2"]["stored"] < n["examples"] / 5 and n["ib2"]["accuracy"] > 0.9,
            CLEAN,
            ["with no label flipped, under a fifth are enough"],
        ),
        Claim(
            "In another order, IB2 keeps mostly other examples.",
            lambda n: n["ib2_first_order"]["in_common"] < n["ib2"]["stored"] / 2,
            SHUFFLED,
        ),
        Claim(
            "IB2 stores most of the flipped examples.",
            lambda n: n["ib2"]["flipped_stored"] > n["flipped"] / 2 == n["examples"] / 20,
            quotes=["flip a tenth of those labels, and IB2 stores most of the flipped ones"],
        ),
        Claim("Early on, IB3 is at some step the least accurate of the four.", _ib3_is_ever_last),
        Claim(
            "By 500 noisy examples, IB3 stores fewer than IB2 and is more accurate.",
            lambda n: (
                n["flipped"] == n["examples"] / 10
                and n["ib3"]["stored"] < n["ib2"]["stored"]
                and n["ib3"]["accuracy"] > n["ib2"]["accuracy"]
            ),
            LONG,
            ["with a tenth of the labels flipped, it stores fewer than IB2"],
        ),
        Claim(
            "By then IB3 uses hardly any flipped example.",
            lambda n: n["ib3"]["flipped_used"] <= 2,
            LONG,
        ),
        Claim(
            "On the votes, IB3 stores more than IB2 but uses fewer.",
            lambda n: n["ib3"]["used_share"] < n["ib2"]["stored_share"] < n["ib3"]["stored_share"],
            VOTING,
        ),
    ],
    questions=[
        Question(
            "flipped-stored",
            "One label in five is flipped. How many of those wrong examples will IB2 store?",
            ["Under a quarter", "A quarter to a half", "More than half"],
            {"flipped": 0.2},
            _flipped_stored,
            expected="More than half",
            because="IB2 stores what it gets wrong, and a flipped label nearly always looks "
            "wrong. They have rings in its panel: {ib2.flipped_stored} of the "
            "{flipped}.",
        )
    ],
    builds_on=["voronoi", "neighbors"],
    for_tables={"part": "storage", "flipped": 0},
    why_values={
        "examples": Settings.n,
        "long_run": LONG_RUN,
        "accept": str(Z_ACCEPT),
        "drop": str(Z_DROP),
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
