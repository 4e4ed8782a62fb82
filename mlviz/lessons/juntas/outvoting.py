"""Irrelevant bits outvote the two that matter: in one query, and over all of them."""

import numpy as np

from mlviz.caching import kept
from mlviz.figures.scene import Button, Scene, Stepper
from mlviz.frame.view import Numbers, Result, View
from mlviz.lessons.juntas import draw
from mlviz.lessons.juntas.compute import (
    REPEATS,
    TESTS,
    Answer,
    answer_queries,
    coin_flips,
    concept,
    correctness,
)
from mlviz.lessons.juntas.draw import yes_or_no
from mlviz.lessons.juntas.settings import COUNTS, QUERIES, Settings
from mlviz.wording import counted, percent

LISTED = 5


# Every step of a play shares one experiment.
_correctness = kept(32)(correctness)


def run(settings: Settings) -> Result[list[Answer]]:
    n, irrelevant, seed = settings.n, settings.irrelevant, settings.seed
    right = _correctness(n, COUNTS, seed)
    # The same queries at every count, so that you can watch one be outvoted.
    hardest = int(right[0, :, 0].sum(axis=0).argmin())
    queries = [hardest, *(q for q in range(QUERIES) if q != hardest)][:QUERIES]
    counts = sorted({*COUNTS, irrelevant})
    place = counts.index(irrelevant)
    if irrelevant not in COUNTS:
        extra = _correctness(n, (irrelevant,), seed)
        right = np.concatenate([right[:, :place], extra, right[:, place:]], axis=1)
    knn, tree = right.mean(axis=(0, 3)).T.tolist()
    train, test = coin_flips(n, irrelevant, seed, 0)
    found = answer_queries(train, test[queries], LISTED)
    numbers: Numbers = {
        "knn_accuracy": knn[place],
        "tree_accuracy": tree[place],
        "default_accuracy": float(np.mean(~concept(test))),
        "counts": counts,
        "knn_curve": knn,
        "tree_curve": tree,
        "repeats": REPEATS,
        "test_examples": TESTS,
        "queries": [_summary(answer) for answer in found],
    }
    return Result(found, numbers)


def _summary(answer: Answer) -> Numbers:
    return {
        "class": yes_or_no(concept(answer.query)),
        "answer": yes_or_no(answer.says_yes),
        "voters": len(answer.votes),
        "yes_votes": int(answer.votes.sum()),
        "distances": (answer.nearest != answer.query).sum(axis=1).tolist(),
        "alike_distance": None
        if answer.alike is None
        else int((answer.alike != answer.query).sum()),
    }


def show(settings: Settings, result: Result[list[Answer]]) -> View:
    answers, numbers = result.value, result.numbers
    answer = answers[settings.query - 1]
    title = f"Query {settings.query}: {_outcome(answer)}"
    chart = draw.accuracy_panel(
        numbers["counts"],
        {"knn": numbers["knn_curve"], "tree": numbers["tree_curve"]},
        numbers["default_accuracy"],
        settings.irrelevant,
    )
    scene = Scene(
        [draw.bits_panel(answer, title), chart],
        "A query's bits above those of its nearest examples, beside the accuracy of 1-NN and "
        "of a decision tree as irrelevant features are added.",
        draw.LEGEND,
        stepper=Stepper("irrelevant", numbers["counts"], f"{settings.irrelevant} irrelevant", 1),
        buttons=[Button("Another query", {"query": settings.query % QUERIES + 1})],
    )
    setup = (
        "The class is yes when x1 and x2 are both 1. The other bits have no say in it. "
        "Press play to add more."
    )
    notes = [
        "Query 1 was picked to be hard for 1-NN; the others were not. "
        f"Accuracies are means over {REPEATS} training sets, with {TESTS} test examples each."
    ]
    return View(setup, scene, _finding(settings.irrelevant, numbers), notes)


def _outcome(answer: Answer) -> str:
    said, truth = f"1-NN says {yes_or_no(answer.says_yes)}", concept(answer.query)
    if answer.says_yes == truth:
        return f"{said}, which is right"
    if answer.alike is None:
        return f"{said}, which is wrong"
    if (answer.alike != answer.query).sum() == (answer.nearest[0] != answer.query).sum():
        return f"irrelevant bits force a tie, and {said}, which is wrong"
    return f"x1 and x2 are outvoted, and {said}, which is wrong"


def _finding(irrelevant: int, numbers: Numbers) -> str:
    knn, tree, default = (numbers[f"{who}_accuracy"] for who in ("knn", "tree", "default"))
    opening = f"With {counted(irrelevant, 'irrelevant feature')}, 1-NN scores {percent(knn)}"
    if percent(knn) == percent(default):
        return f"{opening}, the same as always saying no; the tree scores {percent(tree)}."
    if knn < default:
        return (
            f"{opening}, worse than always saying no ({percent(default)}); "
            f"the tree scores {percent(tree)}."
        )
    return f"{opening} and the tree {percent(tree)}; always saying no scores {percent(default)}."
