"""Beliefs in a small network, as its variables are observed."""

from itertools import product

import numpy as np
import pandas as pd

from mlviz.figures.scene import Button, Key, Scene, Table
from mlviz.figures.theme import INK, SAMPLE
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.bayes_nets.compute.networks import TWO_CAUSES
from mlviz.lessons.bayes_nets.draw.graphs import beliefs_panel
from mlviz.lessons.bayes_nets.settings import Settings
from mlviz.wording import as_shown, exact_percent, percent

SETUP = (
    "Arrows lead from causes to effects. Click a variable to observe it: yes, then no, then "
    "neither."
)
NEXT = {"unknown": "yes", "yes": "no", "no": "unknown"}
NODES = TWO_CAUSES.nodes
# Each cause of sneezing in a sentence, its rival, and the variables that tell about that rival.
RIVALS = {
    "flu": ("flu", "allergy", {"allergy", "itching"}),
    "allergy": ("an allergy", "flu", {"flu", "fever"}),
}


def _seen(settings: Settings) -> dict[str, bool]:
    return {
        id: getattr(settings, id) == "yes" for id in NODES if getattr(settings, id) != "unknown"
    }


def run(settings: Settings) -> Result[None]:
    seen = _seen(settings)
    numbers = {
        "beliefs": {id: TWO_CAUSES.belief(id, seen) for id in NODES},
        "usual": {id: TWO_CAUSES.belief(id, {}) for id in NODES},
        "without_rival": {
            id: TWO_CAUSES.belief(
                id, {other: value for other, value in seen.items() if other not in told}
            )
            for id, (_, _, told) in RIVALS.items()
        },
    }
    return Result(None, numbers)


def show(settings: Settings, result: Result[None]) -> View:
    seen, numbers = _seen(settings), result.numbers
    picks = {id: {id: NEXT[getattr(settings, id)]} for id in NODES}
    scene = Scene(
        [beliefs_panel(TWO_CAUSES, numbers["beliefs"], numbers["usual"], seen, picks)],
        "Flu and an allergy both cause sneezing. Each variable shows how probable it is.",
        [Key("probability of yes", SAMPLE, "area"), Key("with nothing observed", INK)],
        buttons=[Button("Observe nothing", dict.fromkeys(NODES, "unknown"))],
    )
    return View(SETUP, scene, _finding(seen, numbers), ["The chances are made up."], [_chances()])


def _finding(seen: dict[str, bool], numbers: Numbers) -> str:
    beliefs, unknown = numbers["beliefs"], [id for id in RIVALS if id not in seen]
    if not unknown:
        return "Both causes are known, so observing one effect tells nothing about another."
    for id in unknown:
        (name, rival, told), otherwise = RIVALS[id], numbers["without_rival"][id]
        if not told & seen.keys():
            continue
        other, now = RIVALS[rival][0], percent(beliefs[id])
        if "sneezing" not in seen:
            return (
                f"The chance of {name} is {now}. With sneezing unobserved, news of {other} has no "
                "effect on it."
            )
        if seen["sneezing"] and as_shown(beliefs[id]) < as_shown(otherwise):
            return (
                f"The chance of {name} would be {percent(otherwise)}, but what points to {other} "
                f"explains the sneezing away, and brings it down to {now}."
            )
    told_of = (f"{RIVALS[id][0]} has a chance of {percent(beliefs[id])}" for id in unknown)
    return (
        f"{'Given what is observed' if seen else 'With nothing observed'}, "
        f"{', and '.join(told_of)}."
    )


def _chances() -> Table:
    rows = []
    for node in NODES.values():
        for values in product((0, 1), repeat=len(node.parents)):
            given = (
                f"{NODES[p].name.lower()}: {('no', 'yes')[v]}"
                for p, v in zip(node.parents, values, strict=True)
            )
            rows.append(
                (node.name, ", ".join(given), exact_percent(np.asarray(node.chances)[values]))
            )
    return Table(
        "All that the network knows",
        pd.DataFrame(rows, columns=["Variable", "Given", "Chance of yes"]),
    )
