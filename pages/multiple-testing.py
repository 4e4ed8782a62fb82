from mlviz.lessons.multiple_testing import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["funds", "years", "hypotheses", "real", "effect", "alpha"],
    folded=["seed"],
    lecture=["part", "funds", "years", "real", "alpha"],
)
