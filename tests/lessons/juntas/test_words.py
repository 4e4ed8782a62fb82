from dataclasses import replace

import pytest

import mlviz
from mlviz.figures.scene import Label
from mlviz.lessons.juntas import LESSON
from mlviz.lessons.juntas.compute import coin_flips
from mlviz.lessons.juntas.settings import COUNTS


def by_hand(train, query):
    """What a Hamming vote makes of the query: its title, and the words over the voters."""
    distances, classes = (train != query).sum(axis=1), train[:, 0] & train[:, 1]
    nearest, alike = distances == distances.min(), (train[:, :2] == query[:2]).all(axis=1)
    yes, no = classes[nearest].sum(), (~classes[nearest]).sum()
    says_yes = yes > no if yes != no else classes.mean() > 0.5
    right = says_yes == (query[0] and query[1])
    title = f"1-NN says {'yes' if says_yes else 'no'}, which is {'right' if right else 'wrong'}"
    if not right and alike.any():
        cause = (
            "irrelevant bits force a tie" if (alike & nearest).any() else "x1 and x2 are outvoted"
        )
        title = f"{cause}, and {title}"
    vote = f"{yes + no} tie for nearest{' (5 shown)' * int(yes + no > 5)}: {yes} yes, {no} no"
    if yes == no:
        vote += "; a split goes to no" if classes.mean() == 0.5 else "; commoner class wins"
    return title, vote if yes + no > 1 else "The nearest example decides"


@pytest.mark.parametrize(
    ("n", "irrelevant", "seed", "among"),
    [
        (2, 2, 1, ["a split goes to no", "force a tie", "No training example has"]),
        (4, 4, 1, ["commoner class wins", "outvoted", "The nearest example decides"]),
        (100, 0, 0, ["(5 shown)"]),
    ],
)
def test_each_query_is_told_as_a_vote_by_hand_goes(n, irrelevant, seed, among):
    outcome = mlviz.lesson("juntas", n=n, irrelevant=irrelevant, seed=seed)
    train, said = coin_flips(n, irrelevant, seed, 0)[0], []
    for place, answer in enumerate(outcome.result.value, 1):
        view = LESSON.show(outcome.settings.having({"query": place}), outcome.result)
        panel, (title, vote) = view.picture.panels[0], by_hand(train, answer.query)
        labels = [mark.text for mark in panel.marks if isinstance(mark, Label)]
        assert panel.title == f"Query {place}: {title}"
        assert vote in labels
        said += [panel.title, *labels]
    assert [words for words in among if words not in " ".join(said)] == []


def test_the_first_query_fools_1nn_at_as_many_steps_as_any_test_example():
    fooled = [0] * 200
    for irrelevant in COUNTS:
        train, test = coin_flips(100, irrelevant, 0, 0)
        fooled = [
            f + by_hand(train, q)[0].endswith("wrong") for f, q in zip(fooled, test, strict=True)
        ]
    first = mlviz.lesson("juntas", irrelevant=98).result.value[0].query
    assert fooled[(test == first).all(axis=1).argmax()] == max(fooled) > len(COUNTS) / 2


@pytest.mark.parametrize(
    ("knn", "says"),
    [
        (0.744, "74%, worse than always saying no (75%); the tree scores 100%."),
        (0.746, "75%, the same as always saying no; the tree scores 100%."),
        (0.756, "76% and the tree 100%; always saying no scores 75%."),
    ],
)
def test_1nn_is_set_against_the_default_as_shown(knn, says):
    outcome = mlviz.lesson("juntas")
    result = replace(outcome.result, numbers=outcome.numbers | {"knn_accuracy": knn})
    assert LESSON.show(outcome.settings, result).finding.endswith(says)


@pytest.mark.parametrize(("tree", "place"), [(0.96, 0), (0.953, 1), (0.81, 1), (0.803, 2)])
def test_the_trees_question_is_decided_by_the_figure_shown(tree, place):
    assert LESSON.questions[1].decide({"tree_accuracy": tree}) == place
