"""The one list of lessons. It drives navigation, the home page, the commands and the tests."""

from collections.abc import Iterator, Mapping
from importlib import import_module

from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson, folder_of
from mlviz.settings import quoted

# By the topics of a syllabus. The names are short, since all of them share the top of the page.
CHAPTERS = {
    "Basics": ["frontiers", "concepts", "rote"],
    "Neighbors": ["voronoi", "neighbors", "prototypes", "kd-tree"],
    "Trees and models": ["grow-a-tree", "components"],
    "Evaluation": [
        "generalization",
        "choose-k",
        "your-data",
        "testbeds",
        "learning-curves",
        "multiple-testing",
    ],
    "Overfitting": ["overfitting", "darts", "ensembles", "more-data"],
    "Features": ["curse", "juntas", "feature-selection", "features", "manifolds"],
    "Theory": ["no-free-lunch", "guarantees", "simplicity", "learnable", "causation"],
    "Inside the learners": [
        "errors",
        "regression",
        "svm",
        "neural-nets",
        "bayes-nets",
        "logic-programs",
        "sequences",
    ],
}
SLUGS = [slug for chapter in CHAPTERS.values() for slug in chapter]
# For someone with half an hour.
FIRST_PATH = ["frontiers", "neighbors", "generalization", "darts", "curse"]


class Lessons(Mapping[str, Lesson]):
    """The lessons by slug. Each is imported when it is first asked for."""

    def __getitem__(self, slug: str) -> Lesson:
        if slug not in SLUGS:
            raise KeyError(slug)
        return import_module(f"mlviz.lessons.{folder_of(slug).name}").LESSON

    def __iter__(self) -> Iterator[str]:
        return iter(SLUGS)

    def __len__(self) -> int:
        return len(SLUGS)


LESSONS = Lessons()


def find(slug: str) -> Lesson:
    if slug not in SLUGS:
        raise InputError(f"There is no lesson {quoted(slug)}. Choose from: {', '.join(SLUGS)}.")
    return LESSONS[slug]


def load_all() -> None:
    """For a server and its workers, so that no visitor waits for an import."""
    list(LESSONS.values())
