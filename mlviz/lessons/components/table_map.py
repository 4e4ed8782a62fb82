"""Table 1 as a map: a learner lights its three parts, and a part lights its learners."""

from collections.abc import Mapping, Sequence

from mlviz.figures.scene import Button, Panel, Scene
from mlviz.frame.view import Result, View
from mlviz.lessons.components.compute.mixes import WORKING, Mix, nearest
from mlviz.lessons.components.compute.table import COLUMNS, ENTRIES, KNOWN, family
from mlviz.lessons.components.draw.tiles import GUTTER, Look, Tile, column_box, column_marks, thread
from mlviz.lessons.components.onward import ONWARD
from mlviz.lessons.components.settings import Settings

SETUP = "Three parts: what it can say, what counts as good, and how it searches. Click any name."
# Each column's title, and its width over its height.
HEADS = (("= Representation", 0.68), ("+ Evaluation", 0.56), ("+ Optimization", 0.68))
ROWS = max(len(KNOWN), *map(len, COLUMNS.values()))
# Under a larger step, a network's squared error bounces.
NETWORK_RATE = 0.3


def run(settings: Settings) -> Result[None]:
    """The learner picked, or all those that use the entry picked, each with its parts."""
    if settings.entry == "none":
        ids = [settings.learner]
    else:
        kin = set(family(settings.entry))
        ids = [id for id, known in KNOWN.items() if kin & set(known.parts)]
    return Result(None, {"parts": {id: list(KNOWN[id].parts) for id in ids}})


def show(settings: Settings, result: Result[None]) -> View:
    parts = result.numbers["parts"]
    if settings.entry == "none":
        known = KNOWN[settings.learner]
        subject, mix, invitation = known.parts[0], known.mix, "Watch these three parts learn"
        finding = f"{known.story}."
    else:
        subject, entry, invitation = settings.entry, ENTRIES[settings.entry], "Use it in a mix"
        mix = _mix_with(subject, settings.mix)
        finding = f"{entry.name}: {entry.meaning}."
        finding += "" if parts else " No learner listed here uses it."
    if not mix:
        finding += " It cannot be mixed here."
    onward = ONWARD.get(settings.learner if settings.entry == "none" else settings.entry)

    scene = Scene(
        _panels(parts, settings.entry),
        f"Known learners beside a table of the three components. {finding}",
        buttons=[_button(invitation, mix) if mix else Button("Mix your own", {"part": "mix"})],
        columns=1 + len(COLUMNS),
    )
    return View(SETUP, scene, finding, onward=[onward] if onward else [])


def _panels(parts: Mapping[str, Sequence[str]], picked: str) -> list[Panel]:
    look: Look = "lit" if picked == "none" else "related"
    learners = [
        Tile(known.name, look if id in parts else "plain", {"learner": id, "entry": "none"})
        for id, known in KNOWN.items()
    ]
    panels = [Panel("learner", "Learner", column_box(ROWS), column_marks(learners), aspect=0.48)]
    rows_before = [list(KNOWN).index(id) for id in parts]
    for place, (column, entries) in enumerate(COLUMNS.items()):
        used = [three[place] for three in parts.values()]
        looks: dict[str, Look] = {**dict.fromkeys(used, look), picked: "lit"}
        tiles = [
            Tile(e.name, looks.get(id, "plain"), {"entry": id}, e.depth)
            for id, e in entries.items()
        ]
        rows = [list(entries).index(id) for id in used]
        threads = [
            thread(before, row, tiles[row].depth, 3 if look == "lit" else 1.5)
            for before, row in zip(rows_before, rows, strict=True)
        ]
        marks = [*threads, *column_marks(tiles)]
        title, aspect = HEADS[place]
        panels.append(Panel(column, title, column_box(ROWS, GUTTER), marks, aspect=aspect))
        rows_before = rows
    return panels


def _mix_with(id: str, current: Mix) -> Mix | None:
    """The working mix that runs this entry, and is otherwise most like the current one."""
    if id in KNOWN:
        # An SVM and logistic regression are both hyperplanes: the other parts tell them apart.
        return KNOWN[id].mix
    column = next(column for column, entries in COLUMNS.items() if id in entries)
    # A heading among the optimizers runs as one of those under it.
    parts = family(id) if column == "optimizer" else [ENTRIES[id].runs_as or id]
    for part in parts:
        if any(getattr(mix, column) == part for mix in WORKING):
            return next(mix for mix in nearest(current._replace(**{column: part})) if part in mix)
    return None


def _button(label: str, mix: Mix) -> Button:
    rate = NETWORK_RATE if mix[:2] == ("network", "squared-error") else Settings.rate
    return Button(label, {"part": "mix", **mix._asdict(), "rate": rate})
