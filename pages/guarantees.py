from mlviz.lessons.guarantees import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["grid", "depth", "leaves", "epsilon", "delta"],
    folded=["seed"],
    lecture=["part", "grid", "epsilon"],
)
