"""Naive Bayes on one example, a factor at a time."""

import numpy as np

from mlviz.figures.scene import Button, Key, Scene, Stepper
from mlviz.figures.theme import CLASS_COLORS
from mlviz.frame.view import Numbers, Result, View
from mlviz.learners.augmented_bayes import Factors
from mlviz.lessons.bayes_nets.compute.cases import Cases
from mlviz.lessons.bayes_nets.draw.charts import factors_panel, running_panel
from mlviz.lessons.bayes_nets.settings import Settings
from mlviz.wording import counted, figure, named, percent, shortened

SETUP = "Naive Bayes starts from how common a class is, and multiplies in what each feature says."
COUNTED = "Each count gets one more, so that no value is impossible. Numbers are shown rounded."
# What fits beside the bars on a phone.
PHONE_LETTERS = 17


def run(settings: Settings) -> Result[Cases]:
    cases = settings.cases
    factors = Factors(cases.codes, cases.sizes, cases.classes)
    surest = int(factors.probabilities(cases.test_codes)[:, 1].argmax())
    row = (settings.case - 1) % len(cases.test_codes) if settings.case else surest
    codes, step = cases.test_codes[row], min(settings.factors, len(cases.features))
    shares = np.array([factors.prior, *(factors.factor(j, codes) for j in range(len(codes)))])
    odds = np.cumprod(shares[:, 1] / shares[:, 0])[: step + 1]
    alike = (cases.test_codes[:, :step] == codes[:step]).all(axis=1)
    numbers = {
        "row": row + 1,
        "values": [values[code] for values, code in zip(cases.values, codes, strict=True)],
        "shares": shares.tolist(),
        "odds": odds.tolist(),
        "probabilities": (odds / (1 + odds)).tolist(),
        "alike": int(alike.sum()),
        "share_of_alike": float(cases.test_classes[alike].mean()),
    }
    return Result(cases, numbers)


def show(settings: Settings, result: Result[Cases]) -> View:
    cases, numbers = result.value, result.numbers
    step, count = len(numbers["odds"]) - 1, len(cases.features)
    rows = [["All examples"], *map(_row_lines, cases.features, numbers["values"])]
    scene = Scene(
        [
            factors_panel(rows, numbers["shares"], step),
            running_panel(numbers["probabilities"], count, shortened(cases.class_names[1], 16)),
        ],
        "How common each of an example's values is in each class, and the running probability.",
        [Key(cases.class_names[c], CLASS_COLORS[c], "area") for c in (1, 0)],
        stepper=Stepper("factors", range(count + 1), counted(step, "feature"), 1.2),
        buttons=[Button("Another example", {"case": numbers["row"] % len(cases.test_codes) + 1})],
    )
    return View(
        SETUP, scene, _finding(numbers, named(cases.class_names[1])), [COUNTED, *cases.notes]
    )


def _row_lines(feature: str, value: str) -> list[str]:
    """Two where one would have to cut the digits of a range."""
    whole = f"{feature}: {value}"
    if len(whole) <= PHONE_LETTERS:
        return [whole]
    return [f"{shortened(feature, PHONE_LETTERS)}:", shortened(value)]


def _finding(numbers: Numbers, name: str) -> str:
    odds, probability = numbers["odds"], percent(numbers["probabilities"][-1])
    if len(odds) == 1:
        return f"{probability} of the training examples are {name}: odds of {figure(odds[0])} to 1."
    before, factor, after = map(figure, (odds[-2], odds[-1] / odds[-2], odds[-1]))
    alike = counted(numbers["alike"], "test example")
    return (
        f"Odds of {before} × {factor} ≈ {after} make {name} {probability} probable. Among the "
        f"{alike} with the values so far, its share is {percent(numbers['share_of_alike'])}."
    )
