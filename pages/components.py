from mlviz.lessons.components import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["data", "x", "y", "units", "thresholds"],
    folded=["n", "noise", "seed"],
    lecture=["part", "data"],
)
