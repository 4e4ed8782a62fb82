"""What a shuffled split of one recording promises, and what another recording gives."""

from mlviz.figures.bars import Bar, bar_panel
from mlviz.figures.scene import Key, Scene
from mlviz.figures.theme import INK, TEST, TRAINING
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.sequences import draw
from mlviz.lessons.sequences.compute.trials import BACKGROUNDS, LONG, NEAR, Split, splits
from mlviz.lessons.sequences.settings import Settings
from mlviz.wording import percent

SETUP = (
    "1-NN learns from two thirds of one long recording, and is tested on the rest. Which third is "
    "held out?"
)
NOTE = (
    f"Each of the {LONG} positions has its reading, and {BACKGROUNDS} background features that "
    "drift as slowly as the labels change, but have nothing to do with them. The strips show a "
    "sample of the positions."
)
NAMES = {"shuffled": "Shuffled", "in_order": "In order"}


def run(settings: Settings) -> Result[dict[str, Split]]:
    both = splits(settings.dependence, settings.noise, settings.seed)
    shuffled = both["shuffled"]
    numbers = {
        "accuracy": {id: split.accuracy for id, split in both.items()},
        "fresh_accuracy": {id: split.fresh_accuracy for id, split in both.items()},
        "flattery": shuffled.accuracy - shuffled.fresh_accuracy,
        # With no dependence, any gap is luck.
        "flatters": shuffled.flatters and settings.dependence > 0,
        "twins": shuffled.twins,
    }
    return Result(both, numbers)


def show(settings: Settings, result: Result[dict[str, Split]]) -> View:
    bars = [
        Bar(name, share, percent(share), color, track=1)
        for id, split in result.value.items()
        for name, share, color in (
            (f"{NAMES[id]}: its own test", split.accuracy, TEST),
            ("That fit on a new recording", split.fresh_accuracy, INK),
        )
    ]
    scene = Scene(
        [
            draw.splits_panel({NAMES[id]: split.is_test for id, split in result.value.items()}),
            bar_panel("accuracy", "Accuracy", bars, 1, 1.1),
        ],
        "A recording split at random and in order, and the accuracy that each split reports.",
        [Key("training", TRAINING, "area"), Key("test", TEST, "area")],
        buttons=[new_sample(settings)],
    )
    return View(SETUP, scene, _finding(result.numbers), [NOTE])


def _finding(numbers: Numbers) -> str:
    promised, fresh = numbers["accuracy"]["shuffled"], numbers["fresh_accuracy"]["shuffled"]
    told = (
        f"The shuffled split reports {percent(promised)}, and on a new recording that fit gets "
        f"{percent(fresh)}."
    )
    if not numbers["flatters"]:
        return f"{told} That is no clear sign of flattery."
    return (
        f"{told} The split flatters it: for {percent(numbers['twins'])} of the test positions, the "
        f"nearest example is from within {NEAR} steps in time."
    )
