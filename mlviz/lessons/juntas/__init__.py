"""What do irrelevant features cost?"""

from dataclasses import dataclass
from functools import lru_cache

import numpy as np

from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.frame.lesson import Claim, Controls, Lesson, Preset, Question
from mlviz.frame.view import Numbers, View
from mlviz.lessons.juntas import draw as figures
from mlviz.lessons.juntas.compute import (
    MOST_IRRELEVANT,
    REPEATS,
    TESTS,
    Case,
    cases,
    concept,
    draw,
    right_answers,
)
from mlviz.lessons.juntas.draw import yes_or_no
from mlviz.settings import BaseSettings, whole
from mlviz.wording import counted, percent

COUNTS = (0, 2, 4, 8, 12, 18, 28, 40, 55, 75, 98)
QUERIES, LISTED = 20, 5


@dataclass(frozen=True, kw_only=True)
class Settings(BaseSettings):
    irrelevant: int = whole(28, 0, MOST_IRRELEVANT, "Irrelevant features", COUNTS)
    n: int = whole(
        100, 1, 2000, "Training examples", (10, 20, 50, 100, 300, 1000, 2000), resets=("query",)
    )
    query: int = whole(1, 1, QUERIES, "Query", view_only=True)


@dataclass(frozen=True)
class Result:
    cases: list[Case]
    numbers: Numbers


# Every step of a play shares one experiment.
_right_answers = lru_cache(maxsize=32)(right_answers)


def run(settings: Settings) -> Result:
    n, irrelevant, seed = settings.n, settings.irrelevant, settings.seed
    right = _right_answers(n, COUNTS, seed)
    # The same queries at every count, so that you can watch one be outvoted.
    hardest = int(right[0, :, 0].sum(axis=0).argmin())
    queries = [hardest, *(q for q in range(QUERIES) if q != hardest)][:QUERIES]
    counts = sorted({*COUNTS, irrelevant})
    place = counts.index(irrelevant)
    if irrelevant not in COUNTS:
        extra = _right_answers(n, (irrelevant,), seed)
        right = np.concatenate([right[:, :place], extra, right[:, place:]], axis=1)
    knn, tree = right.mean(axis=(0, 3)).T.tolist()
    train, test = draw(n, irrelevant, seed, 0)
    found = cases(train, test[queries], LISTED)
    numbers: Numbers = {
        "knn_accuracy": knn[place],
        "tree_accuracy": tree[place],
        "default_accuracy": float(np.mean(~concept(test))),
        "counts": counts,
        "knn_curve": knn,
        "tree_curve": tree,
        "repeats": REPEATS,
        "test_examples": TESTS,
        "queries": [_summary(case) for case in found],
    }
    return Result(found, numbers)


def _summary(case: Case) -> Numbers:
    return {
        "class": yes_or_no(concept(case.query)),
        "answer": yes_or_no(case.answer),
        "voters": len(case.votes),
        "yes_votes": int(case.votes.sum()),
        "distances": (case.nearest != case.query).sum(axis=1).tolist(),
        "alike_distance": None if case.alike is None else int((case.alike != case.query).sum()),
    }


def show(settings: Settings, result: Result) -> View:
    numbers, case = result.numbers, result.cases[settings.query - 1]
    irrelevant = counted(settings.irrelevant, "irrelevant feature")
    title = f"Query {settings.query}: {_outcome(case)}"
    chart = figures.accuracy_panel(
        numbers["counts"],
        {"knn": numbers["knn_curve"], "tree": numbers["tree_curve"]},
        numbers["default_accuracy"],
        settings.irrelevant,
        "Over all queries",
    )
    scene = Scene(
        [figures.bits_panel(case, title), chart],
        "A query's bits above those of its nearest examples, beside the accuracy of 1-NN and "
        "of a decision tree as irrelevant features are added.",
        figures.LEGEND,
        stepper=Stepper("irrelevant", numbers["counts"], f"{settings.irrelevant} irrelevant", 1),
        buttons=[Button("Another query", {"query": settings.query % QUERIES + 1})],
        columns=2,
    )
    setup = (
        "The class is yes when x1 and x2 are both 1. The other bits have no say in it. "
        "Press play to add more."
    )
    notes = [
        "Query 1 was picked as the test example that fools 1-NN most often; the rest are random. "
        f"Accuracies are means over {REPEATS} training sets, with {TESTS} test examples each."
    ]
    return View(setup, scene, _finding(irrelevant, numbers), notes)


def _outcome(case: Case) -> str:
    said, truth = f"1-NN says {yes_or_no(case.answer)}", concept(case.query)
    if case.answer == truth:
        return f"{said}, which is right"
    if case.alike is None:
        return f"{said}, which is wrong"
    return f"x1 and x2 are outvoted, and {said}, which is wrong"


def _finding(irrelevant: str, numbers: Numbers) -> str:
    knn, tree, default = (numbers[f"{who}_accuracy"] for who in ("knn", "tree", "default"))
    opening = f"With {irrelevant}, 1-NN scores {percent(knn)}"
    if percent(knn) == percent(default):
        return f"{opening}, the same as always saying no; the tree scores {percent(tree)}."
    if knn < default:
        return (
            f"{opening}, worse than always saying no ({percent(default)}); "
            f"the tree scores {percent(tree)}."
        )
    return f"{opening} and the tree {percent(tree)}; always saying no scores {percent(default)}."


MOST = {"irrelevant": 98}
MORE_DATA = {"irrelevant": 98, "n": 1000}

LESSON = Lesson(
    slug="juntas",
    name="Irrelevant features",
    title="What do irrelevant features cost?",
    settings=Settings,
    run=run,
    show=show,
    controls=Controls(sidebar=["n"], lecture=["n"]),
    presets=[
        Preset("Only the two that matter", {"irrelevant": 0}),
        Preset("Bury them in 98", MOST),
        Preset("Ten times the data", MORE_DATA),
    ],
    claims=[
        Claim(
            "With no irrelevant features, 1-NN is perfect.",
            lambda n: n["knn_curve"][0] == 1,
        ),
        Claim(
            "With 98, it does worse than always saying no.",
            lambda n: n["knn_curve"][-1] < n["default_accuracy"],
        ),
        Claim(
            "With 100 examples, the tree stays above 95% throughout.",
            lambda n: min(n["tree_curve"]) > 0.95,
        ),
        Claim(
            "With ten times the data and 98 irrelevant features, 1-NN is still below 77%.",
            lambda n: n["knn_accuracy"] < 0.77,
            MORE_DATA,
        ),
    ],
    questions=[
        Question(
            "With 8 irrelevant features and 100 examples, 1-NN scores about 90%. "
            "What will it score with 1,000 examples?",
            ["Still about 90%", "About 95%", "Nearly 100%"],
            {"irrelevant": 8, "n": 1000},
            lambda n: (n["knn_accuracy"] > 0.925) + (n["knn_accuracy"] > 0.975),
        ),
        Question(
            "Give the tree only 10 examples, with 98 irrelevant features. Will it still hold?",
            ["Yes: above 95%", "It slips, but stays above 80%", "No: 80% or less"],
            {"irrelevant": 98, "n": 10},
            lambda n: (n["tree_accuracy"] <= 0.95) + (n["tree_accuracy"] <= 0.8),
        ),
    ],
    builds_on=["curse", "neighbors"],
)
