from mlviz.lessons.more_data import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["pattern", "data", "x", "y", "n", "noise"],
    folded=["classes", "seed"],
    lecture=["part", "pattern", "data"],
)
