"""Can a wrong assumption beat a right one?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.frame.view import Numbers
from mlviz.lessons.learning_curves import any_data, bayes_vs_rules, rules
from mlviz.lessons.learning_curves.bayes_vs_rules import PAPERS_TOP
from mlviz.lessons.learning_curves.compute.curves import LEVEL
from mlviz.lessons.learning_curves.compute.rule_concepts import RULE_COUNT
from mlviz.lessons.learning_curves.settings import Settings
from mlviz.lessons.learning_curves.tour import CHALLENGES, TOUR
from mlviz.wording import percent

PARTS = Parts(
    {
        "curves": Part(bayes_vs_rules.run, bayes_vs_rules.show),
        "rules": Part(rules.run, rules.show),
        "data": Part(any_data.run, any_data.show),
    }
)


def _at(numbers: Numbers, name: str, size: int) -> float:
    return numbers[name][numbers["sizes"].index(size)]


def _when_the_rules_pass(numbers: Numbers) -> int:
    crossover = numbers["crossover"]
    if crossover is None:
        return 0 if numbers["sizes"][-1] in numbers["c45_rules_leads_at"] else 2
    return 0 if crossover < 500 else 1 if crossover <= 2000 else 2


# Twenty seeds of a hundred new runs would take a quarter of an hour.
RESAMPLED = {"resample": True}
SMALL = (10, 30, 100, 300)
FOUR_RULES = {"rule_count": 4, "rule_length": 4}

LESSON = Lesson(
    slug="learning-curves",
    name="Learning curves",
    title="Can a wrong assumption beat a right one?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["rule_count", "rule_length", "noise", "data", "learners", "runs"],
        folded=["resample"],
        lecture=["part", "rule_count", "noise", "data"],
    ),
    presets=[
        Preset("Watch it find four rules", {"part": "rules", "size": 100, **FOUR_RULES}),
        Preset("Noisy labels", {"noise": 0.2}),
        Preset(
            "Real digits", {"part": "data", "data": "digits", "learners": ("naive-bayes", "tree")}
        ),
    ],
    claims=[
        Claim(
            "Resampling the stored runs, naive Bayes is ahead on average up to 300 examples.",
            lambda n: all(
                _at(n, "naive_bayes", size) > _at(n, "c45_rules", size) for size in SMALL
            ),
            RESAMPLED,
            ["ahead up to about 300 examples"],
        ),
        Claim(
            "Resampling the stored runs, it wins only about three runs in four at those sizes.",
            lambda n: (
                0.6
                < sum(_at(n, "naive_bayes_wins", s) for s in SMALL) / len(SMALL) / n["runs"]
                < 0.85
            ),
            RESAMPLED,
            ["about three runs in four"],
        ),
        Claim(
            "Resampling the stored runs, it levels off near 70%.",
            lambda n: all(abs(_at(n, "naive_bayes", s) - 0.7) < 0.03 for s in (1000, 3000, 10000)),
            RESAMPLED,
            ["levels off near 70%"],
        ),
        Claim(
            "Resampling the stored runs, the rules pass it near 1,000 and end a little above 80%.",
            lambda n: _when_the_rules_pass(n) == 1 and PAPERS_TOP < n["c45_rules"][-1] < 0.87,
            RESAMPLED,
            ["pass it near 1,000"],
        ),
        Claim(
            "Even from 10,000 examples, the learner finds few of the 128 true rules exactly.",
            lambda n: 0 < n["found_exactly"][-1] < n["true_rules"] / 4,
            {"part": "rules"},
            ["even at 10,000 they get few of the true rules exactly"],
        ),
    ],
    questions=[
        Question(
            "crossing-with-few-rules",
            f"With {RULE_COUNT} rules, the rule learner passes naive Bayes near 1,000 examples. "
            "When will it pass if the truth is just 4 short rules?",
            ["Before 500 examples", "Near 1,000 again", "After 2,000, or never"],
            FOUR_RULES,
            _when_the_rules_pass,
            expected="Before 500 examples",
            because="A few short rules are quick to learn, since many examples meet each one. "
            "The pink ring marks where the curves cross, far to the left of 1,000.",
        )
    ],
    builds_on=["frontiers"],
    for_tables={"part": "data"},
    why_values={"rules": RULE_COUNT, "level": percent(LEVEL), "top": percent(PAPERS_TOP)},
    tour=TOUR,
    challenges=CHALLENGES,
)
