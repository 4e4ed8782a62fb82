"""What is a concept?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.concepts import build, forms, guess, region
from mlviz.lessons.concepts.compute.forms import FIRING
from mlviz.lessons.concepts.compute.shapes import FEATURES, SHAPES
from mlviz.lessons.concepts.compute.version_space import HYPOTHESES
from mlviz.lessons.concepts.settings import Settings
from mlviz.lessons.concepts.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "build": Part(build.run, build.show),
        "region": Part(region.run, region.show),
        "guess": Part(guess.run, guess.show),
        "forms": Part(forms.run, forms.show),
    }
)


def _short_of_all(numbers: Numbers) -> list[str]:
    return [id for id, right in numbers["right"].items() if right < numbers["shapes"]]


MIXED = {"conditions": ("blue", "circle", "large"), "join": "and-or"}
HIDDEN_OR = {"part": "guess", "hidden": "or"}
FOUR_WAYS = {"part": "forms", **MIXED, "n": 36}
EXACTLY_ONE = {"part": "forms", "join": "one", "n": 36}

LESSON = Lesson(
    slug="concepts",
    name="Concepts",
    title="What is a concept?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["hidden", "conditions", "join", "n"], lecture=["part", "hidden", "join"]
    ),
    presets=[
        Preset("Mix AND with OR", MIXED),
        Preset("Hide an OR", HIDDEN_OR),
        Preset("Write it four ways", FOUR_WAYS),
        Preset("Defeat the threshold", EXACTLY_ONE),
    ],
    claims=[
        Claim(
            "“blue AND large” holds 6 of the 36 shapes.",
            lambda n: n["members"] == 6,
            quotes=['"blue AND large" holds just 6 shapes'],
        ),
        Claim(
            "Of the 36 shapes, 12 are green.",
            lambda n: (n["shapes"], n["members"]) == (36, 12),
            {"conditions": ("green",)},
        ),
        Claim("18 are hollow.", lambda n: n["members"] == 18, {"conditions": ("hollow",)}),
        Claim(
            "The 144 conjunctions dwindle to one when a conjunction is hidden.",
            lambda n: (n["fitting"][0], n["fitting"][-1]) == (144, 1),
            {"part": "guess"},
        ),
        Claim(
            "When a disjunction is hidden, every conjunction is ruled out.",
            lambda n: n["fitting"][-1] == 0,
            HIDDEN_OR,
        ),
        Claim(
            "Given every shape, all four learners write “(blue AND circle) OR large” exactly.",
            lambda n: not _short_of_all(n),
            FOUR_WAYS,
        ),
        Claim(
            "No linear threshold expresses “exactly one of blue, large”; the other three learn it.",
            lambda n: not n["linear_can_express"] and _short_of_all(n) == ["linear"],
            EXACTLY_ONE,
        ),
    ],
    questions=[
        Question(
            "green-or-hollow",
            "Of the 36 shapes, 12 are green and 18 are hollow. How many are “green OR hollow”?",
            ["6", "18", "24", "30"],
            {"conditions": ("green", "hollow"), "join": "or"},
            lambda n: [6, 18, 24, 30].index(n["members"]),
            expected="24",
            because="Adding 12 and 18 counts the hollow green shapes twice. They sit where the "
            "two circles overlap, and without the repeats {members} are left.",
        ),
        Question(
            "linear-or",
            "A linear threshold only adds up weights. Can it express “green OR square OR solid”?",
            ["Yes", "No"],
            {"part": "forms", "conditions": ("green", "square", "solid"), "join": "or", "n": 36},
            lambda n: int(not n["linear_can_express"]),
            expected="Yes",
            because="Give each of the three conditions a weight, and set the threshold so low "
            "that any one reaches it. The “Linear threshold” panel gets {right.linear} "
            "of the {shapes} shapes right.",
        ),
    ],
    builds_on=["frontiers"],
    why_values={
        "values": r" \cdot ".join(str(len(values)) for values in FEATURES.values()),
        "shapes": len(SHAPES),
        "choices": r" \cdot ".join(str(len(values) + 1) for values in FEATURES.values()),
        "hypotheses": len(HYPOTHESES),
        "firing": str(FIRING),
    },
    tour=TOUR,
    challenges=CHALLENGES,
)
