from mlviz.lessons.frontiers import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "n", "noise", "x", "y", "truth"],
    folded=["classes", "cost", "seed"],
    lecture=["part", "data"],
)
