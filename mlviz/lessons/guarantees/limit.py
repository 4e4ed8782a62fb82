"""A learner that wins in the limit, and loses at every practical size."""

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.guarantees.compute import large_samples
from mlviz.lessons.guarantees.compute.large_samples import SIZES, Answers
from mlviz.lessons.guarantees.draw import large_samples as draw
from mlviz.lessons.guarantees.settings import FEATURES, Settings
from mlviz.wording import percent, roughly

# Ten million examples.
LOG10_EASY = 7


def run(settings: Settings) -> Result[Answers]:
    answers = large_samples.answers_of_both(settings.features, settings.seed)
    numbers = {
        "examples_needed": settings.tree_demand,
        "sizes": list(SIZES),
        "accuracy": {
            "naive-bayes": (answers.bayes == answers.truth).mean(axis=1).tolist(),
            "table": (answers.table == answers.truth).mean(axis=1).tolist(),
        },
        "naive_bayes_limit": large_samples.bayes_limit(),
        "overtakes_log10": large_samples.log10_overtaking(settings.features),
    }
    return Result(answers, numbers)


def _last_scores(numbers: Numbers) -> list[str]:
    return [percent(numbers["accuracy"][id][-1]) for id in ("naive-bayes", "table")]


def _finding(numbers: Numbers) -> str:
    overtakes = numbers["overtakes_log10"]
    bayes, table = _last_scores(numbers)
    if overtakes > draw.LOG10_PRACTICAL:
        verdict = "beyond any practical size"
    else:
        verdict = "which few data sets reach" if overtakes > LOG10_EASY else "which is within reach"
    return (
        f"After {SIZES[-1]:,} examples naive Bayes scores {bayes} and the table {table}. In theory "
        f"naive Bayes settles at {percent(numbers['naive_bayes_limit'], 1)}, and the table passes "
        f"that at {roughly(overtakes)} examples, {verdict}."
    )


def _notes(numbers: Numbers) -> list[str]:
    notes = [
        "Every feature is a coin flip, and the class is (x1 AND x2) OR (x3 AND x4). "
        "Each small square is a test example, placed by those four.",
        "For one that it has never seen, the table guesses the commoner class.",
    ]
    if max(numbers["accuracy"]["naive-bayes"]) > numbers["naive_bayes_limit"]:
        notes.append("Where naive Bayes scores more than it settles at, its sample was lucky.")
    return notes


def show(settings: Settings, result: Result[Answers]) -> View:
    answers, numbers, features = result.value, result.numbers, settings.features
    scene = Scene(
        [
            draw.limit_panel(features, numbers["accuracy"], numbers["overtakes_log10"]),
            draw.answers_panel(answers, *_last_scores(numbers)),
        ],
        "Both learners' accuracy against the number of examples, beside their answers.",
        draw.LEGEND,
        stepper=Stepper("features", FEATURES, f"{features} features", seconds=1),
    )
    setup = (
        "With endless data a lookup table is guaranteed to be perfect, and naive Bayes is not. "
        "Which would you choose?"
    )
    return View(setup, scene, _finding(numbers), _notes(numbers))
