import pytest

from mlviz.catalog import LESSONS, SLUGS
from mlviz.teaching.search import TERMS, TOPICS, search


@pytest.mark.parametrize(
    ("query", "name", "slug"),
    [
        ("decision boundary", "frontier", "frontiers"),
        ("Decision Boundaries", "frontier", "frontiers"),
        ("validation set", "tuning set", "choose-k"),
        ("hyperparameter", "hyperparameter", "choose-k"),
        ("hyperparamter", "hyperparameter", "choose-k"),
        ("what is inductive bias?", "inductive bias", "no-free-lunch"),
        ("cross validation", "cross-validation", "generalization"),
        ("regularisation", "regularization", "overfitting"),
        ("k nearest neighbours", "k-NN", "neighbors"),
        ("knn", "k-NN", "neighbors"),
        ("PCA", "principal component", "manifolds"),
        ("voro", "Voronoi cell", "voronoi"),
        ("no free lunch", "No free lunch", "no-free-lunch"),
        ("four boards", "Four boards", "darts"),
    ],
)
def test_the_first_thing_found_is_what_was_meant(query, name, slug):
    first = search(query, SLUGS)[0]
    assert (first.name, first.ways[0].slug) == (name, slug)


@pytest.mark.parametrize("query", ["", "  ", "the", "zzzz", "(*[\\", "x" * 100_000])
def test_nonsense_finds_nothing(query):
    assert search(query, SLUGS) == []


def test_every_term_lesson_and_other_name_is_found_and_leads_to_a_valid_view():
    names = [*TERMS, *(lesson.name for lesson in LESSONS.values())]
    pairs = [(name, name) for name in names]
    pairs += [(other, name) for name, topic in TOPICS.items() for other in topic.get("also", [])]
    for query, name in pairs:
        entry = next(entry for entry in search(query, SLUGS) if entry.name == name)
        for way in entry.ways:
            LESSONS[way.slug].settings(**{n: v for n, v in way.query.items() if n != "tour"})


def test_lessons_that_a_course_leaves_out_are_not_offered():
    found = search("decision boundary", ["voronoi"])
    assert {way.slug for entry in found for way in entry.ways} == {"voronoi"}
