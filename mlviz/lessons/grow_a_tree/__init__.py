"""How does a tree choose its questions?"""

from bisect import bisect

from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.lessons.grow_a_tree.experiment import run
from mlviz.lessons.grow_a_tree.settings import Settings
from mlviz.lessons.grow_a_tree.tour import CHALLENGES, TOUR
from mlviz.lessons.grow_a_tree.view import show
from mlviz.lessons.grow_a_tree.words import RECIPE

FULL_XOR = {"data": "xor", "sample": "full"}
SAMPLED_XOR = {"data": "xor", "n": 32}
COMMUTE = {"data": "commute", "sample": "full"}
NOISY = {"n": 48, "flipped": 0.2}

LESSON = Lesson(
    slug="grow-a-tree",
    name="Growing a tree",
    title="How does a tree choose its questions?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(sidebar=["data", "sample", "n", "flipped"], lecture=["data", "sample"]),
    presets=[
        Preset("Watch it choose", {"step": 1}),
        Preset("Beat LearnDT's 6 leaves", COMMUTE),
        Preset("Stump it with XOR", FULL_XOR),
        Preset("XOR from a sample", SAMPLED_XOR),
    ],
    claims=[
        Claim(
            "With no label flipped, the spam tree gets every training example right.",
            lambda n: n["train_accuracy"] == 1,
        ),
        Claim(
            "On the full bus-or-bike table, workday gains nothing, and LearnDT grows 6 leaves.",
            lambda n: n["gains"]["workday"] == 0 and n["leaves"] == 6,
            COMMUTE,
            ['"workday" gains nothing, and LearnDT grows 6 leaves'],
        ),
        Claim(
            "Asking about workday first gives a smaller tree that is always right.",
            lambda n: n["leaves"] < n["alone"]["leaves"] and n["combinations_right"] == 16,
            COMMUTE | {"splits": "1"},
        ),
        Claim(
            "On XOR's full table no feature gains anything, and LearnDT stops at the root.",
            lambda n: (
                not any(n["gains"].values()) and n["leaves"] == 1 and n["train_accuracy"] == 0.5
            ),
            FULL_XOR,
            ["every split leaves both sides half true"],
        ),
        Claim(
            "Split on x1 yourself, and LearnDT finishes XOR in 4 leaves.",
            lambda n: n["leaves"] == 4 and n["combinations_right"] == 16,
            FULL_XOR | {"splits": "1"},
            ["it finishes in 4 leaves"],
        ),
        Claim(
            "On a random sample of XOR, chance gains let LearnDT go on.",
            lambda n: max(n["gains"].values()) > 0 and n["leaves"] > 1,
            SAMPLED_XOR,
        ),
        Claim(
            "A tree of 4 leaves gets all of spam right.",
            lambda n: n["leaves"] == 4 and n["combinations_right"] == 16,
            {"sample": "full"},
            ["the 4 leaves that spam needs"],
        ),
        Claim(
            "With 9 of 48 labels flipped, the spam tree outgrows those 4 leaves.",
            lambda n: (n["flipped"], n["examples"]) == (9, 48) and n["leaves"] > 4,
            NOISY,
            ["Flip 9 labels in 48"],
        ),
    ],
    questions=[
        Question(
            "leaves-under-noise",
            "Spam needs a tree of 4 leaves. Take 48 examples, and give 9 of them the wrong "
            "class. How many leaves will grow?",
            ["4 or fewer", "From 5 to 7", "8 or more"],
            NOISY,
            lambda n: bisect([4.5, 7.5], n["leaves"]),
            expected="8 or more",
            because="The learner splits until each pile has one class or nothing gains, so every "
            "wrong label asks for more questions. The tree on the right has {leaves} "
            "leaves.",
        ),
        Question(
            "irrelevant-first",
            "On XOR's full table, x3 is an irrelevant feature and gains nothing. Split on it "
            "first anyway. What will LearnDT do next?",
            ["Stop on both sides", "Go on and learn XOR"],
            FULL_XOR | {"splits": "3"},
            lambda n: int(n["leaves"] > 2),
            expected="Stop on both sides",
            because="After x3, each side is still XOR, and no single feature gains anything "
            "there. So both branches end at once, in the tree's {leaves} leaves.",
        ),
    ],
    why_values={"lines": len(RECIPE)},
    builds_on=["concepts"],
    tour=TOUR,
    challenges=CHALLENGES,
)
