"""Selecting features before splitting, on pure noise."""

from mlviz.figures.planes import class_legend
from mlviz.figures.scene import Scene, Stepper
from mlviz.figures.theme import INK, TEST, TRAINING
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.generalization.compute import contamination as noise
from mlviz.lessons.generalization.draw.contamination import envelope_panel, seal_button, table_panel
from mlviz.lessons.generalization.draw.held_out import MISTAKE_KEY
from mlviz.lessons.generalization.settings import FEATURE_COUNTS, Settings
from mlviz.lessons.generalization.words import gain_vanished, score
from mlviz.wording import counted

SETUP = (
    "Each row is an example. "
    "Each column is a feature made by coin flips, colored by the class that it hints at."
)
ROWS = noise.SELECTING_EXAMPLES
# What the training set and the test set did.
ROLES = {
    "before": ("helped make the choice",) * 2,
    "after": ("made the choice", "had no say in the choice"),
}
NO_ROLES = ("had nothing to choose",) * 2


def run(settings: Settings) -> Result[noise.Selection]:
    seen = 2 * ROWS if _leaks(settings) else ROWS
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
    chose, role = ROLES[settings.select] if _selects(settings) else NO_ROLES
    sample = f"of {noise.SEALED_EXAMPLES:,}; the first {ROWS} are shown"
    heads = selection.heads_class
    train = table_panel("train", "Training set", selection.train, heads, TRAINING, chose)
    test = table_panel("test", "Test set", selection.test, heads, TEST, role)
    if settings.opened:
        sealed = table_panel("sealed", "Sealed set", selection.sealed, heads, INK, sample)
    else:
        sealed = envelope_panel(test)
    finding = _finding(settings, numbers)
    caption = f"Best {numbers['kept']} of {settings.features:,} features"
    if not _selects(settings):
        caption = "The only feature" if numbers["kept"] == 1 else f"All {numbers['kept']} features"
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


def _selects(settings: Settings) -> bool:
    return settings.keep < settings.features


def _leaks(settings: Settings) -> bool:
    return settings.select == "before" and _selects(settings)


def _finding(settings: Settings, numbers: Numbers) -> str:
    how = f"{counted(numbers['kept'], 'feature')} chosen {settings.select} splitting"
    if not _selects(settings):
        how = "every feature kept"
    opening = f"With {how}, the test set says {score(numbers['test_accuracy'])}"
    if not settings.opened:
        return f"{opening}. Will that hold on the sealed set?"
    sealed = f"the sealed set says {score(numbers['sealed_accuracy'])}"
    if _leaks(settings):
        link = "but" if gain_vanished(numbers) else "and"
        return f"{opening}, {link} {sealed}. The test set helped choose, so it is no fair judge."
    return f"{opening}, and {sealed}. Nothing leaked, so any gap is luck."
