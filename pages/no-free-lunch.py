from mlviz.lessons.no_free_lunch import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["assumption", "features", "n"],
    folded=["seed"],
    lecture=["part", "assumption"],
)
