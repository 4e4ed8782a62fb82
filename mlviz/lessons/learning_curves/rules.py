"""One concept's true rules beside those learned from more and more examples."""

from dataclasses import dataclass

import numpy as np
import pandas as pd

from mlviz.experiments.pool import gather
from mlviz.figures.scene import Button, Scene, Stepper, Table
from mlviz.frame.view import Numbers, View
from mlviz.lessons.learning_curves.compute.figure2 import SIZES, RuleComparison, compare_rules
from mlviz.lessons.learning_curves.compute.rule_matching import Match, matches
from mlviz.lessons.learning_curves.draw import rule_lists
from mlviz.lessons.learning_curves.settings import Settings
from mlviz.wording import counted

LISTED = 8
CLASSES = ("negative", "positive")


@dataclass(frozen=True)
class Result:
    """`fits` and `matches` have an entry for each of SIZES."""

    fits: tuple[RuleComparison, ...]
    matches: tuple[list[Match], ...]
    pages: list[rule_lists.Page]
    numbers: Numbers


def run(s: Settings) -> Result:
    jobs = [(s.seed, 0, s.rule_count, s.rule_length, s.noise, size) for size in SIZES]
    fits = tuple(gather(compare_rules, jobs))
    matched = tuple(matches(fit.true_rules, fit.learned_rules) for fit in fits)
    numbers = {
        "sizes": list(SIZES),
        "true_rules": s.rule_count,
        "learned_rules": [len(fit.learned_rules) for fit in fits],
        "positive_rules": [sum(rule.label for rule in fit.learned_rules) for fit in fits],
        "found_exactly": [sum(match.exact for match in step) for step in matched],
    }
    return Result(fits, matched, rule_lists.pages(matched), numbers)


def show(s: Settings, result: Result) -> View:
    step = int(np.abs(np.log(np.divide(SIZES, s.size))).argmin())
    size, page = SIZES[step], min(s.page, len(result.pages))
    written, positive, found = (
        result.numbers[name][step] for name in ("learned_rules", "positive_rules", "found_exactly")
    )
    wrote = counted(written, "rule") if written else "no rules"
    finding = (
        f"From {size:,} examples, the learner writes {wrote} and {_finds(found, s.rule_count)}."
    )
    # Both buttons stay put, so that the hand can too; they wrap around at the ends.
    turns = {"Previous rules": page - 2, "Next rules": page} if result.pages[1:] else {}
    scene = Scene(
        rule_lists.rule_panels(result.matches[step], result.pages[page - 1], size),
        f"Each true rule beside the learned rule most like it. {finding}",
        rule_lists.LEGEND,
        stepper=Stepper("size", SIZES, f"{size:,} examples", seconds=1.2),
        buttons=[Button(text, {"page": to % len(result.pages) + 1}) for text, to in turns.items()],
    )
    return View(
        "An example is positive if it meets every condition of any one true rule. "
        "Press play to give the learner more examples.",
        scene,
        finding,
        [
            f"x7=1 says that feature 7 is true. Learned rules: {positive} for the positive class "
            f"and {written - positive} for the negative. Only a positive one can match a true "
            "rule. Each size is a fresh sample of one concept; another seed draws another concept."
        ],
        [_learned_list(result.fits[step])],
    )


def _finds(found: int, true_rules: int) -> str:
    if true_rules == 1:
        return f"{'finds' if found else 'does not find'} the true rule exactly"
    if found == true_rules:
        return f"finds {'both' if found == 2 else f'all {found}'} true rules exactly"
    return f"finds {found or 'none'} of the {true_rules} true rules exactly"


def _learned_list(fit: RuleComparison) -> Table:
    rows = [
        (str(place), " and ".join(map(str, rule.conditions)), CLASSES[rule.label])
        for place, rule in enumerate(fit.learned_rules[:LISTED], 1)
    ]
    if fit.learned_rules[LISTED:]:
        rows.append(("…", counted(len(fit.learned_rules) - LISTED, "more rule"), ""))
    rows.append(("", "no rule is met", CLASSES[fit.default]))
    return Table(
        "What the learner wrote. The first rule that an example meets decides its class.",
        pd.DataFrame(rows, columns=["Rule", "If", "Then"]),
    )
