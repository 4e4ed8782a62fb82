from mlviz.lessons.overfitting import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "noise", "evaluation", "width", "n"],
    folded=["seed"],
    lecture=["part", "data", "noise"],
)
