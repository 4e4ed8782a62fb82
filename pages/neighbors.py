from mlviz.lessons.neighbors import LESSON
from mlviz.ui.frame import lesson_page

lesson_page(
    LESSON,
    controls=["kernel", "width", "weight_x", "weight_y", "classes", "learner", "missing"],
    folded=["metric", "data", "x", "y", "n", "noise", "seed"],
    lecture=["part", "kernel", "width", "weight_x", "learner", "missing"],
)
