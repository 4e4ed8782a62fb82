"""What is naive about naive Bayes?"""

import numpy as np

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.bayes_nets import arrows, beliefs, copies, product
from mlviz.lessons.bayes_nets.settings import Settings, read_arrows
from mlviz.lessons.bayes_nets.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "product": Part(product.run, product.show),
        "copies": Part(copies.run, copies.show),
        "arrows": Part(arrows.run, arrows.show),
        "beliefs": Part(beliefs.run, beliefs.show),
    }
)
EXPLAINED = {"part": "beliefs", "sneezing": "yes", "itching": "yes"}

LESSON = Lesson(
    slug="bayes-nets",
    name="Bayesian networks",
    title="What is naive about naive Bayes?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(sidebar=["data"], lecture=["part", "data"]),
    presets=[
        Preset("Real heart patients", {"data": "heart"}),
        Preset("Ten copies of a vote", {"part": "copies", "data": "voting", "copies": 10}),
        Preset("The clinic's true arrows", {"part": "arrows", "arrows": "1-3,1-4,2-5"}),
        Preset("Explaining away", EXPLAINED),
    ],
    claims=[
        Claim(
            "For a patient with every symptom, naive Bayes is surer of flu than the facts allow.",
            lambda n: n["probabilities"][-1] > n["share_of_alike"] + 0.05,
        ),
        Claim(
            "Copies make it surer, while most of its answers stay the same.",
            lambda n: n["confidence"] > n["confidences"][0] and n["unchanged_answers"] > 0.9,
            {"part": "copies"},
        ),
        Claim(
            "Chow and Liu's tree finds the clinic's three true links, and lowers the surprise.",
            lambda n: (
                {(0, 2), (0, 3), (1, 4)} <= {tuple(sorted(link)) for link in read_arrows(n["tree"])}
                and n["surprise"]["tree"] < 0.9 * n["surprise"]["naive"]
            ),
            {"part": "arrows"},
        ),
    ],
    questions=[
        Question(
            "itchy-eyes",
            "A patient sneezes, which flu or an allergy can cause. Then you see itchy eyes, which "
            "flu never causes. What happens to the chance of flu?",
            ["It rises", "It stays the same", "It falls"],
            EXPLAINED,
            lambda n: 1 + int(np.sign(round(n["without_rival"]["flu"] - n["beliefs"]["flu"], 9))),
            expected="It falls",
            because="Itchy eyes point to an allergy, which would account for the sneezing. So flu "
            "falls from {without_rival.flu:%} to {beliefs.flu:%}. This is called explaining away.",
        )
    ],
    builds_on=["frontiers", "errors"],
    tour=TOUR,
    challenges=CHALLENGES,
)
