"""Every function, each learner's scores on them, and what an assumption does to those scores."""

import numpy as np

from mlviz.figures.scene import Key, Scene, Stepper
from mlviz.figures.theme import CLASS_COLORS, INK
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.no_free_lunch.compute import COSTS, enumerated, every_function
from mlviz.lessons.no_free_lunch.draw import (
    TILES_IN_A_ROW,
    FunctionGroup,
    functions_panel,
    scores_panel,
)
from mlviz.lessons.no_free_lunch.settings import CLASS_NAMES, Settings
from mlviz.lessons.no_free_lunch.words import WORDINGS, leaders_sentence
from mlviz.wording import counted

MOST_TILES = 256


def run(settings: Settings) -> Result[None]:
    found = enumerated(settings.features, settings.n, settings.seed)
    costs, unseen = COSTS[settings.assumption](settings.features), len(found.unseen)
    levels, counts = np.unique(costs, return_counts=True)
    # A limit that would keep nothing keeps the cheapest functions.
    kept = costs <= max(settings.limit, levels[0])
    right = {id: scores[kept] for id, scores in found.right.items()}
    return Result(
        None,
        {
            "functions": len(costs),
            "unseen": unseen,
            "mean_accuracy": found.mean_accuracy(),
            "costs": levels.tolist(),
            "functions_by_cost": counts.tolist(),
            "limit": int(costs[kept].max()),
            "kept": int(kept.sum()),
            "kept_accuracy": {id: own.mean().item() / unseen for id, own in right.items()},
            "kept_by_score": {
                id: np.bincount(own, minlength=unseen + 1).tolist() for id, own in right.items()
            },
        },
    )


def show(settings: Settings, result: Result[None]) -> View:
    numbers, wording = result.numbers, WORDINGS[settings.assumption]
    total, kept, limit = numbers["functions"], numbers["kept"], numbers["limit"]
    which = f"all {total:,}" if kept == total else f"{kept:,} of {total:,}"
    at_most = "" if kept == total else f": {wording.at_most(limit)}"
    title = f"Scores on the {counted(numbers['unseen'], 'unseen example')}"
    finding = leaders_sentence(numbers, wording)
    scene = Scene(
        [
            functions_panel(wording.title, _groups(settings, numbers)),
            scores_panel(title, numbers["kept_by_score"], numbers["kept_accuracy"]),
        ],
        f"Boolean functions as tiles, beside each learner's scores on them. {finding}",
        [
            *(Key(name, c, "square") for name, c in zip(CLASS_NAMES, CLASS_COLORS, strict=False)),
            Key("average", INK, "diamond"),
        ],
        stepper=Stepper("limit", numbers["costs"][::-1], f"Keep {which}{at_most}", 1.5),
    )
    setup = (
        f"Each tile is a Boolean function: the classes of {2**settings.features} examples. "
        f"Learners see {settings.n} and guess the rest. Press play to drop rows, or click one."
    )
    notes = [wording.note, "The contrarian reverses 1-NN's guesses."]
    if total > MOST_TILES:
        notes.append("Long rows show only a sample.")
    return View(setup, scene, finding, notes)


def _groups(settings: Settings, numbers: Numbers) -> list[FunctionGroup]:
    functions = every_function(settings.features)
    costs, wording = COSTS[settings.assumption](settings.features), WORDINGS[settings.assumption]
    groups = []
    for cost, count in zip(numbers["costs"], numbers["functions_by_cost"], strict=True):
        shown = np.flatnonzero(costs == cost)
        if len(functions) > MOST_TILES and count > TILES_IN_A_ROW:
            shown = np.random.default_rng(settings.seed).choice(shown, TILES_IN_A_ROW, False)
        kept = cost <= numbers["limit"]
        groups.append(
            FunctionGroup(wording.cost(cost), functions[shown], count, kept, {"limit": cost})
        )
    return groups
