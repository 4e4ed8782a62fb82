"""Guess a hidden concept from labeled shapes, while the hypotheses that fit dwindle."""

from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.frame.view import Numbers, Result, View, new_sample
from mlviz.lessons.concepts.compute.shapes import SHAPES, in_words
from mlviz.lessons.concepts.compute.version_space import ANSWERS, HYPOTHESES, Game, hide_concept
from mlviz.lessons.concepts.draw.version_space import examples_panel, hypotheses_panel
from mlviz.lessons.concepts.settings import Settings
from mlviz.wording import counted


def run(settings: Settings) -> Result[Game]:
    game = hide_concept(settings.hidden, settings.seed)
    numbers = {
        "concept": in_words(game.conditions, settings.hidden),
        "hypotheses": len(HYPOTHESES),
        # These two are by the number of examples seen.
        "fitting": game.fitting.sum(axis=1).tolist(),
        "saying_next_belongs": (game.fitting[:-1] & ANSWERS.T[game.order]).sum(axis=1).tolist(),
    }
    return Result(game, numbers)


def _standing(step: int, numbers: Numbers) -> str:
    left, examples = numbers["fitting"][step], counted(step, "example")
    if not step:
        return f"Before any example, all {left} conjunctions fit."
    if not left:
        return f"After {examples} no conjunction fits, for the concept is “{numbers['concept']}”."
    if left == 1:
        return f"After {examples}, just one of the {numbers['hypotheses']} conjunctions still fits."
    return f"After {examples}, {left} of the {numbers['hypotheses']} conjunctions still fit."


def _judged(settings: Settings, belongs: bool, numbers: Numbers) -> str:
    before, after = numbers["fitting"][settings.step : settings.step + 2]
    opening = "Right" if belongs == (settings.answer == "yes") else "No"
    opening += ": it belongs." if belongs else ": it does not belong."
    if not after:
        return f"{opening} No conjunction is left, for the concept is “{numbers['concept']}”."
    if before == after == 1:
        return f"{opening} The one hypothesis left said so too."
    if before == after:
        return f"{opening} Every hypothesis that was left said so too, and none is ruled out."
    return f"{opening} That rules out {before - after} of the {before} hypotheses left."


def show(settings: Settings, result: Result[Game]) -> View:
    game, step = result.value, settings.step
    new = int(game.order[step]) if step < len(SHAPES) else None
    verdict, finding, known = "?", _standing(step, result.numbers), step
    seen = counted(step, "example")
    buttons = [
        Button("It belongs", {"answer": "yes"}),
        Button("It does not", {"answer": "no"}),
        Button("Next shape", {"step": step + 1}),
    ]
    if new is None:
        buttons = []
    elif settings.answer == "none":
        finding += " Does the new shape belong?"
    else:
        belongs, known = bool(game.labels[new]), step + 1
        verdict, seen = "belongs" if belongs else "does not", f"{seen} + 1"
        finding = _judged(settings, belongs, result.numbers)
    another = new_sample(settings, "Another concept", step=Settings.step, answer="none")
    scene = Scene(
        [
            examples_panel(game.order[:step].tolist(), game.labels, new, verdict),
            hypotheses_panel(game.fitting[step], game.fitting[known]),
        ],
        f"Labeled: {_spoken(game, known)}."
        + ("" if new is None else f" The new shape is a {' '.join(SHAPES[new])}."),
        stepper=Stepper("step", range(len(SHAPES) + 1), seen, seconds=1),
        buttons=[*buttons, another],
    )
    setup = "A hidden concept labels the shapes. Each tile is one hypothesis, made with AND."
    return View(setup, scene, finding)


def _spoken(game: Game, step: int) -> str:
    said = (
        f"{' '.join(SHAPES[i])}, {'yes' if game.labels[i] else 'no'}" for i in game.order[:step]
    )
    return "; ".join(said) or "nothing yet"
