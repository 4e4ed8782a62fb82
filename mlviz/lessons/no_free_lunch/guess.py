"""The student guesses four unseen classes, and is scored on every function that fits the data."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.truth_tables import Bits
from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Button, Key, Pick, Scene
from mlviz.figures.theme import FOCUS, INK
from mlviz.frame.view import Numbers, View
from mlviz.learners.columns import Ints
from mlviz.lessons.no_free_lunch.compute import Enumeration, enumerated, every_function
from mlviz.lessons.no_free_lunch.draw import guess_panel, truths_panel
from mlviz.lessons.no_free_lunch.settings import CLASS_NAMES, Settings
from mlviz.lessons.no_free_lunch.words import IN_A_SENTENCE
from mlviz.wording import percent

FEATURES = 3
LABELS = (False, False, True, True)


@dataclass(frozen=True)
class Result:
    found: Enumeration
    # The class of each example: its label if it was seen, and otherwise the student's guess.
    classes: Bits
    # The functions that fit the labels, and how many guesses are right under each.
    truths: Bits
    right: Ints
    numbers: Numbers


def run(settings: Settings) -> Result:
    found = enumerated(FEATURES, len(LABELS), settings.seed)
    classes = np.zeros(2**FEATURES, dtype=bool)
    classes[found.seen] = np.random.default_rng(settings.seed).permutation(LABELS)
    if settings.guess:
        classes[found.unseen] = [digit == "1" for digit in settings.guess]
    functions = every_function(FEATURES)
    truths = functions[(functions == classes)[:, found.seen].all(axis=1)]
    right = (truths == classes)[:, found.unseen].sum(axis=1)
    numbers = {
        "functions": len(truths),
        "unseen": len(found.unseen),
        "functions_by_score": np.bincount(right).tolist(),
        "guesses_right": int(right.sum()),
        "your_accuracy": right.mean().item() / len(found.unseen),
        "mean_accuracy": found.mean_accuracy(),
    }
    return Result(found, classes, truths, right, numbers)


def _pick(guess: Bits) -> Pick:
    return {"guess": "".join(str(int(bit)) for bit in guess)}


def show(settings: Settings, result: Result) -> View:
    found, numbers = result.found, result.numbers
    labels, guess = result.classes[found.seen], result.classes[found.unseen]
    flips = {int(corner): _pick(guess ^ (found.unseen == corner)) for corner in found.unseen}
    finding = (
        f"Over the {numbers['functions']} functions, {numbers['guesses_right']} of your "
        f"{numbers['functions'] * numbers['unseen']} guesses are right: "
        f"exactly {percent(numbers['your_accuracy'])}. Can another guess do better?"
    )
    scene = Scene(
        [
            guess_panel(result.classes, flips, CLASS_NAMES),
            truths_panel(result.truths, result.classes, found.unseen, result.right),
        ],
        f"Your guesses on a cube, beside every function that fits the training set. {finding}",
        [*class_legend(CLASS_NAMES), Key("your guess", FOCUS, "ring"), Key("right", INK, "ring")],
        buttons=[
            Button(f"Copy {IN_A_SENTENCE[id]}", _pick(found.guess(id, labels)))
            for id in ("1-nn", "naive-bayes", "tree")
        ],
    )
    setup = (
        "Each corner is an example with three yes-or-no features. You know the class of four. "
        "Click the others to change your guess."
    )
    return View(setup, scene, finding)
