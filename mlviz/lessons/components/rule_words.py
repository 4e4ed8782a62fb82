"""What the page says of a search for rules: at each round, and when the set is complete."""

import math
from collections.abc import Sequence

import numpy as np

from mlviz.data.plane import Feature, Plane
from mlviz.frame.view import Numbers
from mlviz.learners.rules.rule_set import Condition
from mlviz.learners.rules.search import TIE
from mlviz.lessons.components.draw.rule_rounds import score, tries
from mlviz.lessons.components.mix_view import scored
from mlviz.lessons.components.settings import Settings
from mlviz.wording import counted, named

ALWAYS = "always"


def in_words(rule: Sequence[Condition], plane: Plane) -> str:
    tests = (
        f"{plane.features[j].name} {'>' if above else '≤'} {_threshold(plane.features[j], cut)}"
        for j, cut, above in rule
    )
    return " and ".join(tests) or ALWAYS


def _threshold(feature: Feature, cut: float) -> str:
    """To four digits, and more for a feature whose values all begin with the same ones."""
    value = feature.in_units(cut)
    shared = int(math.log10(max(abs(value) / feature.span, 1)))
    return np.format_float_positional(value, 4 + shared, fractional=False, trim="-")


def rule_list(rules: Sequence[str], name: str) -> str:
    if ALWAYS in rules:
        return f"Rule {rules.index(ALWAYS) + 1} has no conditions, so say {name} everywhere."
    return f"Say {name} if {' OR '.join(f'({rule})' for rule in rules)}."


def under_way(numbers: Numbers, r: int, done: int, names: Sequence[str]) -> str:
    """After `done` rounds of the search for rule `r`, which counts from 0."""
    rounds, (first, second) = numbers["rounds"][r], names
    now = rounds[done]
    covers = "{} {second} and {} {first}".format(*now["covers"], first=first, second=second)
    if not done:
        examples = "every example left" if r else "every example"
        finding = f"Rule {r + 1} starts with no conditions, so it covers {examples}: {covers}."
    else:
        better = now["score"] > rounds[done - 1]["score"]
        found = "a better rule, which" if better else "no better rule. The best still"
        left = " of those left" if r else ""
        finding = f"Round {done} finds {found} covers {covers}{left}, and scores "
        finding += f"{score(now['score'])}."
    if done < len(rounds) - 1:
        return finding
    if r < len(numbers["rules"]):
        return f"{finding} It becomes rule {r + 1}."
    return f"{finding} That is no more {second} than {first}, so it is left out."


def outcome(settings: Settings, numbers: Numbers) -> str:
    search, count = settings.mix.names[2], len(numbers["rules"])
    effort = (
        f"made {tries(numbers['first_tried'])} among "
        f"{counted(numbers['conjunctions'], 'conjunction')}"
    )
    if not count:
        first, second = map(named, settings.plane.class_names)
        return (
            f"{search} {effort}, but its best covers no more {second} than {first}. "
            f"With no rule, it always says {first}, and gets {scored(numbers)}."
        )
    finding = f"For its first rule, {search.lower()} {effort}{_against_the_best(numbers)}."
    if numbers["ending"] == "out of budget":
        return f"{finding} It ran out of its budget of {count} rules, and gets {scored(numbers)}."
    return f"{finding} With {counted(count, 'rule')}, it gets {scored(numbers)}."


def _against_the_best(numbers: Numbers) -> str:
    own, best = numbers["first_score"], numbers["best_score"]
    if best is None:
        return ""
    if own >= best - TIE:
        return ", and found the best"
    if score(own) == score(best):
        return ", and came within 0.001 of the best score"
    return f", and missed the best: it scores {score(own)} to branch-and-bound's {score(best)}"
