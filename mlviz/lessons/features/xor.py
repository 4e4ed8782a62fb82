"""The XOR of k features: each tells nothing until all the others are known."""

from dataclasses import dataclass
from math import comb

import numpy as np
import pandas as pd

from mlviz.data.plane import TEST_EXAMPLES
from mlviz.experiments.feature_filter import Ranking, rank
from mlviz.figures.scene import Button, Key, Pick, Scene
from mlviz.figures.theme import CLASS_COLORS
from mlviz.frame.view import Numbers, View
from mlviz.lessons.features.compute import Group, boolean_examples, together
from mlviz.lessons.features.draw import bits, gain_bar, patterns_panel, ranking_panel
from mlviz.lessons.features.settings import BITS, LARGEST_GROUP, Settings
from mlviz.wording import listed, percent

EXAMPLES = 1000
MANY_FEATURES = 100
NAMES = list(BITS)
CLASSES = "AB"
LEGEND = [Key(f"class {name}", CLASS_COLORS[c], "area") for c, name in enumerate(CLASSES)]


@dataclass(frozen=True)
class Result:
    ranking: Ranking
    group: Group
    numbers: Numbers


def run(settings: Settings) -> Result:
    k, rng = settings.k, np.random.default_rng(settings.seed)
    X, y = boolean_examples(settings.concept, k, EXAMPLES, rng)
    test_X, test_y = boolean_examples(settings.concept, k, TEST_EXAMPLES, rng)
    ranking = rank(pd.DataFrame(X), y, keep=k)
    group = together(X, y, sorted(map(NAMES.index, settings.group)) or ranking.kept)
    default = np.bincount(y).argmax()
    numbers = {
        "examples": EXAMPLES,
        "gain": dict(zip(NAMES, ranking.gains, strict=True)),
        "relevant_places": sorted(ranking.order.index(j) + 1 for j in range(k)),
        "relevant_in_top": sum(j < k for j in ranking.kept),
        "group": [NAMES[j] for j in group.members],
        "group_gain": group.gain,
        "group_accuracy": float(np.mean(group.predict(test_X) == test_y)),
        "default_class": CLASSES[default],
        "default_accuracy": float(np.mean(test_y == default)),
        "groups_of_k": comb(len(NAMES), k),
        "groups_of_k_among_100": comb(MANY_FEATURES, k),
    }
    return Result(ranking, group, numbers)


def show(settings: Settings, result: Result) -> View:
    k, ranking, numbers = settings.k, result.ranking, result.numbers
    members = set(result.group.members)
    remark = f"one of the true {k}" if k > 1 else "decides the class"
    bars = {
        place: gain_bar(
            NAMES[j],
            ranking.gains[j],
            j in members,
            _choosing(members ^ {j}),
            remark * (j < k),
        )
        for place, j in enumerate(ranking.order, 1)
    }
    title = ", ".join(numbers["group"]) + (" together" if len(members) > 1 else " alone")
    finding = _finding(settings, numbers)
    count = k if k > 1 else "one"
    buttons = [
        Button(f"Take the ranking's top {count}", {"group": ""}),
        Button(f"Take the true {count}", {"group": ",".join(NAMES[:k])}),
    ]
    scene = Scene(
        [
            ranking_panel("Each feature by itself", bars, knob="k"),
            patterns_panel(title, result.group.counts, f"gain {bits(result.group.gain)} bits"),
        ],
        f"Features ranked one at a time, and the classes in each pattern of a group. {finding}",
        LEGEND,
        buttons=buttons,
    )
    return View(_setup(settings), scene, finding, _notes(settings, result))


def _notes(settings: Settings, result: Result) -> list[str]:
    k, numbers, notes = settings.k, result.numbers, []
    known = sum(j < k for j in result.group.members)
    if known < (k if settings.concept == "xor" else 1):
        notes.append(
            f"Knowing {listed(numbers['group'])} tells nothing about the class: "
            f"any gain is luck in the {EXAMPLES:,} training examples."
        )
    if k > 1:
        notes.append(
            f"Trying every group of {k} would take {numbers['groups_of_k']:,} tries here, and "
            f"{numbers['groups_of_k_among_100']:,} among {MANY_FEATURES} features."
        )
    return notes


def _choosing(members: set[int]) -> Pick | None:
    if not 1 <= len(members) <= LARGEST_GROUP:
        return None
    return {"group": ",".join(NAMES[j] for j in sorted(members))}


def _setup(settings: Settings) -> str:
    deciding = listed(NAMES[: settings.k])
    if settings.k == 1:
        rule = "x1 is 1"
    elif settings.concept == "xor" and settings.k == 2:
        rule = f"exactly one of {deciding} is 1"
    elif settings.concept == "xor":
        rule = f"an odd number of {deciding} are 1"
    else:
        rule = f"{deciding} are {'all' if settings.k > 2 else 'both'} 1"
    return (
        f"Each feature is 0 or 1, and the class is B when {rule}. "
        "Click features to sort the examples by their values."
    )


def _finding(settings: Settings, numbers: Numbers) -> str:
    if numbers["relevant_in_top"] < settings.k:
        places = listed(map(str, numbers["relevant_places"]))
        ranked = f"The ranking fails: it puts the deciding features in places {places}."
    elif settings.concept == "xor" and settings.k > 1:
        ranked = "By luck alone, the ranking puts the deciding features at the top."
    else:
        ranked = "The ranking puts what decides the class at the top."
    return (
        f"{ranked} Knowing {listed(numbers['group'])} gets "
        f"{percent(numbers['group_accuracy'])} of test examples right; always saying "
        f"{numbers['default_class']} gets {percent(numbers['default_accuracy'])}."
    )
