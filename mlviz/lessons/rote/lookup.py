"""A lookup table and 1-NN learn from the same examples, in a space that grows."""

from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Result, View, new_sample
from mlviz.lessons.rote.compute.lookup import SIZES, Space, learned_space
from mlviz.lessons.rote.draw.lookup import CLASSES, LEGEND, growth_panel, space_panel
from mlviz.lessons.rote.settings import Settings
from mlviz.wording import counted, percent


def run(settings: Settings) -> Result[Space]:
    now = learned_space(settings.size, settings.n, settings.seed)
    sweep = [learned_space(size, settings.n, settings.seed) for size in SIZES]
    numbers = {
        "cells": now.truth.size,
        "seen": int(now.seen.sum()),
        "accuracy": {"table": now.accuracy(now.table), "1-nn": now.accuracy(now.nearest)},
        "table_accuracy_on_seen": float((now.table == now.truth)[now.seen].mean()),
        "guessing_accuracy": now.guessing_accuracy,
        "sweep": {
            "cells": [each.truth.size for each in sweep],
            "table": [each.accuracy(each.table) for each in sweep],
            "1-nn": [each.accuracy(each.nearest) for each in sweep],
        },
    }
    return Result(now, numbers)


def show(settings: Settings, result: Result[Space]) -> View:
    now, numbers = result.value, result.numbers
    table, nearest = (percent(numbers["accuracy"][id]) for id in ("table", "1-nn"))
    cells, seen, size = numbers["cells"], numbers["seen"], settings.size
    scene = Scene(
        [
            space_panel("table", "Lookup table", f"{table} right", now, now.table),
            space_panel("1-nn", "1-NN", f"{nearest} right", now, now.nearest),
            growth_panel(numbers["sweep"]["cells"], numbers["sweep"], cells),
        ],
        f"A space of {cells:,} cells. The table answers in {seen:,} of them, and 1-NN in all.",
        LEGEND,
        stepper=Stepper("size", SIZES, f"{size} × {size} = {cells:,} cells", seconds=0.9),
        buttons=[new_sample(settings)],
    )
    notes = []
    if seen == cells:
        finding = f"The examples fill all {cells:,} cells, so here memorizing is enough."
    else:
        finding = (
            f"The table is right on the {counted(seen, 'cell')} it has seen, and mute on the other "
            f"{cells - seen:,}. 1-NN gets {nearest} of all cells right."
        )
        guessing = percent(numbers["guessing_accuracy"])
        effect = "leave the table at" if guessing == table else "bring the table to"
        notes.append(
            f"A cell with no answer counts as a miss. Guessing “{CLASSES[now.guess]}” for such "
            f"cells would {effect} {guessing}."
        )
    if seen < settings.n:
        notes.append(f"The {settings.n:,} examples fall in only {counted(seen, 'cell')}.")
    setup = (
        f"Both learners store the same {counted(settings.n, 'example')}, and are asked about every "
        "cell. Press play to give each feature more values."
    )
    return View(setup, scene, finding, notes)
