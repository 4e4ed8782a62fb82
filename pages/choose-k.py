from mlviz.lessons.choose_k import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "n", "tuning", "noise", "x", "y"],
    folded=["classes", "seed"],
    lecture=["data", "tuning"],
)
