"""Selecting features before splitting, on pure noise."""

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Scene, Stepper
from mlviz.figures.theme import INK, TEST, TRAINING
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.generalization.compute import contamination as noise
from mlviz.lessons.generalization.draw.contamination import envelope_panel, seal_button, table_panel
from mlviz.lessons.generalization.draw.held_out import MISTAKE_KEY
from mlviz.lessons.generalization.settings import FEATURE_COUNTS, Settings
from mlviz.wording import counted, percent

SETUP = (
    "Each row is an example. "
    "Each column is a feature made by coin flips, colored by the class that it hints at."
)
ROWS = noise.SELECTING_EXAMPLES


def run(settings: Settings) -> Result[noise.Selection]:
    seen = 2 * ROWS if settings.select == "before" else ROWS
    selection = noise.select_on_noise(settings.features, settings.keep, seen, settings.seed)
    numbers: Numbers = {
        "features": settings.features,
        "kept": len(selection.kept),
        "chance": noise.CHANCE,
        "train_accuracy": selection.train.accuracy,
        "test_accuracy": selection.test.accuracy,
    }
    if settings.opened:
        numbers["sealed_accuracy"] = selection.sealed.accuracy
    return Result(selection, numbers)


def show(settings: Settings, result: Result[noise.Selection]) -> View:
    selection, numbers = result.value, result.numbers
    chose = "helped choose the features"
    role = chose if settings.select == "before" else "had no say in the features"
    drawn = f"of {noise.SEALED_EXAMPLES:,}; the first {ROWS} are drawn"
    heads = selection.heads_class
    train = table_panel("train", "Training set", selection.train, heads, TRAINING, chose)
    test = table_panel("test", "Test set", selection.test, heads, TEST, role)
    if settings.opened:
        sealed = table_panel("sealed", "Sealed set", selection.sealed, heads, INK, drawn)
    else:
        sealed = envelope_panel(test)
    finding = _finding(settings, numbers)
    caption = f"Best {numbers['kept']} of {counted(settings.features, 'feature')}"
    scene = Scene(
        [train, test, sealed],
        f"The kept features in the training, test and sealed sets. {finding}",
        [*class_legend(["class A", "class B"]), MISTAKE_KEY],
        stepper=Stepper("features", FEATURE_COUNTS, caption),
        buttons=[seal_button(settings)],
    )
    note = (
        "The features with the highest information gain are kept. "
        "Naive Bayes then learns from the training set alone."
    )
    return View(SETUP, scene, finding, [note])


def _finding(settings: Settings, numbers: Numbers) -> str:
    test = percent(numbers["test_accuracy"])
    opening = f"With features chosen {settings.select} splitting, the test set says {test}"
    if not settings.opened:
        return f"{opening}. Will that hold on the sealed set?"
    sealed = f"the sealed set says {percent(numbers['sealed_accuracy'])}"
    if settings.select == "after":
        return f"{opening} and {sealed}. Any gap is the luck of {ROWS} examples."
    if numbers["test_accuracy"] > numbers["sealed_accuracy"] + 0.1:
        return f"{opening}, but {sealed}: the gain was luck."
    return f"{opening} and {sealed}: this time little leaked."
