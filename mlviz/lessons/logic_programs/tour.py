"""The tour, and the challenge."""

from mlviz.figures.scene import Area, Label
from mlviz.figures.theme import FOCUS
from mlviz.frame.lesson import Question
from mlviz.frame.look import CAPTION, Look, the
from mlviz.frame.step import Challenge, Step
from mlviz.lessons.logic_programs.settings import MOST_STEPS

NEWEST_RULE = the(Label, "program", color=FOCUS)

TOUR = [
    Step(
        "Here an example is a pair of people, X and Y, and the question is whether X is Y's "
        "grandparent. The answer lies in neither of them, but in [a third person], Z, who links "
        "them.",
        {"step": MOST_STEPS},
        Look("family", mark=the(Label, text="^[ZW]$"), hide=the(CAPTION)),
    ),
    Step(
        "FOIL starts from a rule that covers every pair. Each step adds the condition with the "
        "highest gain: it should keep many true pairs, and shed [the false ones].",
        {"step": 0},
        Look(mark=the(Label, "program", text="false pairs")),
        free=["step"],
        do="Step forward until no false pair is left.",
        goal=lambda n: not n["wrongly"],
        done="The rule names nobody, only variables, so it applies to any family.",
    ),
    Step(
        "For “ancestor”, one rule is not enough. When a rule covers no false pair, FOIL starts "
        "[another], for the true pairs that are left.",
        {"target": "ancestor", "step": 2},
        Look(mark=NEWEST_RULE),
        free=["step"],
        do="Step forward until the program is right about every pair.",
        goal=lambda n: not n["wrongly"] and n["found"] == n["true"],
        done="Its last rule uses “ancestor” itself, so it can follow a chain of any length.",
    ),
    Step(
        "Most learners need a flat table. So let each pair be a row that counts the two people's "
        "children, parents and spouses. [These two pairs] get the same row, though only one is a "
        "grandparent pair.",
        {"part": "flat"},
        Look("family", "twins", mark=the(Area, "twins")),
        holds=lambda n: bool(n["twins"]),
        ask=Question(
            "flat-grandparent",
            "A decision tree learns from such a table, and FOIL from the links. Which will make "
            "fewer mistakes on this family, which neither has seen?",
            ["FOIL", "The tree, or they tie"],
            {"part": "flat"},
            lambda n: int(n["foil"]["mistakes"] >= n["tree"]["mistakes"]),
            expected="FOIL",
            because="FOIL makes {foil.mistakes:#mistake}, and [the tree] {tree.mistakes}. "
            "Flattening threw away who is linked to whom.",
        ),
        then=Look("family", "scores", mark=the(Label, "scores", text="^Tree")),
    ),
    Step(
        "When examples are related, the pattern may be in the links. A flat table keeps only the "
        "chains that someone thought to make columns of. [A logic program] can find its own.",
        {"target": "ancestor", "step": MOST_STEPS},
        Look("family", "program", mark=NEWEST_RULE),
    ),
]

CHALLENGES = [
    Challenge(
        "outgrow-the-table",
        "Find a case in which the tree gets “ancestor” entirely right, with columns for chains of "
        "at most three links.",
        {"part": "flat", "target": "ancestor", "generations": 6},
        ["links", "generations"],
        lambda n: n["tree"]["mistakes"] == 0 and n["links"] <= 3,
        hint="Columns alone will not do it. The tree learned from four generations: how many has "
        "the new family?",
        done="It gets this shallow family right. Add generations, and it fails, while FOIL's "
        "program does not.",
    )
]
