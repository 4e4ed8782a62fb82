"""The one list of lessons. It drives navigation, the home page, the commands and the tests."""

from mlviz.errors import InputError
from mlviz.frame.lesson import Lesson
from mlviz.lessons import (
    choose_k,
    components,
    concepts,
    curse,
    darts,
    feature_selection,
    features,
    frontiers,
    generalization,
    grow_a_tree,
    guarantees,
    juntas,
    kd_tree,
    learning_curves,
    manifolds,
    more_data,
    multiple_testing,
    neighbors,
    no_free_lunch,
    overfitting,
    prototypes,
    rote,
    testbeds,
    voronoi,
    your_data,
)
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
        components.LESSON,
        grow_a_tree.LESSON,
        generalization.LESSON,
        no_free_lunch.LESSON,
        overfitting.LESSON,
        multiple_testing.LESSON,
        manifolds.LESSON,
        guarantees.LESSON,
        features.LESSON,
        more_data.LESSON,
    ],
}
LESSONS = {lesson.slug: lesson for chapter in CHAPTERS.values() for lesson in chapter}
# For someone with half an hour.
FIRST_PATH = [lesson.LESSON for lesson in (frontiers, neighbors, generalization, darts, curse)]


def find(slug: str) -> Lesson:
    if slug not in LESSONS:
        raise InputError(f"There is no lesson {quoted(slug)}. Choose from: {', '.join(LESSONS)}.")
    return LESSONS[slug]
