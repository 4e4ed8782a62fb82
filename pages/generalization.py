from mlviz.lessons.generalization import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["learner", "data", "folds", "n", "x", "y", "test_examples", "select", "keep"],
    folded=["noise", "classes", "seed"],
    lecture=["part", "learner", "select"],
)
