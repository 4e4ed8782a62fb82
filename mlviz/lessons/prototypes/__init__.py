"""Which examples are worth keeping?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.prototypes import arrivals, storage
from mlviz.lessons.prototypes.settings import Settings

PARTS = Parts(
    {"arrivals": Part(arrivals.run, arrivals.show), "storage": Part(storage.run, storage.show)}
)


CLEAN = {"flipped": 0}
SHUFFLED = {"flipped": 0, "order": 1}
LONG = {"n": 500}
VOTING = {"part": "storage", "data": "voting", "flipped": 0}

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
        Preset("No noise", CLEAN),
        Preset("No noise, new order", SHUFFLED),
        Preset("Give IB3 time", LONG),
        Preset("Real votes", VOTING),
    ],
    claims=[
        Claim(
            "Without noise, IB2 stores under a fifth of the moons and gets over 90% right.",
            lambda n: n["ib2"]["stored"] < n["examples"] / 5 and n["ib2"]["accuracy"] > 0.9,
            CLEAN,
        ),
        Claim(
            "In another order, IB2 keeps mostly other examples.",
            lambda n: n["ib2_first_order"]["in_common"] < n["ib2"]["stored"] / 2,
            SHUFFLED,
        ),
        Claim(
            "IB2 stores most of the flipped examples.",
            lambda n: n["ib2"]["flipped_stored"] > n["flipped"] / 2,
        ),
        Claim(
            "By 500 noisy examples, IB3 stores fewer than IB2 and is more accurate.",
            lambda n: (
                n["ib3"]["stored"] < n["ib2"]["stored"]
                and n["ib3"]["accuracy"] > n["ib2"]["accuracy"]
            ),
            LONG,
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
            lambda n: min(int(4 * n["ib2"]["flipped_stored"] / n["flipped"]), 2),
            expected="More than half",
        )
    ],
    builds_on=["voronoi", "neighbors"],
    for_tables={"part": "storage", "flipped": 0},
)
