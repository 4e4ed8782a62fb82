"""The one list of lessons. It drives navigation, the home page, the commands and the tests."""

from mlviz.errors import InputError
from mlviz.lessons import (
    choose_k,
    concepts,
    curse,
    darts,
    feature_selection,
    frontiers,
    juntas,
    kd_tree,
    learning_curves,
    neighbors,
    overfitting,
    prototypes,
    rote,
    testbeds,
    voronoi,
    your_data,
)
from mlviz.lessons.lesson import Lesson
from mlviz.settings import quoted

CHAPTERS: dict[str, list[Lesson]] = {
    "Seeing what learners do": [
        frontiers.LESSON,
        voronoi.LESSON,
        darts.LESSON,
        curse.LESSON,
        learning_curves.LESSON,
    ],
    "Your own data": [
        your_data.LESSON,
        testbeds.LESSON,
    ],
    "Nearest neighbors": [
        rote.LESSON,
        concepts.LESSON,
        neighbors.LESSON,
        choose_k.LESSON,
        prototypes.LESSON,
        kd_tree.LESSON,
        juntas.LESSON,
        feature_selection.LESSON,
    ],
    "Folk knowledge": [
        overfitting.LESSON,
    ],
}
LESSONS = {lesson.slug: lesson for chapter in CHAPTERS.values() for lesson in chapter}
# For someone with half an hour.
FIRST_PATH = [frontiers.LESSON, neighbors.LESSON, choose_k.LESSON, darts.LESSON, curse.LESSON]


def find(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise InputError(f"There is no lesson {quoted(slug)}. Choose from: {', '.join(LESSONS)}.")
    return LESSONS[slug]
