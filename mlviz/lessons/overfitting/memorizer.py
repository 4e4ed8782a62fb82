"""The part without noise: a formula that only lists the positive examples."""

from dataclasses import dataclass

import numpy as np

from mlviz.data.dataset import stratified_order
from mlviz.figures.scene import Scene, Stepper
from mlviz.frame.view import Numbers, View, new_sample
from mlviz.learners.columns import Bits, Rows
from mlviz.learners.rules.memorizer import Memorizer
from mlviz.learners.rules.rule_set import RuleSet
from mlviz.lessons.overfitting.draw import truth_grids as draw
from mlviz.lessons.overfitting.draw.truth_grids import INPUTS
from mlviz.lessons.overfitting.settings import SEEN, Settings
from mlviz.wording import percent

SETUP = "Every label is right. Press play to add examples: the memorizer lists the positive ones."
NOTE = (
    "Each square is one of the 256 inputs of eight yes-or-no features, a to h, tinted by the "
    "learner's answer. Squares without a marker are the test set. In a formula, · means AND and ¬ "
    "means NOT. The truth is a · e OR ¬a · b."
)
A, B, E = INPUTS.T[[0, 1, 4]]
TRUTH = A & E | ~A & B
TITLES = {"memorizer": "Memorizer", "rules": "Rule learner"}


@dataclass(frozen=True)
class Result:
    seen: Rows
    # By learner: its answer for every input, and its formula's terms.
    answers: dict[str, Bits]
    terms: dict[str, list[str]]
    numbers: Numbers


def run(settings: Settings) -> Result:
    seen, unseen = np.split(stratified_order(TRUTH, settings.seed), [settings.seen])
    memorizer = Memorizer().fit(INPUTS[seen], TRUTH[seen])
    rules = RuleSet("beam", evaluation="laplace").fit(INPUTS[seen], TRUTH[seen])
    answers = {"memorizer": memorizer.predict(INPUTS), "rules": rules.predict(INPUTS)}
    terms = {
        "memorizer": [draw.term(enumerate(values)) for values in memorizer.terms_],
        "rules": [draw.term((c.feature, c.above) for c in rule) for rule in rules.rules_],
    }
    wrong = {id: given != TRUTH for id, given in answers.items()}
    numbers = {
        "terms": {id: len(formula) for id, formula in terms.items()},
        "train_error": {id: float(each[seen].mean()) for id, each in wrong.items()},
        "test_error": {id: float(each[unseen].mean()) for id, each in wrong.items()},
        "test_positives": int(TRUTH[unseen].sum()),
        "missed": {id: int((each & TRUTH)[unseen].sum()) for id, each in wrong.items()},
    }
    return Result(seen, answers, terms, numbers)


def show(settings: Settings, result: Result) -> View:
    numbers = result.numbers
    training, test, missed = numbers["train_error"], numbers["test_error"], numbers["missed"]
    memorizer, rules = (
        draw.grid_panel(
            id,
            title,
            f"error: training {percent(training[id])} · test {percent(test[id])}",
            result.answers[id],
            TRUTH,
            result.seen,
        )
        for id, title in TITLES.items()
    )
    newest = bool(TRUTH[result.seen[-1]])
    formulas = draw.formulas_panel(result.terms["memorizer"], newest, result.terms["rules"])
    finding = (
        f"The memorizer has {percent(training['memorizer'])} training error, yet misses all "
        f"{missed['memorizer']} positive test examples: {percent(test['memorizer'])} test error. "
        f"The rule learner's is {percent(test['rules'])}."
    )
    scene = Scene(
        [memorizer, formulas, rules],
        f"Two learners' answers on every input, and their formulas. {finding}",
        draw.LEGEND,
        stepper=Stepper("seen", sorted({*SEEN, settings.seen}), f"{settings.seen} examples", 0.4),
        buttons=[new_sample(settings)],
    )
    return View(SETUP, scene, finding, [NOTE])
