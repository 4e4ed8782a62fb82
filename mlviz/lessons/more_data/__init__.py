"""More data or a cleverer learner?"""

from typing import Any

from mlviz.lessons.lesson import Claim, Lesson, Numbers, Preset, Question, View
from mlviz.lessons.more_data import budget, duel, network, size
from mlviz.lessons.more_data.settings import BUDGETS, Settings

PARTS: dict[str, Any] = {"duel": duel, "budget": budget, "size": size, "network": network}


def run(settings: Settings) -> Any:
    return PARTS[settings.part].run(settings)


def show(settings: Settings, result: Any) -> View:
    return PARTS[settings.part].show(settings, result)


def _most_accurate(numbers: Numbers, *ids: str) -> int:
    return max(range(len(ids)), key=lambda place: numbers["accuracy"].get(ids[place], 0))


TOO_SIMPLE = {"simple": "naive-bayes", "more": 3200}
PLENTY_OF_TIME = {"part": "budget", "budget": BUDGETS[-1]}
STORES_ALL = {"part": "size", "fixed": "logistic", "growing": "1-nn"}

LESSON = Lesson(
    slug="more-data",
    name="More data",
    title="More data or a cleverer learner?",
    settings=Settings,
    run=run,
    show=show,
    presets=[
        Preset("Pick too simple a learner", TOO_SIMPLE),
        Preset("Allow plenty of time", PLENTY_OF_TIME),
        Preset("Keep every example", STORES_ALL),
        Preset("Wire up two moons", {"part": "network", "data": "moons"}),
    ],
    claims=[
        Claim(
            "From the same 100 examples, the tuned SVM beats 5-NN.",
            lambda n: n["mistakes"]["clever"] < n["mistakes"]["start"],
        ),
        Claim(
            "5-NN with 1,600 examples beats the tuned SVM with 100.",
            lambda n: n["mistakes"]["more"] < n["mistakes"]["clever"],
        ),
        Claim(
            "Naive Bayes with 3,200 examples still loses to the tuned SVM with 100.",
            lambda n: n["mistakes"]["more"] > n["mistakes"]["clever"],
            TOO_SIMPLE,
        ),
        Claim(
            "On 100,000 operations, the tree gets through more examples than the SVM, and wins.",
            lambda n: n["examples"]["tree"] > n["examples"]["svm"] and n["winners"] == ["tree"],
            {"part": "budget"},
        ),
        Claim(
            "On 3 million operations the SVM wins, though it leaves most of the examples unused.",
            lambda n: "svm" in n["winners"] and n["examples"]["svm"] < n["supply"] / 2,
            PLENTY_OF_TIME,
        ),
        Claim(
            "Naive Bayes keeps 9 parameters, and stays under 60% on the checkerboard.",
            lambda n: (
                n["parameters"]["fixed"] == n["first_parameters"]["fixed"] == 9
                and n["accuracy"]["fixed"] < 0.6
            ),
            {"part": "size"},
        ),
        Claim(
            "The tree grows to hundreds of parameters, and passes 75%.",
            lambda n: n["parameters"]["growing"] >= 200 and n["accuracy"]["growing"] > 0.75,
            {"part": "size"},
        ),
        Claim(
            "The network agrees with the rules on every input.",
            lambda n: n["spots_agreed"] == n["spots_checked"] and len(n["rules"]) > 1,
            {"part": "network"},
        ),
    ],
    questions=[
        Question(
            "Make the data two clusters, and the simple learner logistic regression, which draws "
            "one straight line. With 1,600 examples, how does it do against the tuned SVM with 100?",
            ["At least 3 points better", "About the same", "At least 3 points worse"],
            {"pattern": "clusters", "simple": "logistic"},
            lambda n: (
                1
                + (n["mistakes"]["more"] >= n["mistakes"]["clever"] + 0.03 * n["test_examples"])
                - (n["mistakes"]["more"] <= n["mistakes"]["clever"] - 0.03 * n["test_examples"])
            ),
        ),
        Question(
            "Make the data two circles, and allow only 1,000 operations. Which learner wins?",
            ["Naive Bayes", "The tree", "The SVM"],
            {"part": "budget", "pattern": "circles", "budget": 1000},
            lambda n: _most_accurate(n, *budget.RUNNERS),
        ),
    ],
    builds_on=["frontiers", "learning-curves", "concepts"],
    for_tables={"part": "network"},
)
