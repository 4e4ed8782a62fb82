from mlviz.lessons.features import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "n", "concept"],
    folded=["noise", "seed"],
    lecture=["part", "data", "concept"],
)
