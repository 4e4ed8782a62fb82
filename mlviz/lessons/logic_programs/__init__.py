"""What if the examples are related?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.logic_programs import flat, learning
from mlviz.lessons.logic_programs.settings import MOST_STEPS, Settings
from mlviz.lessons.logic_programs.tour import CHALLENGES, TOUR

PARTS = Parts({"foil": Part(learning.run, learning.show), "flat": Part(flat.run, flat.show)})
ANCESTOR = {"target": "ancestor", "step": MOST_STEPS}
BY_HAND = {"part": "flat", "links": 2}
DEEPER = {"part": "flat", "target": "ancestor", "links": 3, "generations": 7}
PARENT_OF_PARENT = [[{f"parent(X, {v})", f"parent({v}, Y)"}] for v in "ZW"]

LESSON = Lesson(
    slug="logic-programs",
    name="Logic programs",
    title="What if the examples are related?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["target", "links", "generations"], lecture=["part", "target", "links"]
    ),
    presets=[
        Preset("A rule that calls itself", ANCESTOR),
        Preset("Give the tree the right column", BY_HAND),
        Preset("Seven generations", DEEPER),
    ],
    claims=[
        Claim(
            "FOIL's grandparent is a parent of a parent.",
            lambda n: [set(clause) for clause in n["program"]] in PARENT_OF_PARENT,
            {"step": MOST_STEPS},
        ),
        Claim(
            "Its program for ancestor calls itself, and is exact.",
            lambda n: n["recursive"] and n["found"] == n["true"] and not n["wrongly"],
            ANCESTOR,
        ),
        Claim(
            "With a column for chains of two links, the tree gets grandparent right too.",
            lambda n: n["tree"]["mistakes"] == 0,
            BY_HAND,
        ),
    ],
    questions=[
        Question(
            "deeper-family",
            "Both learn “ancestor” from four generations, and the flat table has a column for "
            "every chain of parents in them. Who will make no mistakes on a family of seven "
            "generations?",
            ["Both", "Only FOIL", "Only the tree", "Neither"],
            DEEPER,
            lambda n: bool(n["tree"]["mistakes"]) + 2 * bool(n["foil"]["mistakes"]),
            expected="Only FOIL",
            because="A rule that calls itself follows a chain of any length. The tree has seen no "
            "chain of more than three links, and it makes {tree.mistakes} mistakes.",
        )
    ],
    builds_on=["concepts", "grow-a-tree"],
    tour=TOUR,
    challenges=CHALLENGES,
)
