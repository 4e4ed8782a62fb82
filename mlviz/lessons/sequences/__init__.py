"""What if the examples are not independent?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.sequences import labels, split, viterbi
from mlviz.lessons.sequences.settings import POSITIONS, Settings
from mlviz.lessons.sequences.tour import CHALLENGES, TOUR

PARTS = Parts(
    {
        "labels": Part(labels.run, labels.show),
        "viterbi": Part(viterbi.run, viterbi.show),
        "gain": Part(labels.run_gain, labels.show_gain),
        "split": Part(split.run, split.show),
    }
)
INDEPENDENT = {"part": "split", "dependence": 0}

LESSON = Lesson(
    slug="sequences",
    name="Sequences",
    title="What if the examples are not independent?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(sidebar=["dependence", "noise"], lecture=["part", "dependence", "noise"]),
    presets=[
        Preset("No dependence", {"dependence": 0}),
        Preset("Loud noise, long runs", {"dependence": 0.95, "noise": 2}),
        Preset("The best path", {"part": "viterbi", "step": POSITIONS + 1}),
        Preset("When shuffling is safe", INDEPENDENT),
    ],
    claims=[
        Claim("As the page opens, the CRF gains over eight points.", lambda n: n["gain"] > 0.08),
        Claim(
            "With no dependence, a shuffled split flatters by under seven points, as luck may.",
            lambda n: n["flattery"] < 0.07,
            INDEPENDENT,
        ),
    ],
    questions=[
        Question(
            "shuffle-a-recording",
            "Shuffle the positions of one long recording, train 1-NN on two thirds, and test it on "
            "the rest. How will that score compare with its score on a new recording?",
            ["Much lower", "About the same", "Much higher"],
            {"part": "split"},
            lambda n: 1 + (n["flattery"] > 0.1) - (n["flattery"] < -0.1),
            expected="Much higher",
            because="It reports {accuracy.shuffled:%}, but gets {fresh_accuracy.shuffled:%}. For "
            "{twins:%} of the test positions, 1-NN looks up a moment just before or after, which "
            "mostly has the same label.",
        )
    ],
    builds_on=["generalization", "bayes-nets"],
    tour=TOUR,
    challenges=CHALLENGES,
)
