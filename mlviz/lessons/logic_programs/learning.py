"""FOIL on one family, a literal at a time."""

from dataclasses import dataclass

import numpy as np

from mlviz.caching import kept
from mlviz.figures.bars import UNIT, Bar, bar_marks
from mlviz.figures.scene import Key, Panel, Scene, Stepper
from mlviz.figures.theme import FOCUS, INK, MUTED, SAMPLE
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.learners.columns import Bits
from mlviz.lessons.logic_programs import draw
from mlviz.lessons.logic_programs.compute import foil
from mlviz.lessons.logic_programs.compute.families import Family, family
from mlviz.lessons.logic_programs.compute.foil import VARIABLES, Choice
from mlviz.lessons.logic_programs.settings import GENERATIONS, Settings
from mlviz.wording import counted, decimal, listed

SHOWN_GAINS = 4
LEGEND = [Key("married", INK), Key("parents and child", MUTED)]
# Before FOIL's first choice, the one clause has no conditions.
START = Choice([], ((),))


@dataclass(frozen=True)
class Result:
    family: Family
    choice: Choice
    numbers: Numbers


@kept(32)
def learned(target: str, seed: int) -> tuple[Family, list[Choice]]:
    known = family(GENERATIONS, seed, 0)
    return known, [START, *foil.learn(known.facts, target, known.truth(target))]


def counts(said: Bits, truth: Bits) -> Numbers:
    pairs = {"true": truth, "false": ~truth, "found": said & truth, "wrongly": said & ~truth}
    return {name: int(bits.sum()) for name, bits in pairs.items()}


def run(settings: Settings) -> Result:
    (known, choices), target = learned(settings.target, settings.seed), settings.target
    step = min(settings.step, len(choices) - 1)
    choice = choices[step]
    numbers = {
        **counts(foil.derived(choice.program, known.facts, target), known.truth(target)),
        "steps_taken": step,
        "steps": len(choices) - 1,
        "program": [list(map(str, clause)) for clause in choice.program],
        "gains": {str(literal): gain for literal, gain in choice.gains},
        "recursive": any(each.relation == target for clause in choice.program for each in clause),
    }
    return Result(known, choice, numbers)


def _example(result: Result, target: str) -> tuple[dict[int, str], str]:
    """People who meet the newest clause: a false pair if there is one, and far apart."""
    known, clause = result.family, result.choice.program[-1]
    truth = known.truth(target)
    found = np.argwhere(foil.bindings(clause, {**known.facts, target: truth}))
    x, y = found.T[:2]
    distinct = 1 + np.count_nonzero(np.diff(np.sort(found, axis=1), axis=1), axis=1)
    best = found[
        np.lexsort((known.generation[y] - known.generation[x], distinct, ~truth[x, y]))[-1]
    ]
    used = {0, 1, *(variable for literal in clause for variable in literal[1:])}
    roles = {
        int(p): ",".join(VARIABLES[v] for v in sorted(used) if best[v] == p)
        for p in best[sorted(used)]
    }
    return roles, f"in pink, a {'true' if truth[best[0], best[1]] else 'false'} pair that it covers"


def _gains_panel(choice: Choice) -> Panel:
    top = choice.gains[:SHOWN_GAINS]
    bars = [
        Bar(
            str(literal),
            max(gain, 0),
            decimal(gain, 1),
            SAMPLE if place else FOCUS,
            picked=not place,
        )
        for place, (literal, gain) in enumerate(top)
    ]
    marks = bar_marks(bars, top[0][1], size=18, name_room=0.42) if top else []
    caption = f"the best {len(top)} of {len(choice.gains)}" if top else ""
    note = "" if top else "Step forward to add the first condition."
    return Panel(
        "gains",
        "Gain of each condition, in bits",
        UNIT,
        marks,
        aspect=2.1,
        caption=caption,
        note=note,
    )


def show(settings: Settings, result: Result) -> View:
    numbers, target = result.numbers, settings.target
    scene = Scene(
        [
            draw.family_panel("The family", result.family, *_example(result, target)),
            draw.program_panel(target, result.choice.program, numbers),
            _gains_panel(result.choice),
        ],
        "A family tree, the program that FOIL has so far, and the gains of the conditions that it "
        "tried.",
        LEGEND,
        stepper=Stepper("step", range(numbers["steps"] + 1), f"step {numbers['steps_taken']}", 2),
        buttons=[new_sample(settings, "New family")],
        columns=1,
        lead=0.54,
    )
    setup = (
        f"FOIL gets the family's links, and every {target} pair. It writes rules, one condition at "
        "a time."
    )
    return View(
        setup,
        scene,
        _finding(result),
        ["Each ordered pair is an example, even of a person with themself."],
    )


def _finding(result: Result) -> str:
    numbers, choice = result.numbers, result.choice
    wrongly = counted(numbers["wrongly"], "false pair")
    if not choice.gains:
        return (
            f"A rule with no conditions covers all {numbers['true']} true pairs, and {wrongly} too."
        )
    (literal, best), (_, second) = choice.gains[:2]
    tied = decimal(best, 1) == decimal(second, 1)
    is_new = len(choice.program) > 1 and len(choice.program[-1] + choice.dropped) == 1
    deed = "starts a new rule with" if is_new else "adds"
    added = f"FOIL {deed} {literal}, which {'ties for' if tied else 'has'} the highest gain"
    if choice.dropped:
        added += f", and drops {listed(map(str, choice.dropped))}, no longer needed"
    if numbers["wrongly"]:
        return f"{added}. So far, the program covers {wrongly}."
    if missed := numbers["true"] - numbers["found"]:
        rest = counted(missed, "true pair")
        return f"{added}. This rule covers no false pair, but another is needed for {rest}."
    return f"{added}. The program now covers all {numbers['true']} true pairs, and no false one."
