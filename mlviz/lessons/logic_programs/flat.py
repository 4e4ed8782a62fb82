"""The program and a tree on a flat table, both tried on a family that neither has seen."""

from mlviz.data.box import Box
from mlviz.figures.bars import UNIT
from mlviz.figures.scene import Panel, Scene
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.logic_programs import draw
from mlviz.lessons.logic_programs.compute import flattening, foil
from mlviz.lessons.logic_programs.compute.families import Family, family
from mlviz.lessons.logic_programs.learning import LEGEND, counts, learned
from mlviz.lessons.logic_programs.settings import GENERATIONS, Settings
from mlviz.wording import counted

SETUP = (
    "A tree needs a flat table: one row for each pair, with fixed columns. Both learners now meet "
    "a new family."
)


def run(settings: Settings) -> Result[Family]:
    (known, choices), target = learned(settings.target, settings.seed), settings.target
    other = family(settings.generations, settings.seed, 1)
    answers = {
        "foil": foil.derived(choices[-1].program, other.facts, target),
        "tree": flattening.tree_answers(known, other, target, settings.links),
    }
    numbers: Numbers = {id: counts(said, other.truth(target)) for id, said in answers.items()}
    for own in numbers.values():
        own["mistakes"] = own["true"] - own["found"] + own["wrongly"]
    twins = flattening.twins(other, target, settings.links)
    return Result(other, numbers | {"twins": twins and [[x + 1, y + 1] for x, y in twins]})


def show(settings: Settings, result: Result[Family]) -> View:
    other, numbers = result.value, result.numbers
    scores = [
        *draw.coverage_bars("FOIL:", numbers["foil"], Box(0, 0.53, 1, 1)),
        *draw.coverage_bars("Tree:", numbers["tree"], Box(0, 0, 1, 0.47)),
    ]
    twins = numbers["twins"] or []
    roles = {person - 1: "" for pair in twins for person in pair}
    panels = [
        draw.family_panel("A new family", other, roles),
        Panel("scores", "Pairs that each one covers", UNIT, scores, aspect=0.75),
    ]
    if twins:
        (x, y), table = twins[0], flattening.columns(other, settings.links)
        values = [int(column[x - 1, y - 1]) for column in table.values()]
        panels.append(
            draw.twins_panel(list(table), values, [f"{x}, {y}" for x, y in twins], settings.target)
        )
    scene = Scene(
        panels,
        "A new family, the pairs that FOIL and a tree cover in it, and two rows that look alike.",
        LEGEND,
        buttons=[new_sample(settings, "New families")],
    )
    return View(
        SETUP,
        scene,
        _finding(numbers),
        [f"Both learned from one family of {GENERATIONS} generations."],
    )


def _finding(numbers: Numbers) -> str:
    ours, theirs = (
        counted(n, "mistake") if (n := numbers[id]["mistakes"]) else "no mistake"
        for id in ("foil", "tree")
    )
    told = f"FOIL's program makes {ours}, and the tree {theirs}."
    if twins := numbers["twins"]:
        first, second = (f"({x}, {y})" for x, y in twins)
        return (
            f"{told} The pairs {first} and {second} have the same row, so no learner on this table "
            "can get both right."
        )
    if numbers["tree"]["mistakes"]:
        return (
            f"{told} These columns could tell the pairs apart, but the first family did not teach "
            "it how."
        )
    return f"{told} These columns are enough for this family."
