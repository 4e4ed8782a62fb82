"""How many ways can you overfit?"""

from mlviz.experiments.cross_validation import FOLDS
from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.overfitting import choices, memorizer, search, trees
from mlviz.lessons.overfitting.compute.tiled_trees import CHOICES
from mlviz.lessons.overfitting.examples import too_few_examples
from mlviz.lessons.overfitting.settings import Settings
from mlviz.lessons.overfitting.tour import CHALLENGES, TOUR
from mlviz.lessons.overfitting.words import SAME

PARTS = Parts(
    {
        "size": Part(trees.run_size, trees.show_size),
        "penalty": Part(trees.run_penalty, trees.show_penalty),
        "chi-square": Part(trees.run_chi_square, trees.show_chi_square),
        "cross-validation": Part(trees.run_cross_validation, trees.show_cross_validation),
        "choices": Part(choices.run, choices.show),
        "memorizer": Part(memorizer.run, memorizer.show),
        "search": Part(search.run, search.show),
    }
)


def _helps(n: Numbers) -> bool:
    return n["test_error"] < n["full_test_error"]


def _underfits(n: Numbers) -> bool:
    return n["leaves"] < n["best_leaves"] and n["test_error"] > n["best_test_error"] + 0.05


def _gap(n: Numbers, term: str) -> float:
    return n["beam"][term] - n["greedy"][term]


def _band(error: float, low: float, high: float) -> int:
    """Under `low`, from `low` to `high`, or over `high`."""
    return (error >= low) + (error > high)


REMEDIES = {
    "A penalty": ("penalty", {"penalty": 0.5}),
    "A chi-square test": ("chi-square", {"level": 1e-24}),
    "Choosing the size by cross-validation": ("cross-validation", {"slack": 0.5}),
}
PURE_NOISE = {"part": "choices", "noise": 0.5}
STEADY_BEAM = {"part": "search", "data": "xor", "noise": 0, "evaluation": "accuracy"}

LESSON = Lesson(
    slug="overfitting",
    name="Overfitting",
    title="How many ways can you overfit?",
    settings=Settings,
    run=lambda settings: too_few_examples(settings) or PARTS.run(settings),
    show=PARTS.show,
    controls=Controls(
        sidebar=["data", "x", "y", "noise", "evaluation", "width", "n"],
        lecture=["part", "data", "noise"],
    ),
    presets=[
        Preset("Overdo a remedy", {"part": "penalty", "penalty": 0.1}),
        Preset("Cross-validate pure noise", PURE_NOISE),
        Preset("Memorize half of everything", {"part": "memorizer", "seen": 128}),
        Preset("A steadier beam", STEADY_BEAM),
    ],
    claims=[
        Claim(
            "The full tree makes no training error, yet tests over two points worse than a "
            "smaller one.",
            lambda n: n["train_error"] == 0 and n["test_error"] > n["best_test_error"] + 0.02,
        ),
        *(
            Claim(f"{name} gives a lower test error than the full tree's.", _helps, {"part": part})
            for name, (part, _) in REMEDIES.items()
        ),
        *(
            Claim(f"{name}, pushed far enough, underfits.", _underfits, {"part": part, **pushed})
            for name, (part, pushed) in REMEDIES.items()
        ),
        Claim(
            "After 1,024 choices, cross-validation promises over five points less error than the "
            "test set finds.",
            lambda n: n["cross_validation_error"] < n["test_error"] - 0.05,
            {"part": "choices"},
        ),
        Claim(
            "The test error is then higher than after fewer choices.",
            lambda n: n["test_error"] > min(n["test_errors"]) + 0.01,
            {"part": "choices"},
        ),
        Claim(
            "On pure noise it promises under 40% error, and the test error stays near 50%.",
            lambda n: n["cross_validation_error"] < 0.4 and abs(n["test_error"] - 0.5) < 0.04,
            PURE_NOISE,
        ),
        Claim(
            "The memorizer makes no training error, and misses every positive test example.",
            lambda n: (
                n["train_error"]["memorizer"] == 0
                and n["missed"]["memorizer"] == n["test_positives"]
            ),
            {"part": "memorizer"},
        ),
        Claim(
            "From the same examples, a rule learner has less than half its test error.",
            lambda n: n["test_error"]["rules"] < n["test_error"]["memorizer"] / 2,
            {"part": "memorizer"},
        ),
        Claim(
            "On the noisy moons, beam search has less bias than greedy search, and more variance.",
            lambda n: min(-_gap(n, "bias"), _gap(n, "variance")) > SAME,
            {"part": "search"},
        ),
        Claim(
            "There it gains more than it loses: its error is lower.",
            lambda n: _gap(n, "error") < 0,
            {"part": "search"},
        ),
        Claim(
            "On clean XOR, with rules scored by accuracy, beam search has less variance.",
            lambda n: _gap(n, "variance") < -SAME,
            STEADY_BEAM,
        ),
    ],
    questions=[
        Question(
            "memorizer-unseen",
            "The memorizer sees 192 of the 256 possible inputs, all labeled correctly. What is its "
            "error on the other 64?",
            ["Under 10%", "From 10% to 40%", "Over 40%"],
            {"part": "memorizer", "seen": 192},
            lambda n: _band(n["test_error"]["memorizer"], 0.1, 0.4),
            expected="Over 40%",
            because="The memorizer says yes only to examples on its list, and no to all else. In "
            "its panel, every unseen cell inside the dashed frontier has the wrong "
            "color: {missed.memorizer} of them.",
        ),
        Question(
            "promise-on-noise",
            "Make half the labels wrong, so that nothing can be learned. After 1,024 choices, what "
            "error will cross-validation promise?",
            ["Under 40%", "From 40% to 60%", "Over 60%"],
            PURE_NOISE,
            lambda n: _band(n["cross_validation_error"], 0.4, 0.6),
            expected="Under 40%",
            because="Each choice picks whatever happened to look best, and that luck adds up. "
            "The gold line sinks to {cross_validation_error:.1%}, while the purple test "
            "error stays at {test_error:.1%}.",
        ),
    ],
    why_values={"folds": FOLDS, "tiles": CHOICES[-1]},
    builds_on=["grow-a-tree", "generalization"],
    tour=TOUR,
    challenges=CHALLENGES,
)
