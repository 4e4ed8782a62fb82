"""Naive Bayes against C4.5 rules on concepts that really are rule sets."""

import math
from collections.abc import Sequence
from itertools import groupby

import numpy as np

from mlviz.experiments.pool import gather
from mlviz.figures.scene import Chart
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.learning_curves.compute import figure2
from mlviz.lessons.learning_curves.compute.curves import Curves
from mlviz.lessons.learning_curves.compute.rule_concepts import FEATURES, MAX_NOISE
from mlviz.lessons.learning_curves.draw.curves import curves_chart, mark_crossover
from mlviz.lessons.learning_curves.settings import Settings, like_the_stored
from mlviz.wording import counted, listed, live, percent

BAYES, RULES = "naive-bayes", "rules"
FEWEST_RUNS = 3
# Where the axis of Domingos's Figure 2 stops.
PAPERS_TOP = 0.8


def run(s: Settings) -> Result[Curves]:
    if like_the_stored(s) and s.resample:
        stored = figure2.stored_runs()
        picks = np.random.default_rng(s.seed).integers(len(stored), size=len(stored))
        return summary([stored[pick] for pick in picks], "resampled")
    if like_the_stored(s) and s.seed == figure2.STORED_SEED:
        return summary(figure2.stored_runs(), "stored")
    jobs = [(s.seed, i, s.rule_count, s.rule_length, s.noise) for i in range(s.live_runs)]
    return summary(gather(figure2.run, jobs, lambda runs: summary(runs, "live")), "live")


def summary(runs: Sequence[figure2.Run], source: str) -> Result[Curves]:
    bayes, rules = np.array([r.naive_bayes for r in runs]), np.array([r.c45_rules for r in runs])
    curves = Curves(runs[0].sizes, {BAYES: bayes, RULES: rules})
    numbers: Numbers = {"sizes": list(curves.sizes), "runs": len(runs), "source": source}
    for name, id in (("naive_bayes", BAYES), ("c45_rules", RULES)):
        numbers[name] = curves.mean(id).tolist()
        numbers[f"{name}_two_errors"] = curves.margin(id).tolist()
        numbers[f"{name}_leads_at"] = np.compress(curves.leads(id), curves.sizes).tolist()
    numbers["naive_bayes_wins"] = (bayes > rules).sum(axis=0).tolist()
    numbers["bent_runs"] = sum(run.bent for run in runs)
    numbers["crossover"] = curves.crossover(BAYES, RULES)
    return Result(curves, numbers)


def show(s: Settings, result: Result[Curves]) -> View:
    curves, numbers, finding = result.value, result.numbers, _finding(s, result.numbers)
    figure = curves_chart(curves)
    if (crossover := numbers["crossover"]) and _judged(s, numbers):
        mark_crossover(figure, curves, crossover, f"Crossover<br>near {_about(crossover)}")
    runs = {
        "stored": f"{numbers['runs']} stored runs",
        "resampled": f"{numbers['runs']} picks from the stored runs",
        "live": live(numbers["runs"], s.live_runs),
    }[numbers["source"]]
    return View(
        f"The truth is {counted(s.rule_count, 'rule')}. C4.5 looks for rules; "
        f"naive Bayes {_assumption(s, numbers)}. Mean of {runs}.",
        [Chart(figure, f"Test accuracy against training examples. {finding}")],
        finding,
        _notes(s, numbers),
    )


def _assumption(s: Settings, n: Numbers) -> str:
    flat, bent = "assumes a flat frontier", n["bent_runs"]
    if s.rule_count == 1:
        return f"{flat}, which one rule really has"
    if bent == n["runs"]:
        return f"wrongly {flat}"
    if bent:
        return f"{flat}, wrongly in at least {counted(bent, 'run')}"
    return f"{flat}, which such simple rules can have"


def _judged(s: Settings, n: Numbers) -> bool:
    """Whether a lead would mean anything."""
    return n["runs"] >= FEWEST_RUNS and s.noise < MAX_NOISE


def _about(size: float) -> str:
    """A crossover is read off between two measured sizes, so it earns few digits."""
    step = 10 ** math.floor(math.log10(size)) // 2
    return f"{round(size / step) * step:,}"


def _stretches(sizes: Sequence[int], chosen: Sequence[int]) -> str:
    """Such as "at 10 and from 100 to 1,000"."""
    spans = [list(span) for inside, span in groupby(sizes, chosen.__contains__) if inside]
    return listed(f"from {s[0]:,} to {s[-1]:,}" if s[1:] else f"at {s[0]:,}" for s in spans)


def _last_scores(n: Numbers) -> tuple[str, str]:
    """Naive Bayes's and the rules', with the digits that it takes to show a clear lead."""
    clear = n["sizes"][-1] in n["naive_bayes_leads_at"] + n["c45_rules_leads_at"]
    for digits in range(3):
        bayes, rules = (percent(n[name][-1], digits) for name in ("naive_bayes", "c45_rules"))
        if bayes != rules or not clear:
            break
    return bayes, rules


def _finding(s: Settings, n: Numbers) -> str:
    sizes, early, late = n["sizes"], n["naive_bayes_leads_at"], n["c45_rules_leads_at"]
    (bayes, rules), last = _last_scores(n), sizes[-1]
    if not _judged(s, n):
        scores = f"{last:,} examples, naive Bayes has {bayes} and the rules {rules}."
        if s.noise < MAX_NOISE:
            return f"So far, at {scores}"
        return f"With half the labels flipped, any gap from 50% is luck. At {scores}"
    # Only the first size that is named needs its unit.
    start, unit = "Naive Bayes never clearly leads", " examples"
    if early:
        start, unit = f"Naive Bayes clearly leads {_stretches(sizes, early)}{unit}", ""
    if n["crossover"]:
        near = _about(n["crossover"]) + unit
        return f"{start}. The rules pass it near {near} and end ahead, {rules} to {bayes}."
    if last in late:
        return f"{start}. The rules are never behind, and end ahead, {rules} to {bayes}."
    if late:
        start, unit = f"{start}; the rules do {_stretches(sizes, late)}{unit}", ""
    if last in early:
        return f"{start}. It ends ahead, {bayes} to {rules}."
    if bayes == rules:
        return f"{start}. At {last:,}{unit}, both have {bayes}."
    return f"{start}. At {last:,}{unit} it has {bayes} and the rules {rules}: no clear winner."


def _notes(s: Settings, n: Numbers) -> list[str]:
    source = {
        "stored": "These runs were computed ahead of time; change a setting to compute new ones.",
        "resampled": "Nothing was trained for this view: the stored runs were picked at random, "
        "with repeats.",
        "live": "For shorter whiskers, ask for more under Runs." if s.live_runs < 100 else "",
    }[n["source"]]
    notes = [
        *filter(None, [source]),
        f"Each run has its own rules over {FEATURES} Boolean features; guessing scores 50%. "
        "Whiskers reach two standard errors each way.",
    ]
    if n["naive_bayes_leads_at"] and _judged(s, n):
        gaps = np.subtract(n["naive_bayes"], n["c45_rules"])
        best = int(np.argmax(gaps * np.isin(n["sizes"], n["naive_bayes_leads_at"])))
        notes.append(
            f"At {n['sizes'][best]:,} examples, its widest clear lead, naive Bayes wins "
            f"{n['naive_bayes_wins'][best]} of the {n['runs']} runs."
        )
    if n["source"] != "live":
        notes.append(
            "This rebuilds Figure 2 of Domingos (2012), who does not give his generator; "
            f"our rule curve ends a little above his axis, which stops at {percent(PAPERS_TOP)}."
        )
    return notes
