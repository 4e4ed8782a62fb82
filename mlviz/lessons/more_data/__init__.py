"""More data or a cleverer learner?"""

from mlviz.frame.lesson import Claim, Controls, Lesson, Part, Parts, Preset, Question
from mlviz.lessons.more_data import budget, duel, network, size
from mlviz.lessons.more_data.settings import BUDGETS, Settings

PARTS = Parts(
    {
        "duel": Part(duel.run, duel.show),
        "budget": Part(budget.run, budget.show),
        "size": Part(size.run, size.show),
        "network": Part(network.run, network.show),
    }
)


TOO_SIMPLE = {"simple": "naive-bayes", "more": 3200}
BUDGET = {"part": "budget"}
PLENTY_OF_TIME = {"part": "budget", "budget": BUDGETS[-1]}
SIZE = {"part": "size"}
STORES_ALL = {"part": "size", "fixed": "logistic", "growing": "1-nn"}

LESSON = Lesson(
    slug="more-data",
    name="More data",
    title="More data or a cleverer learner?",
    settings=Settings,
    run=PARTS.run,
    show=PARTS.show,
    controls=Controls(
        sidebar=["pattern", "data", "x", "y", "n", "noise"],
        folded=["classes"],
        lecture=["part", "pattern", "data"],
    ),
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
            "On the smallest budgets, only naive Bayes can afford to learn.",
            lambda n: (
                n["examples"]["naive-bayes"] > n["examples"]["tree"] + n["examples"]["svm"] == 0
            ),
            {"part": "budget", "budget": BUDGETS[1]},
        ),
        Claim(
            "On 100,000 operations, the tree gets through more examples than the SVM.",
            lambda n: n["examples"]["tree"] > n["examples"]["svm"],
            BUDGET,
        ),
        Claim(
            "At some budget in between, the tree wins.",
            lambda n: ["tree"] in n["winners_by_budget"][2:-1],
            BUDGET,
        ),
        Claim(
            "On 3 million operations the SVM wins, though it leaves most of the examples unused.",
            lambda n: "svm" in n["winners"] and n["examples"]["svm"] < n["supply"] / 2,
            PLENTY_OF_TIME,
        ),
        Claim(
            "Naive Bayes keeps 9 parameters and stays under 60%, however many examples it gets.",
            lambda n: (
                set(n["parameters_by_size"]["fixed"]) == {9}
                and max(n["accuracy_by_size"]["fixed"]) < 0.6
            ),
            SIZE,
        ),
        Claim(
            "The tree grows to hundreds of parameters and passes 75%, short of the true frontier.",
            lambda n: (
                n["parameters"]["growing"] >= 200
                and 0.75 < n["accuracy"]["growing"] < n["best_accuracy"]
            ),
            SIZE,
        ),
        Claim(
            "The network agrees with the rules on every input.",
            lambda n: n["spots_agreed"] == n["spots_checked"] and len(n["rules"]) > 1,
            {"part": "network"},
        ),
    ],
    questions=[
        Question(
            "svm-with-400",
            "Give the tuned SVM 400 examples, still only a quarter of the 1,600 that 5-NN has. "
            "Who wins?",
            ["5-NN", "Too close to call", "The tuned SVM"],
            {"n": 400},
            lambda n: ["more", "neither", "clever"].index(n["winner"]),
            expected="The tuned SVM",
        ),
        Question(
            "bayes-on-circles",
            "Make the data two noisy circles, with 1,600 examples. Which is more accurate: naive "
            "Bayes with its 9 parameters, or a tree with hundreds?",
            ["Naive Bayes", "The tree"],
            {"part": "size", "pattern": "circles", "noise": 0.4},
            lambda n: int(n["accuracy"]["growing"] > n["accuracy"]["fixed"]),
            expected="Naive Bayes",
        ),
    ],
    builds_on=["frontiers", "learning-curves", "concepts"],
    for_tables={"part": "network"},
)
